"""What gives a table's cell its subject: the rest of its row, and the heading of its column."""

from collections.abc import Iterator, Sequence

from docmile.document import Cell, Document, Paragraph

LONGEST_LABEL = 80
"""Characters, in a table or out of one."""
_MOST_COLUMNS = 20
"""As many as Docs allows."""


def cell_labels(document: Document, paragraph: Paragraph) -> tuple[str, str]:
    """The labels of its row and its column. Either may be empty, and both are outside a table."""
    if not (cell := paragraph.cell):
        return "", ""
    row = cell_text(row_of(document, cell)[0]) if cell.column else ""
    return row, cell_text(heading_of(document, cell))


def row_of(document: Document, cell: Cell) -> Sequence[Sequence[Paragraph]]:
    rows = document.tables[cell.table]
    return rows[min(cell.row, len(rows) - 1)][:_MOST_COLUMNS]


def heading_of(document: Document, cell: Cell) -> Sequence[Paragraph]:
    """The cell that heads this one's column, if any does."""
    first = document.tables[cell.table][0]
    headed = cell.row and cell.column < len(first) and has_heading_row(document, cell.table)
    return first[cell.column] if headed else ()


def has_heading_row(document: Document, table: int) -> bool:
    """False for a form, whose two columns are labels and their values from the first row on."""
    first = document.tables[table][0]
    if len(first) != 2:
        return len(first) > 2
    value = cell_text(first[1])
    return len(value.split()) <= 2 and value[1:].islower() and not any(map(str.isdigit, value))


def labelled_by(document: Document, paragraph: Paragraph, cell: Cell) -> Iterator[Paragraph]:
    """A heading labels its column. Any other short cell labels the rest of its row."""
    row = row_of(document, cell)
    if len(paragraph.text) > LONGEST_LABEL or all(paragraph is not c[0] for c in row):
        return
    if cell.row == 0 and has_heading_row(document, cell.table):
        rows = document.tables[cell.table][1:]
        cells = [other[cell.column] for other in rows if cell.column < len(other)]
    else:
        cells = [other for other in row if other[0] is not paragraph]
    for paragraphs in cells:
        yield from paragraphs


def cell_text(cell: Sequence[Paragraph]) -> str:
    """The beginning of a cell, which is all of a label."""
    return " ".join(paragraph.text.strip() for paragraph in cell[:3]).strip()
