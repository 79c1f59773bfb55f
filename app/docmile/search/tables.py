"""Quotes from a table: one cell with its labels, or a row cell by cell."""

from collections.abc import Sequence

from docmile.document import Cell, Document, Paragraph
from docmile.search.cells import cell_labels, cell_text, has_heading_row, heading_of, row_of
from docmile.search.keywords import KeywordSearch
from docmile.search.sentences import quotable_sentences
from docmile.search.words import words_of


def row_text(document: Document, cell: Cell) -> str:
    """The row of a cell, as "Task: Order the vans; Owner: Tom Hill"."""
    firsts = [paragraphs[0] for paragraphs in row_of(document, cell)]
    pairs = ((cell_labels(document, first)[1], _quoted(first)) for first in firsts)
    return "; ".join(f"{label}: {text}" if label else text for label, text in pairs if text)


def is_asked_for(search: KeywordSearch, paragraph: Paragraph) -> bool:
    """Whether the question names this cell's column, or the cell is a form's value."""
    if not (cell := paragraph.cell):
        return False
    if heading := heading_of(search.document, cell):
        return _is_named(search, heading)
    return cell.column > 0 and not has_heading_row(search.document, cell.table)


def labelled_text(search: KeywordSearch, paragraph: Paragraph, cell: Cell, text: str) -> str:
    """Text of a cell after its labels: the row's first cell, any other named, and the column."""
    row = row_of(search.document, cell)
    others = [paragraphs for paragraphs in row if paragraph not in paragraphs]
    named = [other for other in others if other is row[0] or _is_named(search, other)]
    labels = (cell_text(label).rstrip(":") for label in (*named, heading_of(search.document, cell)))
    label = ", ".join(filter(None, labels))
    return f"{label}: {text}" if label else text


def _is_named(search: KeywordSearch, cell: Sequence[Paragraph]) -> bool:
    words = words_of(cell_text(cell))
    return any(hits.likeness(words) for hits in search.hits)


def _quoted(paragraph: Paragraph) -> str:
    return " ".join(quotable_sentences(paragraph))
