"""A change that does the same to each occurrence of a term, of which some can be left out."""

from bisect import bisect_right
from collections.abc import Collection
from dataclasses import replace

from docmile.document import Document, Segment, Span
from docmile.edits.change import Change
from docmile.edits.content import offsets_in
from docmile.edits.splice import Splice


def occurrence_spans(document: Document, change: Change) -> list[Span]:
    """In the revision that the change was made for. Empty for any other kind of change."""
    spans = []
    for place in change.quoted if _owners(change) else ():
        paragraph = document.paragraph_at(place.segment, place.start)
        if paragraph is None:
            return []
        spans.append(Span(paragraph.id, *offsets_in(paragraph, place.start, place.end)))
    return spans


def occurrence_replacements(document: Document, change: Change) -> list[str]:
    """What each occurrence becomes, which may differ from one to the next, as an article does."""
    spans = occurrence_spans(document, change)
    texts = [document.text_of(span) for span in spans]
    splices = zip(change.splices, _owners(change), strict=True) if spans else ()
    for splice, number in sorted(splices, key=lambda each: (-each[0].start, -each[0].end)):
        span, text = spans[number - 1], texts[number - 1]
        start, end = offsets_in(document[span.paragraph_id], splice.start, splice.end)
        texts[number - 1] = text[: start - span.start] + splice.new_text + text[end - span.start :]
    return texts


def count_occurrences(change: Change) -> int:
    return len(change.quoted) if _owners(change) else 0


def leaving_out(change: Change, numbers: Collection[int]) -> Change:
    """The change without these occurrences, which are numbered from 1."""
    if not numbers:
        return change
    owned = zip(change.steps, _owners(change), strict=True)
    return replace(
        change,
        steps=tuple(step for step, number in owned if number not in numbers),
        quoted=tuple(place for n, place in enumerate(change.quoted, 1) if n not in numbers),
        replace_all=None,
    )


def _owners(change: Change) -> list[int]:
    """The number of each step's occurrence. Empty unless every step lies within one."""
    if len(change.quoted) < 2 or change.indivisible or "find" not in change.arguments:
        return []
    places: dict[Segment, list[tuple[int, int, int]]] = {}
    for number, place in sorted(enumerate(change.quoted, 1), key=lambda each: each[1].start):
        places.setdefault(place.segment, []).append((place.start, place.end, number))
    owners = []
    for step in change.steps:
        if not isinstance(step, Splice):
            return []
        near = places.get(step.segment, [])
        position = bisect_right(near, step.start, key=lambda place: place[0]) - 1
        if position < 0 or step.end > near[position][1]:
            return []
        owners.append(near[position][2])
    return owners
