"""Resolves what a person selected to exact spans. A lost selection is an error, never "all"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from docmile.document.folding import fold
from docmile.document.matching import is_boundary, is_whole_words
from docmile.document.model import Document
from docmile.document.paragraph import Paragraph, Span
from docmile.errors import BadInput

Selection = tuple[Span, ...]
"""At most one span per paragraph, in reading order. One empty span is a cursor."""

_BREAK = re.compile(r"\r\n?|[\n\v]")
_MOST_COUNTED = 1000


def select_text(document: Document, text: str) -> Selection:
    """The one place where ``text`` stands; line ends in it may stand for paragraph ends."""
    lines = [line for part in _BREAK.split(fold(text)) if (line := part.strip())]
    if not lines:
        raise BadInput("SELECTION_NOT_FOUND.blank")
    pattern = re.compile(r"[^\S\n\v]*+[\n\v]\s*+".join(map(re.escape, lines)))
    places = (place for part in document.segments.values() for place in _places(part, pattern))
    found = list(islice(places, _MOST_COUNTED))
    # A table of contents repeats every heading, and a short word hides in longer ones.
    found = [place for place in found if document[place[0].paragraph_id].editable] or found
    found = [place for place in found if _whole_words(document, place)] or found
    if not found:
        raise BadInput("SELECTION_NOT_FOUND")
    if len(found) > 1:
        ids = dict.fromkeys(str(place[0].paragraph_id) for place in found)
        raise BadInput("SELECTION_AMBIGUOUS", count=len(found), ids=", ".join(islice(ids, 5)))
    return found[0]


def select_spans(document: Document, spans: Sequence[Span], text: str) -> Selection:
    """``spans`` if they still hold ``text``, joined by newlines; else the one place that does."""
    ordered = all(a.paragraph_id < b.paragraph_id for a, b in zip(spans, spans[1:], strict=False))
    if spans and ordered and all(_fits(document, span) for span in spans):
        if fold("\n".join(map(document.text_of, spans))) == fold(text):
            return tuple(spans)
    return select_text(document, text)


def _fits(document: Document, span: Span) -> bool:
    paragraph = document.paragraph(span.paragraph_id)
    if paragraph is None or not 0 <= span.start <= span.end <= len(paragraph.text):
        return False
    return all(is_boundary(paragraph.text, edge) for edge in (span.start, span.end))


def _places(paragraphs: Sequence[Paragraph], pattern: re.Pattern[str]) -> Iterator[Selection]:
    texts = [fold(paragraph.text) for paragraph in paragraphs]
    starts = [0, *accumulate(len(text) + 1 for text in texts)]
    joined = "\n".join(texts)
    found = pattern.search(joined)
    while found:
        start, end = found.span()
        if is_boundary(joined, start) and is_boundary(joined, end):
            covered = range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
            yield tuple(_span(paragraphs[n], start - starts[n], end - starts[n]) for n in covered)
        found = pattern.search(joined, start + 1)


def _span(paragraph: Paragraph, start: int, end: int) -> Span:
    folded = paragraph.folded
    return Span(
        paragraph.id, folded.origin(max(start, 0)), folded.origin(min(end, len(folded.text)))
    )


def _whole_words(document: Document, place: Selection) -> bool:
    edges = (place[0], place[-1])
    return all(is_whole_words(document[s.paragraph_id].text, s.start, s.end) for s in edges)
