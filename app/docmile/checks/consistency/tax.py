"""Finds VAT that is not its rate of the base, and a total that is not the two together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, permutations
from typing import NamedTuple

from docmile.checks.consistency.shared import (
    ARITHMETIC,
    agrees,
    finding,
    in_figures,
    mend_for,
    number,
    rounding,
    wrong_calculation,
)
from docmile.checks.facts import DocumentFacts, FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.text.facts import DecimalMark, Quantity
from docmile.text.tables import FigureCell, FigureGrid, table_words

_RATE = re.compile(r"(?<![\d.,])(\d\d?)\s?%")
_CENT = Decimal("0.01")
_MOST_ROWS = 100
_MOST_AMOUNTS = 4
_LONGEST_LINE = 100
_HIGHEST_RATE = 30
_NEAR = Decimal("0.3")
"""How far, as a share, an amount may be from its due value and still be taken for that part."""


class _Amount(NamedTuple):
    figure: Quantity
    sentence: FactSentence

    @property
    def value(self) -> Decimal:
        return self.figure.value

    @property
    def span(self) -> Span:
        return self.sentence.span(self.figure)


def check(given: CheckInput) -> Iterator[Finding]:
    facts = given.facts
    for paragraph in facts.with_figures:
        words = facts.folded[paragraph.paragraph_id]
        if not ARITHMETIC.tax.search(words) or table_words().deduction.search(words):
            continue
        for passage in _passages(paragraph, facts):
            amounts = [_Amount(in_figures(a), s) for s in passage for a in s.quantities("amount")]
            rates = [rate for one in passage for rate in _rates(one)]
            if len(rates) <= 1 and 2 <= len(amounts) <= _MOST_AMOUNTS:
                positive = [amount for amount in amounts if amount.value > 0]
                yield from _faults(positive, rates[0] if rates else None, paragraph.mark)
    for grid in facts.grids:
        yield from _wrong_rows(grid, facts.mark)


def _wrong_rows(grid: FigureGrid, mark: DecimalMark) -> Iterator[Finding]:
    """A row such as "IVA (21 %)" or "Discount (5%)" gives that share of some rows above it."""
    taxes = sum(bool(ARITHMETIC.tax.match(label)) for label in grid.labels[1:])
    for row, label in list(enumerate(grid.labels))[2:]:
        rates, is_tax = _RATE.findall(label), bool(ARITHMETIC.tax.match(label))
        is_share = is_tax or table_words().deduction.match(label)
        if len(rates) != 1 or grid.is_total_row(row) or not is_share:
            continue
        cell, above = (
            grid.rows[row][-1],
            [cells[-1] for cells in grid.rows[max(row - _MOST_ROWS, 1) : row]],
        )
        tax, base, share = cell.figure, above[-1].figure, Decimal(rates[0]) / 100
        if not (tax and base and base.value > 0):
            continue
        tax, due = replace(tax, value=abs(tax.value)), base.value * share
        is_near = _is_near(tax.value, due)
        # With several rates, each is on a part of the base.
        has_another_rate = taxes == 1 and is_tax and _is_a_whole_rate(tax, base.value)
        is_right = any(agrees(tax, one * share, _CENT) for one in _bases(above))
        if (is_near or has_another_rate) and not is_right:
            notice = wrong_calculation(f"{rates[0]} % × {above[-1].text}", due, tax, mark)
            mend = mend_for(cell.figure, due, mark) if cell.figure else None
            rule, certain = "tax" if is_tax else "percentage", is_tax and is_near
            yield finding(rule, cell.span, notice, [above[-1].span], mend, certain=certain)


def _bases(above: Sequence[FigureCell]) -> Iterator[Decimal]:
    """The sum of each run of rows."""
    values = [cell.figure.value for cell in above if cell.figure]
    for first in reversed(range(len(values))):
        yield from accumulate(values[first:])


def _is_a_whole_rate(tax: Quantity, base: Decimal) -> bool:
    rate = (tax.value * 100 / base).to_integral()
    return 0 < rate <= _HIGHEST_RATE and agrees(tax, base * rate / 100, _CENT)


def _passages(paragraph: FactSentence, facts: DocumentFacts) -> list[Sequence[FactSentence]]:
    """The paragraph; its sentences, if it is long or one tells all; or an invoice's three lines."""
    id_, count = paragraph.paragraph_id, len(paragraph.quantities("amount"))
    if count > 2:
        taxed = [one for one in facts.sentences(id_) if ARITHMETIC.tax.search(one.words)]
        if count > _MOST_AMOUNTS or any(map(_tells_all, taxed)):
            return [[one] for one in taxed]
    if count == 1 and id_ - 1 in facts.folded and id_ + 1 in facts.folded:
        lines = [facts.paragraph(near) for near in (id_ - 1, id_, id_ + 1)]
        if all(len(x.text) <= _LONGEST_LINE and len(x.quantities("amount")) == 1 for x in lines):
            is_invoice = _rates(paragraph) and ARITHMETIC.with_tax.search(lines[-1].words)
            return [lines] if is_invoice else []
    return [[paragraph]]


def _tells_all(sentence: FactSentence) -> bool:
    has_a_total = ARITHMETIC.with_tax.search(sentence.words)
    return bool(has_a_total and _rates(sentence)) and len(sentence.quantities("amount")) > 1


def _rates(sentence: FactSentence) -> list[Quantity]:
    return [
        rate
        for rate in sentence.quantities("percentage")
        if 0 < rate.value <= _HIGHEST_RATE
        and ARITHMETIC.tax.search(f"{sentence.before(rate, 45)} {sentence.after(rate, 35)}")
    ]


def _faults(
    amounts: Sequence[_Amount], rate: Quantity | None, mark: DecimalMark
) -> Iterator[Finding]:
    """Which amount is which is told by their sizes, since they are written in any order."""
    share = rate.value / 100 if rate else None
    triples = [
        (base, tax, total)
        for base, tax, total in permutations(amounts, 3)
        if tax.value < base.value < total.value
        and _is_near(total.value, base.value + tax.value)
        and _is_tax(tax)
        and (not share or _is_near(total.value, base.value * (1 + share)))
    ]
    if triples:
        base, tax, total = min(triples, key=lambda t: abs(t[0].value + t[1].value - t[2].value))
        if rate and (wrong := _wrong_tax(base, rate, tax, mark)):
            yield wrong
        elif not agrees(total.figure, base.value + tax.value, rounding(base.figure)):
            formula = f"{number(base.value, mark)} + {number(tax.value, mark)}"
            yield _finding(total, formula, base.value + tax.value, [base, tax], mark)
    elif rate and share and len(amounts) == 2:
        low, high = sorted(amounts, key=lambda amount: amount.value)
        if _is_tax(low) and _is_near(low.value, high.value * share, 2 * _NEAR):
            is_included = agrees(low.figure, high.value * share / (1 + share))
            yield from filter(None, [not is_included and _wrong_tax(high, rate, low, mark)])
            return
        due = low.value * (1 + share)
        is_total = _has_tax(high) and _is_near(high.value, due, _NEAR / 2)
        if is_total and not agrees(high.figure, due, rounding(low.figure)):
            yield _finding(high, f"{number(low.value, mark)} + {rate.text}", due, [low], mark)


def _is_near(value: Decimal, due: Decimal, share: Decimal = _NEAR) -> bool:
    return abs(value - due) <= due * share


def _is_tax(amount: _Amount) -> bool:
    near = f"{amount.sentence.before(amount.figure, 70)} {amount.sentence.after(amount.figure, 50)}"
    return bool(ARITHMETIC.tax.search(near))


def _has_tax(amount: _Amount) -> bool:
    near = f"{amount.sentence.before(amount.figure, 50)} {amount.sentence.after(amount.figure)}"
    return bool(ARITHMETIC.with_tax.search(near))


def _wrong_tax(base: _Amount, rate: Quantity, tax: _Amount, mark: DecimalMark) -> Finding | None:
    due = base.value * rate.value / 100
    if agrees(tax.figure, due, rounding(base.figure) + _CENT):
        return None
    return _finding(tax, f"{rate.text} × {number(base.value, mark)}", due, [base], mark)


def _finding(
    stated: _Amount, formula: str, due: Decimal, parts: Sequence[_Amount], mark: DecimalMark
) -> Finding:
    figure = stated.figure
    notice = wrong_calculation(formula, due, figure, mark)
    related = [part.span for part in parts]
    return finding("tax", stated.span, notice, related, mend_for(figure, due, mark))
