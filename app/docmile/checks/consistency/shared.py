"""What the consistency checks have in common: small words, figures, and the form of a finding."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from pydantic import Field

from docmile.checks.finding import Finding, Mend, Severity
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.facts import DecimalMark, Quantity
from docmile.text.resources import AnyOf, Cue, Data, pooled

_DIGITS = re.compile(r"\d(?:[\d.,' \u00a0\u202f]*\d)?")
_CENT = Decimal("0.01")


class _CommonWords(Data):
    of: Cue
    and_: Cue = Field(alias="and")
    contractions: Cue
    articles: Cue
    plurals: Cue
    endings: AnyOf
    about: Cue
    from_: Cue = Field(alias="from")
    to: Cue


class _ArithmeticWords(Data):
    tax: Cue
    with_tax: Cue
    equals: Cue
    change: Cue
    per_period: Cue
    instalments: Cue
    split: Cue
    rest: Cue
    remaining: Cue
    choice: Cue
    adds_up: Cue
    made_of: Cue
    extra: Cue
    compared: Cue
    now: Cue
    spread: Cue
    at: Cue
    each: Cue


COMMON = pooled(_CommonWords, "consistency.toml", "common")
ARITHMETIC = pooled(_ArithmeticWords, "consistency.toml", "arithmetic")

ANY_ARTICLE = rf"(?:{COMMON.articles.pattern} ?)?"
"""A pattern for an article, or for nothing."""
ENDS_INEXACT = re.compile(rf"(?:{COMMON.about.pattern} ?{ANY_ARTICLE}|[~≈<>] ?)$")
"""Matches the words before a figure that is only a bound or an estimate."""
_ENDING = re.compile(f"{COMMON.endings}$")


def without_ending(word: str) -> str:
    """What the singular and the plural of a folded word have in common."""
    return _ENDING.sub("", word) or word


def finding(
    rule: str,
    span: Span,
    notice: Notice,
    related: Iterable[Span] = (),
    mend: str | None = None,
    *more: Mend,
    certain: bool = True,
) -> Finding:
    """The notice's details are the fault's identity: if a figure changes, it is another fault.

    ``mend`` is new text for ``span``, and ``more`` are the mends that take the other side.
    """
    identity = (notice.key, *(str(detail) for _, detail in notice.details))
    severity: Severity = "error" if certain else "suggestion"
    others = tuple(other for other in dict.fromkeys(related) if other != span)
    mends = (Mend(span, mend), *more) if mend else more
    return Finding(
        rule, "consistency", span, notice, None, severity, others, identity=identity, mends=mends
    )


def wrong_calculation(formula: str, due: Decimal, stated: Quantity, mark: DecimalMark) -> Notice:
    """Both values are shown with the decimals of the stated one."""
    result, written = (number(value, mark, stated.precision) for value in (due, stated.value))
    return Notice("WRONG_CALCULATION", formula=formula, result=result, stated=written)


def wrong_total(due: Decimal, stated: Quantity, mark: DecimalMark) -> Notice:
    added, written = (number(value, mark, stated.precision) for value in (due, stated.value))
    return Notice("WRONG_TOTAL", sum=added, stated=written)


def in_figures(quantity: Quantity) -> Quantity:
    """Of "trenta (60)", the 60. Sums are checked on figures, and words against them elsewhere."""
    return quantity.restated if quantity.restated and quantity.in_words else quantity


def agrees(stated: Quantity, value: Decimal, slack: Decimal = Decimal(0)) -> bool:
    """Whether a figure may be a value rounded or cut to the digits that it shows."""
    return abs(stated.value - value) < stated.precision + slack


def rounding(quantity: Quantity) -> Decimal:
    """How far a figure such as "1,2 milions" may be from its true value. 0 for one in full."""
    return quantity.precision / 2 if quantity.precision > 1 else Decimal(0)


def number(value: Decimal, mark: DecimalMark, precision: Decimal = Decimal(1)) -> str:
    """A value as the document would write it, with cents if it has any."""
    step = precision if precision < 1 else Decimal(1) if value == value.to_integral() else _CENT
    text = f"{(value / step).to_integral(ROUND_HALF_UP) * step:,.{-step.adjusted()}f}"
    return text.translate(str.maketrans(",.", ".,")) if mark == "," else text


def rewritten(quantity: Quantity, value: Decimal, mark: DecimalMark) -> str:
    """A figure's text with another value, keeping its currency or unit."""
    if quantity.in_words or quantity.precision > 1:
        return number(value, mark)
    written = number(abs(value), mark, quantity.precision)
    sign = "-" * (value < 0)
    return sign + _DIGITS.sub(written, quantity.text.lstrip("-−"), count=1)


def mend_for(quantity: Quantity, value: Decimal, mark: DecimalMark) -> str | None:
    """None where the figure cannot be replaced by itself: in words, or with a scale."""
    is_plain = not (quantity.in_words or quantity.restated) and quantity.precision <= 1
    return rewritten(quantity, value, mark) if is_plain and value >= 0 <= quantity.value else None
