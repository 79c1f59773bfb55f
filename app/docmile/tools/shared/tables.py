"""Finds the table that a change means, and where a new row or column belongs in it."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.document import Cell, Document, Paragraph, Selection
from docmile.edits import Change
from docmile.edits.build.tables import Texts, insert_line, remove_line
from docmile.edits.plan.tables import pinned_rows
from docmile.edits.tables import Axis, PlacedTable
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.text.folding import fold
from docmile.text.tables import names_a_total
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Fit, Text

Cells = list[Text]


def in_table(document: Document, target: Sequence[Paragraph]) -> Fit:
    held = any(p.cell and p.id not in document.code_ids for p in target)
    return Fit.POSSIBLE if held else Fit.NONE


def cell_in(
    document: Document, paragraph_id: int, scope: Selection | None
) -> tuple[PlacedTable, Cell]:
    """The innermost table and cell that hold a paragraph."""
    cell = paragraph_in(document, paragraph_id, scope).cell
    if cell is None:
        raise Refused("UNKNOWN_TARGET.table", id=paragraph_id)
    return PlacedTable(document, cell), cell


def total_rows(table: PlacedTable) -> set[int]:
    labels = (fold(table.label("row", row)) for row in range(table.count("row")))
    return {row for row, label in enumerate(labels) if row and names_a_total(label)}


def add_line(table: PlacedTable, axis: Axis, number: int, texts: Texts) -> Change:
    """A row or column that looks like the nearest one of data: no header, total or merged one."""
    table.refuse_irregular()
    labels = range(max(pinned_rows(table), 1) if axis == "row" else 1)
    totals = total_rows(table) if axis == "row" else set()
    merged = {n for merge in table.merges() for n in merge[axis]}
    like = min(
        range(table.count(axis)),
        key=lambda n: (n in totals, n in labels, n in merged, abs(number - 0.75 - n)),
    )
    return _noting_totals(insert_line(table, axis, number, texts, like), totals, number)


def drop_line(table: PlacedTable, axis: Axis, number: int) -> Change:
    totals = total_rows(table) if axis == "row" else set()
    return _noting_totals(remove_line(table, axis, number), totals, number + 1)


def _noting_totals(change: Change, totals: set[int], below: int) -> Change:
    if max(totals, default=-1) < below:
        return change
    return replace(change, warnings=(*change.warnings, Notice("TOTAL_UNCHANGED")))
