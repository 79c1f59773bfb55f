"""Reads a table's columns, and the sums that a total in one of them may stand for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from docmile.text.facts import Quantity
from docmile.text.tables import FigureCell, FigureGrid, table_words

_BREAKDOWN = re.compile(rf"\W*{table_words().breakdown.pattern}")
_LARGEST_GROUP = 30
_COUNTS_END = 1000
"""Whole numbers that add up to less are counts, which nobody rounds."""


class Row(NamedTuple):
    """What a row's words say of its figures."""

    place: int
    label: str
    is_total: bool
    is_deduction: bool


class Entry(NamedTuple):
    figure: Quantity
    cell: FigureCell
    row: Row


class Sum(NamedTuple):
    """Some cells added up, in the two ways that rows such as "Discount" can be read."""

    value: Decimal = Decimal(0)
    less_deductions: Decimal = Decimal(0)
    cells: int = 0

    def plus(self, other: "Sum") -> "Sum":
        return Sum(
            self.value + other.value,
            self.less_deductions + other.less_deductions,
            self.cells + other.cells,
        )


def read_columns(grid: FigureGrid) -> list[list[Entry]]:
    """Each column's figures. Empty if it has no total, one cannot be read, or units are mixed."""
    rows = [
        Row(place, label, grid.is_total_row(place), bool(table_words().deduction.search(label)))
        for place, label in enumerate(grid.labels)
        if place and not (_BREAKDOWN.match(label) or grid.is_row_of_years(place))
    ]
    return [_entries(grid, column, rows) for column in range(len(grid.headers))]


def _entries(grid: FigureGrid, column: int, rows: Sequence[Row]) -> list[Entry]:
    entries = []
    for row in rows:
        cell = grid.rows[row.place][column]
        if figure := cell.figure:
            entries.append(Entry(figure, cell, row))
        elif cell.unreadable and not row.is_total:
            return []
    totals = [entry.figure.kind for entry in entries if entry.row.is_total]
    if not totals:
        return []
    if "percentage" not in totals:
        # A margin under the last total does no harm, but a rate above it may stand for an amount.
        while entries[-1].figure.kind == "percentage":
            entries.pop()
        if any(entry.figure.kind == "percentage" for entry in entries):
            return []
    units = {(e.figure.kind, e.figure.unit) for e in entries if e.figure.kind != "number"}
    return entries if len(units) <= 1 else []


def added(entries: Sequence[Entry]) -> Sum:
    value = less_deductions = Decimal(0)
    for figure, _, row in entries:
        value += figure.value
        less_deductions += -abs(figure.value) if row.is_deduction else figure.value
    return Sum(value, less_deductions, len(entries))


def fits(total: Quantity, sums: Iterable[Sum]) -> bool:
    """Whether a total is any of some sums, allowing for rounding."""
    is_rounded = total.precision != 1 or total.kind == "percentage" or total.value >= _COUNTS_END
    rounding = total.precision / 2 if is_rounded else 0
    for value, less_deductions, cells in sums:
        gap = min(abs(total.value - value), abs(total.value - less_deductions))
        if cells and (not gap or gap < rounding * (cells + 1)):
            return True
    return False


def rarer_sums(
    rows: Sequence[Entry], totals: Sequence[Entry], below: Sequence[Entry]
) -> Iterator[Sum]:
    """What else a total may be, given its ``rows`` and the ``totals`` before them."""
    yield added(_groups(rows))
    # A total may stand above its rows.
    yield added(below)
    # Costs are often written without a sign, and taken from what stands above them.
    for entries in ([*totals[-1:], *rows], rows or totals[-2:]):
        if len(entries) > 1:
            whole, first, last = added(entries).value, entries[0].figure, entries[-1].figure
            for left in (2 * first.value - whole, whole - 2 * last.value):
                yield Sum(left, left, len(entries))
    if len(rows) == 2:  # A price, and how many.
        product = rows[0].figure.value * rows[1].figure.value
        yield Sum(product, product, 2)
    yield added([one for one in rows if not table_words().set_apart.search(one.row.label)])


def _groups(rows: Sequence[Entry]) -> list[Entry]:
    """Without the rows that break down the one above them, as a budget's chapters are."""
    kept, place = [], 0
    while place < len(rows):
        kept.append(rows[place])
        left, place = rows[place].figure.value, place + 1
        for count, row in enumerate(rows[place : place + _LARGEST_GROUP], 1):
            if (left := left - row.figure.value) == 0:
                place += count
                break
    return kept


def plain_totals(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """The place of each total that is simply the sum of the rows above, and how many they are."""
    value, count = Decimal(0), 0
    for figure, _, row in entries:
        if row.is_total and value and value == figure.value:
            yield row.place, count
        value, count = (Decimal(0), 0) if row.is_total else (value + figure.value, count + 1)


def unnamed_subtotals(entries: Sequence[Entry], differences: bool) -> Iterator[int]:
    """The rows whose figure is the sum of some just above, or perhaps the difference of two."""
    standing: list[Entry] = []
    for entry in entries:
        value, last = entry.figure.value, standing[: -_LARGEST_GROUP - 1 : -1]
        size = how_many_add_up_to(value, last)
        if differences and not size and len(last) > 1:
            size = 2 * (value == last[1].figure.value - last[0].figure.value)
        if value and size:
            del standing[-size:]
            yield entry.row.place
        standing.append(entry)


def how_many_add_up_to(due: Decimal, entries: Sequence[Entry]) -> int:
    """How many of the first entries, from two up, have this sum. 0 if none do."""
    value = less_deductions = Decimal(0)
    for count, (figure, _, row) in enumerate(entries, 1):
        value += figure.value
        less_deductions += -abs(figure.value) if row.is_deduction else figure.value
        if due in (value, less_deductions) and count > 1:
            return count
    return 0
