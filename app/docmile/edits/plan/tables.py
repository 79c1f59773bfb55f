"""The requests that add and remove a table's parts. New cells inherit nothing: all is set."""

from collections.abc import Collection, Iterator, Mapping

from docmile.document import Document, Segment, Style
from docmile.edits.apply import apply_splices
from docmile.edits.plan.planner import plan
from docmile.edits.plan.requests import TEXT_FIELDS, Requests
from docmile.edits.splice import Splice
from docmile.edits.step import Request
from docmile.edits.tables import SPANS, Axis, CellValue, Line, PlacedTable

NewCells = Mapping[tuple[int, int], CellValue]
"""By row and column."""

_SIDES = ("Left", "Right", "Top", "Bottom")
_CELL_FIELDS = ("backgroundColor", "contentAlignment", *(f"padding{side}" for side in _SIDES))
_FACING = {
    "borderLeft": (0, -1, "borderRight"),
    "borderRight": (0, 1, "borderLeft"),
    "borderTop": (-1, 0, "borderBottom"),
    "borderBottom": (1, 0, "borderTop"),
}
# Google refuses pageBreakBefore in a table.
_PARAGRAPH_FIELDS = (
    *("namedStyleType", "alignment", "direction", "shading"),
    *("lineSpacing", "spacingMode", "spaceAbove", "spaceBelow"),
    *("indentFirstLine", "indentStart", "indentEnd"),
    *("keepLinesTogether", "keepWithNext", "avoidWidowAndOrphan"),
    *(f"border{side}" for side in (*_SIDES, "Between")),
)


class TableRequests(Requests):
    """Collects the requests for the table that starts at an index."""

    def __init__(self, segment: Segment, start: int) -> None:
        super().__init__(segment)
        self._start: Request = {**self._address, "index": start}

    def insert_table(self, rows: int, columns: int) -> None:
        """Google splits the paragraph above just before its newline, which ends up below."""
        location = {**self._start, "index": self._start["index"] - 1}
        self._add("insertTable", location=location, rows=rows, columns=columns)

    def insert_line(self, axis: Axis, number: int) -> None:
        side = "insertBelow" if axis == "row" else "insertRight"
        location = self._line(axis, max(number - 1, 0))
        self._add(f"insertTable{axis.title()}", tableCellLocation=location, **{side: number > 0})

    def delete_line(self, axis: Axis, number: int) -> None:
        self._add(f"deleteTable{axis.title()}", tableCellLocation=self._line(axis, number))

    def unmerge(self, table: PlacedTable, axis: Axis, number: int) -> None:
        first, last = (table.places(axis, number)[end] for end in (0, -1))
        area = self._area(*first, last[0] - first[0] + 1, last[1] - first[1] + 1)
        self._add("unmergeTableCells", tableRange=area)

    def style_line(self, axis: Axis, number: int, style: Style) -> None:
        if axis == "row":
            masked = _masked("tableRowStyle", style, ("minRowHeight", "preventOverflow"))
            self._on_table("updateTableRowStyle", rowIndices=[number], **masked)
        else:
            masked = _masked("tableColumnProperties", style, style.keys())
            self._on_table("updateTableColumnProperties", columnIndices=[number], **masked)

    def pin(self, count: int) -> None:
        self._on_table("pinTableHeaderRows", pinnedHeaderRowsCount=count)

    def style_cells(self, table: PlacedTable, cells: NewCells, *, bulleted: bool) -> None:
        """Makes empty cells look as ``table`` has them. With ``bulleted`` they may have bullets."""
        for (row, column), cell in cells.items():
            index, blank = table.cells[row][column][0].start, cell.blank()
            assert blank.layout is not None
            if bulleted:
                self.remove_bullets(index, index + 1)
            layout = {**blank.layout.style, "namedStyleType": blank.layout.named_style}
            self.style_paragraph(index, index + 1, layout, _PARAGRAPH_FIELDS)
            self.style_text(index, index + 1, blank.style, TEXT_FIELDS - {"link"})
            fields = (*_CELL_FIELDS, *_own_borders(table, row, column, cells))
            masked = _masked("tableCellStyle", cell.style, fields)
            self._add("updateTableCellStyle", tableRange=self._area(row, column), **masked)
        for place, cell in cells.items():
            if cell.is_merged:
                area = self._area(*place, *(cell.style.get(span, 1) for span in SPANS))
                self._add("mergeTableCells", tableRange=area)

    def _line(self, axis: Axis, number: int) -> Request:
        return self._cell(number, 0) if axis == "row" else self._cell(0, number)

    def _cell(self, row: int, column: int) -> Request:
        return {"tableStartLocation": self._start, "rowIndex": row, "columnIndex": column}

    def _area(self, row: int, column: int, rows: int = 1, columns: int = 1) -> Request:
        cell = self._cell(row, column)
        return {"tableCellLocation": cell, "rowSpan": rows, "columnSpan": columns}

    def _on_table(self, kind: str, **body: object) -> None:
        self._add(kind, tableStartLocation=self._start, **body)


def _masked(key: str, style: Style, fields: Collection[str]) -> Request:
    return {
        key: {name: style[name] for name in fields if name in style},
        "fields": ",".join(fields),
    }


def _borders(
    table: PlacedTable, row: int, column: int
) -> Iterator[tuple[str, tuple[int, int], bool]]:
    """Each side of a cell, its neighbour's place, and whether they disagree on the border."""
    for side, (down, across, facing) in _FACING.items():
        beside = row + down, column + across
        inside = beside[0] in range(table.count("row")) and beside[1] in range(len(table.columns))
        own = table.cell_style(row, column).get(side)
        yield side, beside, inside and table.cell_style(*beside).get(facing) != own


def _own_borders(table: PlacedTable, row: int, column: int, new: NewCells) -> Iterator[str]:
    """Setting a border sets the neighbour's too, so one that would change that is left."""
    for side, beside, disputed in _borders(table, row, column):
        if not disputed or (beside in new and side in new[row, column].style):
            yield side


def has_disputed_borders(table: PlacedTable, places: Collection[tuple[int, int]]) -> bool:
    """Whether some cells have a border that no request can set without changing another."""
    return any(disputed for place in places for _, _, disputed in _borders(table, *place))


def fill_lines(
    out: TableRequests, table: PlacedTable, axis: Axis, lines: Mapping[int, Line], *, bulleted: bool
) -> tuple[Document, list[Request]]:
    """Styles and fills rows or columns that are still blank in ``table``.

    Returns the document after that, and all of ``out``'s requests.
    """
    cells = {
        place: cell
        for number, line in lines.items()
        for place, cell in zip(table.places(axis, number), line.cells, strict=True)
    }
    out.style_cells(table, cells, bulleted=bulleted)
    for number, line in lines.items():
        out.style_line(axis, number, line.style)
    if axis == "column" and any(cell.is_merged for cell in cells.values()):
        # A merge can make its rows taller.
        for number in range(table.count("row")):
            out.style_line("row", number, table.line_style("row", number))
    if axis == "row" and lines and (pinned := pinned_rows(table)):
        out.pin(pinned)
    document = table.document
    splices = [
        Splice(table.segment, table.cells[row][column][0].start, (cell.blank(),), cell.content)
        for (row, column), cell in cells.items()
        if cell.content != (cell.blank(),)
    ]
    if not splices:
        return document, out.all
    return apply_splices(document, splices), out.all + plan(document, splices)


def pinned_rows(table: PlacedTable) -> int:
    return sum(bool(table.line_style("row", n).get("tableHeader")) for n in range(len(table.rows)))
