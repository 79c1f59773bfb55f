"""Finds a total in running text that its parts, or a count times a price, do not make."""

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
    wrong_calculation,
)
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.text.facts import Quantity
from docmile.text.tables import table_words

_WORDS = r"(?: [a-z]+){0,2}"
_INSTALMENTS_OF = re.compile(
    rf"{_WORDS} {ARITHMETIC.instalments.pattern}{_WORDS} {COMMON.of.pattern} ?"
)
_AT = re.compile(rf"(?: [a-z']+){{0,3}} (?:{ARITHMETIC.at.pattern}|[x×]) ")
_PER_UNIT = rf"(?:/[a-z]+| {ARITHMETIC.each.pattern} ?[a-z]*)?"
_GIVES = re.compile(
    rf"{_PER_UNIT}(?: ?[(=:] ?|,? (?:{ARITHMETIC.equals.pattern}|{ARITHMETIC.adds_up.pattern}),? )"
)
_FEW_WORDS = r"(?: [a-z·']+){1,4}"
_ALL_OF_THEM = re.compile(rf"{_FEW_WORDS}(?:: | \()")
_SOME_OF_THEM = re.compile(rf"{_FEW_WORDS}, {table_words().breakdown.pattern} ")
_NEXT_PART = re.compile(rf"{_FEW_WORDS},?(?: {COMMON.and_.pattern})? ")
_LAST_PART = re.compile(rf"(?!.*{COMMON.and_.pattern}){_FEW_WORDS}(?:[.)].*)?")


class _Claim(NamedTuple):
    total: Quantity
    operands: Sequence[Quantity]
    sign: str
    value: Decimal
    slack: Decimal


def check(given: CheckInput) -> Iterator[Finding]:
    for sentence, claim in _claims(given):
        total = in_figures(claim.total)
        miss = abs(total.value - claim.value)
        # A total that is far off is more likely to be of something else.
        if claim.slack + rounding(total) < miss < total.value / 4 and _is_exact(sentence, claim):
            yield _finding(sentence, claim)


def _claims(given: CheckInput) -> Iterator[tuple[FactSentence, _Claim]]:
    for sentence in _sentences_with(given, "amount", 2):
        amounts = sentence.quantities("amount")
        claim = (
            _instalments(sentence, amounts)
            or _count_times_price(sentence)
            or _parts(sentence, amounts)
        )
        if claim and not ARITHMETIC.rest.search(sentence.words):
            yield sentence, claim
    for sentence in _sentences_with(given, "number", 3):
        if claim := _head_count(sentence):
            yield sentence, claim


def _sentences_with(given: CheckInput, kind: str, least: int) -> Iterator[FactSentence]:
    """Without a clause's own number, which counts nothing."""
    for sentence in given.facts.sentences_with(kind, least):
        clause = given.clauses.at(sentence.paragraph_id)
        facts = [fact for fact in sentence.facts if not clause or fact.start >= clause.text_start]
        if sum(fact.kind == kind for fact in facts) >= least:
            yield sentence._replace(facts=facts)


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


def _count_times_price(sentence: FactSentence) -> _Claim | None:
    """ "10 days at £650 a day (£6,500)", or "10 × £650 = £6,500"."""
    quantities = sentence.quantities("number", "duration", "amount")
    # "A day" is the price's unit, and no length of time.
    figures = [one for one in quantities if not ARITHMETIC.each.match(one.text)]
    if len(figures) != 3 or [one.kind == "amount" for one in figures] != [False, True, True]:
        return None
    count, price, total = figures
    at, gives = sentence.between(count, price), sentence.between(price, total)
    if not (_AT.fullmatch(at) and _GIVES.fullmatch(gives)):
        return None
    times, one = in_figures(count).value, in_figures(price)
    slack = times * one.precision / 2 if one.precision != 1 else total.precision / 2
    return _Claim(total, (count, price), "×", times * one.value, slack)


def _head_count(sentence: FactSentence) -> _Claim | None:
    """ "120 members: 70 women and 50 men", or "86, of whom 50 in Leeds and 36 in the rest"."""
    total, *parts = counts = sentence.quantities("number")
    lead, *joins = (sentence.between(*pair) for pair in pairwise(counts))
    # Those "of whom" may overlap or be only some, unless the last are the rest.
    is_closed = ARITHMETIC.rest.search(sentence.after(parts[-1]))
    if not (_ALL_OF_THEM.fullmatch(lead) or (_SOME_OF_THEM.fullmatch(lead) and is_closed)):
        return None
    is_a_list = all(map(_NEXT_PART.fullmatch, joins)) and COMMON.and_.search(joins[-1])
    if not (is_a_list and _LAST_PART.fullmatch(sentence.after(parts[-1], 60))):
        return None
    if any(part.unit != total.unit or part.value >= total.value for part in parts):
        return None
    return _added(total, parts)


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
    return _added(total, parts)


def _added(total: Quantity, parts: Sequence[Quantity]) -> _Claim:
    figures = [in_figures(part) for part in parts]
    value = sum((one.value for one in figures), Decimal(0))
    return _Claim(total, parts, "+", value, sum(map(rounding, figures), Decimal(0)))


def _is_exact(sentence: FactSentence, claim: _Claim) -> bool:
    others = (ARITHMETIC.tax, ARITHMETIC.extra, table_words().deduction)
    words, figures = sentence.words, (claim.total, *claim.operands)
    return not (
        sentence.quantities("percentage")
        or len({amount.unit for amount in sentence.quantities("amount")}) > 1
        or any(cue.search(words) for cue in others)
        or any(ENDS_INEXACT.search(sentence.before(figure)) for figure in figures)
    )


def _finding(sentence: FactSentence, claim: _Claim) -> Finding:
    total, mark = claim.total, sentence.mark
    formula = f" {claim.sign} ".join(number(in_figures(q).value, mark) for q in claim.operands)
    notice = wrong_calculation(formula, claim.value, in_figures(total), mark)
    related, mend = map(sentence.span, claim.operands), mend_for(total, claim.value, mark)
    return finding("sum", sentence.span(total), notice, related, mend, certain=False)
