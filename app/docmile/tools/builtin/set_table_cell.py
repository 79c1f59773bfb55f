"""Sets a table's cell, found by the labels of its row and column."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal

from docmile.document import Document, Paragraph, Table
from docmile.edits import Change
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.cells import CellContent, fill_cell, text_of
from docmile.tools.shared.tables import in_table
from docmile.tools.shared.targets import (
    LabelIndex,
    known_paragraph,
    narrowed,
    once_per_document,
    selected,
)
from docmile.tools.tool import Arguments, Fit, Name, Number, Options, Text, tool

_Place = tuple[int, int]
"""A row and a column."""


class SetTableCell(Arguments):
    """Sets the cell in the row labelled `row` and the column headed `column`. `paragraph_id` is
    any paragraph of the table, in case several tables have those labels."""

    tool: Literal["set_table_cell"]
    row: Name
    column: Name
    text: Text
    paragraph_id: Number | None = None


def _fit(document: Document, target: Sequence[Paragraph]) -> Fit:
    if not in_table(document, target):
        return Fit.NONE
    is_cells = all(p.cell for p in target) and len({p.cell for p in target}) > 1
    return Fit.GOOD if is_cells else Fit.POSSIBLE


@tool(SetTableCell, rank=90, fit=_fit, topic="table", quotes=("row", "column"))
def set_table_cell(document: Document, given: SetTableCell, options: Options) -> Change:
    tables = _labelled_tables(document)
    if given.paragraph_id is not None:
        held = known_paragraph(document, given.paragraph_id).cell
        tables = {held.table: tables[held.table]} if held else tables
    cells = [cell for table in tables.values() for cell in table.at_edges(given)]
    cells = cells or [cell for table in tables.values() for cell in table.anywhere(given)]
    found = narrowed(
        cells,
        lambda cell: selected(cell[0], options.scope),
        lambda cell: any(paragraph.id == given.paragraph_id for paragraph in cell),
    )
    labels = {"row": excerpt(given.row), "column": excerpt(given.column)}
    if not found:
        raise Refused("UNKNOWN_TARGET.cell", **labels)
    if len(found) > 1:
        raise Refused("AMBIGUOUS.cell", count=len(found), **labels)
    return fill_cell(document, found[0], given.text)


class _LabelledTable:
    """Labels are looked for in the first row and column, or else anywhere above and to the left."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._places = [(r, c) for r, row in enumerate(table) for c in range(len(row))]
        self._first_row = self._labels(place for place in self._places if place[0] == 0)
        self._first_column = self._labels(place for place in self._places if place[1] == 0)

    def at_edges(self, given: SetTableCell) -> list[CellContent]:
        return self._crossings(self._first_column[given.row], self._first_row[given.column])

    def anywhere(self, given: SetTableCell) -> list[CellContent]:
        return self._crossings(self._all[given.row], self._all[given.column])

    def _crossings(self, rows: Sequence[_Place], columns: Sequence[_Place]) -> list[CellContent]:
        crossed = {
            self._covers.get((row, column), (row, column))
            for row, left in rows
            for top, column in columns
            if top <= row and left <= column < len(self._table[row])
        }
        return [self._table[row][column] for row, column in sorted(crossed)]

    def _labels(self, places: Iterable[_Place]) -> LabelIndex[_Place]:
        return LabelIndex(places, lambda place: text_of(self._table[place[0]][place[1]]))

    @cached_property
    def _all(self) -> LabelIndex[_Place]:
        return self._labels(self._places)

    @cached_property
    def _covers(self) -> dict[_Place, _Place]:
        """A cell hidden by a merge stands for the one that covers it."""
        return {
            (cell.row + down, cell.column + across): (cell.row, cell.column)
            for row in self._table
            for content in row
            if (cell := content[0].cell) and cell.row_span * cell.column_span > 1
            for down in range(cell.row_span)
            for across in range(cell.column_span)
        }


@once_per_document
def _labelled_tables(document: Document) -> dict[int, _LabelledTable]:
    return {number: _LabelledTable(table) for number, table in document.tables.items()}
