"""Adds a row to a table."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.tools.shared.tables import Cells, add_line, cell_in, in_table, total_rows
from docmile.tools.tool import Arguments, Number, Options, tool


class InsertTableRow(Arguments):
    """Adds a row of `cells` after the row that holds that paragraph, or `before` it. Unless
    `before` is false, it goes above a total."""

    tool: Literal["insert_table_row"]
    paragraph_id: Number
    cells: Cells
    before: bool | None = None


@tool(InsertTableRow, rank=91, fit=in_table, topic="table", adds_beside=True)
def insert_table_row(document: Document, given: InsertTableRow, options: Options) -> Change:
    table, cell = cell_in(document, given.paragraph_id, options.scope)
    number = cell.row if given.before else cell.row + cell.row_span
    totals = total_rows(table) if given.before is None else ()
    while number - 1 in totals:
        number -= 1
    return add_line(table, "row", number, given.cells)
