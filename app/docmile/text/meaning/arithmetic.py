"""Figures that a claim works out, from those of its source or from others that it gives."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, permutations, product

from docmile.text.facts import Date, Fact, Quantity, Time
from docmile.text.meaning.facts import PERIODS, facts_of
from docmile.text.meaning.statement import Statement

_MOST_OPERANDS = 30
_ROUNDED = 1000
"""A figure is taken as rounded only if it counts in thousands at least: "4,9 milions"."""
_COMPARING = ("more", "less", "more?", "less?", "trend:0", "trend:1", "difference?")
_DAY = Decimal(86_400)
_DAYS_IN_MONTH = Decimal("30.44")
_MOST_SHOWN = 8
_IN_A_YEAR = {"week": 52, "month": 12}


class Figures:
    """The facts of a source, which can be asked whether a quantity comes of rounding or adding."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._facts = facts

    def imply(self, fact: Quantity, claim: Statement) -> bool:
        kind, value, unit, basis = fact.key
        assert isinstance(value, Decimal)
        slack = fact.precision / 2 if fact.precision >= _ROUNDED or fact.precision < 1 else 0
        measures = {(kind, unit), ("number", "")} if kind != "duration" else {(kind, unit)}
        stated = {one for measure in measures for one in self._values.get(measure, ())}
        if not basis and (kind, value, unit, "calendar") in self._keys:
            return True
        if fact.precision >= _ROUNDED and any(abs(one - value) <= slack for one in stated):
            return True
        worked = (one for measure in measures for one in self._worked_out(measure, claim))
        return any(abs(one - value) <= slack for one in worked if one not in stated) or (
            kind == "duration" and (value, unit) in self._periods
        )

    def _worked_out(self, measure: tuple[object, object], claim: Statement) -> Iterator[Decimal]:
        """Sums of like quantities, their differences if the claim compares, and percentages."""
        values = self._values.get(measure, [])
        compares = not claim.tags.keys().isdisjoint(_COMPARING)
        yield sum(values, Decimal(0))
        if claim.may_have("sum"):  # A term with its renewal.
            yield from (2 * value for value in values)
            if measure == ("number", ""):  # "Three cars and a van", whose "a" is read as no number.
                yield from (value + 1 for value in values)
        for one, other in combinations(values[:_MOST_OPERANDS], 2):
            yield from (one + other, abs(one - other)) if compares else (one + other,)
        if measure[0] == "percentage" and (compares or claim.may_have("not")):
            yield from (100 - share for share in values)
        if measure[0] == "amount":
            shares = self._values.get(("percentage", ""), [])[:_MOST_OPERANDS]
            for amount, share in product(values[:_MOST_OPERANDS], shares):
                yield from (amount * share / 100, amount + amount * share / 100)

    @cached_property
    def _keys(self) -> set[object]:
        return {fact.key for fact in self._facts}

    @cached_property
    def _values(self) -> dict[tuple[object, object], list[Decimal]]:
        values = defaultdict(list)
        for fact in self._facts:
            if isinstance(fact, Quantity) and fact.kind != "ordinal":
                kind, value, unit, _ = fact.key
                assert isinstance(value, Decimal)
                values[kind, unit].append(value)
        return values

    @cached_property
    def _periods(self) -> set[tuple[Decimal, str]]:
        """The time from each date to the next, with the last day counted or not."""
        dates = [fact.value for fact in self._facts if isinstance(fact, Date) and fact.value]
        days = [abs(last - first).days for first, last in pairwise(dates)]
        return {(round(n / _DAYS_IN_MONTH, 0), "month") for n in days} | {
            ((n + last) * _DAY, "second") for n in days for last in (0, 1)
        }


def follows_from(fact: Fact, shown: Sequence[Fact], claim: Statement) -> bool:
    """Whether it is one step of arithmetic away from the claim's facts that are backed."""
    if not isinstance(fact, Quantity):
        return False
    values = [value for one in shown[:_MOST_SHOWN] if (value := _value(one))]
    rests = {100 - value for value in values} if fact.kind == "percentage" else set()
    return fact.value in {*rests, *_results(values, claim)}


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
        case Quantity() if fact.kind != "ordinal":
            return fact.value
        case Date(year=int(year)):
            return Decimal(year)
        case Time():
            return Decimal(fact.value) / 60
    return None
