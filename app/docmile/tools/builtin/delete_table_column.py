"""Removes a column of a table."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.tools.shared.tables import cell_in, drop_line, in_table
from docmile.tools.tool import Arguments, Number, Options, tool


class DeleteTableColumn(Arguments):
    """Removes the column that holds that paragraph."""

    tool: Literal["delete_table_column"]
    paragraph_id: Number


@tool(DeleteTableColumn, rank=94, fit=in_table, topic="table")
def delete_table_column(document: Document, given: DeleteTableColumn, options: Options) -> Change:
    table, cell = cell_in(document, given.paragraph_id, options.scope)
    return drop_line(table, "column", cell.column)
