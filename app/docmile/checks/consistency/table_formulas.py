"""Finds the one row that breaks a column's formula, as in "Variance" or "% collected".

Such columns have no usual name, so the formula is learnt from the other rows.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import permutations
from typing import NamedTuple

from docmile.checks.consistency.shared import finding, mend_for, wrong_calculation
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.text.facts import DecimalMark, Quantity
from docmile.text.tables import FigureCell

_REACH = 4
"""How many columns before a result are tried as its operands."""
_FEWEST_RIGHT = 3
_SMALLEST_PROOF = 100
"""Smaller figures keep to a formula by chance."""

_Row = Sequence[FigureCell]


class _Operation(NamedTuple):
    written: str
    work_out: Callable[[Decimal, Decimal], Decimal]


_AMOUNTS = (
    _Operation("{0} + {1}", lambda a, b: a + b),
    _Operation("{0} − {1}", lambda a, b: a - b),
)
_PERCENTAGES = (
    _Operation("100 × {0} / {1}", lambda a, b: 100 * a / b),
    _Operation("100 × ({0} − {1}) / {1}", lambda a, b: 100 * (a - b) / b),
)


class _Slip(NamedTuple):
    cell: FigureCell
    stated: Quantity
    due: Decimal
    operation: _Operation
    operands: Sequence[FigureCell]


class _Trial(NamedTuple):
    right: int
    slip: _Slip | None


def check(given: CheckInput) -> Iterator[Finding]:
    for grid in given.facts.grids:
        rows = [row for n, row in enumerate(grid.rows) if n and not grid.is_row_of_years(n)]
        columns = [c for c in range(len(grid.headers)) if any(row[c].figure for row in rows)]
        # One wrong figure upsets every column that is worked out from it.
        explained: set[FigureCell] = set()
        for place, result in enumerate(columns) if len(rows) > _FEWEST_RIGHT else ():
            if grid.is_total_column(result):
                continue
            slip = _slip(rows, columns[max(place - _REACH, 0) : place], result)
            if slip and explained.isdisjoint(slip.operands):
                explained.update((slip.cell, *slip.operands))
                yield _finding(slip, given.facts.mark)


def _slip(rows: Sequence[_Row], before: Sequence[int], result: int) -> _Slip | None:
    is_percentage = any((one := row[result].figure) and one.kind == "percentage" for row in rows)
    trials = (
        _tried(operation, operands, result, rows)
        for operation in (_PERCENTAGES if is_percentage else _AMOUNTS)
        for operands in permutations(before, 2)
    )
    believed = [trial for trial in trials if trial and trial.right >= _FEWEST_RIGHT]
    return max(believed, key=lambda t: (not t.slip, t.right)).slip if believed else None


def _tried(
    operation: _Operation, operands: Sequence[int], result: int, rows: Sequence[_Row]
) -> _Trial | None:
    """None if two rows break the formula."""
    right, slip = set(), None
    for row in rows:
        cells = [row[column] for column in operands]
        first, second, stated = cells[0].figure, cells[1].figure, row[result].figure
        if not (first and second and stated and second.value):
            continue
        if "percentage" in (first.kind, second.kind):
            continue
        due = operation.work_out(first.value, second.value)
        # The operands may be rounded too, and a variance's sign may mean "for the worse".
        nudged = operation.work_out(first.value + first.precision, second.value)
        if abs(abs(stated.value) - abs(due)) <= stated.precision + abs(nudged - due):
            if due and min(abs(first.value), abs(second.value)) >= _SMALLEST_PROOF:
                right.add((first.value, second.value, stated.value * due > 0))
        elif slip:
            return None
        else:
            slip = _Slip(row[result], stated, due, operation, cells)
    return _Trial(sum(has_its_sign for *_, has_its_sign in right), slip)


def _finding(slip: _Slip, mark: DecimalMark) -> Finding:
    stated = slip.stated
    formula = slip.operation.written.format(*(cell.text for cell in slip.operands))
    notice = wrong_calculation(formula, slip.due, stated, mark)
    related, mend = [cell.span for cell in slip.operands], mend_for(stated, slip.due, mark)
    return finding("table-formula", slip.cell.span, notice, related, mend, certain=False)
