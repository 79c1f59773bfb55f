"""Requests that add a table, or change its rows, columns, merges and styles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product

from docmile.importers import JsonDict
from docmile.importers.defaults import NORMAL_PARAGRAPH, points
from docmile.sandbox.docs.deletion import forget, remove
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.insertion import insertion_point, new_look, split_paragraph
from docmile.sandbox.docs.model import new_id, without
from docmile.sandbox.docs.segment import BlockPart, FlatBlock, Look
from docmile.sandbox.docs.styles import changed, masked_values
from docmile.sandbox.errors import Invalid

_DEPTH = {"table": 1, "tableOfContents": 1, "end": -1}
_SINGLE = {"rowSpan": 1, "columnSpan": 1}
_NEW_CELL = {
    **_SINGLE,
    "backgroundColor": {},
    **{f"padding{side}": points(5) for side in ("Left", "Right", "Top", "Bottom")},
    "contentAlignment": "TOP",
}
_NEW_ROW = FlatBlock("row", {"tableRowStyle": {"minRowHeight": points(0)}})
_NEW_PARAGRAPH = NORMAL_PARAGRAPH | {"lineSpacing": 100, "spacingMode": "COLLAPSE_LISTS"}
_NEW_WIDTH, _MERGED_HEIGHT, _NARROWEST = 500, 21, 5
_EVEN = {"widthType": "EVENLY_DISTRIBUTED"}
# In the order in which Google sets them: the border, the way to its neighbour, and that one's.
_BORDERS = (
    ("borderRight", 0, 1, "borderLeft"),
    ("borderLeft", 0, -1, "borderRight"),
    ("borderBottom", 1, 0, "borderTop"),
    ("borderTop", -1, 0, "borderBottom"),
)


@dataclass
class _Cell:
    marker: FlatBlock
    blocks: list[FlatBlock]

    @classmethod
    def empty(cls, style: JsonDict, layout: JsonDict, text_style: JsonDict) -> "_Cell":
        newline = Look("textRun", {"textStyle": without(text_style, "link")})
        paragraph = FlatBlock("paragraph", layout, "\n", (newline,))
        return cls(FlatBlock("cell", {"tableCellStyle": style}), [paragraph])

    @classmethod
    def plain(cls, text_style: JsonDict) -> "_Cell":
        return cls.empty(_NEW_CELL, {"paragraphStyle": _NEW_PARAGRAPH}, text_style)

    @property
    def style(self) -> JsonDict:
        style: JsonDict = self.marker.fields.get("tableCellStyle", {})
        return style

    def restyle(self, changes: JsonDict) -> None:
        self.marker = self.marker.having(tableCellStyle=changed(self.style, changes, {}))

    def twin(self, along: str) -> "_Cell":
        """An empty cell with this one's looks. It spans as far ``along`` the new row or column."""
        first = self.blocks[0]
        layout = without(first.fields, "positionedObjectIds")
        if "headingId" in first.style:
            layout["paragraphStyle"] = first.style | {"headingId": new_id("h.")}
        style = self.style | _SINGLE | {along: self.style.get(along, 1)}
        return _Cell.empty(style, layout, first.looks[0].style)


class _Table:
    """The table at a ``tableStartLocation``, taken apart until it is saved."""

    def __init__(self, edit: Edit, location: JsonDict) -> None:
        self._edit, self._where = edit, edit.location({"location": location})
        blocks = self._where.segment.blocks
        self._first, _ = self._where.segment.find(self._where.start)
        self._marker = blocks[self._first]
        if self._marker.kind != "table":
            raise Invalid("The provided table start location is invalid.")
        self.rows: list[FlatBlock] = []
        self.cells: list[list[_Cell]] = []
        self._last, depth = self._first + 1, 0
        while depth or blocks[self._last].kind != "end":
            block = blocks[self._last]
            if not depth and block.kind == "row":
                self.rows.append(block)
                self.cells.append([])
            elif not depth and block.kind == "cell":
                self.cells[-1].append(_Cell(block, []))
            else:
                self.cells[-1][-1].blocks.append(block)
            self._last, depth = self._last + 1, depth + _DEPTH.get(block.kind, 0)
        columns = self._marker.fields.get("tableStyle", {}).get("tableColumnProperties")
        self.columns: list[JsonDict] = list(columns or [_EVEN] * len(self.cells[0]))

    def area(self, location: JsonDict, size: JsonDict = _SINGLE) -> tuple[range, range]:
        """The rows and columns of some cells, with all of any merged cell among them."""
        rows, columns = _extent(location.get("rowIndex", 0), location.get("columnIndex", 0), size)
        if not (_inside(rows, len(self.rows)) and _inside(columns, len(self.columns))):
            raise Invalid("The table cell location is outside the table.")
        for down, across in self.merges():
            if set(down) & set(rows) and set(across) & set(columns):
                rows, columns = _joined(rows, down), _joined(columns, across)
        return rows, columns

    def merges(self) -> Iterator[tuple[range, range]]:
        for row, cells in enumerate(self.cells):
            for column, cell in enumerate(cells):
                down, across = _extent(row, column, _SINGLE | cell.style)
                if len(down) * len(across) > 1:
                    yield down, across

    def refuse_cutting(self, axis: int, *edges: int) -> None:
        """What becomes of a merge that a new or deleted row or column crosses is not recorded."""
        if any(edge in merge[axis][1:] for merge in self.merges() for edge in edges):
            raise Invalid("The sandbox does not implement this request across merged cells.")

    def restyle_row(self, row: int, changes: JsonDict) -> None:
        style = changed(self.rows[row].fields.get("tableRowStyle", {}), changes, {})
        self.rows[row] = self.rows[row].having(tableRowStyle=style)

    def save(self, dropped: list[_Cell] | None = None) -> JsonDict:
        tab, segment, start, _ = self._where
        if not (self.rows and self.columns):
            size = sum(len(block.text) for block in segment.blocks[self._first : self._last + 1])
            remove(IndexRange(tab, segment, start, start + size), self._edit.contrary)
            return {}
        blocks = _flat(self._marker, self.rows, self.cells, self.columns)
        segment.replace(self._first, self._last + 1 - self._first, blocks)
        for block in (block for cell in dropped or () for block in cell.blocks):
            forget(tab, BlockPart(0, block, 0, len(block.text)))
        return {}


def _flat(
    marker: FlatBlock, rows: list[FlatBlock], cells: list[list[_Cell]], columns: list[JsonDict]
) -> list[FlatBlock]:
    style = {"tableColumnProperties": columns}
    blocks = [marker.having(rows=len(rows), columns=len(columns), tableStyle=style)]
    for row, own in zip(rows, cells, strict=True):
        blocks += [row, *(block for cell in own for block in (cell.marker, *cell.blocks))]
    return [*blocks, FlatBlock("end")]


def _extent(row: int, column: int, size: JsonDict) -> tuple[range, range]:
    return (
        range(row, row + size.get("rowSpan", 0)),
        range(column, column + size.get("columnSpan", 0)),
    )


def _inside(part: range, count: int) -> bool:
    return 0 <= part.start < part.stop <= count


def _joined(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def _at_cell(edit: Edit, request: JsonDict) -> tuple[_Table, range, range]:
    """The table, rows and columns of a request's ``tableRange`` or ``tableCellLocation``."""
    holder: JsonDict = request.get("tableRange") or request | _SINGLE
    location = holder.get("tableCellLocation", {})
    table = _Table(edit, location.get("tableStartLocation", {}))
    return table, *table.area(location, holder)


def insert_table(edit: Edit, request: JsonDict) -> JsonDict:
    height, width = request.get("rows", 0), request.get("columns", 0)
    if height < 1 or width < 1:
        raise Invalid("A table must have at least one row and one column.")
    where = insertion_point(edit, request)
    if "footnoteId" in where.segment.fields:
        raise Invalid("Tables cannot be inserted in a footnote.")
    look = new_look(edit, where)
    number, offset = where.segment.find(where.start)
    split = where.segment.blocks[number].spliced(offset, offset, "\n", (look,))
    before, after = split_paragraph(split, heir=int(offset == 0))
    cells = [[_Cell.plain(look.style) for _ in range(width)] for _ in range(height)]
    fixed = {"widthType": "FIXED_WIDTH", "width": points(_NEW_WIDTH / width)}
    columns = [_EVEN if edit.contrary else fixed] * width
    table = _flat(FlatBlock("table"), [replace(_NEW_ROW) for _ in cells], cells, columns)
    where.segment.replace(number, 1, [before, *table, after])
    return {}


def insert_table_row(edit: Edit, request: JsonDict) -> JsonDict:
    """The new row looks like the one named or, in the contrary dialect, like a new table's."""
    table, rows, _ = _at_cell(edit, request)
    model, place = (rows[-1], rows.stop) if request.get("insertBelow") else (rows[0], rows[0])
    table.refuse_cutting(0, place)
    cells = [_Cell.plain({}) if edit.contrary else c.twin("columnSpan") for c in table.cells[model]]
    table.rows.insert(place, replace(_NEW_ROW if edit.contrary else table.rows[model]))
    table.cells.insert(place, cells)
    return table.save()


def insert_table_column(edit: Edit, request: JsonDict) -> JsonDict:
    table, _, columns = _at_cell(edit, request)
    right = request.get("insertRight")
    model, place = (columns[-1], columns.stop) if right else (columns[0], columns[0])
    table.refuse_cutting(1, place)
    for cells in table.cells:
        cells.insert(place, _Cell.plain({}) if edit.contrary else cells[model].twin("rowSpan"))
    table.columns.insert(place, _EVEN if edit.contrary else table.columns[model])
    return table.save()


def delete_table_row(edit: Edit, request: JsonDict) -> JsonDict:
    table, rows, _ = _at_cell(edit, request)
    table.refuse_cutting(0, rows.start, rows.stop)
    dropped = [cell for row in rows for cell in table.cells[row]]
    del table.rows[rows.start : rows.stop], table.cells[rows.start : rows.stop]
    return table.save(dropped)


def delete_table_column(edit: Edit, request: JsonDict) -> JsonDict:
    table, _, columns = _at_cell(edit, request)
    table.refuse_cutting(1, columns.start, columns.stop)
    dropped = [cells[column] for cells in table.cells for column in columns]
    for cells in table.cells:
        del cells[columns.start : columns.stop]
    del table.columns[columns.start : columns.stop]
    return table.save(dropped)


def merge_table_cells(edit: Edit, request: JsonDict) -> JsonDict:
    """The cells that are covered stay, empty. Their paragraphs go to the first."""
    table, rows, columns = _at_cell(edit, request)
    head, *covered = (table.cells[row][column] for row, column in product(rows, columns))
    for cell in covered:
        if [block.text for block in cell.blocks] != ["\n"]:
            head.blocks, cell.blocks = head.blocks + cell.blocks, _Cell.plain({}).blocks
        cell.restyle(_SINGLE)
    head.restyle({"rowSpan": len(rows), "columnSpan": len(columns)})
    for row in rows:
        if "magnitude" not in table.rows[row].fields["tableRowStyle"].get("minRowHeight", {}):
            table.restyle_row(row, {"minRowHeight": points(_MERGED_HEIGHT)})
    return table.save()


def unmerge_table_cells(edit: Edit, request: JsonDict) -> JsonDict:
    table, rows, columns = _at_cell(edit, request)
    for row, column in product(rows, columns):
        table.cells[row][column].restyle(_SINGLE)
    return table.save()


def update_table_cell_style(edit: Edit, request: JsonDict) -> JsonDict:
    changes = without(masked_values(request, "tableCellStyle"), *_SINGLE)
    if "tableRange" in request:
        table, rows, columns = _at_cell(edit, request)
    else:
        table = _Table(edit, request.get("tableStartLocation", {}))
        rows, columns = range(len(table.rows)), range(len(table.columns))
    for row, column in product(rows, columns):
        table.cells[row][column].restyle(changes)
    for side, down, across, facing in (border for border in _BORDERS if border[0] in changes):
        if changes[side] and not changes[side].get("color"):
            raise Invalid("Table cell borders cannot be transparent.")
        for row, column in product(rows, columns):
            if 0 <= row + down < len(table.rows) and 0 <= column + across < len(table.columns):
                table.cells[row + down][column + across].restyle({facing: changes[side]})
    return table.save()


def update_table_row_style(edit: Edit, request: JsonDict) -> JsonDict:
    table = _Table(edit, request.get("tableStartLocation", {}))
    changes = without(masked_values(request, "tableRowStyle"), "tableHeader")
    for row in _chosen(request.get("rowIndices"), len(table.rows)):
        table.restyle_row(row, changes)
    return table.save()


def pin_table_header_rows(edit: Edit, request: JsonDict) -> JsonDict:
    table = _Table(edit, request.get("tableStartLocation", {}))
    if not 0 <= (count := request.get("pinnedHeaderRowsCount", 0)) <= len(table.rows):
        raise Invalid("The number of pinned rows is outside the table.")
    for row in range(len(table.rows)):
        table.restyle_row(row, {"tableHeader": row < count or None})
    return table.save()


def update_table_column_properties(edit: Edit, request: JsonDict) -> JsonDict:
    table = _Table(edit, request.get("tableStartLocation", {}))
    changes = masked_values(request, "tableColumnProperties")
    if changes.get("width") and changes["width"].get("magnitude", 0) < _NARROWEST:
        raise Invalid(f"A column must be at least {_NARROWEST} points wide.")
    for column in _chosen(request.get("columnIndices"), len(table.columns)):
        own = changed(table.columns[column], changes, {})
        table.columns[column] = own if own.get("widthType") == "FIXED_WIDTH" else _EVEN
    return table.save()


def _chosen(numbers: list[int] | None, count: int) -> list[int]:
    if any(number not in range(count) for number in numbers or ()):
        raise Invalid("The index is outside the table.")
    return numbers or list(range(count))


HANDLERS: dict[str, Callable[[Edit, JsonDict], JsonDict]] = {
    "insertTable": insert_table,
    "insertTableRow": insert_table_row,
    "insertTableColumn": insert_table_column,
    "deleteTableRow": delete_table_row,
    "deleteTableColumn": delete_table_column,
    "mergeTableCells": merge_table_cells,
    "unmergeTableCells": unmerge_table_cells,
    "updateTableCellStyle": update_table_cell_style,
    "updateTableRowStyle": update_table_row_style,
    "pinTableHeaderRows": pin_table_header_rows,
    "updateTableColumnProperties": update_table_column_properties,
}
