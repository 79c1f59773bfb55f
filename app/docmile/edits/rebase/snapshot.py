"""A revision's text, kept so that places in it can be found again in a later one."""

from collections.abc import Iterable, Mapping, Sequence

from docmile.document import Document, Paragraph, Segment, utf16
from docmile.edits.content import Piece, inline_pieces
from docmile.edits.splice import Splice, by_segment

Snapshot = Mapping[Segment, str]
"""Each segment as a string in which a character's position is its index in Google's terms."""

# Private-use characters are never text, since the reader makes them objects.
OBJECT, MARKER = "\ue000", "\ue001"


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


def indexed(pieces: Iterable[Piece]) -> str:
    """Content as it stands in a snapshot."""
    text = "".join(p.text if p.object_size is None else OBJECT * p.object_size for p in pieces)
    return utf16.units(text)


def spliced(snapshot: Snapshot, splices: Sequence[Splice]) -> Snapshot:
    """The snapshot as it is once the splices are made."""
    result = dict(snapshot)
    for segment, ordered in by_segment(splices).items():
        text, done = snapshot[segment], 0
        parts: list[str] = []
        for splice in ordered:
            parts += text[done : splice.start], indexed(splice.new)
            done = splice.end
        result[segment] = "".join([*parts, text[done:]])
    return result
