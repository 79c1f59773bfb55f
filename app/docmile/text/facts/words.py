"""The words in which a language writes facts, from ``data/<language>/facts.toml``."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, TypeVar

from docmile.messages import Language
from docmile.text.facts.fact import Basis
from docmile.text.folding import Forms, any_of, fold
from docmile.text.resources import Data, load

K = TypeVar("K")

_SYMBOLS = {"€": "EUR", "$": "USD", "us$": "USD", "£": "GBP"} | {
    code.lower(): code for code in ("EUR", "USD", "GBP", "CHF", "CAD", "AUD", "MXN", "JPY")
}
_MEASURES = ("km", "km2", "km²", "m2", "m²", "m3", "m³", "cm", "mm", "kg", "kw", "mw", "kwh", "gb")
_SIGN = re.compile(r"[\d€$£%@/]|\.\w")
_LETTERS = re.compile(r"[^\W\d]+")
_END = r"(?![^\W_]|·l)"


class _FactsFile(Data):
    decimal_mark: Literal[",", "."]
    month_first: bool = False
    articles: Forms
    conjunction: str
    conjunction_after: Literal["tens", "hundreds"]
    homonyms: str
    lookalikes: tuple[str, ...] = ()
    ordinal_endings: Forms
    point: str
    halves: Forms
    of: Forms
    with_cents: Forms
    cents: Forms
    before_unit: Forms
    before_day: Forms
    before_month: Forms
    before_year: Forms
    before_time: Forms
    after_time: Forms
    months: tuple[Forms, ...]
    short_months: tuple[Forms, ...]
    weekdays: tuple[Forms, ...]
    cardinals: dict[int, Forms]
    ordinals: dict[int, Forms]
    fractions: dict[int, Forms]
    units: dict[str, Forms]
    bases: dict[Basis, Forms]


def _by_form(table: Mapping[K, tuple[str, ...]]) -> dict[str, K]:
    return {form: meaning for meaning, forms in table.items() for form in forms}


class FactWords:
    """One language's tables, by folded word, and the patterns that are made from them."""

    def __init__(self, language: Language) -> None:
        file = self.file = load(_FactsFile, f"{language}/facts.toml")
        self.cardinals = dict.fromkeys(file.articles, 1) | _by_form(file.cardinals)
        # Once folded, "dotzè" is "dotze", and the cardinal is far likelier.
        ordinals = _by_form(file.ordinals)
        self.ordinals = {word: ordinals[word] for word in ordinals.keys() - self.cardinals.keys()}
        self.fractions = _by_form(file.fractions)
        self.bases = _by_form(file.bases)
        self.full_months = _by_form(dict(enumerate(file.months, 1)))
        self.months = _by_form(dict(enumerate(file.short_months, 1))) | self.full_months
        self.weekdays = _by_form(dict(enumerate(file.weekdays)))
        measures = {symbol: symbol.replace("²", "2").replace("³", "3") for symbol in _MEASURES}
        self.units = _SYMBOLS | measures | {"%": "%"} | _by_form(file.units)
        self.openers = frozenset(
            (*self.cardinals, *self.ordinals, *self.months, *self.weekdays, *file.halves, *_SYMBOLS)
        )
        """The words with which a fact can begin."""
        measured = {name.split()[-1] for name in (*self.units, *self.fractions)}
        self._hints = (self.openers | measured) - {*file.articles}
        self.is_hint = lru_cache(maxsize=30_000)(self._is_hint)

        of, basis, half = any_of(file.of), any_of(self.bases), any_of(file.halves)
        scales = any_of(word for word, value in self.cardinals.items() if value >= 1000)
        self.homonym = re.compile(file.homonyms, re.VERBOSE)
        self.counted = re.compile(
            rf"(?:[^\w(]+\w+){{0,3}}?(?: ?[(%€$£]|\W+{any_of(self._hints)}\b)"
        )
        """What follows an article that may be a number."""
        self.currency = re.compile(rf"({any_of(_SYMBOLS)}) ?")
        self.scale = re.compile(rf" ({scales}){_END}")
        self.point = re.compile(rf" {file.point} ")
        self.ordinal_ending = re.compile(rf"(?:\.?[ºª]|{any_of(file.ordinal_endings)}){_END}")
        self.fraction = re.compile(rf"[ -]({any_of(self.fractions)}){_END}")
        self.half = re.compile(rf"{half}(?: {any_of(file.articles)})?{_END}")
        self.and_a_half = re.compile(
            rf" {file.conjunction} (?:{any_of(file.articles)} )?{half}{_END}"
        )
        self.unit = re.compile(
            rf"(?:\.-+ ?|[ -]|  )?(?P<of>{of} ?)?"
            rf"(?:{any_of(file.before_unit)} )?(?:(?P<before>{basis}) )?"
            rf"(?P<unit>{any_of(self.units)})(?:(?<=\W)|{_END})(?!(?<=00)[.,]\d)"
            rf"(?: (?P<after>{basis}){_END})?"
        )
        self.with_cents = re.compile(rf" {any_of(file.with_cents)} ")
        self.cents = re.compile(rf" {any_of(file.cents)}{_END}")
        currencies = any_of(name for name, unit in self.units.items() if unit.isupper())
        self.cents_alone = re.compile(rf"{self.cents.pattern}(?: {of} ?({currencies}){_END})?")
        self.with_minutes = re.compile(rf" (?:{file.conjunction} )?")

        month = rf"(?P<month>{any_of(self.months)}){_END}"
        self.month = re.compile(month)
        self.month_after_day = re.compile(rf"[ -](?:{any_of(file.before_month)} ?)?{month}")
        self.day_and_month = re.compile(
            rf"[^ -]{{1,20}}+(?:[ -][a-z]++){{0,2}}?{self.month_after_day.pattern}"
        )
        """Matches where a day may start, which is quicker to tell than what number is there."""
        self.weekday = re.compile(rf"({any_of(self.weekdays)}){_END}")
        self.before_day = re.compile(rf"\.?,? (?:{any_of(file.before_day)} ?){{0,2}}")
        self.before_year = re.compile(rf"\.?,?[ -](?:{any_of(file.before_year)} )?")
        self.of = re.compile(rf" {any_of(file.before_year)}\b")
        self.before_time = re.compile(rf"\b{any_of(file.before_time)} $")
        self.after_time = re.compile(rf" ?{any_of(file.after_time)}{_END}")

    def _is_hint(self, written: str) -> bool:
        """Whether it is more likely part of a fact than an article is. Every fact has one such."""
        word = fold(written)
        return bool(_SIGN.search(word)) or not self._hints.isdisjoint(_LETTERS.findall(word))


@cache
def fact_words(language: Language) -> FactWords:
    return FactWords(language)
