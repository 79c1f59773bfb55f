"""Renames an identifier, or replaces an expression or statement."""

from typing import Literal, Self

from pydantic import model_validator

from docmile.document import Document
from docmile.edits import Change
from docmile.tools.code.listing import required_listing
from docmile.tools.code.nodes import replace_node
from docmile.tools.code.rename import rename
from docmile.tools.tool import Arguments, Name, Number, Options, Text, in_code, tool


class AstEdit(Arguments):
    """In the code block that holds the paragraph, either renames the identifier `rename` `to`
    another, or replaces the one expression or statement quoted in `node` with `code`."""

    tool: Literal["ast_edit"]
    paragraph_id: Number
    rename: Name | None = None
    to: Name | None = None
    node: Name | None = None
    code: Text | None = None

    @model_validator(mode="after")
    def _one_pair(self) -> Self:
        given = {name for name, value in self if value is not None} - {"tool", "paragraph_id"}
        if given not in ({"rename", "to"}, {"node", "code"}):
            raise ValueError("rename+to / node+code")
        return self


@tool(
    AstEdit,
    rank=100,
    fit=in_code,
    topic="expression",
    quotes=("rename", "node"),
    word_for_word=True,
    edits_code=True,
)
def ast_edit(document: Document, given: AstEdit, options: Options) -> Change:
    listing = required_listing(document, given.paragraph_id)
    if given.rename and given.to:
        return rename(listing, given.rename, given.to, options.scope)
    return replace_node(
        listing, given.paragraph_id, given.node or "", given.code or "", options.scope
    )
