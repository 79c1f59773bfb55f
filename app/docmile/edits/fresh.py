"""Writes paragraphs and tables into a tab or a document that has just been made."""

from collections.abc import Iterator

from docmile.document import Document, Json, Segment, read_document
from docmile.edits.batch import apply_steps, fit, requests_for
from docmile.edits.block_splice import Blocks, BlockSplice
from docmile.edits.content import Layout, Piece, compact, newline_of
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


def fill(document: Document, body: Segment, blocks: Blocks) -> tuple[Document, list[Request]]:
    """The document with the blocks at the top of a body, and the requests that put them there.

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
    requests: list[Request] = []
    for steps in ([Splice(body, 1, old, compact(pieces))], tables):
        if fitted := fit(document, [steps])[0]:
            requests += requests_for(document, fitted)
            document = apply_steps(document, fitted)
    return document, requests


def still_to_fill(document: Document, body: Segment, blocks: Blocks) -> list[Request]:
    """No requests once the body shows any of the blocks, since a batch is all or nothing."""
    there = _lines(document, body)
    if there and there & _lines(*_filled(blocks)):
        return []
    return fill(document, body, blocks)[1]


def reads_as(document: Document, body: Segment, blocks: Blocks) -> bool:
    """Whether the body has just the text that the blocks give."""
    wanted = _filled(blocks)[0].paragraphs
    return [p.text for p in document.segments[body]] == [p.text for p in wanted]


def _filled(blocks: Blocks) -> tuple[Document, Segment]:
    return fill(blank_document(), Segment(None), blocks)[0], Segment(None)


def _lines(document: Document, body: Segment) -> set[str]:
    """A table counts as a line, since it may have no text."""
    paragraphs = document.segments[body]
    return {p.text or ("\0" if p.cell else "") for p in paragraphs} - {""}


def _with_room(blocks: Blocks) -> Iterator[Piece | TableValue]:
    """A table needs a paragraph on each side."""
    follows_text = False
    for block in blocks:
        yield from [block] if follows_text or isinstance(block, Piece) else [_BLANK, block]
        follows_text = isinstance(block, Piece)
    if not follows_text:
        yield _BLANK
