"""Writes paragraphs and tables into a tab or a document that has just been made."""

from collections.abc import Iterator, Sequence

from docmile.document import Document, Json, Segment, read_document
from docmile.edits.batch import apply_steps, fit, requests_for
from docmile.edits.block_splice import Blocks, BlockSplice
from docmile.edits.content import Layout, Piece, compact, newline_of, text_of
from docmile.edits.splice import Splice
from docmile.edits.step import Request, Step
from docmile.edits.tables import TableValue

_NORMAL = {"namedStyleType": "NORMAL_TEXT"}
_BLANK = Piece("\n", layout=Layout(_NORMAL))


def blank_tab() -> Json:
    """Google's ``DocumentTab`` with nothing in it."""
    place = {"startIndex": 1, "endIndex": 2}
    line = {"elements": [place | {"textRun": {"content": "\n"}}], "paragraphStyle": _NORMAL}
    return {
        "body": {"content": [{"endIndex": 1, "sectionBreak": {}}, {**place, "paragraph": line}]}
    }


def blank_document() -> Document:
    return read_document(blank_tab())


def filled(document: Document, body: Segment, blocks: Blocks) -> Document:
    """The document with the blocks at the top of a body, in memory."""
    *_, last = _rounds(document, body, blocks)
    return apply_steps(*last)


def still_to_fill(document: Document, body: Segment, blocks: Blocks) -> list[Request]:
    """The requests that write them; none once the body shows any, as a batch is all or nothing."""
    own, wanted = document.segments[body], set(_texts(blocks)) - {""}
    has_table = any(isinstance(block, TableValue) for block in blocks)
    if not (wanted or has_table) or any(p.text in wanted or (has_table and p.cell) for p in own):
        return []
    return [request for each in _rounds(document, body, blocks) for request in requests_for(*each)]


def reads_as(document: Document, body: Segment, blocks: Blocks) -> bool:
    """Whether the body has just the text that the blocks give, blank lines aside."""
    return [p.text for p in document.segments[body] if p.text] == [*filter(None, _texts(blocks))]


def _rounds(
    document: Document, body: Segment, blocks: Blocks
) -> Iterator[tuple[Document, Sequence[Step]]]:
    """Fitted steps, each lot with the document that it is for.

    The paragraphs go first, all at once, so that a list goes on past a table.
    """
    first, index = document.segments[body][0], 1
    pieces: list[Piece] = []
    tables: list[Step] = []
    for block in _with_room(blocks):
        if isinstance(block, Piece):
            pieces.append(block)
            index += block.size
        else:
            tables.append(BlockSplice(body, index, (), (block,)))
    old = () if first.text else (newline_of(document, first),)
    bridged, between = _bridged(pieces)
    (steps,) = fit(document, [[Splice(body, 1, old, compact(bridged))]])
    yield document, steps
    if between:
        document = apply_steps(document, steps)
        newlines = {p.end - 1: newline_of(document, p) for p in document.segments[body]}
        parting = [Splice(body, at, (newlines[at],), (piece,)) for at, piece in between.items()]
        (steps,) = fit(document, [parting])
        yield document, steps
    if tables:
        yield apply_steps(document, steps), tables


def _bridged(pieces: Sequence[Piece]) -> tuple[list[Piece], dict[int, Piece]]:
    """The pieces with each numbered list unbroken, and by index the newlines that are no items.

    No request continues a list, but one whose middle items lose their bullets stays one list.
    """
    bullets = [piece.layout and piece.layout.bullet for piece in pieces]
    last = {b.list_id: n for n, b in enumerate(bullets) if b and b.numbered and b.list_id}
    bridged, between, index, going = [*pieces], {}, 1, None
    for place, (piece, bullet) in enumerate(zip(pieces, bullets, strict=True)):
        if going and place > last[going.list_id or ""]:
            going = None
        if bullet and bullet.list_id in last and (not going or going.list_id == bullet.list_id):
            going = bullet
        elif going and piece.layout:
            bridged[place] = piece._replace(layout=piece.layout._replace(bullet=going))
            between[index] = piece
        index += piece.size
    return bridged, between


def _texts(blocks: Blocks) -> list[str]:
    """Of each paragraph, those of cells too."""
    pieces: list[Piece] = []
    for block in _with_room(blocks):
        if isinstance(block, Piece):
            pieces.append(block)
        else:
            pieces += (piece for row in block.rows for cell in row.cells for piece in cell.content)
    return text_of(pieces).split("\n")[:-1]


def _with_room(blocks: Blocks) -> Iterator[Piece | TableValue]:
    """A table needs a paragraph on each side."""
    follows_text = False
    for block in blocks:
        if not (follows_text or isinstance(block, Piece)):
            yield _BLANK
        yield block
        follows_text = isinstance(block, Piece)
    if not follows_text:
        yield _BLANK
