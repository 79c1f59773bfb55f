"""Finds a row or a column again in a later revision."""

from dataclasses import replace

from docmile.edits.content import size_of
from docmile.edits.rebase.places import Rebase
from docmile.edits.table_line import TableLine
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
        if len(places) != len(step.line.cells) or starts != table.starts(step.axis, number):
            raise Refused("STALE")
        return replace(TableLine.adding(table, step.axis, number, step.line), rank=step.rank)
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


def is_unwritten(rebase: Rebase, step: TableLine) -> bool:
    """Whether a line that goes is still there, or the neighbours of a new one still touch."""
    try:
        moved = rebase_line(rebase, step)
    except Refused:
        return False
    return step.removes or rebase.alignment(step.segment).after(step.starts[0]) == moved.starts[0]
