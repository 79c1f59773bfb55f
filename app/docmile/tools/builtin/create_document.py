"""Makes a new document, leaving this one as it is."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.build.creations import document_of
from docmile.edits.build.rewrites import dropped_characters
from docmile.tools.shared.fresh import fresh_blocks
from docmile.tools.tool import Arguments, Name, Number, Options, Text, anywhere, tool


class CreateDocument(Arguments):
    """Makes a new document, leaving this one as it is. `markdown` is all its text."""

    tool: Literal["create_document"]
    title: Name
    markdown: Text
    paragraph_id: Number | None = None


@tool(CreateDocument, rank=211, fit=anywhere, topic="new_place", adds_beside=True)
def create_document(document: Document, given: CreateDocument, options: Options) -> Change:
    change = document_of(document, given.title, fresh_blocks(given.markdown))
    return change.with_warnings(dropped_characters(given.markdown))
