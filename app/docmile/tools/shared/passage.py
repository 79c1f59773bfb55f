"""Consecutive sibling paragraphs read as one text, and edits to that text."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple

from docmile.document import Document, Paragraph, Selection, Span
from docmile.document.folding import Folded
from docmile.edits import Change, combine, replace_span, rewrite_span
from docmile.edits.content import sibling
from docmile.errors import Refused
from docmile.tools.shared.spacing import Offsets
from docmile.tools.shared.targets import within


class TextEdit(NamedTuple):
    """New text for the characters between two offsets."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[TextEdit]) -> str:
    """``text`` after edits that do not overlap."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


class Passage:
    def __init__(self, document: Document, spans: Sequence[Span]) -> None:
        self.document, self.spans = document, spans
        self.text = "\n".join(map(document.text_of, spans))
        self._starts = [0, *accumulate(span.end - span.start + 1 for span in spans[:-1])]

    @cached_property
    def folded(self) -> Folded:
        first = self.document[self.spans[0].paragraph_id]
        return first.folded if first.text == self.text else Folded(self.text)

    def range_of(self, paragraph_id: int) -> Offsets:
        place = paragraph_id - self.spans[0].paragraph_id
        span, start = self.spans[place], self._starts[place]
        return start, start + span.end - span.start

    def touches(self, found: Offsets, paragraph_id: int) -> bool:
        start, end = self.range_of(paragraph_id)
        return found[0] <= end and start <= found[1]

    def in_scope(self, found: Offsets, scope: Selection | None) -> bool:
        return all(within(span, scope) for span in self.spans_of(*found))

    def spans_of(self, start: int, end: int) -> list[Span]:
        first, last = (bisect_right(self._starts, offset) - 1 for offset in (start, end))
        spans = []
        for place in range(first, last + 1):
            span = self.spans[place]
            shift = span.start - self._starts[place]
            cut = max(start + shift, span.start), min(end + shift, span.end)
            spans.append(Span(span.paragraph_id, *cut))
        return spans

    def change(self, edits: Iterable[TextEdit]) -> Change:
        return together(partial(self._change, edit) for edit in edits)

    def _change(self, edit: TextEdit) -> Change:
        spans = self.spans_of(edit.start, edit.end)
        if len(spans) == 1 and "\n" not in edit.text:
            return replace_span(self.document, spans[0], edit.text)
        return rewrite_span(self.document, spans, edit.text)


def together(builders: Iterable[Callable[[], Change]]) -> Change:
    """One change from several parts, of which some may turn out to change nothing."""
    parts = []
    for build in builders:
        try:
            parts.append(build())
        except Refused as refusal:
            if refusal.code != "NO_CHANGE":
                raise
    if not parts:
        raise Refused("NO_CHANGE")
    return parts[0] if len(parts) == 1 else combine(parts)


def as_find_replace(change: Change, find: str, text: str) -> Change:
    """A change reported as a find and replace, whichever builders made it."""
    return replace(
        change, tool="find_replace", find=find, replace=text, original_text=None, new_text=None
    )


def around(document: Document, paragraph: Paragraph, reach: int) -> Passage:
    """A paragraph with up to ``reach`` siblings on each side."""
    first = last = paragraph
    for _ in range(min(reach, len(document.paragraphs))):
        first, last = sibling(document, first, -1) or first, sibling(document, last, 1) or last
    return Passage(document, [document[n].span for n in range(first.id, last.id + 1)])
