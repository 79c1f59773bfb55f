"""Reads a number together with its currency or unit, and with its restatement in brackets."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import get_args

from docmile.text.facts.fact import Quantity, QuantityKind, TimeUnit
from docmile.text.facts.numbers import DecimalMark, Number, read_number
from docmile.text.facts.words import FactWords
from docmile.text.folding import FoldedText
from docmile.text.letters import normalise

_HALF = Decimal("0.5")
_CENT = Decimal("0.01")
_SHORT_SCALES = {"k": 1000, "m": 10**6, "bn": 10**9}
_SHORT_SCALE = re.compile(r" ?(k|m|bn)(?= ?[€$£])")
_SHORT_SCALE_AFTER_CURRENCY = re.compile(r"(k|m|bn)\b")
_OPENING = re.compile(r" ?\( ?")
_CLOSING = re.compile(r" ?\)")
_MINUS = re.compile(r"(?:^|(?<!\d) |\()-$")


class QuantityReader:
    """Reads the quantities of one text. Their offsets are those of its folded form."""

    def __init__(self, source: FoldedText, words: FactWords, mark: DecimalMark) -> None:
        self._source = source
        self._text = source.text
        self._words = words
        self._mark: DecimalMark = mark

    def read(self, at: int) -> Quantity | None:
        if not (quantity := self._single(at)):
            return None
        quantity = self._with_restatement(quantity)
        if quantity.in_words and not quantity.restated and self._is_another_word(quantity):
            return None
        if not quantity.in_words and _MINUS.search(self._text, max(at - 2, 0), at):
            return replace(quantity, start=at - 1, value=-quantity.value)
        return quantity

    def _single(self, at: int) -> Quantity | None:
        text, words = self._text, self._words
        currency = words.currency.match(text, at)
        number = read_number(text, currency.end() if currency else at, words, self._mark)
        if not number:
            return self._half(at)
        number = self._scaled(number, _SHORT_SCALE_AFTER_CURRENCY if currency else _SHORT_SCALE)
        kind: QuantityKind = "ordinal" if number.ordinal else "number"
        quantity = Quantity(
            at, number.end, "", kind, number.value, "", "", number.precision, number.in_words
        )
        if currency:
            quantity = replace(quantity, kind="amount", unit=words.units[currency[1]])
            named = self._with_unit(quantity)
            return named if named.kind == "amount" else quantity
        if number.in_words and (parts := words.fraction.match(text, number.end)):
            share = (number.value * 100 / words.fractions[parts[1]]).quantize(_CENT)
            return replace(quantity, end=parts.end(), kind="fraction", value=share)
        return quantity if number.ordinal else self._with_unit(quantity)

    def _scaled(self, number: Number, short_scale: re.Pattern[str]) -> Number:
        if half := self._words.and_a_half.match(self._text, number.end):
            return number._replace(end=half.end(), value=number.value + number.precision / 2)
        if scale := short_scale.match(self._text, number.end):
            times = _SHORT_SCALES[scale[1]]
            return Number(scale.end(), number.value * times, number.precision * times)
        return number

    def _half(self, at: int) -> Quantity | None:
        if not (word := self._words.half.match(self._text, at)):
            return None
        half = Quantity(at, word.end(), "", "fraction", _HALF, in_words=True)
        if scale := self._words.scale.match(self._text, half.end):
            value = _HALF * self._words.cardinals[scale[1]]
            return self._with_unit(replace(half, end=scale.end(), kind="number", value=value))
        measured = self._with_unit(half)
        return measured if measured.unit else replace(half, value=Decimal(50))

    def _with_unit(self, quantity: Quantity) -> Quantity:
        words = self._words
        if not (match := words.unit.match(self._text, quantity.end)):
            return self._in_cents(quantity)
        if normalise(self._source.place(*match.span("unit"))[2]).lower() in words.file.lookalikes:
            return quantity
        # A unit may be named as a multiple of another: "3 month" for a quarter.
        times, _, unit = words.units[match["unit"]].rpartition(" ")
        quantity_with = replace(quantity, end=match.end("unit"), unit=unit)
        if unit.isupper():
            return self._with_cents(replace(quantity_with, kind="amount"))
        if match["of"]:
            return quantity
        if unit == "%":
            return replace(quantity_with, kind="percentage", unit="")
        half = words.and_a_half.match(self._text, match.end())
        measured = replace(
            quantity_with,
            end=(half or match).end(),
            kind="duration" if unit in get_args(TimeUnit) else "number",
            value=(quantity.value + (_HALF if half else 0)) * int(times or 1),
            basis=words.bases.get(match["before"] or match["after"], ""),
        )
        return self._with_minutes(measured) if unit == "hour" else measured

    def _with_minutes(self, hours: Quantity) -> Quantity:
        """Hours and their minutes are one period."""
        link = self._words.with_minutes.match(self._text, hours.end)
        number = link and read_number(self._text, link.end(), self._words, self._mark)
        unit = self._words.unit.match(self._text, number.end) if number else None
        if not (number and unit and self._words.units[unit["unit"]] == "minute"):
            return hours
        return replace(hours, end=unit.end(), unit="minute", value=hours.value * 60 + number.value)

    def _in_cents(self, count: Quantity) -> Quantity:
        if not (cents := self._words.cents_alone.match(self._text, count.end)):
            return count
        value, currency = count.value * _CENT, self._words.units.get(cents[1], "")
        kind: QuantityKind = "amount" if currency else "number"
        return replace(
            count, end=cents.end(), kind=kind, value=value, unit=currency, precision=_CENT
        )

    def _with_cents(self, amount: Quantity) -> Quantity:
        text, words = self._text, self._words
        if (
            (link := words.with_cents.match(text, amount.end))
            and (number := read_number(text, link.end(), words, self._mark))
            and (cents := words.cents.match(text, number.end))
        ):
            value = amount.value + number.value * _CENT
            return replace(amount, end=cents.end(), value=value, precision=_CENT)
        return amount

    def _with_restatement(self, first: Quantity) -> Quantity:
        if not (
            (opening := _OPENING.match(self._text, first.end))
            and (second := self._single(opening.end()))
            and (closing := _CLOSING.match(self._text, second.end))
            and first.in_words != second.in_words
            and not (second.in_words and self._is_another_word(second))
        ):
            return first
        whole = replace(first, end=closing.end())
        if first.kind == "number":
            whole = self._with_unit(whole)
        if whole.kind == "number":
            whole = replace(whole, kind=second.kind, unit=second.unit, basis=second.basis)
        if second.kind == "number":
            second = replace(second, kind=whole.kind, unit=whole.unit)
        if (second.key[0], second.unit) != (whole.key[0], whole.unit):
            return first
        return replace(whole, restated=replace(second, basis=whole.basis))

    def _is_another_word(self, quantity: Quantity) -> bool:
        """Whether it only looks like a number, as an article does, or "nou" when it means new."""
        written = self._text[quantity.start : quantity.end]
        return written in self._words.file.articles or bool(
            self._words.homonym.match(self._text, quantity.start)
        )
