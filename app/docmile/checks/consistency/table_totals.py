"""Finds a total or subtotal row that is not the sum of its column."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, chain, islice, product
from typing import NamedTuple

from docmile.checks.consistency.column_sums import (
    Entry,
    Sum,
    added,
    fits,
    how_many_add_up_to,
    plain_totals,
    rarer_sums,
    read_columns,
    unnamed_subtotals,
)
from docmile.checks.consistency.shared import ARITHMETIC, agrees, finding, mend_for, wrong_total
from docmile.checks.consistency.table_rows import due_results
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.text.facts import DecimalMark
from docmile.text.tables import FigureGrid, table_words

_WITH_LOWEST_TAX = Decimal("1.03")
_NEAR = Decimal("0.1")
"""The share of a sum by which an estimate, or a slip in one figure, may miss it."""
_MOST_RELATED = 30
_MOST_GUESSES = 6
_LONG_TABLE = 200
"""Each guess reads the table again, so one with more rows gets only the likeliest."""


class _Fault(NamedTuple):
    total: Entry
    column: int
    due: Decimal = Decimal(0)
    parts: Sequence[Entry] = ()
    """Empty for a total that fits nothing, but may not be meant as a sum."""
    certain: bool = False

    @property
    def miss(self) -> Decimal:
        return abs(self.due - self.total.figure.value)


def check(given: CheckInput) -> Iterator[Finding]:
    for grid in given.facts.grids:
        if any(map(grid.is_total_row, range(len(grid.rows)))):
            yield from (_finding(fault, given.facts.mark) for fault in _TotalsTable(grid).faults())


class _TotalsTable:
    def __init__(self, grid: FigureGrid) -> None:
        self._grid, self._columns = grid, read_columns(grid)
        self._proven = {one for entries in self._columns for one in plain_totals(entries)}

    def faults(self) -> list[_Fault]:
        if not (faults := [fault for fault in self._best_reading() if fault.parts]):
            return []
        shifted = set(filter(self._is_shifted, {fault.total.row.place for fault in faults}))
        mended = due_results(self._grid)
        return [
            fault
            for fault in faults
            if fault.total.row.place not in shifted and not _is_a_rows_fault(fault, mended)
        ]

    def _best_reading(self) -> list[_Fault]:
        """A subtotal may have any name, such as "Direct costs", or a row may be a sum by chance.

        So a table that does not add up is read again with such rows as subtotals, and the reading
        that leaves less amiss is the one that the author meant.
        """
        plain = self._read_with(())
        if not any(fault.parts for fault in plain):
            return []
        guesses = Counter(
            places
            for entries, differences in product(self._columns, (False, True))
            if (places := frozenset(unnamed_subtotals(entries, differences)))
        )
        tried = guesses.most_common(1 if len(self._grid.rows) > _LONG_TABLE else _MOST_GUESSES)
        readings = [plain, *(self._read_with(places) for places, _ in tried)]
        return min(readings, key=lambda faults: (len(faults), sum(one.miss for one in faults)))

    def _read_with(self, unnamed: Container[int]) -> list[_Fault]:
        """``unnamed`` are the places of the rows to take as subtotals, whatever their words."""
        columns = range(len(self._columns))
        return [fault for column in columns for fault in self._wrong_totals(column, unnamed)]

    def _wrong_totals(self, column: int, unnamed: Container[int]) -> Iterator[_Fault]:
        entries, top = self._columns[column], self._grid.rows[0][column].figure
        ends = [at for at, e in enumerate(entries) if e.row.is_total or e.row.place in unnamed]
        bounds = [-1, *ends, len(entries)]
        # The first row may be data.
        header = Sum(top.value, top.value, 1) if top else Sum()
        every_row = subtotals = last_total = Sum()
        earlier: list[Entry] = []
        for before, at, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
            total, rows = entries[at], entries[before + 1 : at]
            own = added(rows)
            every_row = every_row.plus(own)
            usual = (own, last_total.plus(own), subtotals.plus(own))
            # Where another column is a plain sum, a rarer reading would only fit by chance.
            is_plain = len(rows) > 2 and (total.row.place, len(rows)) in self._proven
            rarer = () if is_plain else rarer_sums(rows, earlier, entries[at + 1 : after])
            sums = chain(usual, (every_row, header.plus(every_row)), rarer)
            if not (fits(total.figure, sums) or _needs_no_sum(total, rows, every_row)):
                parts = (rows, [*earlier[-1:], *rows], [*earlier, *rows])
                yield self._fault(total, column, list(zip(usual, parts, strict=True)))
            last_total = added([total])
            subtotals = subtotals.plus(last_total)
            earlier = [*earlier[-_MOST_RELATED:], total]

    def _fault(
        self, total: Entry, column: int, readings: Sequence[tuple[Sum, Sequence[Entry]]]
    ) -> _Fault:
        """The nearest reading is the one that the author meant."""
        options = [
            (due, parts)
            for (value, less_deductions, cells), parts in readings
            for due in (less_deductions, value)
            if cells > 1
        ]
        if options:
            due, parts = min(options, key=lambda option: abs(option[0] - total.figure.value))
            fault = _Fault(total, column, due, parts)
            if _is_meant_as_a_sum(fault, self._grid.headers[column]):
                return fault._replace(certain=self._is_certain(fault))
        return _Fault(total, column)

    def _is_certain(self, fault: _Fault) -> bool:
        figure, _, row = fault.total
        # Tasks may overlap in time, and a cell such as "TBD" may stand for the difference.
        rows = self._grid.rows[max(fault.parts[0].row.place, row.place - _LONG_TABLE) : row.place]
        cells = (one[fault.column] for one in rows)
        has_a_gap = any(not cell.fact and any(map(str.isalpha, cell.text)) for cell in cells)
        if figure.kind == "duration" or (has_a_gap and figure.value > fault.due):
            return False
        if (row.place, len(fault.parts)) in self._proven:
            return True
        if _may_be_an_average(fault) and not _is_of_amounts(
            fault, self._grid.headers[fault.column]
        ):
            return False
        # "Total hours" may be of something else, and "Total fees" of only some of the rows.
        leaves_one_out = any(part.figure.value == fault.due - figure.value for part in fault.parts)
        is_a_slip = fault.miss <= abs(fault.due) * _NEAR and not leaves_one_out
        return is_a_slip or _names_the_whole(row.label)

    def _is_shifted(self, row: int) -> bool:
        """Where merged cells were lost in a conversion, the totals stand left of their columns."""
        cells, above = self._grid.rows[row], self._grid.rows[max(row - _LONG_TABLE, 0) : row]
        if cells[-1].text:
            return False
        stated = {cell.figure.value: column for column, cell in enumerate(cells) if cell.figure}
        for column, parts in enumerate(zip(*above, strict=True)):
            sums = accumulate(cell.figure.value for cell in reversed(parts) if cell.figure)
            if any(one and stated.get(one, column) < column for one in islice(sums, 1, None)):
                return True
        return False


def _needs_no_sum(total: Entry, rows: Sequence[Entry], every_row: Sum) -> bool:
    if not total.row.is_total:
        # An unnamed subtotal may be of only the last few rows.
        return bool(how_many_add_up_to(total.figure.value, rows[::-1]))
    # In a table of nothing but totals, each is of something else.
    return not every_row.cells and not _names_the_whole(total.row.label)


def _names_the_whole(label: str) -> bool:
    """ "Total" and "Grand total" do, but not "Total hours"."""
    words = table_words()
    return not any(map(str.isalpha, words.whole.sub("", words.total.sub("", label))))


def _is_meant_as_a_sum(fault: _Fault, header: str) -> bool:
    (figure, cell, row), words, tax = fault.total, table_words(), ARITHMETIC.tax
    # "Total revenue" may stand under rows that count staff, and "Total profit" is a difference.
    if " " in row.label.strip() and fault.miss > abs(fault.due) / 2:
        return False
    # "Total with VAT" may add a tax that has no row.
    adds_tax = tax.search(row.label) and not any(tax.search(p.row.label) for p in fault.parts)
    if adds_tax and figure.value >= fault.due * _WITH_LOWEST_TAX:
        return False
    if words.without.search(row.label) and figure.value < fault.due:
        return False
    is_estimate = cell.text.startswith(("~", "≈")) or words.rounded.search(row.label)
    if is_estimate and fault.miss <= abs(fault.due) * _NEAR:
        return False
    if not _may_be_an_average(fault):
        return True
    if words.rate.search(header) or figure.kind == "percentage":
        return False
    # A running total or balance ends where its last row does.
    values = [part.figure.value for part in fault.parts]
    if figure.value == values[-1] and len(values) > 2 and sorted(values) in (values, values[::-1]):
        return False
    return _is_of_amounts(fault, header) or figure.value >= fault.due / 2


def _may_be_an_average(fault: _Fault) -> bool:
    """Whether the total lies among the figures of its own rows."""
    parts = [part for part in fault.parts if not part.row.is_total] or fault.parts
    values = [part.figure.value for part in parts]
    return min(values) <= fault.total.figure.value <= max(values)


def _is_of_amounts(fault: _Fault, header: str) -> bool:
    return fault.total.figure.kind == "amount" or bool(table_words().amount.search(header))


def _is_a_rows_fault(fault: _Fault, mended: Mapping[Span, Decimal]) -> bool:
    """Whether the total is right once a row's own wrong result, reported apart, is mended."""
    changes = [mended[c.span] - figure.value for figure, c, _ in fault.parts if c.span in mended]
    return bool(changes) and agrees(fault.total.figure, fault.due + sum(changes))


def _finding(fault: _Fault, mark: DecimalMark) -> Finding:
    figure, cell, _ = fault.total
    notice = wrong_total(fault.due, figure, mark)
    related = [part.cell.span for part in fault.parts[:_MOST_RELATED]]
    mend = mend_for(figure, fault.due, mark)
    return finding("table-total", cell.span, notice, related, mend, certain=fault.certain)
