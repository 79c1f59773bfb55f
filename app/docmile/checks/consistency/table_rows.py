"""Finds a row whose result is wrong: its total, or its quantity times its price.

A formula is believed when the headers name it, or when most of the rows keep to it.
"""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from docmile.checks.consistency.shared import finding, mend_for, wrong_calculation
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.text.facts import DecimalMark, Quantity
from docmile.text.tables import FigureCell, FigureGrid, table_words

_MOST_FACTORS = 6
"""How many columns before a result are tried as its factors."""
_MOST_TERMS = 24
_SURE_ROWS = 3

_Row = Sequence[FigureCell]


class _Formula(NamedTuple):
    operands: Sequence[int]
    is_product: bool
    is_named: bool
    """Whether the headers say that the column is worked out so."""


class _Trial(NamedTuple):
    formula: _Formula
    result: int
    right: int
    wrong: list[tuple[_Row, Decimal]]


def check(given: CheckInput) -> Iterator[Finding]:
    for grid in given.facts.grids:
        for trial in _believed_trials(grid):
            yield from (_finding(row, due, trial, given.facts.mark) for row, due in trial.wrong)


def due_results(grid: FigureGrid) -> dict[Span, Decimal]:
    """Each wrong result of a row, with the value that it should have."""
    return {row[t.result].span: due for t in _believed_trials(grid) for row, due in t.wrong}


def _believed_trials(grid: FigureGrid) -> Iterator[_Trial]:
    """The best formula of each column that has one."""
    columns = [c for c in range(len(grid.headers)) if any(r[c].figure for r in grid.rows[1:])]
    data = [
        row
        for place, row in enumerate(grid.rows)
        if place and not (grid.is_total_row(place) or grid.is_row_of_years(place))
    ]
    for place, result in enumerate(columns):
        formulas = _formulas(grid, columns[max(place - _MOST_TERMS, 0) : place], result)
        believed = filter(_is_believed, (_tried(one, result, data, grid) for one in formulas))
        if best := max(believed, key=lambda t: (t.right, t.formula.is_named), default=None):
            yield best


def _formulas(grid: FigureGrid, before: Sequence[int], result: int) -> Iterator[_Formula]:
    words, headers = table_words(), grid.headers
    for first, second in combinations(before[-_MOST_FACTORS:], 2):
        is_named = bool(words.amount.search(headers[result])) and any(
            words.quantity.search(headers[one]) and words.price.search(headers[other])
            for one, other in ((first, second), (second, first))
        )
        yield _Formula((first, second), True, is_named)
    if grid.is_total_column(result):
        parts = [column for column in before if not grid.is_total_column(column)]
        subtotals = [column for column in before if grid.is_total_column(column)]
        for first in range(len(before) - 1):
            yield _Formula(before[first:], False, False)
        yield from (_Formula(some, False, False) for some in (parts, subtotals) if len(some) > 1)


def _tried(formula: _Formula, result: int, rows: Sequence[_Row], grid: FigureGrid) -> _Trial:
    deductions = [
        c for c, header in enumerate(grid.headers) if table_words().deduction.search(header)
    ]
    right, wrong = 0, []
    for row in rows:
        stated, cells = row[result].figure, [row[column] for column in formula.operands]
        figures = [cell.figure for cell in cells if cell.figure]
        if not stated or len(figures) < 2:
            continue
        if len(figures) < len(cells) and any(cell.unreadable for cell in cells):
            continue
        value, slack = _product(*figures) if formula.is_product else _sum(figures, stated)
        if abs(stated.value - value) <= slack + stated.precision / 2:
            # Nought times anything proves no formula, nor does a term that rounding would hide.
            is_hidden = value != stated.value and any(0 < abs(f.value) <= slack for f in figures)
            right += bool(value) and (formula.is_product or not is_hidden)
        elif not any((discount := row[c].figure) and discount.value for c in deductions):
            wrong.append((row, value))
    return _Trial(formula, result, right, wrong)


def _product(*factors: Quantity) -> tuple[Decimal, Decimal]:
    """The product, and how far off it is if a factor with decimals was rounded."""
    first, second = factors
    scale = 100 if "percentage" in (first.kind, second.kind) else 1
    pairs = ((first, second), (second, first))
    slack = sum(abs(a.value) * b.precision / 2 for a, b in pairs if b.precision < 1)
    value = first.value * second.value / scale
    return value, min(Decimal(slack) / scale, abs(value) / 200)


def _sum(terms: Sequence[Quantity], stated: Quantity) -> tuple[Decimal, Decimal]:
    is_rounded = stated.precision != 1 or stated.kind == "percentage" or stated.value >= 1000
    slack = stated.precision * len(terms) / 2 if is_rounded else Decimal(0)
    return sum((term.value for term in terms), Decimal(0)), slack


def _is_believed(trial: _Trial) -> bool:
    if not (trial.right or trial.wrong):
        return False
    if trial.formula.is_named:
        return trial.right >= len(trial.wrong) or len(trial.wrong) == 1
    if len(trial.wrong) == 1 and not (trial.right or trial.formula.is_product):
        # With one row there is nothing to learn from, but a total near the sum is meant as it.
        [(row, value)] = trial.wrong
        stated = row[trial.result].figure
        return stated is not None and abs(stated.value - value) < value / 4
    needed = 2 if trial.formula.is_product else 1
    return trial.right >= max(needed, len(trial.wrong) * needed)


def _finding(row: _Row, value: Decimal, trial: _Trial, mark: DecimalMark) -> Finding:
    formula, cell = trial.formula, row[trial.result]
    assert cell.figure
    operands = [row[column] for column in formula.operands if row[column].figure]
    written = (" × " if formula.is_product else " + ").join(one.text for one in operands)
    notice = wrong_calculation(written, value, cell.figure, mark)
    rule = "table-product" if formula.is_product else "table-total"
    certain = trial.right >= (1 if formula.is_named else _SURE_ROWS - (not formula.is_product))
    related, mend = [one.span for one in operands], mend_for(cell.figure, value, mark)
    return finding(rule, cell.span, notice, related, mend, certain=certain)
