"""Tables as values: what a step takes out of a document, and what it puts in."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Self

from docmile.document import PLAIN, Cell, Document, Json, Paragraph, Segment, Style
from docmile.document.rebuild import laid_out
from docmile.edits.content import (
    Content,
    Layout,
    Piece,
    are_neighbours,
    piece_from_json,
    piece_to_json,
    read_content,
    text_of,
)
from docmile.edits.rebase.snapshot import CELL, ROW, TABLE, TABLE_END
from docmile.errors import Refused

Axis = Literal["row", "column"]

EVEN_COLUMN: Style = {"widthType": "EVENLY_DISTRIBUTED"}
SPANS = ("rowSpan", "columnSpan")


class CellValue(NamedTuple):
    content: Content
    """Whole paragraphs: one at least."""
    style: Style

    @property
    def text(self) -> str:
        return " ".join(text_of(self.content).split())

    @property
    def flat(self) -> Content:
        return (Piece(CELL), *self.content)

    @property
    def is_merged(self) -> bool:
        return any(self.style.get(span, 1) > 1 for span in SPANS)

    def blank(self) -> Piece:
        """The newline of the empty paragraph that its content is written into."""
        last = self.content[-1]
        style = last.layout.style if last.layout else PLAIN
        return last._replace(layout=Layout({k: v for k, v in style.items() if k != "headingId"}))

    def blank_node(self) -> Json:
        _, style, layout, _ = self.blank()
        run = {"endIndex": 1, "textRun": {"content": "\n", "textStyle": dict(style)}}
        own = {"elements": [run], "paragraphStyle": dict(layout.style if layout else PLAIN)}
        paragraph = {"endIndex": 1, "paragraph": own}
        return holding({"tableCellStyle": dict(self.style)}, "content", [paragraph])

    def to_json(self) -> dict[str, Any]:
        return {"content": [*map(piece_to_json, self.content)], "style": dict(self.style)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(tuple(map(piece_from_json, data["content"])), data["style"])


class Line(NamedTuple):
    """A row with its ``TableRowStyle``, or a column with its ``TableColumnProperties``."""

    cells: tuple[CellValue, ...]
    style: Style

    @property
    def text(self) -> str:
        return " | ".join(cell.text for cell in self.cells)

    @property
    def flat(self) -> Content:
        """As a row stands in a segment."""
        return (Piece(ROW), *(piece for cell in self.cells for piece in cell.flat))

    def blank_row(self) -> Json:
        cells = [cell.blank_node() for cell in self.cells]
        return holding({"tableRowStyle": dict(self.style)}, "tableCells", cells)

    def to_json(self) -> dict[str, Any]:
        return {"cells": [cell.to_json() for cell in self.cells], "style": dict(self.style)}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(tuple(map(CellValue.from_json, data["cells"])), data["style"])


class TableValue(NamedTuple):
    rows: tuple[Line, ...]
    columns: tuple[Style, ...]

    @property
    def text(self) -> str:
        return "".join(f"{row.text}\n" for row in self.rows)

    @property
    def flat(self) -> Content:
        """Its end counts as a paragraph's, since another starts there."""
        end = Piece(TABLE_END, layout=Layout(PLAIN))
        return (Piece(TABLE), *(piece for row in self.rows for piece in row.flat), end)

    def to_json(self) -> dict[str, Any]:
        return {"rows": [row.to_json() for row in self.rows], "columns": [*map(dict, self.columns)]}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(tuple(map(Line.from_json, data["rows"])), tuple(data["columns"]))


def holding(node: Json, key: str, children: Iterable[Json]) -> Json:
    """Google's JSON for a row or a cell, which takes one index before its children."""
    inner = laid_out(children, 1)
    return {**node, "startIndex": 0, "endIndex": inner[-1]["endIndex"], key: inner}


def table_node(rows: Sequence[Json], columns: Sequence[Style]) -> Json:
    inner, style = laid_out(rows, 1), {"tableColumnProperties": [*map(dict, columns)]}
    table = {"rows": len(rows), "columns": len(columns), "tableRows": inner, "tableStyle": style}
    return {"endIndex": inner[-1]["endIndex"] + 1, "table": table}


class PlacedTable:
    """A table where it stands in one revision."""

    def __init__(self, document: Document, cell: Cell) -> None:
        self.document, self.cells = document, document.tables[cell.table]
        first = self.cells[0][0][0]
        self.segment, self.path = first.segment, first.container.path[:-2]
        node = _node_at(document, first)
        self.start: int = node.get("startIndex", 0)
        self.end: int = node["endIndex"]
        self.raw: Json = node["table"]
        self.rows: Sequence[Json] = self.raw["tableRows"]
        given = self.raw.get("tableStyle", PLAIN).get("tableColumnProperties")
        self.columns: Sequence[Style] = given or [EVEN_COLUMN] * len(self.cells[0])

    @classmethod
    def at(cls, document: Document, segment: Segment, start: int) -> Self:
        """The table that starts at an index."""
        first = document.paragraph_at(segment, start + 3)
        assert first is not None
        assert first.cell is not None
        return cls(document, first.cell)

    @property
    def paragraphs(self) -> Sequence[Paragraph]:
        """Those of nested tables too."""
        return self.document.paragraphs[self.cells[0][0][0].id - 1 : self.cells[-1][-1][-1].id]

    def count(self, axis: Axis) -> int:
        return len(self.cells if axis == "row" else self.cells[0])

    def places(self, axis: Axis, number: int) -> list[tuple[int, int]]:
        """The row and column of each cell of a row or a column."""
        if axis == "row":
            return [(number, column) for column in range(len(self.cells[0]))]
        return [(row, number) for row in range(len(self.cells))]

    def starts(self, axis: Axis, number: int) -> tuple[int, ...]:
        """Where a row starts, or each cell of a column. One past the last is where it would."""
        if axis == "row":
            return (self.cells[number - 1][-1][-1].end if number else self.start + 1,)
        return tuple(r[number - 1][-1].end if number else r[0][0].start - 1 for r in self.cells)

    def text(self, row: int, column: int) -> str:
        return " ".join(" ".join(p.text for p in self.cells[row][column]).split())

    def label(self, axis: Axis, number: int) -> str:
        """The first text of a row or a column."""
        return next(filter(None, (self.text(*place) for place in self.places(axis, number))), "")

    def cell_style(self, row: int, column: int) -> Style:
        style: Style = self.rows[row]["tableCells"][column].get("tableCellStyle", PLAIN)
        return style

    def line_style(self, axis: Axis, number: int) -> Style:
        if axis == "column":
            return self.columns[number]
        style: Style = self.rows[number].get("tableRowStyle", PLAIN)
        return style

    def merges(self) -> Iterator[dict[Axis, range]]:
        """The rows and columns of each merged cell."""
        for cell in (content[0].cell for row in self.cells for content in row):
            if cell and cell.row_span * cell.column_span > 1:
                rows = range(cell.row, cell.row + cell.row_span)
                yield {"row": rows, "column": range(cell.column, cell.column + cell.column_span)}

    def line(self, axis: Axis, number: int) -> Line:
        cells = tuple(self._cell(*place) for place in self.places(axis, number))
        return Line(cells, self.line_style(axis, number))

    def value(self) -> TableValue:
        self.refuse_irregular()
        rows = tuple(self.line("row", number) for number in range(self.count("row")))
        return TableValue(rows, tuple(self.columns))

    def refuse_irregular(self) -> None:
        """Raises ``Refused`` if rows differ in length, or their number or looks are in question."""
        if any(len(row) != len(self.columns) for row in self.cells):
            raise Refused("MERGED_CELLS.ragged")
        parts = [self.raw, *self.rows, *(cell for row in self.rows for cell in row["tableCells"])]
        if any(key.startswith("suggested") and part[key] for part in parts for key in part):
            raise Refused("PENDING_SUGGESTION")

    def _cell(self, row: int, column: int) -> CellValue:
        paragraphs = self.cells[row][column]
        if not are_neighbours(paragraphs):
            raise Refused("PROTECTED_OBJECT.table")
        content = read_content(self.document, self.segment, paragraphs[0].start, paragraphs[-1].end)
        return CellValue(content, self.cell_style(row, column))


def _node_at(document: Document, inside: Paragraph) -> Json:
    """The structural element of the innermost table that holds a paragraph."""
    tab_id, segment_id = inside.segment
    tab = next(tab.raw for tab in document.tabs if tab.id == tab_id)
    holder = tab[f"{inside.container.region}s"][segment_id] if segment_id else tab["body"]
    path = inside.container.path
    for position, row, column in zip(path[:-3:3], path[1::3], path[2::3], strict=False):
        holder = holder["content"][position]["table"]["tableRows"][row]["tableCells"][column]
    node: Json = holder["content"][path[-3]]
    return node
