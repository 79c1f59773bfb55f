"""Changes that only restyle some text: its emphasis, colours, size or link."""

from collections.abc import Iterator
from itertools import groupby

from docmile.document import Document, Span, Style
from docmile.edits.build.rewrites import range_of
from docmile.edits.change import Change
from docmile.edits.content import Piece, compact, inline_pieces, layout_of, size_of
from docmile.edits.protection import checked, refuse_inside_object
from docmile.edits.splice import Splice
from docmile.edits.styles import LINK_LOOK, inherited_style, unlinked

MARKS = ("bold", "italic", "underline", "strikethrough")


def set_emphasis(document: Document, span: Span, marks: Style) -> Change:
    """Gives the span's text these fields of a ``TextStyle``. Objects are left as they are.

    None takes a field away. A link comes and goes with its underline and colour.
    """
    paragraph = document[span.paragraph_id]
    refuse_inside_object(paragraph, span.start)
    refuse_inside_object(paragraph, span.end)
    change = Change(
        tool="format_text",
        span=span,
        steps=tuple(_splices(document, span, marks)),
        quoted=(range_of(document, [span]),),
    )
    return checked(document, change)


def _splices(document: Document, span: Span, marks: Style) -> Iterator[Splice]:
    paragraph = document[span.paragraph_id]
    named_style = layout_of(document, paragraph).named_style
    inherited = inherited_style(document, paragraph.segment, named_style)
    pieces = inline_pieces(paragraph, span.start, span.end)
    pairs = [(piece, _marked(piece, marks, inherited)) for piece in pieces]
    index = paragraph.index_at(span.start)
    for same, group in groupby(pairs, key=lambda pair: pair[0] == pair[1]):
        old, new = map(compact, zip(*group, strict=True))
        if not same:
            yield Splice(paragraph.segment, index, old, new)
        index += size_of(old)


def _marked(piece: Piece, marks: Style, inherited: Style) -> Piece:
    """Google keeps no value that equals the inherited one, so none is asked for."""
    if piece.object_size is not None:
        return piece
    style = piece.style
    if "link" in marks and marks["link"] is None:
        style = unlinked(style)
    elif "link" in marks and "link" not in style:
        marks = {**LINK_LOOK, **marks}
    shown = {**inherited, **style}
    wanted = {name: value for name, value in marks.items() if shown.get(name) != value}
    kept = {name: value for name, value in style.items() if name not in wanted}
    own = {
        name: value for name, value in wanted.items() if value not in (None, inherited.get(name))
    }
    return piece._replace(style=kept | own)
