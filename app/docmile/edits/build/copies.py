"""Reads a document's bodies as blocks that can be written elsewhere, and says what cannot be."""

from collections.abc import Callable, Iterator, Sequence

from docmile.document import Document, Paragraph, Run, Segment, Style, Tab
from docmile.document.runs import CLOSE, OPEN
from docmile.edits.block_splice import Blocks
from docmile.edits.content import Content, Layout, Piece, compact, newline_of
from docmile.edits.fresh import blank_document, filled
from docmile.edits.tables import CellValue, Line, PlacedTable, TableValue
from docmile.messages import Notice

_CHIPS = ("person", "link", "date", "dropdown")
_BREAKS = ("page break", "column break", "rule", "hidden")
_NARROWEST = 5


def copy_of(
    document: Document, tabs: Sequence[Tab], wanted: Callable[[Paragraph], bool]
) -> tuple[Blocks, list[Notice]]:
    """The wanted paragraphs of some tabs, with every table that holds one, and what is lost."""
    copier = _Copier(document, wanted)
    blocks = tuple(block for tab in tabs for block in copier.body(tab))
    if copier.numbers:
        prose = tuple(block for block in blocks if isinstance(block, Piece))
        made = filled(blank_document(), Segment(None), prose)
        if [*made.item_numbers.values()] != copier.numbers:
            copier.lost.add("numbers")
    return blocks, [Notice(f"NOT_COPIED.{what}") for what in sorted(copier.lost)]


class _Copier:
    def __init__(self, document: Document, wanted: Callable[[Paragraph], bool]) -> None:
        self._document, self._wanted = document, wanted
        self._commented = {
            paragraph.id
            for anchor in document.comments
            if (paragraph := document.paragraph_at(anchor.segment, anchor.start))
        }
        self.lost: set[str] = set()
        self.numbers: list[int] = []
        """Those that the numbered items outside tables show in the original."""

    def body(self, tab: Tab) -> Iterator[Piece | TableValue]:
        document, tables = self._document, set()
        own = [p for p in document.paragraphs if p.segment.tab_id == tab.id and self._wanted(p)]
        if any(p.container.region in ("header", "footer") and p.text for p in own):
            self.lost.add("headers")
        for paragraph in (p for p in own if p.container.region == "body"):
            if paragraph.container.in_contents:
                self.lost.add("contents")
            elif (cell := paragraph.cell) is None:
                yield from self._paragraph(paragraph)
            elif len(paragraph.container.path) > len(("table", "row", "column")):
                self.lost.add("inner_tables")
            elif cell.table not in tables:
                tables.add(cell.table)
                yield self._table(PlacedTable(document, cell))

    def _table(self, table: PlacedTable) -> TableValue:
        def cell(row: int, column: int) -> CellValue:
            pieces = (piece for p in table.cells[row][column] for piece in self._paragraph(p))
            return CellValue(tuple(pieces), table.cell_style(row, column))

        rows = (
            Line(tuple(cell(row, n) for n in range(len(cells))), table.line_style("row", row))
            for row, cells in enumerate(table.cells)
        )
        return TableValue(tuple(rows), tuple(map(_settable, table.columns)))

    def _paragraph(self, paragraph: Paragraph) -> Content:
        document = self._document
        if paragraph.id in document.item_numbers and not paragraph.cell:
            self.numbers.append(document.item_numbers[paragraph.id])
        if paragraph.id in self._commented or any(run.suggestion for run in paragraph.runs):
            self.lost.add("comments")
        if paragraph.raw.get("positionedObjectIds"):
            self.lost.add("objects")
        elements = (element.get("footnoteReference") for element in paragraph.raw["elements"])
        notes = (Segment(paragraph.segment.tab_id, e["footnoteId"]) for e in elements if e)
        texts = [(run, self._text(run, notes)) for run in paragraph.runs]
        pieces = [Piece(t, self._style(r.style)) for r, t in texts if r.suggestion != "insertion"]
        _, style, layout, _ = newline_of(document, paragraph)
        assert layout is not None
        own = {name: value for name, value in layout.style.items() if name != "headingId"}
        return compact([*pieces, Piece("\n", self._style(style), Layout(own, layout.bullet))])

    def _text(self, run: Run, notes: Iterator[Segment]) -> str:
        if not run.is_object:
            return run.text
        if run.kind == "footnote":
            self.lost.add("footnotes")
            note = self._document.segments.get(next(notes), ())
            return f" [{' '.join(paragraph.text.strip() for paragraph in note)}]"
        if run.kind in _CHIPS:
            self.lost.add("chips")
            return run.text.removeprefix(OPEN).removesuffix(CLOSE)
        self.lost.add("breaks" if run.kind in _BREAKS else "objects")
        return ""

    def _style(self, style: Style) -> Style:
        """A link to a heading or a bookmark would point at nothing."""
        if "link" not in style or "url" in style["link"]:
            return style
        self.lost.add("links")
        return {name: value for name, value in style.items() if name != "link"}


def _settable(column: Style) -> Style:
    """An imported table may have a column narrower than any request can make one."""
    if column.get("width", {}).get("magnitude", 0) >= _NARROWEST or "width" not in column:
        return column
    return {**column, "width": {"magnitude": _NARROWEST, "unit": "PT"}}
