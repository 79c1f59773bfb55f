"""Removes a row of a table."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.tools.shared.tables import cell_in, drop_line, in_table
from docmile.tools.tool import Arguments, Number, Options, tool


class DeleteTableRow(Arguments):
    """Removes the row that holds that paragraph."""

    tool: Literal["delete_table_row"]
    paragraph_id: Number


@tool(DeleteTableRow, rank=92, fit=in_table, topic="table")
def delete_table_row(document: Document, given: DeleteTableRow, options: Options) -> Change:
    table, cell = cell_in(document, given.paragraph_id, options.scope)
    return drop_line(table, "row", cell.row)
