"""Figures that a claim works out from others that it gives: "from 6 to 10, four hours"."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

from docmile.text.facts import Date, Fact, Quantity, Time
from docmile.text.meaning.facts import PERIODS, facts_of
from docmile.text.meaning.statement import Statement

_MOST_OPERANDS = 8
_IN_A_YEAR = {"week": 52, "month": 12}


def follows_from(fact: Fact, shown: Sequence[Fact], claim: Statement) -> bool:
    """Whether it is one step of arithmetic away from the claim's facts that are backed."""
    if not isinstance(fact, Quantity):
        return False
    values = [value for one in shown[:_MOST_OPERANDS] if (value := _value(one))]
    return fact.value in set(_results(values, claim))


def _results(values: Sequence[Decimal], claim: Statement) -> Iterator[Decimal]:
    for one, other in permutations(values, 2):
        # A range is counted with both its ends, or with one.
        yield from (one + other, one - other, one - other + 1, one * other, one / other)
    periods = {fact.unit for fact in facts_of(claim).values() if isinstance(fact, Quantity)}
    periods |= {unit for unit, tag in PERIODS.items() if tag in claim.tags}
    if "year" in periods:
        for times in (times for period, times in _IN_A_YEAR.items() if period in periods):
            yield from (result for value in values for result in (value * times, value / times))


def _value(fact: Fact) -> Decimal | None:
    match fact:
        case Quantity():
            return fact.value
        case Date(year=int(year)):
            return Decimal(year)
        case Time():
            return Decimal(fact.value) / 60
    return None
