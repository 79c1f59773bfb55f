"""Finds a percentage of an amount that is not the result given: "5% of €8,000, that is, €450"."""

import re
from collections.abc import Iterator

from docmile.checks.consistency.shared import (
    ANY_ARTICLE,
    ARITHMETIC,
    COMMON,
    ENDS_INEXACT,
    agrees,
    finding,
    in_figures,
    mend_for,
    number,
    rounding,
    wrong_calculation,
)
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.text.facts import Quantity

_OF = COMMON.of.pattern
_OF_THE_WHOLE = re.compile(rf"\)? ?{_OF}(?: ?[a-z']++,?){{0,7}} ?\(?")
_THAT_IS = rf",? (?:[a-z]+ ){{0,2}}{ARITHMETIC.equals.pattern}[.,]* ?(?:[a-z]{{1,2}} )?"
_EQUALS = re.compile(rf"\)?(?: ?[(=:] ?|{_THAT_IS}){ANY_ARTICLE}")
_GIVES = re.compile(rf"(?: (?!{COMMON.and_.pattern})[a-z']++){{0,3}}{_EQUALS.pattern}")
_IS_A_SHARE = re.compile(rf"{_EQUALS.pattern}|, {ANY_ARTICLE}")
_OUT_OF = re.compile(rf" (?:[a-z]+ ){{0,2}}{_OF} ?{ANY_ARTICLE}")
_OUT_OF_THE = re.compile(rf"^{_OF} ?{ANY_ARTICLE}$")
_AMONG = re.compile(r"(?: [a-z]+){0,3}, ")
_IN_BRACKETS = re.compile(rf"(?: [a-z]+){{0,3}}(?:{_IS_A_SHARE.pattern})")


def check(given: CheckInput) -> Iterator[Finding]:
    for sentence in given.facts.sentences_with("percentage"):
        figures = sentence.quantities("percentage", "amount", "number")
        for trio in zip(figures, figures[1:], figures[2:], strict=False):
            if (roles := _roles(sentence, *trio)) and (fault := _fault(sentence, *roles)):
                yield fault


def _roles(
    sentence: FactSentence, first: Quantity, second: Quantity, third: Quantity
) -> tuple[Quantity, Quantity, Quantity] | None:
    """The rate, the whole and the part, in whichever order they are written."""
    one, two = sentence.between(first, second), sentence.between(second, third)
    # "5% of €8,000 or €500, whichever is greater" is a choice.
    if any(COMMON.and_.fullmatch(gap.strip()) for gap in (one, two)) or ARITHMETIC.choice.search(
        sentence.words
    ):
        return None
    if first.kind == "percentage" and _OF_THE_WHOLE.fullmatch(one) and _GIVES.fullmatch(two):
        rate, whole, part = first, second, third
    elif (
        second.kind == "percentage" and _IS_A_SHARE.fullmatch(one) and _OF_THE_WHOLE.fullmatch(two)
    ):
        rate, whole, part = second, third, first
    elif third.kind == "percentage" and _OUT_OF.fullmatch(one) and _IN_BRACKETS.fullmatch(two):
        rate, whole, part = third, second, first
    elif third.kind == "percentage" and _AMONG.fullmatch(one) and _IN_BRACKETS.fullmatch(two):
        rate, whole, part = third, first, second
        if not _OUT_OF_THE.search(sentence.before(first)):
            return None
    else:
        return None
    alike = (whole.kind, whole.unit) == (part.kind, part.unit) and whole.kind != "percentage"
    is_year = whole.text.isdecimal() and len(whole.text) == 4
    is_part = 0 < part.value < whole.value and rate.value < 100
    return (
        (rate, in_figures(whole), in_figures(part)) if alike and is_part and not is_year else None
    )


def _fault(
    sentence: FactSentence, rate: Quantity, whole: Quantity, part: Quantity
) -> Finding | None:
    due, mark = whole.value * rate.value / 100, sentence.mark
    # The rate may be the one that was rounded, and "a 10% discount, or 90 €" gives what is left.
    if agrees(part, due, rounding(whole)) or agrees(part, whole.value - due):
        return None
    miss = abs(rate.value - part.value * 100 / whole.value)
    is_rounded = part.start < rate.start and miss <= rate.precision / 2
    if is_rounded or any(ENDS_INEXACT.search(sentence.before(one)) for one in (rate, whole, part)):
        return None
    notice = wrong_calculation(f"{rate.text} × {number(whole.value, mark)}", due, part, mark)
    related = [sentence.span(rate), sentence.span(whole)]
    mend = mend_for(part, due, mark) if part.kind == "amount" else None
    return finding("percentage", sentence.span(part), notice, related, mend)
