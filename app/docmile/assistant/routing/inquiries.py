"""Finds what a question or an order to look asks for: an answer, a search or a review."""

from typing import NamedTuple

from docmile.assistant.intent import Strategy, TaskName
from docmile.assistant.routing.grammar import VerbKind
from docmile.assistant.routing.literals import (
    color_in,
    terms,
    terms_asked_for,
)
from docmile.assistant.routing.subjects import is_about_text, subject_matter
from docmile.assistant.routing.utterances import Utterance
from docmile.assistant.routing.words import Words


class Inquiry(NamedTuple):
    task: TaskName
    terms: tuple[str, ...] = ()
    """What to find."""


def question(utterance: Utterance) -> Inquiry:
    """A question about the writing gets highlights; any other, an answer."""
    words = utterance.words
    if check := check_asked(words):
        return Inquiry(check)
    if words.has("where") and (wanted := terms_asked_for(words)):
        return Inquiry("mentions", wanted)
    about_text = is_about_text(words)
    wants_summary = words.has("summary") and not words.has("errors", "advice")
    if wants_summary and (utterance.verb or about_text):
        return Inquiry("bullet_points")
    if about_text and (strategy := strategy_in(words, judged=words.has("judgement", "advice"))):
        return Inquiry(strategy)
    return Inquiry("detailed" if words.has("depth") else "concise")


def inspection(action: VerbKind, words: Words) -> Inquiry:
    """What a verb such as "busca", "revisa" or "suggereix" asks for."""
    if action == "find" and (words[:2].has("layout") or color_in(words)):
        return Inquiry("edit")
    if action != "suggest" and (check := check_asked(words, told_to_check=action == "review")):
        return Inquiry(check)
    if action == "find" and (names_its_terms(words) or _is_where_it_says(words)):
        return Inquiry("mentions", terms(words))
    if strategy := strategy_in(words, judged=True):
        return Inquiry(strategy)
    if action == "analyse":
        return Inquiry("detailed")
    if action == "suggest":
        invents = words.has("title") or (words.opens("vague") and subject_matter(words))
        return Inquiry("concise" if invents else "suggestions")
    asks = words.opens("question_word", "condition") and not words.has("where")
    if asks and subject_matter(words):
        checks_that = action == "review" and words.opens("subordinate")
        return Inquiry("all" if checks_that else "concise")
    wanted = terms(words) if action == "find" else ()
    return Inquiry("mentions", wanted) if wanted else Inquiry("all")


def check_asked(words: Words, *, told_to_check: bool = False) -> Strategy | None:
    """As in "quadra el total?", "are the references right?" or "queda res per omplir?".

    Not "what if the price is wrong?", which the document answers.
    """
    if words.quotes or words[1:].has("condition"):
        return None
    if words.has("blanks") and not words.opens("manner"):
        return "structure"
    if words.has("tally", "ready"):
        return "consistency" if words.has("tally") else "all"
    if (noun := next(words.spans("checkable"), None)) is None:
        return None
    links = words.spans("locative", "genitive", "agree")
    head = words[: min((at.start for at in links if at.start >= noun.stop), default=len(words))]
    if subject_matter(head.without("checkable", "agree", "subordinate", "condition")):
        return None
    if told_to_check and not words.opens("manner"):
        return "all" if words.has("spelling") else "consistency"
    rest = words[: noun.start] + words[noun.stop :]
    is_judged = rest.has("agree", "judgement", "errors") and not rest.has("spelling")
    return "consistency" if is_judged and not words.opens("manner") else None


def strategy_in(words: Words, *, judged: bool) -> Strategy | None:
    """Structure and style are things to review only when ``judged``; else they are facts."""
    found: list[Strategy] = []
    if words.has("errors"):
        found.append("errors")
    if judged and words.has("structure"):
        found.append("structure")
    if (judged and words.has("style")) or (words.has("advice") and not found):
        found.append("suggestions")
    if len(found) > 1 and words.has("conjunction"):
        return "all"
    return found[-1] if found else "all" if words.has("review") else None


def names_its_terms(words: Words) -> bool:
    """Whether it is "busca 'error'" or "busca la paraula error", and not "busca errors"."""
    if words.quotes:
        return not words.has("errors")
    rest = words.skipping("article")
    return rest.opens("word") and len(rest.skipping("word")) == 1


def _is_where_it_says(words: Words) -> bool:
    """Whether it is "marca on diu euros", and not "busca on diu que es paga"."""
    said = words.skipping("where_it_says")
    return 0 < len(said) < len(words) and not said.opens("subordinate", "question_word")
