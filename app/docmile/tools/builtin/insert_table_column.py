"""Adds a column to a table."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.tools.shared.tables import Cells, add_line, cell_in, in_table
from docmile.tools.tool import Arguments, Number, Options, tool


class InsertTableColumn(Arguments):
    """Adds a column after the one that holds that paragraph, or `before` it. `cells` go from the
    header down."""

    tool: Literal["insert_table_column"]
    paragraph_id: Number
    cells: Cells
    before: bool = False


@tool(InsertTableColumn, rank=93, fit=in_table, topic="table", adds_beside=True)
def insert_table_column(document: Document, given: InsertTableColumn, options: Options) -> Change:
    table, cell = cell_in(document, given.paragraph_id, options.scope)
    number = cell.column if given.before else cell.column + cell.column_span
    return add_line(table, "column", number, given.cells)
