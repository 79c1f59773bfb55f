"""Finds the task that one utterance asks for, from its verb and what the verb is about."""

from typing import NamedTuple

from docmile.assistant.intent import TaskName
from docmile.assistant.routing.grammar import Cue, VerbKind
from docmile.assistant.routing.inquiries import (
    check_asked,
    inspection,
    names_its_terms,
    question,
    strategy_in,
)
from docmile.assistant.routing.literals import (
    Swap,
    color_in,
    swap_in_place,
    swaps,
)
from docmile.assistant.routing.subjects import is_about_text, sets_a_value, subject_matter
from docmile.assistant.routing.utterances import Utterance
from docmile.assistant.routing.words import ARROW, QUOTE, Words

_QUALITIES: tuple[tuple[Cue, TaskName], ...] = (
    ("language", "translate"),
    ("tone", "rewrite"),
    ("shorter", "simplify"),
    ("longer", "expand"),
    ("better", "improve"),
)
_ALWAYS: dict[VerbKind, TaskName] = {
    "summarise": "bullet_points",
    "explain": "detailed",
    "improve": "improve",
    "expand": "expand",
    "simplify": "simplify",
    "translate": "translate",
    "arrange": "edit",
}


class Meaning(NamedTuple):
    task: TaskName
    utterance: Utterance
    terms: tuple[str, ...] = ()
    """What to find."""
    swaps: tuple[Swap, ...] = ()

    @property
    def literals(self) -> list[str]:
        return [*self.terms, *(text for swap in self.swaps for text in swap)]


def meaning(utterance: Utterance) -> Meaning | None:
    """None if the utterance asks for nothing that the rules know."""
    action, words = utterance.action, utterance.words
    asks = words.opens("question_word") and not words.opens("subordinate")
    if utterance.form == "question" or action == "tell" or (asks and action in ("compose", "put")):
        task, terms = question(utterance)
        return Meaning(task, utterance, terms)
    if action is None:
        return _verbless(utterance)
    if posts_a_comment(utterance) or _justifies_text(utterance) or _makes_a_line(utterance):
        return Meaning("edit", utterance)
    if asks_for_a_draft(utterance):
        return Meaning("detailed", utterance)
    if found := _suggested_swaps(utterance):
        return Meaning("edit", utterance, swaps=found)
    if action in ("find", "review", "analyse", "suggest"):
        task, terms = inspection(action, words)
        return Meaning(task, utterance, terms)
    if found := _swaps(action, words):
        return Meaning("edit", utterance, swaps=found)
    if action in ("expand", "simplify") and sets_a_value(words):
        return Meaning("edit", utterance)
    change = _ALWAYS.get(action) or _by_object(action, utterance)
    return Meaning(change, utterance) if change else None


def posts_a_comment(utterance: Utterance) -> bool:
    """True of "deixa un comentari…" and 'comenta al punt 3: "…"'; not of "comenta el punt 3"."""
    words = utterance.words
    if utterance.opening and utterance.opening.has("comment_verb"):
        if len(words) > 2 and (places_then_says(words) or _says_then_places(words)):
            return True
        return words.has("saying") or (words.key(len(words) - 1) == QUOTE and len(words) > 1)
    if utterance.opening and (utterance.opening + words).has("marking_with_a_comment"):
        return True
    return utterance.action in ("add", "put", "compose", "make") and words.opens("a_comment")


def places_then_says(words: Words) -> range | None:
    """The bare "que" of 'comenta a "Vilanoba" que està mal escrit' or "al punt 4 que falta"."""
    that = next(words.spans("subordinate"), None)
    place = words[: that.start].skipping("a_comment") if that else words[:0]
    last = place[-1:]
    is_exact = last.is_quote or last.is_figure or last.key(0) in words.grammar.ordinals
    return that if is_exact and place.opens("locative") else None


def _says_then_places(words: Words) -> bool:
    """As in 'comment "30 or 60?" on clause 2'."""
    return words.key(0) == QUOTE and words[1:].opens("locative", "about")


def asks_for_a_draft(utterance: Utterance) -> bool:
    """Whether it wants a text of its own, such as an email, which is no part of the document."""
    words = utterance.words.skipping("for_me")
    if utterance.action not in ("compose", "make", "give") or words.has("inside", "at_end"):
        return False
    # "Write the letter more formally" is about the letter that is open.
    is_new = words.opens("vague") or (
        utterance.action == "compose" and not words.has("comparative", "tone")
    )
    noun = next(words[:4].spans("draft"), None)
    return bool(is_new and noun and not words[: noun.start].has("genitive", "piece", "section"))


def is_a_move(words: Words) -> bool:
    """As what follows the verb in "passa la clàusula 8 davant de la 3" is."""
    link = next(words.spans("after", "before", "at_end", "at_start"), None)
    subject = words[: link.start] if link else words[:0]
    return subject.opens("article") and subject[:3].has("section", "item", "paragraph", "table")


def _makes_a_line(utterance: Utterance) -> bool:
    return utterance.action in ("compose", "make", "put") and utterance.words[:3].has(
        "row", "column"
    )


def _justifies_text(utterance: Utterance) -> bool:
    """True of "justifica el text"; not of "justifica la decisió"."""
    words = utterance.words
    is_text = words.has("running_text", "paragraph", "section", "whole") and not subject_matter(
        words.without("running_text")
    )
    return is_text and bool(utterance.opening and utterance.opening.has("justify"))


def _swaps(action: VerbKind, words: Words) -> tuple[Swap, ...]:
    if action == "put":
        return swap_in_place(words)
    if action not in ("change", "fix"):
        return ()
    if words.has("heading_level"):
        return ()
    if (_is_about_register(words) or words.has("language", "layout")) and len(words.quotes) < 2:
        return ()
    found = swaps(words)
    exact = words.quotes or any(swap.old[:1].isdigit() for swap in found)
    return found if action == "change" or exact else ()


def _suggested_swaps(utterance: Utterance) -> tuple[Swap, ...]:
    """As in "suggereix canviar X per Y"; not "do you suggest changing X to Y?"."""
    words = utterance.words
    verb = words.grammar.verb(words.key(0))
    is_order = utterance.action == "suggest" and utterance.form == "command"
    return _swaps("change", words[1:]) if is_order and verb and verb.action == "change" else ()


def _is_about_register(words: Words) -> bool:
    return words.skipping("article", "genitive").opens("register")


def _quality(words: Words) -> TaskName | None:
    return next((task for cue, task in _QUALITIES if words.has(cue)), None)


def _by_object(action: VerbKind, utterance: Utterance) -> TaskName | None:
    words, about_text = utterance.words, is_about_text(utterance.words)
    if action == "fix":
        return _fixing(words)
    if action == "clarify":
        return "improve" if about_text or words.has("part", "paragraph", "section") else "detailed"
    if action == "rewrite":
        return "translate" if about_text and words.has("language") else "rewrite"
    if action not in ("add", "remove", "change"):
        return _making(action, utterance)
    if action == "change" and _is_about_register(words):
        return "rewrite"
    if about_text and words.has("errors") and not names_its_terms(words):
        return "fix"
    quality = _quality(words) if about_text and action != "remove" else None
    return quality if quality and (action == "change" or quality == "expand") else "edit"


def _fixing(words: Words) -> TaskName:
    if words.has("errors"):
        return "fix"
    if words.has("style", "register"):
        return "improve"
    # A fix may not alter a figure or a date, so one that is wrong takes an edit.
    subject = words.skipping("article")
    is_a_fact = subject.opens("value") or subject.until("locative")[:2].has("checkable")
    directed = is_a_fact or sets_a_value(words) or words.has("depending")
    return (
        "edit"
        if directed or words.has("structure", "layout") or "numbering" in words.topics()
        else "fix"
    )


def _making(action: VerbKind, utterance: Utterance) -> TaskName | None:
    """Verbs such as "fer", "posar" and "escriure" take their meaning from what follows."""
    words, placed = utterance.words, utterance.words.has("placed")
    if words[:5].has("summary") and not placed:
        return "bullet_points"
    if action == "compose":
        if not words and not (utterance.verb and utterance.verb.attached):
            return None  # A bare "continue" is as often about the last answer.
        translates = words.has("language") and not (placed or subject_matter(words))
        return "translate" if translates else "rewrite"
    if action == "give" and (words.has("advice") or not words.has("tone", "register")):
        return question(utterance).task
    if task := _quality(words):
        return task
    colors = color_in(words.without("throughout"))
    if (
        words.has("layout", "bulleted_list")
        or colors
        or (placed and (action == "put" or is_a_move(words)))
    ):
        return "edit"
    if words.has("errors") and is_about_text(words):
        return "fix"
    if placed or words.has("comparative", "register"):
        return "rewrite"
    if action == "put" or (action == "make" and _ends_in_a_value(words)):
        return "edit"
    return "rewrite" if words.opens("object") and len(words) > 1 else _product(words)


def _ends_in_a_value(words: Words) -> bool:
    """True of "make the notice 90 days"; false of "fes la suma de 2025" and "make a top 5"."""
    at = next((n for n in range(len(words)) if words[n:].is_figure), 0)
    last = words[:at][-1:]
    is_named = subject_matter(last) and not last.has("genitive", "locative", "article")
    return bool(is_named) and not (words.opens("vague") or words.has("length"))


def _product(words: Words) -> TaskName | None:
    """What "fes una llista", "fes suggeriments" or "fes una introducció" asks for."""
    noun = words.skipping("vague")
    if noun.opens("exhaustive"):
        return "concise"
    if noun.opens("depth"):
        return "detailed"
    if words.opens("vague") and noun.opens("piece"):
        return "rewrite"
    return strategy_in(noun[:1], judged=False)


def _verbless(utterance: Utterance) -> Meaning | None:
    """As in "més curt", "en anglès", "resum" or "X → Y"."""
    words = utterance.words
    if ARROW in words and (found := swaps(words)):
        return Meaning("edit", utterance, swaps=found)
    if check := check_asked(words):
        return Meaning(check, utterance)
    if words[:3].has("summary") or (words.has("summary") and is_about_text(words)):
        return Meaning("bullet_points", utterance)
    if not (subject_matter(words) or words.opens("article")) and (task := _quality(words)):
        return Meaning(task, utterance)
    if is_about_text(words) and (strategy := strategy_in(words, judged=False)):
        return Meaning(strategy, utterance)
    return Meaning("detailed", utterance) if words.opens("depth") else None
