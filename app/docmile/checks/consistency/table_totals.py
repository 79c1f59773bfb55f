"""Finds a total or subtotal row that is not the sum of its column."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import accumulate, chain, islice, product
from typing import NamedTuple

from docmile.checks.consistency.shared import ARITHMETIC, agrees, finding, mend_for, number
from docmile.checks.consistency.table_rows import due_results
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
_LONGEST_TO_GUESS = 200
"""Each guess reads the table again, so one with more rows gets only the likeliest."""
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


class _Row(NamedTuple):
    """What a row's words say of its figures."""

    place: int
    label: str
    is_total: bool
    is_deduction: bool


class _Entry(NamedTuple):
    figure: Quantity
    span: Span
    row: _Row


class _Fault(NamedTuple):
    total: _Entry
    due: Decimal = Decimal(0)
    parts: Sequence[_Entry] = ()
    """Empty for a total that fits nothing, but may not be meant as a sum."""
    certain: bool = False


def check(given: CheckInput) -> Iterator[Finding]:
    for grid in given.facts.grids:
        if any(map(grid.is_total_row, range(len(grid.rows)))):
            yield from (_finding(fault, given.facts.mark) for fault in _faults(grid) if fault.parts)


def _faults(grid: FigureGrid) -> list[_Fault]:
    """A subtotal may have any name, such as "Direct costs", or a row may be a sum by chance.

    So a table that does not add up is read again with such rows as subtotals, and the reading
    that leaves less amiss is the one that the author meant.
    """
    rows = _rows(grid)
    columns = [_entries(grid, column, rows) for column in range(len(grid.headers))]

    def read_with(subtotals: Container[int]) -> list[_Fault]:
        pairs = zip(columns, grid.rows[0], strict=True)
        return [fault for entries, top in pairs for fault in _wrong_totals(entries, top, subtotals)]

    plain = read_with(())
    if not any(fault.parts for fault in plain):
        return []
    guesses = Counter(
        places
        for entries, differences in product(columns, (False, True))
        if (places := frozenset(_unnamed_subtotals(entries, differences)))
    )
    tried = guesses.most_common(_MOST_GUESSES if len(rows) <= _LONGEST_TO_GUESS else 1)
    faults = min([plain, *(read_with(places) for places, _ in tried)], key=_amiss)
    shifted = {row for row in {one.total.row.place for one in faults} if _is_shifted(grid, row)}
    mended = due_results(grid)
    return [
        fault
        for fault in faults
        if fault.total.row.place not in shifted and not _is_a_rows_fault(fault, mended)
    ]


def _amiss(faults: Sequence[_Fault]) -> tuple[int, Decimal]:
    return len(faults), sum((abs(one.due - one.total.figure.value) for one in faults), Decimal(0))


def _is_shifted(grid: FigureGrid, row: int) -> bool:
    """Where merged cells were lost in a conversion, the totals stand left of their columns."""
    cells = grid.rows[row]
    if cells[-1].text:
        return False
    stated = {cell.figure.value: column for column, cell in enumerate(cells) if cell.figure}
    for column, above in enumerate(
        zip(*grid.rows[max(row - _LONGEST_TO_GUESS, 0) : row], strict=True)
    ):
        sums = accumulate(cell.figure.value for cell in reversed(above) if cell.figure)
        if any(value and stated.get(value, column) < column for value in islice(sums, 1, None)):
            return True
    return False


def _is_a_rows_fault(fault: _Fault, mended: Mapping[Span, Decimal]) -> bool:
    """Whether the total is right once a row's own wrong result, reported apart, is mended."""
    changes = [mended[part.span] - part.figure.value for part in fault.parts if part.span in mended]
    return bool(changes) and agrees(fault.total.figure, fault.due + sum(changes))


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
            yield entry.row.place
        standing.append(entry)


def _how_many_add_up_to(due: Decimal, entries: Sequence[_Entry]) -> int:
    """How many of the first entries, from two up, have this sum. 0 if none do."""
    value = less_deductions = Decimal(0)
    for count, entry in enumerate(entries, 1):
        own = entry.figure.value
        value += own
        less_deductions += -abs(own) if entry.row.is_deduction else own
        if due in (value, less_deductions) and count > 1:
            return count
    return 0


def _rows(grid: FigureGrid) -> list[_Row]:
    """Those under the header that count towards a total."""
    words = table_words()
    return [
        _Row(place, label, grid.is_total_row(place), bool(words.deduction.search(label)))
        for place, label in enumerate(grid.labels)
        if place and not (words.breakdown.search(label) or grid.is_row_of_years(place))
    ]


def _entries(grid: FigureGrid, column: int, rows: Sequence[_Row]) -> list[_Entry]:
    """A column's figures. Empty if it has no total, one cannot be read, or units are mixed."""
    entries = []
    for row in rows:
        cell = grid.rows[row.place][column]
        if figure := cell.figure:
            entries.append(_Entry(figure, cell.span, row))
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


def _wrong_totals(
    entries: Sequence[_Entry], top: FigureCell, unnamed: Container[int]
) -> Iterator[_Fault]:
    """``unnamed`` are the places of the rows to take as subtotals, whatever their words."""
    ends = [at for at, one in enumerate(entries) if one.row.is_total or one.row.place in unnamed]
    header = _Sum(top.figure.value, top.figure.value, 1) if top.figure else _Sum()
    every_row = subtotals = last_total = _Sum()
    earlier: list[_Entry] = []
    bounds = [-1, *ends, len(entries)]
    for before, at, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        total, rows = entries[at], entries[before + 1 : at]
        own = _added(rows)
        every_row = every_row.plus(own)
        readings = [
            (own, rows),
            (last_total.plus(own), [*earlier[-1:], *rows]),
            (subtotals.plus(own), [*earlier, *rows]),
        ]
        # The first row may be data.
        usual = (*(added for added, _ in readings), every_row, header.plus(every_row))
        rarer = _rarer_sums(rows, earlier, entries[at + 1 : after])
        is_a_part = not total.row.is_total and _how_many_add_up_to(total.figure.value, rows[::-1])
        # In a table of nothing but totals, each is of something else.
        stands_alone = not every_row.cells and not _names_the_whole(total.row.label)
        if not (is_a_part or stands_alone or _fits(total.figure, chain(usual, rarer))):
            yield _fault(total, readings, rows or earlier, top)
        last_total = _added([total])
        subtotals = subtotals.plus(last_total)
        earlier = [*earlier[-_MOST_RELATED:], total]


def _rarer_sums(
    rows: Sequence[_Entry], totals: Sequence[_Entry], below: Sequence[_Entry]
) -> Iterator[_Sum]:
    yield _added(_groups(rows))
    # A total may stand above its rows.
    yield _added(below)
    # Costs are often written without a sign, and taken from what stands above them.
    yield _first_less_the_rest([*totals[-1:], *rows])
    yield _first_less_the_rest(rows or totals[-2:])


def _names_the_whole(label: str) -> bool:
    words = table_words()
    return not any(map(str.isalpha, words.whole.sub("", words.total.sub("", label))))


def _fault(
    total: _Entry,
    readings: Sequence[tuple[_Sum, Sequence[_Entry]]],
    above: Sequence[_Entry],
    top: FigureCell,
) -> _Fault:
    """The nearest reading is the one that the author meant."""
    if not (several := [reading for reading in readings if reading[0].cells > 1]):
        return _Fault(total)
    meant, parts = min(several, key=lambda reading: abs(reading[0].value - total.figure.value))
    certain = _certainty(total, meant, above, fold(top.text))
    due = min(meant.less_deductions, meant.value, key=lambda one: abs(one - total.figure.value))
    return _Fault(total) if certain is None else _Fault(total, due, parts, certain)


def _added(entries: Sequence[_Entry]) -> _Sum:
    value = less_deductions = Decimal(0)
    for entry in entries:
        own = entry.figure.value
        value += own
        less_deductions += -abs(own) if entry.row.is_deduction else own
    return _Sum(value, less_deductions, len(entries))


def _first_less_the_rest(entries: Sequence[_Entry]) -> _Sum:
    if len(entries) < 2:
        return _Sum()
    left = entries[0].figure.value - _added(entries[1:]).value
    return _Sum(left, left, len(entries))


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


def _fits(total: Quantity, sums: Iterable[_Sum]) -> bool:
    is_rounded = total.precision != 1 or total.kind == "percentage" or total.value >= _COUNTS_END
    rounding = total.precision / 2 if is_rounded else 0
    for value, less_deductions, cells in sums:
        gap = min(abs(total.value - value), abs(total.value - less_deductions))
        if cells and (not gap or gap < rounding * (cells + 1)):
            return True
    return False


def _certainty(total: _Entry, added: _Sum, rows: Sequence[_Entry], header: str) -> bool | None:
    """Whether the total is surely meant as this sum. None if it is surely something else."""
    figure, values, words = total.figure, [row.figure.value for row in rows], table_words()
    # "Total revenue" may stand under rows that count staff, and "Total profit" is a difference.
    if " " in total.row.label.strip() and abs(figure.value - added.value) > abs(added.value) / 2:
        return None
    # "Total with VAT" may add a tax that has no row.
    tax = ARITHMETIC.tax
    adds_tax = tax.search(total.row.label) and not any(tax.search(one.row.label) for one in rows)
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


def _finding(fault: _Fault, mark: DecimalMark) -> Finding:
    figure, span, _ = fault.total
    stated, added = (number(one, mark, figure.precision) for one in (figure.value, fault.due))
    notice = Notice("WRONG_TOTAL", sum=added, stated=stated)
    related = [part.span for part in fault.parts[:_MOST_RELATED]]
    mend = mend_for(figure, fault.due, mark)
    return finding("table-total", span, notice, related, mend, certain=fault.certain)
