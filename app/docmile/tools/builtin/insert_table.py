"""Adds a table."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.build import tables
from docmile.errors import Refused
from docmile.tools.shared.tables import Cells
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Arguments, Number, Options, tool


class InsertTable(Arguments):
    """Adds a table after that paragraph. `rows` are lists of texts, the header first."""

    tool: Literal["insert_table"]
    paragraph_id: Number
    rows: list[Cells]


@tool(InsertTable, rank=95, topic="table", adds_beside=True)
def insert_table(document: Document, given: InsertTable, options: Options) -> Change:
    if not any(given.rows):
        raise Refused("MISSING_FIELDS", fields="rows")
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    return tables.insert_table(document, paragraph, given.rows)
