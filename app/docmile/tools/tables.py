"""Finds a table's cell by the labels of its row and column."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from docmile.document import Document, Paragraph, Selection, Table
from docmile.edits import Change, rewrite_span
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shapes import SetTableCell
from docmile.tools.targets import (
    Labels,
    known_paragraph,
    narrowed,
    once_per_document,
    selected,
)

Content = Sequence[Paragraph]
Place = tuple[int, int]
"""A row and a column."""


def set_table_cell(document: Document, shape: SetTableCell, scope: Selection | None) -> Change:
    tables = _labelled_tables(document)
    if shape.paragraph_id is not None:
        held = known_paragraph(document, shape.paragraph_id).cell
        tables = {held.table: tables[held.table]} if held else tables
    cells = [cell for table in tables.values() for cell in table.at_edges(shape)]
    cells = cells or [cell for table in tables.values() for cell in table.anywhere(shape)]
    found = narrowed(
        cells,
        lambda cell: selected(cell[0], scope),
        lambda cell: any(paragraph.id == shape.paragraph_id for paragraph in cell),
    )
    labels = {"row": excerpt(shape.row), "column": excerpt(shape.column)}
    if not found:
        raise Refused("UNKNOWN_TARGET.cell", **labels)
    if len(found) > 1:
        raise Refused("AMBIGUOUS.cell", count=len(found), **labels)
    return fill_cell(document, found[0], shape.text)


def fill_cell(document: Document, cell: Content, text: str) -> Change:
    return rewrite_span(document, [paragraph.span for paragraph in cell], text)


def text_of(cell: Content) -> str:
    return " ".join(" ".join(paragraph.text for paragraph in cell).split())


class _LabelledTable:
    """Labels are looked for in the first row and column, or else anywhere above and to the left."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._places = [(r, c) for r, row in enumerate(table) for c in range(len(row))]
        self._first_row = self._labels(place for place in self._places if place[0] == 0)
        self._first_column = self._labels(place for place in self._places if place[1] == 0)

    def at_edges(self, shape: SetTableCell) -> list[Content]:
        return self._crossings(self._first_column[shape.row], self._first_row[shape.column])

    def anywhere(self, shape: SetTableCell) -> list[Content]:
        return self._crossings(self._all[shape.row], self._all[shape.column])

    def _crossings(self, rows: Sequence[Place], columns: Sequence[Place]) -> list[Content]:
        crossed = {
            self._covers.get((row, column), (row, column))
            for row, left in rows
            for top, column in columns
            if top <= row and left <= column < len(self._table[row])
        }
        return [self._table[row][column] for row, column in sorted(crossed)]

    def _labels(self, places: Iterable[Place]) -> Labels[Place]:
        return Labels(places, lambda place: text_of(self._table[place[0]][place[1]]))

    @cached_property
    def _all(self) -> Labels[Place]:
        return self._labels(self._places)

    @cached_property
    def _covers(self) -> dict[Place, Place]:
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
