"""What gives a paragraph its subject from outside: headings, lead-in lines and a table's labels."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from docmile.document import Document, Paragraph

_LABEL_CHARACTERS = 80
_MOST_LED = 30


class ParagraphLabels:
    """The labels over each paragraph, found on demand so that a search pays only for its hits."""

    def __init__(self, document: Document) -> None:
        self._document = document

    def governed_by(self, paragraph: Paragraph) -> Sequence[int]:
        """The ids of the paragraphs that this one is a heading, lead-in or label for."""
        if paragraph.cell:
            return [other.id for other in self._labelled_cells(paragraph)]
        if len(paragraph.text) > 2 * _LABEL_CHARACTERS:
            return ()
        return self._sections.get(paragraph.id) or [other.id for other in self.led_by(paragraph)]

    def led_by(self, paragraph: Paragraph) -> list[Paragraph]:
        """The list or the paragraph that a line such as "Present:" introduces."""
        text = paragraph.text.rstrip()
        unfinished = 0 < len(text) <= _LABEL_CHARACTERS and text[-1].isalnum() and ":" not in text
        if not (text.endswith(":") or (unfinished and paragraph.bullet is None)):
            return []
        following = self._document.paragraphs[paragraph.id : paragraph.id + _MOST_LED]
        siblings = takewhile(
            lambda other: other.container is paragraph.container and not other.heading_level,
            following,
        )
        written = [other for other in siblings if other.text.strip()]
        items = list(takewhile(_is_item, written))
        return items or list(islice(written, 1))

    def of_cell(self, paragraph: Paragraph) -> tuple[str, str]:
        """The labels of a table cell's row and column; either may be empty."""
        if not (cell := paragraph.cell):
            return "", ""
        rows = self._document.tables[cell.table]
        row = _text(rows[cell.row][0]) if cell.column and cell.row < len(rows) else ""
        headed = cell.row and cell.column < len(rows[0]) and self.has_heading_row(cell.table)
        return row, _text(rows[0][cell.column]) if headed else ""

    def has_heading_row(self, table: int) -> bool:
        """False for a form, whose two columns are labels and their values from the first row on."""
        first = self._document.tables[table][0]
        if len(first) != 2:
            return len(first) > 2
        value = _text(first[1])
        return len(value.split()) <= 2 and value[1:].islower() and not any(map(str.isdigit, value))

    @cached_property
    def _sections(self) -> dict[int, range]:
        return {section.heading.id: section.body for section in self._document.outline}

    def _labelled_cells(self, paragraph: Paragraph) -> Iterator[Paragraph]:
        cell = paragraph.cell
        if not cell or (cell.row and cell.column) or len(paragraph.text) > _LABEL_CHARACTERS:
            return
        rows = self._document.tables[cell.table]
        if cell.row >= len(rows) or cell.column >= len(rows[cell.row]):
            return
        if paragraph is not rows[cell.row][cell.column][0]:
            return
        if cell.row == 0 and self.has_heading_row(cell.table):
            cells = [row[cell.column] for row in rows[1:] if cell.column < len(row)]
        else:
            cells = list(rows[cell.row][1:]) if cell.column == 0 else []
        for paragraphs in cells:
            yield from paragraphs


def _is_item(paragraph: Paragraph) -> bool:
    return paragraph.bullet is not None or paragraph.text.lstrip()[:1] in "-–•*"


def _text(cell: Sequence[Paragraph]) -> str:
    return " ".join(paragraph.text.strip() for paragraph in cell[:3]).strip()
