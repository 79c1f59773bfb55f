"""Finds the text that some words of an order name, and tells whether they say anything else."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.new_text import without_closing
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.targets import Target, find_target, subclause
from docmile.assistant.routing.words import QUOTE, Words
from docmile.assistant.tabs import without_tab
from docmile.document import (
    Document,
    Paragraph,
    Segment,
    Selection,
    Span,
    find_quote,
)
from docmile.messages import Notice, excerpt
from docmile.tools.shared.terms import stands_alone

Raw = dict[str, Any]

UNITS: tuple[Cue, ...] = ("paragraph", "section", "item", "sentence", "title")
_LIST = re.compile(r"[,;:|\t]")


def before_verb(job: Job) -> Words:
    """The place that an order starts with, if any: "A l'annex I, afegeix…"."""
    words = job.instruction.reading.words[: max(_verb_end(job) - 1, 0)].without("courtesy")
    words = words.skipping("filler").without("request").keeping(lambda key: key not in ",:")
    return words if words.opens("locative") else words[:0]


def _verb_end(job: Job) -> int:
    reading = job.instruction.reading
    opening = reading.utterance.opening
    return reading.words.words.index(opening.words[-1]) + 1 if opening else 0


def after_verb(job: Job) -> Words:
    """All that follows the order's verb, beyond any comma, but for its closing words."""
    words = job.instruction.reading.words[_verb_end(job) :].without_courtesies()
    words = without_closing(words, ("courtesy",))
    plain = without_closing(words)
    # In a list of values, "urgent" may be the last one, or its end.
    follows_a_figure = plain.text[-1:].isdigit() and not _LIST.search(words.text[len(plain.text) :])
    return plain if follows_a_figure or not _LIST.search(plain.text) else words


def body(job: Job) -> tuple[Paragraph, ...]:
    """Of the tab that the person names or is in."""
    return tuple(job.document.segments.get(Segment((job.tab or job.document.tabs[0]).id), ()))


def named_by(words: Words, job: Job) -> Selection:
    """What "la clàusula 8" or, with a selection, "això" names. Empty if they say more."""
    if not (words.without("here", "article", "object") or words.has("whole")):
        return job.instruction.selection
    if len(number := words.skipping("article")) == 1 and number.is_figure:
        return subclause(number.key(0), job.document)
    target = find_target(words, job.document)
    return target.spans if target and not target.ambiguous and only_name(words, target) else ()


def only_name(words: Words, target: Target) -> bool:
    """True of "el punt 3"; not of "les repeticions del punt 3"."""
    name = set(Words.of(target.name, words.grammar))
    rest = words.without("article", "genitive", "whole", "conjunction", "table", *UNITS)
    rest = rest.without("entire", "aside")
    return all(key in name or (key == QUOTE and target.unit == "section") for key in rest)


def names_only_its_scope(words: Words, job: Job) -> bool:
    target = job.instruction.target
    if target is None:
        says_more = words.without("here", "article") or words.has("whole")
        return bool(job.instruction.selection and job.scope) and not says_more
    named_alone = words.skipping("article").key(0) != QUOTE and not words.has("table")
    is_scope = target.unit != "table" and job.scope == target.spans
    return named_alone and is_scope and only_name(words, target)


def unknown_place(job: Job) -> Notice | None:
    """A place or an exception that was not found, which must not mean everywhere."""
    said = job.instruction
    words = without_tab(said.reading.words.omitting(said.reading.meaning.literals), job.document)
    words = without_closing(words.without("throughout"))
    kept = words.until("except")
    if spared := words[len(kept) :]:
        target = find_target(spared, job.document)
        if not (target and target.spans):
            return Notice("TARGET_NOT_FOUND.place", name=excerpt(spared.text))
    rest = kept.without("request", "courtesy", "tab", "word", "mention_noun")
    rest = rest.without("in_place_of").keeping(lambda key: not words.grammar.verb(key))
    for link in () if said.target else reversed([*rest.spans("locative")]):
        place = next(rest[link.start :].split(",;:.?!"))
        if subject_matter(place.without("separator", "locative")):
            return Notice("TARGET_NOT_FOUND.place", name=excerpt(place.text))
    return None


def runs(ids: Sequence[int]) -> Iterator[Raw]:
    """Each unbroken run of paragraphs, as a tool's arguments."""
    for _, group in groupby(enumerate(ids), lambda each: each[1] - each[0]):
        first, *rest = (id_ for _, id_ in group)
        yield {"paragraph_id": first} | ({"last_id": rest[-1]} if rest else {})


def as_written(typed: str, document: Document) -> str:
    """What was typed with no care for capitals, if the document writes it in one way only."""
    pattern = re.compile(rf"(?<!\w){re.escape(typed)}(?!\w)", re.IGNORECASE)
    found = {text for paragraph in document.paragraphs for text in pattern.findall(paragraph.text)}
    return found.pop() if len(found) == 1 else typed


def places_of(text: str, job: Job) -> list[Span]:
    """Where it stands in scope as whole words and figures: 500 is not in 1.500."""
    prose = (p for p in job.document.paragraphs if p.editable and p.id not in job.document.code_ids)
    return [
        found
        for span in job.scope or [paragraph.span for paragraph in prose]
        for found in find_quote(job.document[span.paragraph_id], text)
        if span.start <= found.start and found.end <= span.end
        if stands_alone(job.document[span.paragraph_id].text, found)
    ]


def only_place_of(text: str, job: Job) -> Span | None:
    places = places_of(text, job)
    return places[0] if len(places) == 1 else None
