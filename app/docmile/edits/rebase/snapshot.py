"""A revision's text, kept so that places in it can be found again in a later one."""

import re
from collections.abc import Iterable, Mapping, Sequence

from docmile.document import Document, Paragraph, Segment
from docmile.edits.content import indexed, inline_pieces
from docmile.edits.step import Replacement, Step, replacements_of

Snapshot = Mapping[Segment, str]
"""Each segment as a string in which a character's position is its index in Google's terms."""

TABLE, ROW, CELL, TABLE_END, MARKER = MARKERS = "\ue002\ue003\ue004\ue005\ue006"
"""The indexes outside any paragraph. ``MARKER`` is a section break or an edge of the contents.

Private-use characters are never text.
"""

_RELEASED_MARKER = "\ue001"
_LINE_ENDS = f"\n{MARKERS}"
_MARKER_RUN = re.compile(f"[{MARKERS}]+")


def starts_line(text: str, index: int) -> bool:
    return index == 0 or text[index - 1] in _LINE_ENDS


def line_around(text: str, index: int) -> tuple[int, int]:
    """The start and the end of the paragraph, or the marker, at an index."""
    start = text.rfind("\n", 0, index) + 1
    while start < index and text[start] in MARKERS:
        start += 1
    if text.startswith(tuple(MARKERS), index):
        return index, index + 1
    return start, text.find("\n", index) + 1 or len(text)


def take_snapshot(document: Document, segments: Iterable[Segment]) -> Snapshot:
    return {segment: segment_text(document, segment) for segment in set(segments)}


def is_of(snapshot: Snapshot, document: Document) -> bool:
    """Whether the document has just that text. Stored indexes are never trusted to an id alone."""
    return all(
        text == spelled_like(text, segment_text(document, segment))
        for segment, text in snapshot.items()
    )


def spelled_like(stored: str, text: str) -> str:
    """``text`` in the notation of ``stored``. Release 1.0 did not tell one marker from another."""
    if _RELEASED_MARKER in stored or (stored[:1], text[:1]) == ("\n", MARKER):
        return _MARKER_RUN.sub(lambda run: _RELEASED_MARKER * (len(run[0]) - 1) + "\n", text)
    return text


def segment_text(document: Document, segment: Segment) -> str:
    """The indexes that belong to no paragraph, such as a table's and its cells', are markers."""
    parts, index, above = [], 0, None
    for paragraph in document.segments.get(segment, ()):
        block = paragraph.container.content[paragraph.position]
        start, text = block.get("startIndex", 0), paragraph.text
        if start > index:
            parts.append(_markers(above, paragraph, start - index))
        index, above = block.get("endIndex", 0), paragraph
        if "⟨" in text or len(text) != index - start - 1:
            text = _exact_text(paragraph)
        parts += text, "\n"
    return "".join(parts)


def _markers(above: Paragraph | None, below: Paragraph, size: int) -> str:
    """The tables, rows and cells that end and begin between two paragraphs."""
    left, entered = _cells(above), _cells(below)
    while left and entered and left[0] == entered[0]:
        left, entered = left[1:], entered[1:]
    step = ""
    if left and entered and left[0][0] == entered[0][0]:
        step = CELL if left[0][1] == entered[0][1] else ROW + CELL
        left, entered = left[1:], entered[1:]
    closing, opening = TABLE_END * len(left), step + (TABLE + ROW + CELL) * len(entered)
    return (closing + opening.rjust(size - len(closing), MARKER))[:size]


def _cells(paragraph: Paragraph | None) -> list[tuple[int, ...]]:
    """The table's position, the row and the column of each cell around it, outermost first."""
    path = paragraph.container.path if paragraph else ()
    return [path[n : n + 3] for n in range(0, len(path) - 2, 3)]


def _exact_text(paragraph: Paragraph) -> str:
    return indexed(inline_pieces(paragraph, 0, len(paragraph.text)))


def snapshot_after(snapshot: Snapshot, steps: Sequence[Step]) -> Snapshot:
    """The snapshot as it is once the steps are made."""
    ordered = replacements_of(steps)
    return {**snapshot, **{s: with_replacements(snapshot[s], ordered[s]) for s in ordered}}


def with_replacements(text: str, ordered: Sequence[Replacement]) -> str:
    parts: list[str] = []
    done = 0
    for each in ordered:
        parts += text[done : each.start], each.text
        done = each.end
    return "".join([*parts, text[done:]])
