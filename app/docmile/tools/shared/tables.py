"""Finds the table that a change means, and where a new row or column belongs in it."""

import re
from collections.abc import Sequence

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

_DIGIT, _FIGURE = re.compile(r"\d"), re.compile(r"[1-9]")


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
    change = insert_line(table, axis, number, texts, like)
    plain = [text if isinstance(text, str) else text.text for text in texts]
    return _noting_totals(change, table, [total for total in totals if total >= number], plain)


def drop_line(table: PlacedTable, axis: Axis, number: int) -> Change:
    totals = [total for total in total_rows(table) if total > number] if axis == "row" else []
    texts = [table.text(*place) for place in table.places(axis, number)] if totals else []
    return _noting_totals(remove_line(table, axis, number), table, totals, texts)


def _noting_totals(
    change: Change, table: PlacedTable, totals: Sequence[int], texts: Sequence[str]
) -> Change:
    """Warns if a row that comes or goes counts towards one of the totals below it."""
    for total in totals:
        for column in range(1, len(table.cells[total])):
            above = (table.text(row, column) for row in range(1, total))
            adds = any(map(_FIGURE.search, texts[column : column + 1]))
            # With no figures above it, a total counts the rows.
            if _DIGIT.search(table.text(total, column)) and (
                adds or not any(map(_DIGIT.search, above))
            ):
                return change.with_warnings([Notice("TOTAL_UNCHANGED")])
    return change
