"""Finds a change that is not the percentage given: "from 142 to 163, up 10%"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from typing import NamedTuple

from docmile.checks.consistency.shared import (
    ANY_ARTICLE,
    ARITHMETIC,
    COMMON,
    ENDS_INEXACT,
    agrees,
    finding,
    mend_for,
    rewritten,
    rounding,
)
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Quantity

_FEW_WORDS = r"(?: [\w']+){0,4}"
_FROM = re.compile(rf"{COMMON.from_.pattern} ?{ANY_ARTICLE}$")
_TO = re.compile(rf"{_FEW_WORDS},? (?!{COMMON.and_.pattern}){COMMON.to.pattern} {ANY_ARTICLE}")
_UP_TO = re.compile(rf"{COMMON.to.pattern} {ANY_ARTICLE}$")
_BACK_FROM = re.compile(rf",? (?!{COMMON.of.pattern}){COMMON.from_.pattern} {ANY_ARTICLE}")
_COMPARED = re.compile(rf"{_FEW_WORDS},? \(?{ARITHMETIC.compared.pattern}\.?{_FEW_WORDS} ?")
_NOW = re.compile(rf"{_FEW_WORDS}[,;]? {ARITHMETIC.now.pattern}{_FEW_WORDS} ?")
_THAT_IS = re.compile(rf"(?: [a-z]+)?, (?:{ARITHMETIC.equals.pattern},? )?{ANY_ARTICLE}")
_THINGS = re.compile(rf" ({COMMON.plurals.pattern})")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FARTHEST = 60


class _Change(NamedTuple):
    old: Quantity
    new: Quantity
    is_sure: bool
    """Whether the text says "from" and "to". Figures only compared may be of two things."""

    @property
    def percent(self) -> Decimal:
        return abs(self.new.value - self.old.value) * 100 / self.old.value


def check(given: CheckInput) -> Iterator[Finding]:
    for sentence in given.facts.sentences_with("percentage"):
        words = sentence.words
        is_other = ARITHMETIC.per_period.search(words) or ARITHMETIC.spread.search(words)
        if is_other or not ARITHMETIC.change.search(words):
            continue
        figures = [
            q for q in sentence.quantities("amount", "number") if not _YEAR.fullmatch(q.text)
        ]
        changes = [one for pair in pairwise(figures) if (one := _as_a_change(sentence, *pair))]
        for change in changes:
            rates = _rates_beside(sentence, change)
            # With several changes in a sentence, a rate that fits any of them is taken to be its.
            if len(rates) == 1 and not any(_fits(rates[0], one) for one in changes):
                yield _finding(sentence, rates[0], change)


def _as_a_change(sentence: FactSentence, first: Quantity, second: Quantity) -> _Change | None:
    before, gap = sentence.before(first), sentence.between(first, second)
    if _FROM.search(before) and _TO.fullmatch(gap):
        change = _Change(first, second, is_sure=True)
    elif _UP_TO.search(before) and _BACK_FROM.fullmatch(gap):
        change = _Change(second, first, is_sure=True)
    elif _COMPARED.fullmatch(gap):
        change = _Change(second, first, is_sure=False)
    elif _NOW.fullmatch(gap):
        change = _Change(first, second, is_sure=False)
    else:
        return None
    is_estimate = any(ENDS_INEXACT.search(sentence.before(one)) for one in (first, second))
    things = {found[1] for one in (first, second) if (found := _THINGS.match(sentence.after(one)))}
    is_doubtful = (is_estimate or len(things) > 1) and not change.is_sure
    return change if _are_alike(change.old, change.new) and not is_doubtful else None


def _are_alike(old: Quantity, new: Quantity) -> bool:
    # In "from 2 to 3 million", the scale is written once.
    same_scale = (new.precision > 1) == (old.precision > 1)
    return old.unit in ("", new.unit) and old.value > 0 and new.value >= 0 and same_scale


def _rates_beside(sentence: FactSentence, change: _Change) -> list[Quantity]:
    first, last = sorted((change.old, change.new), key=lambda figure: figure.start)

    def is_its_rate(rate: Quantity) -> bool:
        is_after = rate.start > last.start
        gap = sentence.between(last, rate) if is_after else sentence.between(rate, first)
        before = gap[-30:] if is_after else sentence.before(rate)
        near = f"{before} {sentence.after(rate, 15)}"
        is_beside = len(gap) <= _FARTHEST and not COMMON.and_.search(gap) and ";" not in gap
        # "Rose from 40 to 44, that is, 10%", but not "…, 10% of the budget".
        is_a_share = COMMON.of.match(sentence.after(rate), 1)
        restates = gap.rstrip("+ ").endswith("(") or (is_after and _THAT_IS.fullmatch(gap))
        is_change = ARITHMETIC.change.search(near) or (restates and not is_a_share)
        return is_beside and bool(is_change) and not ENDS_INEXACT.search(sentence.before(rate))

    return list(filter(is_its_rate, sentence.quantities("percentage")))


def _fits(rate: Quantity, change: _Change) -> bool:
    old, new, _ = change
    slack = (rounding(old) + rounding(new)) * 100 / old.value
    return agrees(rate, change.percent.copy_sign(rate.value), slack)


def _finding(sentence: FactSentence, rate: Quantity, change: _Change) -> Finding:
    old, new, is_sure = change
    step = min(rate.precision, Decimal("0.1"))
    due = ((change.percent / step).to_integral(ROUND_HALF_UP) * step).normalize()
    shown = replace(rate, precision=Decimal(1).scaleb(min(int(due.as_tuple().exponent), 0)))
    result = rewritten(shown, due, sentence.mark)
    notice = Notice("WRONG_CHANGE", old=old.text, new=new.text, result=result, stated=rate.text)
    related = [sentence.span(old), sentence.span(new)]
    mend = mend_for(shown, due, sentence.mark)
    return finding("growth", sentence.span(rate), notice, related, mend, certain=is_sure)
