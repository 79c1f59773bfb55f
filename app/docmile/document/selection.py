"""Resolves what a person selected to exact spans. A lost selection is an error, never "all"."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

from docmile.document.folding import fold, is_boundary
from docmile.document.matching import is_whole_words
from docmile.document.model import Document
from docmile.document.paragraph import Paragraph, Span
from docmile.errors import BadInput

Selection = tuple[Span, ...]
"""At most one span per paragraph, in reading order. One empty span is a cursor."""

_Place = tuple[Span, Span]
"""The part of its first paragraph and that of its last, which may be the same."""

_BREAK = re.compile(r"\r\n?|[\n\v]")
_GAP = re.compile(r"(?<![^\S\n\v])[^\S\n\v]*+[\n\v]\s*+")
_MOST_COUNTED = 1000


def select_text(document: Document, text: str) -> Selection:
    """The one place where ``text`` stands; line ends in it may stand for paragraph ends."""
    lines = [line for part in _BREAK.split(fold(text)) if (line := part.strip())]
    if not lines:
        raise BadInput("SELECTION_NOT_FOUND.blank")
    wanted = "\n".join(lines)
    places = (place for part in document.segments.values() for place in _Text(part).places(wanted))
    found = list(islice(places, _MOST_COUNTED))
    # A table of contents repeats every heading, and a short word hides in longer ones.
    found = [place for place in found if document[place[0].paragraph_id].editable] or found
    found = [place for place in found if _whole_words(document, place)] or found
    if not found:
        raise BadInput("SELECTION_NOT_FOUND")
    if len(found) > 1:
        ids = dict.fromkeys(str(place[0].paragraph_id) for place in found)
        raise BadInput("SELECTION_AMBIGUOUS", count=len(found), ids=", ".join(islice(ids, 5)))
    first, last = found[0]
    between = (document[id_].span for id_ in range(first.paragraph_id + 1, last.paragraph_id))
    return (first,) if first == last else (first, *between, last)


def select_spans(document: Document, spans: Sequence[Span], text: str) -> Selection:
    """``spans`` if they still hold ``text``, joined by newlines; else the one place that does."""
    ordered = all(a.paragraph_id < b.paragraph_id for a, b in pairwise(spans))
    fitting = spans and ordered and all(_fits(document, span) for span in spans)
    if fitting and fold("\n".join(map(document.text_of, spans))) == fold(text):
        return tuple(spans)
    return select_text(document, text)


def _fits(document: Document, span: Span) -> bool:
    paragraph = document.paragraph(span.paragraph_id)
    if paragraph is None or not 0 <= span.start <= span.end <= len(paragraph.text):
        return False
    return all(is_boundary(paragraph.text, edge) for edge in (span.start, span.end))


class _Text:
    """Some paragraphs as one folded text, with a bare newline wherever white space ends a line.

    A selection is then a plain substring, which is found in linear time however repetitive it is.
    """

    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        texts = [fold(paragraph.text) for paragraph in paragraphs]
        self._paragraphs, self._joined = paragraphs, "\n".join(texts)
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]
        lines = _GAP.split(self._joined)
        self._text = "\n".join(lines)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        self._line_origins = [0, *(gap.end() for gap in _GAP.finditer(self._joined))]

    def places(self, wanted: str) -> Iterator[_Place]:
        found = self._text.find(wanted)
        while found >= 0:
            start, end = self._origin(found), self._origin(found + len(wanted))
            if is_boundary(self._joined, start) and is_boundary(self._joined, end):
                yield self._part_at(start, start, end), self._part_at(end - 1, start, end)
            found = self._text.find(wanted, found + 1)

    def _origin(self, position: int) -> int:
        line = bisect_right(self._line_starts, position) - 1
        return self._line_origins[line] + position - self._line_starts[line]

    def _part_at(self, position: int, start: int, end: int) -> Span:
        n = bisect_right(self._starts, position) - 1
        return _span(self._paragraphs[n], start - self._starts[n], end - self._starts[n])


def _span(paragraph: Paragraph, start: int, end: int) -> Span:
    folded = paragraph.folded
    return Span(
        paragraph.id, folded.origin(max(start, 0)), folded.origin(min(end, len(folded.text)))
    )


def _whole_words(document: Document, place: _Place) -> bool:
    return all(is_whole_words(document[s.paragraph_id].text, s.start, s.end) for s in place)
