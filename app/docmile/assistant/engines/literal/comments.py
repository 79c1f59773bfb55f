"""A comment whose text and place are given, and one decision on all suggestions."""

from docmile.assistant.engines.literal.places import (
    UNITS,
    Raw,
    after_verb,
    before_verb,
    named_by,
    only_place_of,
)
from docmile.assistant.job import Job
from docmile.assistant.routing.meaning import places_then_says, posts_a_comment
from docmile.assistant.routing.new_text import without_closing
from docmile.assistant.routing.words import QUOTE, Words
from docmile.document import Span
from docmile.document.threads import suggestion_threads
from docmile.errors import Refused


def comment(job: Job) -> list[Raw]:
    """As in "afegeix un comentari al punt 3 dient que falten vots", or with a colon or quotes."""
    if not posts_a_comment(job.instruction.reading.utterance):
        return []
    place, text = _place_and_text(job)
    if not (text and (span := _anchor(before_verb(job) + place, job))):
        return []
    change = {"tool": "add_comment", "paragraph_id": span.paragraph_id, "text": text}
    is_whole = span == job.document[span.paragraph_id].span
    return [change if is_whole else change | {"find": job.document.text_of(span)}]


def settlements(job: Job) -> list[Raw]:
    """As in "accepta tots els suggeriments"; not "accept Anna's suggestions"."""
    said = job.instruction
    words = said.reading.words.without("courtesy", "request", "filler", "whole", "genitive")
    if not words.opens("accept_all", "reject_all") or words.without(
        "accept_all", "reject_all"
    ).keeping(str.isalnum):
        return []
    if not (threads := suggestion_threads(job.document)):
        raise Refused("NO_CHANGE.no_suggestions")
    change = {"tool": "settle_suggestion", "accept": words.has("accept_all")}
    return [change | {"suggestion_id": id_} for id_ in threads]


def _place_and_text(job: Job) -> tuple[Words, str]:
    """The text is as it was typed, with its closing mark."""
    words = after_verb(job)
    colons = [range(n, n + 1) for n, key in enumerate(words) if key == ":"]
    links = [*words.spans("saying"), *colons, *filter(None, [places_then_says(words)])]
    if link := min(links, key=lambda at: at.start, default=None):
        place, rest = words[: link.start], words[link.stop + (words.key(link.stop) == ":") :]
        if rest.key(0) == QUOTE and (rest.is_quote or rest[1:].opens("locative", "about")):
            return place + rest[1:], rest[:1].text
        last = words.words[len(words) - len(rest) - 1]
        text = words.source[last.end :].strip() if rest else ""
        return place, _without_thanks(Words.of(text, words.grammar), is_verbatim=last.key == ":")
    quotes = [n for n, key in enumerate(words) if key == QUOTE]
    texts = [n for n in quotes if not words[max(n - 1, 0) : n].has("locative", "about", "word")]
    if len(texts) != 1:
        return words, ""
    return words[: texts[0]] + words[texts[0] + 1 :], words[texts[0] : texts[0] + 1].text


def _without_thanks(words: Words, *, is_verbatim: bool) -> str:
    """A closing courtesy is said to us. After a colon it takes a mark to show that."""
    text = without_closing(words, ("courtesy",) if is_verbatim else ("courtesy", "sign_off"))
    rest = words[len(text) :]
    is_set_off = not rest.key(0).isalpha()
    if not (text and rest.has("courtesy", "sign_off")) or (is_verbatim and not is_set_off):
        return words.source
    end = rest.words[0].end if rest.key(0) in ".?!" else rest.words[0].start
    return words.source[:end].strip()


def _anchor(words: Words, job: Job) -> Span | None:
    """Words that stand in one place, or the first paragraph of what is named or selected."""
    place = words.without("a_comment").keeping(lambda key: key != ",")
    place = place.skipping("locative", "about")
    if (quoted := place.skipping("article", "word")).is_quote and not place.has(*UNITS):
        return only_place_of(quoted.text, job)
    if named := named_by(place, job):
        return named[0]
    return only_place_of(place.typed, job) if place else None
