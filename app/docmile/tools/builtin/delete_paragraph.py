"""Removes a paragraph or list item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal

from docmile import edits
from docmile.document import Document, Paragraph
from docmile.edits import Change
from docmile.edits.build.tables import remove_table
from docmile.edits.tables import PlacedTable
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.tools.shared.targets import check_unchanged, paragraph_in
from docmile.tools.tool import Arguments, Number, Options, Text, tool


class DeleteParagraph(Arguments):
    """Removes a whole paragraph or list item, or all from it to `last_id` with their tables."""

    tool: Literal["delete_paragraph"]
    paragraph_id: Number
    last_id: Number | None = None
    original_text: Text | None = None


@tool(DeleteParagraph, rank=60, topic="unwanted_paragraph", quotes=("original_text",))
def delete_paragraph(document: Document, given: DeleteParagraph, options: Options) -> Change:
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    check_unchanged(paragraph, given.original_text)
    if given.last_id not in (None, paragraph.id):
        first, last = sorted((paragraph.id, given.last_id or 0))
        paragraphs = [paragraph_in(document, id_, options.scope) for id_ in range(first, last + 1)]
        change = edits.combine(list(_removals(document, paragraphs)))
        return replace(change, needs_confirmation=True, indivisible=True)
    change = edits.remove_paragraphs(document, [paragraph])
    stays = [Notice("CELL_STAYS")] if paragraph.cell and not change.splices[0].is_structural else []
    return replace(change, needs_confirmation=True, warnings=(*change.warnings, *stays))


def _removals(document: Document, paragraphs: Sequence[Paragraph]) -> Iterator[Change]:
    """Each run of paragraphs, and each table, which must be there whole."""
    for _, group in groupby(paragraphs, lambda paragraph: paragraph.container):
        run = list(group)
        cell = run[0].cell
        if cell is None or len(run) == len(paragraphs):
            yield edits.remove_paragraphs(document, run)
        elif paragraphs[0].cell or paragraphs[-1] is not _last_of_table(document, paragraphs[-1]):
            raise Refused("NOT_EDITABLE.apart")
        elif cell.row == cell.column == 0:
            yield remove_table(PlacedTable(document, cell))


def _last_of_table(document: Document, paragraph: Paragraph) -> Paragraph:
    return document.tables[paragraph.cell.table][-1][-1][-1] if paragraph.cell else paragraph
