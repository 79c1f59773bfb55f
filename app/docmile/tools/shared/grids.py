"""Writes the tables of some Markdown: as new ones, or over those that are there."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import takewhile

from docmile.document import Document, Paragraph, fold
from docmile.edits import Block, Change, Inline, replace_paragraphs
from docmile.edits.block_splice import Blocks, BlockSplice, with_room_for_tables
from docmile.edits.build.blocks import new_paragraphs
from docmile.edits.build.tables import block_change, new_table, rebuild_table
from docmile.edits.tables import Axis, PlacedTable
from docmile.tools.shared.cells import fill_cell
from docmile.tools.shared.markdown import Grid, MarkdownItem, as_blocks
from docmile.tools.shared.tables import add_line, drop_line
from docmile.tools.shared.targets import reads_alike

Items = Sequence[MarkdownItem]
Rows = Sequence[Sequence[Block]]


def until_table(items: Items) -> tuple[Items, Items]:
    """The items before the first table, and the rest."""
    prose = list(takewhile(lambda item: not isinstance(item, Grid), items))
    return prose, items[len(prose) :]


def blocks_near(document: Document, near: Paragraph, items: Items) -> Blocks:
    """Paragraphs and tables in the looks of those around a paragraph."""
    blocks: Blocks = ()
    while items:
        prose, items = until_table(items)
        blocks += new_paragraphs(document, near, list(as_blocks(prose)))
        if items and isinstance(grid := items[0], Grid):
            blocks, items = (*blocks, new_table(document, near, grid.rows)), items[1:]
    return blocks


def insert_items(
    document: Document, near: Paragraph, items: Items, *, before: bool = False
) -> Change:
    """Paragraphs and tables after a paragraph, or before it. They follow other new paragraphs."""
    blocks = blocks_near(document, near, items)
    blank = new_paragraphs(document, near, [Block.of("", "paragraph")])
    step = BlockSplice(near.segment, near.start if before else near.end, (), blocks)
    return block_change(document, near.span, [with_room_for_tables(document, step, blank)])


def update_table(table: PlacedTable, rows: Rows) -> Iterator[Callable[[], Change]]:
    """Makes a table read like ``rows``. It is only made anew if both rows and columns differ."""
    if all(len(row) == len(rows[0]) for row in table.cells):
        yield from _update_lines(table, "row", rows)
    elif len(rows) == table.count("row"):
        table.refuse_irregular()
        yield from _update_lines(table, "column", list(zip(*rows, strict=True)))
    else:
        yield partial(rebuild_table, table, rows)


def _update_lines(table: PlacedTable, axis: Axis, lines: Rows) -> Iterator[Callable[[], Change]]:
    """Rows or columns are matched by their labels if some come or go, and else by position."""
    old = [fold(table.text(*table.places(axis, n)[0])) for n in range(table.count(axis))]
    new = old if len(old) == len(lines) else [fold(line[0].text) for line in lines]
    for _, i, j, k, m in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        paired = min(j - i, m - k)
        yield from (partial(add_line, table, axis, j, line) for line in lines[k + paired : m])
        yield from (partial(drop_line, table, axis, number) for number in range(i + paired, j))
        for number, line in zip(range(i, j), lines[k:m], strict=False):
            for (row, column), wanted in zip(table.places(axis, number), line, strict=True):
                cell = table.cells[row][column]
                if len(cell) == 1 and any(run != Inline(run.text) for run in wanted.runs):
                    yield partial(replace_paragraphs, table.document, cell, [wanted])
                elif not reads_alike(table.text(row, column), wanted.text):
                    yield partial(fill_cell, table.document, cell, wanted.text)
