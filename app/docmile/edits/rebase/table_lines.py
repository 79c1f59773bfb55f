"""Finds a row or a column again in a later revision."""

from bisect import bisect_left
from dataclasses import replace

from docmile.edits.content import size_of
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.tables import cells_beside
from docmile.edits.table_line import TableLine
from docmile.edits.tables import Line
from docmile.errors import Refused


def rebase_line(rebase: Rebase, step: TableLine) -> TableLine:
    """The step where its line is now. One that goes must read as it did. Raises ``Refused``."""
    starts = tuple(_start(rebase, step, start) for start in step.starts)
    found = [start for start in starts if start is not None]
    if not found:
        raise Refused("STALE")
    table, number = replace(step, starts=(found[0],)).place(rebase.document)
    places = table.places(step.axis, number)
    if not step.removes:
        now_at = table.starts(step.axis, number)
        if not {*starts} <= {*now_at}:
            raise Refused("STALE")
        rows = [now_at.index(start) for start in found]
        kept = rows if step.axis == "column" else _columns_now(rebase, step)
        line = _spread(step.line, kept, len(places))
        return replace(TableLine.adding(table, step.axis, number, line), rank=step.rank)
    # Blank cells may have come or gone with other lines.
    now = [text for place in places if (text := table.text(*place))]
    if now != [cell.text for cell in step.line.cells if cell.text]:
        raise Refused("STALE")
    # The same text in another cell is someone's work.
    alignment = rebase.alignment(step.segment)
    for start, cell in zip(step.cell_starts, step.line.cells, strict=True):
        if cell.text and alignment.span(start, start + size_of(cell.flat)) is None:
            raise Refused("STALE")
    return replace(TableLine.removing(table, step.axis, number), rank=step.rank)


def _start(rebase: Rebase, step: TableLine, start: int) -> int | None:
    """A new line goes before what it was to precede, or else after what it was to follow."""
    alignment = rebase.alignment(step.segment)
    found = alignment.before(start)
    return alignment.after(start) if found is None and not step.removes else found


def _columns_now(rebase: Rebase, step: TableLine) -> list[int]:
    """The number that each column of a new row has come to have, going by a row beside it."""
    alignment = rebase.alignment(step.segment)
    for cells in cells_beside(alignment.old, step.starts[0]):
        found = (alignment.before(index) for index in cells)
        firsts = (rebase.document.paragraph_at(step.segment, at + 1) for at in found if at)
        columns = [first.cell.column for first in firsts if first and first.cell]
        if len(columns) == len(step.line.cells):
            return columns
    raise Refused("STALE")


def _spread(line: Line, numbers: list[int], count: int) -> Line:
    """The line with its cells at those numbers, and blank ones where the table has grown."""
    if numbers == [*range(count)]:
        return line
    if numbers != sorted({*numbers}) or any(cell.is_merged for cell in line.cells):
        raise Refused("STALE")
    cells = []
    for number in range(count):
        cell = line.cells[min(bisect_left(numbers, number), len(numbers) - 1)]
        cells.append(cell if number in numbers else cell._replace(content=(cell.blank(),)))
    return line._replace(cells=tuple(cells))


def is_unwritten(rebase: Rebase, step: TableLine) -> bool:
    """Whether a line that goes is still there, or the neighbours of a new one still touch."""
    try:
        moved = rebase_line(rebase, step)
    except Refused:
        return False
    return step.removes or rebase.alignment(step.segment).after(step.starts[0]) == moved.starts[0]
