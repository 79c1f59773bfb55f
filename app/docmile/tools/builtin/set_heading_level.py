"""Makes a paragraph a heading, or normal text."""

from typing import Annotated, Literal

from pydantic import Field

from docmile import edits
from docmile.document import Document
from docmile.edits import Change
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Arguments, Number, Options, tool


class SetHeadingLevel(Arguments):
    """Makes a paragraph a heading of `level` 1 to 6, or normal text with 0."""

    tool: Literal["set_heading_level"]
    paragraph_id: Number
    level: Annotated[Number, Field(ge=0, le=6)]


@tool(SetHeadingLevel, rank=70, topic="heading_level", formats=True)
def set_heading_level(document: Document, given: SetHeadingLevel, options: Options) -> Change:
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    return edits.set_heading_level(document, paragraph, given.level)
