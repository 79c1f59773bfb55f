"""A revision's text, kept so that places in it can be found again in a later one."""

from collections.abc import Iterable, Mapping, Sequence

from docmile.document import Document, Paragraph, Segment
from docmile.edits.content import indexed, inline_pieces
from docmile.edits.step import Step, replacements_of

Snapshot = Mapping[Segment, str]
"""Each segment as a string in which a character's position is its index in Google's terms."""

MARKER = "\ue001"
"""Stands for an index outside any paragraph. Private-use characters are never text."""


def take_snapshot(document: Document, segments: Iterable[Segment]) -> Snapshot:
    return {segment: segment_text(document, segment) for segment in set(segments)}


def is_of(snapshot: Snapshot, document: Document) -> bool:
    """Whether the document has just that text. Stored indexes are never trusted to an id alone."""
    return take_snapshot(document, snapshot) == snapshot


def segment_text(document: Document, segment: Segment) -> str:
    """The indexes that belong to no paragraph, such as a table's and its cells', are markers."""
    parts, index = [], 0
    for paragraph in document.segments.get(segment, ()):
        block = paragraph.container.content[paragraph.position]
        start, text = block.get("startIndex", 0), paragraph.text
        if start > index:
            parts.append(MARKER * (start - index - 1) + "\n")
        index = block.get("endIndex", 0)
        if "⟨" in text or len(text) != index - start - 1:
            text = _exact_text(paragraph)
        parts += text, "\n"
    return "".join(parts)


def _exact_text(paragraph: Paragraph) -> str:
    return indexed(inline_pieces(paragraph, 0, len(paragraph.text)))


def snapshot_after(snapshot: Snapshot, steps: Sequence[Step]) -> Snapshot:
    """The snapshot as it is once the steps are made."""
    result = dict(snapshot)
    for segment, ordered in replacements_of(steps).items():
        text, done = snapshot[segment], 0
        parts: list[str] = []
        for each in ordered:
            parts += text[done : each.start], each.text
            done = each.end
        result[segment] = "".join([*parts, text[done:]])
    return result
