"""Finds a total in running text that its parts, or its equal instalments, do not make."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from docmile.checks.consistency.shared import (
    ARITHMETIC,
    COMMON,
    ENDS_INEXACT,
    finding,
    in_figures,
    mend_for,
    number,
    rounding,
)
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Quantity
from docmile.text.tables import table_words

_WORDS = r"(?: [a-z]+){0,2}"
_INSTALMENTS_OF = re.compile(
    rf"{_WORDS} {ARITHMETIC.instalments.pattern}{_WORDS} {COMMON.of.pattern} ?"
)


class _Claim(NamedTuple):
    total: Quantity
    operands: Sequence[Quantity]
    sign: str
    value: Decimal
    slack: Decimal


def check(given: CheckInput) -> Iterator[Finding]:
    for sentence in given.facts.sentences_with("amount", 2):
        amounts = sentence.quantities("amount")
        claim = _instalments(sentence, amounts) or _parts(sentence, amounts)
        if claim and _is_exact(sentence, amounts):
            total = in_figures(claim.total)
            # A total that is far off is more likely to be of something else.
            if claim.slack + rounding(total) < abs(total.value - claim.value) < total.value / 4:
                yield _finding(sentence, claim)


def _instalments(sentence: FactSentence, amounts: Sequence[Quantity]) -> _Claim | None:
    """ "£24,000 in four instalments of £6,000", with the total on either side."""
    for count, each in pairwise(sentence.facts) if len(amounts) == 2 else ():
        if not (isinstance(count, Quantity) and isinstance(each, Quantity) and each in amounts):
            continue
        if count.kind == "number" and _INSTALMENTS_OF.fullmatch(sentence.between(count, each)):
            total = amounts[amounts[0] == each]
            gap = sentence.between(*((total, count) if total is amounts[0] else (each, total)))
            if not COMMON.and_.search(gap):
                times, one = in_figures(count).value, in_figures(each)
                slack = times * one.precision
                return _Claim(total, (count, each), "×", times * one.value, slack)
    return None


def _parts(sentence: FactSentence, amounts: Sequence[Quantity]) -> _Claim | None:
    """ "€300 and €200, a total of €500", or "€500, made up of €300 and €200"."""
    gaps = [sentence.between(*pair) for pair in pairwise(amounts)]
    if len(gaps) < 2:
        return None
    if ARITHMETIC.adds_up.search(gaps[-1]):
        total, parts, last_join = amounts[-1], amounts[:-1], gaps[-2]
    elif ARITHMETIC.made_of.search(gaps[0]):
        total, parts, last_join = amounts[0], amounts[1:], gaps[-1]
    else:
        return None
    # Without "and" before the last part the list is open, and a count may multiply a part.
    if not COMMON.and_.search(last_join) or sentence.quantities("number", "duration"):
        return None
    figures = [in_figures(part) for part in parts]
    value = sum((one.value for one in figures), Decimal(0))
    return _Claim(total, parts, "+", value, sum(map(rounding, figures), Decimal(0)))


def _is_exact(sentence: FactSentence, amounts: Sequence[Quantity]) -> bool:
    others = (ARITHMETIC.tax, ARITHMETIC.rest, ARITHMETIC.extra, table_words().deduction)
    words = sentence.words
    return not (
        sentence.quantities("percentage")
        or len({amount.unit for amount in amounts}) > 1
        or any(cue.search(words) for cue in others)
        or any(ENDS_INEXACT.search(sentence.before(amount)) for amount in amounts)
    )


def _finding(sentence: FactSentence, claim: _Claim) -> Finding:
    total, mark = claim.total, sentence.mark
    notice = Notice(
        "WRONG_CALCULATION",
        formula=f" {claim.sign} ".join(number(in_figures(q).value, mark) for q in claim.operands),
        result=number(claim.value, mark),
        stated=number(in_figures(total).value, mark),
    )
    related, mend = map(sentence.span, claim.operands), mend_for(total, claim.value, mark)
    return finding("sum", sentence.span(total), notice, related, mend, certain=False)
