"""Finds a change that is not the percentage given: "from 142 to 163, up 10%"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise

from docmile.checks.consistency.shared import (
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

_ARTICLE = rf"(?:{COMMON.articles.pattern} ?)?"
_FROM = re.compile(rf"{COMMON.from_.pattern} ?{_ARTICLE}$")
_TO = re.compile(rf"(?: [\w']+){{0,4}},? (?!{COMMON.and_.pattern}){COMMON.to.pattern} {_ARTICLE}")
_UP_TO = re.compile(rf"{COMMON.to.pattern} {_ARTICLE}$")
_BACK_FROM = re.compile(rf",? (?!{COMMON.of.pattern}){COMMON.from_.pattern} {_ARTICLE}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FARTHEST = 60


def check(given: CheckInput) -> Iterator[Finding]:
    for sentence in given.facts.sentences_with("percentage"):
        words = sentence.words
        if ARITHMETIC.per_period.search(words) or not ARITHMETIC.change.search(words):
            continue
        figures = [
            q for q in sentence.quantities("amount", "number") if not _YEAR.fullmatch(q.text)
        ]
        changes = [pair for pair in pairwise(figures) if _is_change(sentence, *pair)]
        changes += [
            (old, new) for new, old in pairwise(figures) if _is_reversed(sentence, old, new)
        ]
        for old, new in changes:
            rates = _rates_beside(sentence, old, new)
            # With several changes in a sentence, a rate that fits any of them is taken to be its.
            if len(rates) == 1 and not any(_fits(rates[0], *change) for change in changes):
                yield _finding(sentence, rates[0], old, new)


def _are_alike(old: Quantity, new: Quantity) -> bool:
    # In "from 2 to 3 million", the scale is written once.
    same_scale = (new.precision > 1) == (old.precision > 1)
    return old.unit in ("", new.unit) and old.value > 0 and new.value >= 0 and same_scale


def _is_change(sentence: FactSentence, old: Quantity, new: Quantity) -> bool:
    is_worded = _FROM.search(sentence.before(old)) and _TO.fullmatch(sentence.between(old, new))
    return bool(is_worded) and _are_alike(old, new)


def _is_reversed(sentence: FactSentence, old: Quantity, new: Quantity) -> bool:
    """ "To 163 from 142"."""
    gap = sentence.between(new, old)
    is_worded = _UP_TO.search(sentence.before(new)) and _BACK_FROM.fullmatch(gap)
    return bool(is_worded) and _are_alike(old, new)


def _rates_beside(sentence: FactSentence, old: Quantity, new: Quantity) -> list[Quantity]:
    first, last = sorted((old, new), key=lambda figure: figure.start)

    def is_its_rate(rate: Quantity) -> bool:
        is_after = rate.start > last.start
        gap = sentence.between(last, rate) if is_after else sentence.between(rate, first)
        near = f"{sentence.before(rate)} {sentence.after(rate, 15)}"
        is_beside = len(gap) <= _FARTHEST and not COMMON.and_.search(gap) and ";" not in gap
        is_change = ARITHMETIC.change.search(near) or gap.rstrip("+ ").endswith("(")
        return is_beside and bool(is_change) and not ENDS_INEXACT.search(sentence.before(rate))

    return list(filter(is_its_rate, sentence.quantities("percentage")))


def _change(old: Quantity, new: Quantity) -> Decimal:
    return abs(new.value - old.value) * 100 / old.value


def _fits(rate: Quantity, old: Quantity, new: Quantity) -> bool:
    slack = (rounding(old) + rounding(new)) * 100 / old.value
    return agrees(rate, _change(old, new).copy_sign(rate.value), slack)


def _finding(sentence: FactSentence, rate: Quantity, old: Quantity, new: Quantity) -> Finding:
    step = min(rate.precision, Decimal("0.1"))
    due = ((_change(old, new) / step).to_integral(ROUND_HALF_UP) * step).normalize()
    shown = replace(rate, precision=Decimal(1).scaleb(min(int(due.as_tuple().exponent), 0)))
    result = rewritten(shown, due, sentence.mark)
    notice = Notice("WRONG_CHANGE", old=old.text, new=new.text, result=result, stated=rate.text)
    related = [sentence.span(old), sentence.span(new)]
    mend = mend_for(shown, due, sentence.mark)
    return finding("growth", sentence.span(rate), notice, related, mend)
