"""Removes a paragraph or list item."""

from dataclasses import replace
from typing import Literal

from docmile import edits
from docmile.document import Document
from docmile.edits import Change
from docmile.messages import Notice
from docmile.tools.shared.targets import check_unchanged, paragraph_in
from docmile.tools.tool import Arguments, Number, Options, Text, tool


class DeleteParagraph(Arguments):
    """Removes a whole paragraph or list item."""

    tool: Literal["delete_paragraph"]
    paragraph_id: Number
    original_text: Text | None = None


@tool(DeleteParagraph, rank=60, topic="unwanted_paragraph", quotes=("original_text",))
def delete_paragraph(document: Document, given: DeleteParagraph, options: Options) -> Change:
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    check_unchanged(paragraph, given.original_text)
    change = edits.remove_paragraphs(document, [paragraph])
    stays = [Notice("CELL_STAYS")] if paragraph.cell and not change.splices[0].is_structural else []
    return replace(change, needs_confirmation=True, warnings=(*change.warnings, *stays))
