"""Removes a table."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.build.tables import remove_table
from docmile.tools.shared.tables import cell_in, in_table
from docmile.tools.tool import Arguments, Number, Options, tool


class DeleteTable(Arguments):
    """Removes the whole table that holds that paragraph."""

    tool: Literal["delete_table"]
    paragraph_id: Number


@tool(DeleteTable, rank=96, fit=in_table, topic="table")
def delete_table(document: Document, given: DeleteTable, options: Options) -> Change:
    return remove_table(cell_in(document, given.paragraph_id, options.scope)[0])
