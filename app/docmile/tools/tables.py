"""Finds a table's cell by the labels of its row and column."""

from collections.abc import Iterator, Sequence

from docmile.document import Document, Paragraph, Selection, Table
from docmile.edits import Change, rewrite_span
from docmile.errors import Refused
from docmile.tools.shapes import SetTableCell
from docmile.tools.targets import excerpt, known_paragraph, labelled, narrowed, selected

Content = Sequence[Paragraph]


def set_table_cell(document: Document, shape: SetTableCell, scope: Selection | None) -> Change:
    tables = list(document.tables.values())
    if shape.paragraph_id is not None:
        held = known_paragraph(document, shape.paragraph_id).cell
        tables = [document.tables[held.table]] if held else tables
    cells = [cell for table in tables for cell in _crossings(table, shape, edges_only=True)]
    cells = cells or [cell for table in tables for cell in _crossings(table, shape, False)]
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


def _crossings(table: Table, shape: SetTableCell, edges_only: bool) -> Iterator[Content]:
    """Labels are looked for in the first row and column, or else anywhere above and to the left."""
    places = [(r, c) for r, row in enumerate(table) for c in range(len(row))]

    def named(label: str, axis: int) -> list[tuple[int, int]]:
        candidates = [place for place in places if place[axis] == 0 or not edges_only]
        return labelled(label, candidates, lambda place: text_of(table[place[0]][place[1]]))

    headers = named(shape.column, 0)
    crossed = {
        (row, column)
        for row, left in (named(shape.row, 1) if headers else ())
        for top, column in headers
        if top <= row and left <= column < len(table[row])
    }
    if crossed:
        yield from (table[row][column] for row, column in sorted(_uncovered(table, crossed)))


def _uncovered(table: Table, places: set[tuple[int, int]]) -> set[tuple[int, int]]:
    """A cell hidden by a merge stands for the one that covers it."""
    covers = {
        (cell.row + down, cell.column + across): (cell.row, cell.column)
        for row in table
        for content in row
        if (cell := content[0].cell) and cell.row_span * cell.column_span > 1
        for down in range(cell.row_span)
        for across in range(cell.column_span)
    }
    return {covers.get(place, place) for place in places}
