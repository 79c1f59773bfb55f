"""Adds a tab to this document, after the others."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.build.creations import tab_of
from docmile.edits.build.rewrites import dropped_characters
from docmile.tools.shared.fresh import fresh_blocks
from docmile.tools.tool import Arguments, Name, Number, Options, Text, anywhere, tool


class AddTab(Arguments):
    """Adds a tab to this document, after the others. `markdown` is all its text."""

    tool: Literal["add_tab"]
    title: Name
    markdown: Text
    paragraph_id: Number | None = None


@tool(AddTab, rank=210, fit=anywhere, topic="new_place", adds_beside=True)
def add_tab(document: Document, given: AddTab, options: Options) -> Change:
    change = tab_of(document, given.title, fresh_blocks(given.markdown))
    return change.with_warnings(dropped_characters(given.markdown))
