"""Finds a total or subtotal row that is not the sum of its column."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from docmile.checks.consistency.shared import ARITHMETIC, finding, mend_for, number
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.facts import DecimalMark, Quantity
from docmile.text.folding import fold
from docmile.text.tables import FigureCell, FigureGrid, table_words

_WITH_LOWEST_TAX = Decimal("1.03")
_MOST_RELATED = 30
_LARGEST_GROUP = 30
_MOST_GUESSES = 6
_COUNTS_END = 1000
"""Whole numbers that add up to less are counts, which nobody rounds."""


class _Sum(NamedTuple):
    """Some cells added up, in the two ways that rows such as "Discount" can be read."""

    value: Decimal = Decimal(0)
    less_deductions: Decimal = Decimal(0)
    cells: int = 0

    def plus(self, other: "_Sum") -> "_Sum":
        return _Sum(
            self.value + other.value,
            self.less_deductions + other.less_deductions,
            self.cells + other.cells,
        )


class _Entry(NamedTuple):
    figure: Quantity
    span: Span
    is_total: bool
    is_deduction: bool
    label: str
    row: int


class _Fault(NamedTuple):
    finding: Finding | None
    """None for a total that fits nothing, but may not be meant as a sum."""
    miss: Decimal
    """How far the total is from the sum."""


def check(given: CheckInput) -> Iterator[Finding]:
    for grid in given.facts.grids:
        totals = [grid.is_total_row(row) for row in range(len(grid.rows))]
        if any(totals):
            yield from (f.finding for f in _faults(grid, totals, given.facts.mark) if f.finding)


def _faults(grid: FigureGrid, totals: Sequence[bool], mark: DecimalMark) -> list[_Fault]:
    """A subtotal may have any name, such as "Direct costs", or a row may be a sum by chance.

    So a table that does not add up is read again with such rows as subtotals, and the reading
    that leaves less amiss is the one that the author meant.
    """
    columns = [_entries(grid, column, totals) for column in range(len(grid.headers))]

    def read_with(subtotals: Container[int]) -> list[_Fault]:
        return [
            fault
            for entries, top in zip(columns, grid.rows[0], strict=True)
            for fault in _wrong_totals(
                [e._replace(is_total=True) if e.row in subtotals else e for e in entries], top, mark
            )
        ]

    plain = read_with(())
    if not any(fault.finding for fault in plain):
        return []
    guesses = Counter(
        rows
        for entries, differences in product(columns, (False, True))
        if (rows := frozenset(_unnamed_subtotals(entries, differences)))
    )
    readings = [plain, *(read_with(rows) for rows, _ in guesses.most_common(_MOST_GUESSES))]
    return min(readings, key=lambda faults: (len(faults), sum(one.miss for one in faults)))


def _unnamed_subtotals(entries: Sequence[_Entry], differences: bool) -> Iterator[int]:
    """The rows whose figure is the sum of some just above, or perhaps the difference of two."""
    standing: list[_Entry] = []
    for entry in entries:
        value, last = entry.figure.value, standing[: -_LARGEST_GROUP - 1 : -1]
        size = _how_many_add_up_to(value, last)
        if differences and not size and len(last) > 1:
            size = 2 * (value == last[1].figure.value - last[0].figure.value)
        if value and size:
            del standing[-size:]
            yield entry.row
        standing.append(entry)


def _how_many_add_up_to(due: Decimal, entries: Sequence[_Entry]) -> int:
    """How many of the first entries, from two up, have this sum. 0 if none do."""
    value = less_deductions = Decimal(0)
    for count, entry in enumerate(entries, 1):
        own = entry.figure.value
        value += own
        less_deductions += -abs(own) if entry.is_deduction else own
        if due in (value, less_deductions) and count > 1:
            return count
    return 0


def _entries(grid: FigureGrid, column: int, totals: Sequence[bool]) -> list[_Entry]:
    """The column's figures under its header. Empty if one cannot be read, or units are mixed."""
    words, entries = table_words(), []
    for row in range(1, len(grid.rows)):
        cell, label, is_total = grid.rows[row][column], grid.labels[row], totals[row]
        if cell.unreadable and not is_total:
            return []
        if cell.figure and not (words.breakdown.search(label) or grid.is_row_of_years(row)):
            is_deduction = bool(words.deduction.search(label))
            entries.append(_Entry(cell.figure, cell.span, is_total, is_deduction, label, row))
    units = {(e.figure.kind, e.figure.unit) for e in entries if e.figure.kind != "number"}
    return entries if len(units) <= 1 else []


def _wrong_totals(
    entries: Sequence[_Entry], top: FigureCell, mark: DecimalMark
) -> Iterator[_Fault]:
    header = top.figure
    rows: list[_Entry] = []
    every_row = subtotals = last_total = _Sum()
    parts: list[_Entry] = []
    for place, entry in enumerate(entries):
        if not entry.is_total:
            rows.append(entry)
            continue
        own = _added(rows)
        every_row = every_row.plus(own)
        sums = [own, last_total.plus(own), subtotals.plus(own), every_row, _added(_groups(rows))]
        # The first row may be data, and a total may stand above its rows.
        sums += [_Sum(header.value, header.value, 1).plus(every_row)] if header else []
        sums.append(_added(_rows_after(entries, place)))
        # Costs are often written without a sign, and taken from what stands above them.
        sums.append(_first_less_the_rest([*parts[-1:], *rows]))
        sums.append(_first_less_the_rest(rows or parts[-2:]))
        if not any(_fits(entry.figure, one) for one in sums if one.cells):
            # The nearest reading is the one that the author meant.
            readings = [(own, rows), (sums[1], [*parts[-1:], *rows]), (sums[2], [*parts, *rows])]
            several = [reading for reading in readings if reading[0].cells > 1]
            fault = _Fault(None, abs(entry.figure.value))
            if several:
                meant, cells = min(several, key=lambda r: abs(r[0].value - entry.figure.value))
                certain = _certainty(entry, meant, rows or parts, fold(top.text))
                if certain is not None:
                    due = meant.less_deductions
                    found = _finding(entry, due, cells, mark, certain)
                    fault = _Fault(found, abs(due - entry.figure.value))
            yield fault
        last_total = _added([entry])
        subtotals = subtotals.plus(last_total)
        parts, rows = [*parts[-_MOST_RELATED:], entry], []


def _added(entries: Sequence[_Entry]) -> _Sum:
    value = less_deductions = Decimal(0)
    for entry in entries:
        own = entry.figure.value
        value += own
        less_deductions += -abs(own) if entry.is_deduction else own
    return _Sum(value, less_deductions, len(entries))


def _first_less_the_rest(entries: Sequence[_Entry]) -> _Sum:
    if len(entries) < 2:
        return _Sum()
    left = entries[0].figure.value - _added(entries[1:]).value
    return _Sum(left, left, len(entries))


def _rows_after(entries: Sequence[_Entry], place: int) -> Sequence[_Entry]:
    ends = (later for later in range(place + 1, len(entries)) if entries[later].is_total)
    return entries[place + 1 : next(ends, len(entries))]


def _groups(rows: Sequence[_Entry]) -> list[_Entry]:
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


def _fits(total: Quantity, added: _Sum) -> bool:
    is_rounded = total.precision != 1 or total.kind == "percentage" or total.value >= _COUNTS_END
    slack = total.precision * (added.cells + 1) / 2 if is_rounded else 0
    gap = min(abs(total.value - added.value), abs(total.value - added.less_deductions))
    return gap < slack or not gap


def _certainty(total: _Entry, added: _Sum, rows: Sequence[_Entry], header: str) -> bool | None:
    """Whether the total is surely meant as this sum. None if it is surely something else."""
    figure, values, words = total.figure, [row.figure.value for row in rows], table_words()
    # "Total revenue" may stand under rows that count staff, and "Total profit" is a difference.
    if " " in total.label.strip() and abs(figure.value - added.value) > abs(added.value) / 2:
        return None
    # "Total with VAT" may add a tax that has no row.
    tax = ARITHMETIC.tax
    adds_tax = tax.search(total.label) and not any(tax.search(row.label) for row in rows)
    if adds_tax and figure.value >= added.value * _WITH_LOWEST_TAX:
        return None
    if not (values and min(values) <= figure.value <= max(values)):
        return True
    # A figure that lies among those of its column may be their average.
    if words.rate.search(header) or figure.kind == "percentage":
        return None
    # A running total or balance ends where its last row does.
    in_order = sorted(values) in (values, values[::-1])
    if figure.value == values[-1] and len(values) > 2 and in_order:
        return None
    if words.amount.search(header) or figure.kind == "amount":
        return True
    return None if figure.value < added.value / 2 else False


def _finding(
    total: _Entry, value: Decimal, cells: Sequence[_Entry], mark: DecimalMark, certain: bool
) -> Finding:
    figure = total.figure
    stated, added = (number(one, mark, figure.precision) for one in (figure.value, value))
    notice = Notice("WRONG_TOTAL", sum=added, stated=stated)
    related = [cell.span for cell in cells[:_MOST_RELATED]]
    return finding(
        "table-total", total.span, notice, related, mend_for(figure, value, mark), certain=certain
    )
