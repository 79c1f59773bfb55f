"""Tells whether a fact is among some others, however each is worded."""

import re
from collections.abc import Iterable
from decimal import Decimal

from docmile.text.facts.fact import Date, Fact, Identifier, Quantity, Time

_DECADES = frozenset((*range(20, 100, 10), *range(1820, 2100, 10)))
_DIGITS = re.compile(r"\d{1,24}")
_FRACTION = re.compile(r"([1-9])/([2-9]|10)")
_LISTED_DAYS = 40
"""How many characters from its month a day may be: "the 3rd, 10th, 17th and 24th of May"."""


class FactSet:
    """Some facts, which can be asked whether they state another, perhaps in a different way."""

    def __init__(self, facts: Iterable[Fact]) -> None:
        self._keys: set[object] = set()
        self._values: set[Decimal | int] = set()
        """Every number in them, whatever it measures."""
        self._plain: set[Decimal | int] = set()
        """The numbers that do not say what they measure, as the first of "10 to 15 days"."""
        self._hours: set[Decimal | int] = set()
        """The hours, since "les set hores" may be a time of day or a length of time."""
        self._dates: list[Date] = []
        self._bare: list[Quantity] = []
        for fact in facts:
            for said in _said(fact):
                self._keys.update((said.key, _as_share(said)))
                self._values.update(_numbers(said))
                if isinstance(said, Date):
                    self._dates.append(said)
                elif _is_hours(said):
                    self._hours.update(_numbers(said))
                elif _is_plain(said):
                    self._plain.update(_numbers(said))
                    self._bare += [said] if isinstance(said, Quantity) else []

        self._decades = {value for value in self._values if value in _DECADES}

    def states(self, fact: Fact) -> bool:
        if isinstance(fact, Date) and fact.weekday is not None:
            named = {date.weekday for date in self._dates if date.key == fact.key} - {None}
            if named and fact.weekday not in named:
                return False
        return all(said.key in self._keys or self._implies(said) for said in _said(fact))

    def has_number(self, number: Decimal | int) -> bool:
        """Whether it is in one of them, whatever it measures."""
        return number in self._values

    def _implies(self, fact: Fact) -> bool:
        if isinstance(fact, Date):
            return any(self._is_same_date(fact, date) for date in self._dates)
        if _as_share(fact) in self._keys:
            return True
        numbers = _numbers(fact)
        if _is_plain(fact) and any(_is_same_decade(a, b) for a in numbers for b in self._decades):
            return True
        if _is_hours(fact) and numbers <= self._hours:
            return True
        return bool(numbers) and numbers <= (self._values if _is_plain(fact) else self._plain)

    def _is_same_date(self, date: Date, other: Date) -> bool:
        """A part may be said apart, as in "from 3 to 5 May", or once for two dates."""
        if not date.month:
            return date.weekday == other.weekday
        years = {None, *self._plain, *(one.year for one in self._dates)}
        return (
            date.month == other.month
            and (date.day in (None, other.day) or self._is_day_beside(date.day, other))
            and (date.year in (None, other.year) or (not other.year and date.year in years))
        )

    def _is_day_beside(self, day: int | None, date: Date) -> bool:
        return any(
            one.value == day and abs(date.start - one.end) <= _LISTED_DAYS for one in self._bare
        )


def _said(fact: Fact) -> tuple[Fact, ...]:
    return (fact, fact.restated) if isinstance(fact, Quantity) and fact.restated else (fact,)


def _as_share(fact: Fact) -> tuple[object, ...]:
    """Its key, with a code such as "2/3" read as the fraction that it may be."""
    if isinstance(fact, Identifier) and (parts := _FRACTION.fullmatch(fact.value)):
        return ("percentage", round(Decimal(parts[1]) * 100 / int(parts[2]), 2), "", "")
    return fact.key


def _is_plain(fact: Fact) -> bool:
    if isinstance(fact, Identifier):
        return fact.scheme == "code" and not any(map(str.isalpha, fact.value))
    return isinstance(fact, Quantity) and fact.kind in ("number", "ordinal") and not fact.unit


def _is_same_decade(one: Decimal | int, other: Decimal | int) -> bool:
    """As "the 1950s" and "els anys 50" are."""
    return one in _DECADES and min(one, other) == max(one, other) % 100


def _is_hours(fact: Fact) -> bool:
    return isinstance(fact, Time) or (isinstance(fact, Quantity) and fact.unit == "hour")


def _numbers(fact: Fact) -> set[Decimal | int]:
    match fact:
        case Quantity():
            return {fact.value}
        case Date():
            return {part for part in (fact.day, fact.year) if part}
        case Time():
            return {fact.value // 60 + Decimal(fact.value % 60) / 100}
    return set(map(int, _DIGITS.findall(fact.value))) if fact.scheme == "code" else set()
