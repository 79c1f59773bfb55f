"""The step that adds or removes a row or a column. Its operations are in ``kinds/``."""

from dataclasses import dataclass
from itertools import accumulate
from typing import ClassVar, Self

from docmile.document import Cell, Document, Segment
from docmile.edits.content import indexed, size_of
from docmile.edits.protection import refuse_damage
from docmile.edits.splice import Splice
from docmile.edits.step import Addition, Replacement
from docmile.edits.tables import Axis, Line, PlacedTable
from docmile.errors import Refused

_AFTER_TEXT = 2**31
"""A rank: at one index, whatever is added to the end of the cell before comes first."""


@dataclass(frozen=True)
class TableLine(Addition):
    """A row or a column that is added, or else removed."""

    kind: ClassVar[str] = "table_line"

    segment: Segment
    axis: Axis
    starts: tuple[int, ...]
    """The index of the row, or of each cell of the column."""
    line: Line
    removes: bool
    rank: int = 0

    @classmethod
    def adding(cls, table: PlacedTable, axis: Axis, number: int, line: Line) -> Self:
        """So that ``line`` has that number. Raises ``Refused``."""
        _refuse_cutting(table, axis, number)
        return cls(table.segment, axis, table.starts(axis, number), line, False)

    @classmethod
    def removing(cls, table: PlacedTable, axis: Axis, number: int) -> Self:
        """Raises ``Refused`` for one that could not be put back."""
        _refuse_cutting(table, axis, number, number + 1)
        for splice in emptying(table, axis, number):
            refuse_damage(table.document, splice)
        starts, line = table.starts(axis, number), table.line(axis, number)
        return cls(table.segment, axis, starts, line, True)

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def texts(self) -> list[str]:
        """What stands at each of ``starts`` in a snapshot, while the line is there."""
        parts = [self.line] if self.axis == "row" else self.line.cells
        return [indexed(part.flat) for part in parts]

    @property
    def cell_starts(self) -> tuple[int, ...]:
        """The index of each of its cells, while the line is there."""
        if self.axis == "column":
            return self.starts
        sizes = (size_of(cell.flat) for cell in self.line.cells[:-1])
        return tuple(accumulate(sizes, initial=self.starts[0] + 1))

    @property
    def replacements(self) -> list[Replacement]:
        rank = _AFTER_TEXT + self.rank
        return [
            Replacement(self.segment, start, start + len(text), "", rank)
            if self.removes
            else Replacement(self.segment, start, start, text, rank)
            for start, text in zip(self.starts, self.texts, strict=True)
        ]

    def number_of(self, cell: Cell) -> int:
        return cell.row if self.axis == "row" else cell.column

    def place(self, document: Document) -> tuple[PlacedTable, int]:
        """Its table, and the number that it has or would have there."""
        start = self.starts[0]
        before = None if self.removes else document.paragraph_at(self.segment, start - 1)
        inside = before or document.paragraph_at(self.segment, start + 1 + (self.axis == "row"))
        if inside is None or inside.cell is None:
            raise Refused("STALE")
        return PlacedTable(document, inside.cell), self.number_of(inside.cell) + bool(before)


def emptying(table: PlacedTable, axis: Axis, number: int) -> list[Splice]:
    """What a line loses, as splices, for the checks that are written for those."""
    cells = zip(table.places(axis, number), table.line(axis, number).cells, strict=True)
    return [
        Splice(table.segment, table.cells[r][c][0].start, cell.content, ())
        for (r, c), cell in cells
    ]


def _refuse_cutting(table: PlacedTable, axis: Axis, *edges: int) -> None:
    table.refuse_irregular()
    if any(edge in merge[axis][1:] for merge in table.merges() for edge in edges):
        raise Refused(f"MERGED_CELLS.{axis}")
