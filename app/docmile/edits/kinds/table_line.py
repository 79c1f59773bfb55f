"""The operations of adding or removing a row or a column, as a kind of step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from docmile.document import Document, Json, Segment, Span
from docmile.document.rebuild import replace_nodes
from docmile.edits.plan.tables import TableRequests, fill_lines
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.table_lines import is_unwritten, rebase_line
from docmile.edits.step import DiffText, Request, StepKind
from docmile.edits.table_line import TableLine
from docmile.edits.tables import Axis, Line, PlacedTable, holding, table_node
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

Steps = Sequence[TableLine]
_LABEL = 30


class TableLineKind(StepKind[TableLine]):
    def turn(self, step: TableLine) -> int:
        return 1

    def apply(self, document: Document, steps: Steps) -> Document:
        return _write(document, steps)[0]

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        return _write(document, steps)[1]

    def invert(self, step: TableLine, starts: Sequence[int], rank: int) -> TableLine:
        return replace(step, starts=tuple(starts), removes=not step.removes, rank=rank)

    def advance(self, step: TableLine, past: Advance) -> TableLine:
        return replace(step, starts=tuple(map(past.start, step.replacements)))

    def rebase(self, step: TableLine, onto: Rebase) -> TableLine:
        return rebase_line(onto, step)

    def is_unwritten(self, step: TableLine, rebase: Rebase) -> bool:
        return is_unwritten(rebase, step)

    def fit(self, document: Document, groups: Sequence[Steps]) -> Sequence[Steps]:
        """Google would remove the table with its last line, so that line stays."""
        tables = {id(step): step.place(document)[0] for group in groups for step in group}
        added = (tables[id(step)] for group in groups for step in group if not step.removes)
        growth = Counter((table.segment, table.start) for table in added)

        def leaves_a_line(step: TableLine) -> bool:
            table = tables[id(step)]
            growth[table.segment, table.start] -= step.removes
            return (
                not step.removes or table.count(step.axis) + growth[table.segment, table.start] > 0
            )

        return [[*filter(leaves_a_line, group)] for group in groups]

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.table")

    def spans(self, document: Document, step: TableLine) -> list[Span]:
        table, number = step.place(document)
        if step.removes:
            return [p.span for r, c in table.places(step.axis, number) for p in table.cells[r][c]]
        row, column = table.places(step.axis, max(number - 1, 0))[0]
        return [Span(table.cells[row][column][0].id, 0, 0)]

    def diff(self, document: Document, steps: Steps) -> list[DiffText]:
        """A line for each cell, after the label of its column or row."""
        parts = [part for step in steps for part in _labelled(document, step)]
        return parts[:-1]

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        return [_description(document, step) for step in steps]

    def to_json(self, step: TableLine) -> dict[str, Any]:
        return vars(step) | {"line": step.line.to_json()}

    def from_json(self, data: Json) -> TableLine:
        segment, line = Segment(*data["segment"]), Line.from_json(data["line"])
        return TableLine(
            segment, data["axis"], tuple(data["starts"]), line, data["removes"], data["rank"]
        )


KIND = TableLineKind()


def _labelled(document: Document, step: TableLine) -> Iterator[DiffText]:
    table, number = step.place(document)
    is_labels = step.removes and number == 0
    for (row, column), cell in zip(table.places(step.axis, 0), step.line.cells, strict=True):
        if cell.text:
            label = "" if is_labels else excerpt(table.text(row, column), _LABEL)
            yield "keep", label and f"{label.rstrip(':')}: "
            yield "delete" if step.removes else "insert", cell.text
            yield "keep", "\n"


def _description(document: Document, step: TableLine) -> Notice:
    table, number = step.place(document)
    action = "removed" if step.removes else "after" if number else "before"
    named = number - (action == "after")
    label = excerpt(table.label(step.axis, named), _LABEL) or str(named + 1)
    return Notice(f"TABLE.{step.axis}_{action}", label=label)


def _write(document: Document, steps: Steps) -> tuple[Document, list[Request]]:
    """The document after the steps, and their requests. Later tables go first."""
    tables: dict[tuple[int, Segment, Axis], list[tuple[int, TableLine]]] = {}
    for step in sorted(steps, key=lambda step: (step.starts[0], step.removes, step.rank)):
        table, number = step.place(document)
        tables.setdefault((table.start, table.segment, step.axis), []).append((number, step))
    requests: list[Request] = []
    for start, segment, axis in sorted(tables, key=lambda key: -key[0]):
        table = PlacedTable.at(document, segment, start)
        document, own = _reshape(table, axis, tables[start, segment, axis])
        requests += own
    return document, requests


def _reshape(
    old: PlacedTable, axis: Axis, steps: Sequence[tuple[int, TableLine]]
) -> tuple[Document, list[Request]]:
    """Adds blank lines, removes others, and then styles and fills the new ones."""
    out = TableRequests(old.segment, old.start)
    lines: list[int | Line] = [*range(old.count(axis))]
    for number, step in reversed(steps):
        if not step.removes:
            out.insert_line(axis, number)
            lines.insert(number, step.line)
    for number, step in steps:
        if step.removes:
            out.delete_line(axis, lines.index(number))
            lines.remove(number)
    document = replace_nodes(old.document, {old.segment: {old.path: [_node(old, axis, lines)]}}, {})
    table = PlacedTable.at(document, old.segment, old.start)
    added = {number: line for number, line in enumerate(lines) if isinstance(line, Line)}
    for number in added if any(old.merges()) else ():
        out.unmerge(table, axis, number)
    bulleted = any(paragraph.bullet is not None for paragraph in old.paragraphs)
    return fill_lines(out, table, axis, added, bulleted=bulleted)


def _node(table: PlacedTable, axis: Axis, lines: Sequence[int | Line]) -> Json:
    """The table with those of its lines, and blank new ones."""
    if axis == "row":
        rows = [table.rows[each] if isinstance(each, int) else each.blank_row() for each in lines]
        return table_node(rows, table.columns)
    rows = []
    for number, row in enumerate(table.rows):
        own = row["tableCells"]
        cells = (own[n] if isinstance(n, int) else n.cells[number].blank_node() for n in lines)
        rows.append(holding(row, "tableCells", cells))
    return table_node(rows, [table.columns[n] if isinstance(n, int) else n.style for n in lines])
