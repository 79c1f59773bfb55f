"""Turns the paragraphs that a move names into the blocks that it moves."""

from docmile.document import Document, Paragraph
from docmile.edits import Change
from docmile.edits.build.moves import Move, move_blocks
from docmile.errors import Refused


def move_beside(
    document: Document, first: Paragraph, last: Paragraph, beside: Paragraph, *, before: bool
) -> Change:
    """Moves all from ``first`` to ``last``. Unless all are in one cell, a cell means its table."""
    if not (first.segment == last.segment == beside.segment):
        raise Refused("CANNOT_MOVE.apart")
    in_one = first.container is last.container is beside.container
    start, end, target = (
        (p.start, p.end) if in_one else _outermost(document, p) for p in (first, last, beside)
    )
    if start == end == target and not in_one:
        raise Refused("CANNOT_MOVE.cells")
    return move_blocks(document, Move(first.segment, start[0], end[1], target[not before]))


def _outermost(document: Document, paragraph: Paragraph) -> tuple[int, int]:
    """The indexes of the paragraph, or of the table or table of contents that holds it."""
    if not paragraph.container.path:
        return paragraph.start, paragraph.end
    top = next(p for p in document.segments[paragraph.segment] if not p.container.path)
    block = top.container.content[paragraph.container.path[0]]
    return block["startIndex"], block["endIndex"]
