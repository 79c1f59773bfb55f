"""Reads and fills a table's cells."""

from collections.abc import Sequence

from docmile.document import Document, Paragraph
from docmile.edits import Change, rewrite_span

CellContent = Sequence[Paragraph]


def fill_cell(document: Document, cell: CellContent, text: str) -> Change:
    return rewrite_span(document, [paragraph.span for paragraph in cell], text)


def text_of(cell: CellContent) -> str:
    return " ".join(" ".join(paragraph.text for paragraph in cell).split())
