"""Changes a few words of the content that a step writes, before it is written."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.document import utf16
from docmile.edits.block_splice import BlockSplice
from docmile.edits.content import Content, Piece, compact
from docmile.edits.splice import Splice
from docmile.edits.step import Range
from docmile.edits.tables import Line, TableValue


def retype_new(
    step: Splice | BlockSplice, start: int, texts: Sequence[tuple[Range, str]]
) -> Splice | BlockSplice:
    """The step with other texts in some ranges, counted as if its content were at ``start``."""
    walk = _Walk(start, texts)
    if isinstance(step, Splice):
        return replace(step, new=walk.content(step.new))
    blocks = (walk.piece(b) if isinstance(b, Piece) else walk.table(b) for b in step.new)
    return replace(step, new=tuple(blocks))


class _Walk:
    """Goes through content in reading order, counting indexes."""

    def __init__(self, index: int, texts: Sequence[tuple[Range, str]]) -> None:
        self._index = index
        self._texts = sorted(texts, key=lambda pair: -pair[0].start)

    def piece(self, piece: Piece) -> Piece:
        start, text = self._index, piece.text
        self._index += piece.size
        for place, new in self._texts:
            if place.start < self._index and start < place.end:
                head, tail = utf16.split(text, min(place.end, self._index) - start)
                kept = utf16.split(head, max(place.start - start, 0))[0]
                text = kept + new * (place.start >= start) + tail
        return piece._replace(text=text)

    def content(self, content: Content) -> Content:
        return compact(map(self.piece, content))

    def table(self, table: TableValue) -> TableValue:
        self._index += 1
        rows = tuple(map(self._row, table.rows))
        self._index += 1
        return table._replace(rows=rows)

    def _row(self, row: Line) -> Line:
        self._index += 1
        cells = []
        for cell in row.cells:
            self._index += 1
            cells.append(cell._replace(content=self.content(cell.content)))
        return row._replace(cells=tuple(cells))
