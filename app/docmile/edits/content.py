"""Styled content as a value: what a splice takes out of a document and what it puts in."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from docmile.document import PLAIN, Document, Paragraph, Segment, Style, utf16
from docmile.edits.lists import Bullet, read_bullet

_OBJECT = "\ue000"


class Layout(NamedTuple):
    """How a paragraph is laid out. The newline that ends the paragraph carries it."""

    style: Style
    bullet: Bullet | None = None

    @property
    def named_style(self) -> str:
        return str(self.style.get("namedStyleType", "NORMAL_TEXT"))


class Piece(NamedTuple):
    """Text in one style, one newline, or one object."""

    text: str
    style: Style = PLAIN
    layout: Layout | None = None
    """Set on a newline, and on nothing else."""
    object_size: int | None = None
    """The indexes that an object takes. Its text is only a placeholder."""

    @property
    def size(self) -> int:
        return utf16.size(self.text) if self.object_size is None else self.object_size


Content = tuple[Piece, ...]


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def size_of(pieces: Iterable[Piece]) -> int:
    return sum([piece.size for piece in pieces])


def indexed(pieces: Iterable[Piece]) -> str:
    """Content as it stands in a snapshot."""
    text = "".join(p.text if p.object_size is None else _OBJECT * p.object_size for p in pieces)
    return utf16.units(text)


def compact(pieces: Iterable[Piece]) -> Content:
    """The same content in as few pieces as its styles allow."""
    groups: list[list[Piece]] = []
    for piece in pieces:
        if groups and _continues(groups[-1][0], piece):
            groups[-1].append(piece)
        elif piece.text:
            groups.append([piece])
    return tuple(
        group[0] if len(group) == 1 else Piece(text_of(group), group[0].style) for group in groups
    )


def _continues(first: Piece, second: Piece) -> bool:
    both_text = first[2:] == second[2:] == (None, None)
    return both_text and first.style == second.style


def layout_of(document: Document, paragraph: Paragraph) -> Layout:
    return Layout(paragraph.style, read_bullet(document, paragraph))


def newline_of(document: Document, paragraph: Paragraph) -> Piece:
    return Piece("\n", paragraph.newline.style, layout_of(document, paragraph))


def inline_pieces(paragraph: Paragraph, start: int, end: int) -> Iterator[Piece]:
    """What stands between two offsets, which must not cut a placeholder."""
    for run in paragraph.runs_in(start, end) if start < end else ():
        text = run.text[max(start - run.offset, 0) : end - run.offset]
        yield Piece(text, run.style, None, run.size if run.is_object else None)


def whole_paragraph(document: Document, paragraph: Paragraph) -> Content:
    return (*inline_pieces(paragraph, 0, len(paragraph.text)), newline_of(document, paragraph))


def paragraphs_in(document: Document, segment: Segment, start: int, end: int) -> list[Paragraph]:
    """The paragraphs that hold a range of indexes, stopping short at a table's or a cell's edge."""
    found = []
    while paragraph := document.paragraph_at(segment, start):
        found.append(paragraph)
        start = paragraph.end
        if start >= end:
            break
    return found


def offsets_in(paragraph: Paragraph, start: int, end: int) -> tuple[int, int]:
    """The offsets of the part of a range of indexes that falls in a paragraph's text."""
    first, last = paragraph.start, paragraph.end - 1
    if first <= start <= end <= last:
        return paragraph.offset_at(start), paragraph.offset_at(end)
    return (
        paragraph.offset_at(min(max(start, first), last)),
        paragraph.offset_at(min(max(end, first), last)),
    )


def read_content(document: Document, segment: Segment, start: int, end: int) -> Content:
    """What stands between two indexes."""
    pieces: list[Piece] = []
    for paragraph in paragraphs_in(document, segment, start, end):
        pieces += inline_pieces(paragraph, *offsets_in(paragraph, start, end))
        if end >= paragraph.end:
            pieces.append(newline_of(document, paragraph))
    return compact(pieces)


def sibling(document: Document, paragraph: Paragraph, step: int) -> Paragraph | None:
    """The paragraph just before (-1) or after (1), unless a table or an edge comes between."""
    other = document.paragraph(paragraph.id + step)
    if other and other.container is paragraph.container:
        return other if other.position == paragraph.position + step else None
    return None


def are_neighbours(paragraphs: Sequence[Paragraph]) -> bool:
    """Whether the paragraphs follow one another with nothing between them."""
    first = paragraphs[0]
    return all(
        paragraph.container is first.container and paragraph.position == position
        for position, paragraph in enumerate(paragraphs, first.position)
    )


def piece_to_json(piece: Piece) -> dict[str, Any]:
    data: dict[str, Any] = {"text": piece.text, "style": dict(piece.style)}
    if piece.object_size is not None:
        data["object_size"] = piece.object_size
    if piece.layout:
        data["paragraph"] = dict(piece.layout.style)
        if bullet := piece.layout.bullet:
            data["bullet"] = bullet._asdict() | {"style": dict(bullet.style)}
    return data


def piece_from_json(data: dict[str, Any]) -> Piece:
    bullet = Bullet(**data["bullet"]) if "bullet" in data else None
    layout = Layout(data["paragraph"], bullet) if "paragraph" in data else None
    return Piece(data["text"], data["style"], layout, data.get("object_size"))
