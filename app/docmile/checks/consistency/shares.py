"""Finds the shares of a whole that do not make 100%."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from docmile.checks.consistency.lists import items_after
from docmile.checks.consistency.shared import ARITHMETIC, ENDS_INEXACT, finding, number
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Quantity

_SPLITS = re.compile(f"{ARITHMETIC.instalments.pattern}|{ARITHMETIC.split.pattern}")
_REST_BEFORE = re.compile(rf"{ARITHMETIC.remaining.pattern} $")
_LOWEST, _HIGHEST = 70, 130
"""Percentages whose sum is outside these were never meant to make a whole."""

_Share = tuple[FactSentence, Quantity]


def check(given: CheckInput) -> Iterator[Finding]:
    facts = given.facts
    for sentence in facts.sentences_with("percentage", 2):
        shares = [(sentence, share) for share in sentence.quantities("percentage")]
        lead = sentence.before(shares[0][1], 200)
        if _SPLITS.search(lead) or _is_the_rest(*shares[-1]):
            yield from _faults(shares, lead)
    for id_, words in facts.folded.items():
        if words.rstrip().endswith(":") and _SPLITS.search(lead := words[-200:]):
            items = [facts.paragraph(item) for item in items_after(given, id_)]
            shares = [(item, share) for item in items for share in item.quantities("percentage")]
            if len(items) > 1 and all(len(item.quantities("percentage")) == 1 for item in items):
                yield from _faults(shares, lead)


def _is_the_rest(sentence: FactSentence, share: Quantity) -> bool:
    """ "The remaining 42%" closes a whole."""
    before, after = sentence.before(share), sentence.after(share)
    return bool(_REST_BEFORE.search(before) or ARITHMETIC.remaining.match(after, 1))


def _faults(shares: Sequence[_Share], lead: str) -> Iterator[Finding]:
    values = [share.value for _, share in shares]
    total = sum(values, Decimal(0))
    # Instalments are exact, while the shares of a survey are each rounded.
    is_payment = bool(ARITHMETIC.instalments.search(lead))
    slack = 0 if is_payment and len(set(values)) > 1 else sum(s.precision for _, s in shares) / 2
    makes_a_whole = any(abs(part - 100) <= slack for part in accumulate(values))
    is_open = total < 100 and not _is_the_rest(*shares[-1])
    has_a_rest = is_open and any(ARITHMETIC.rest.search(one.words) for one, _ in shares)
    is_inexact = any(ENDS_INEXACT.search(one.before(share)) for one, share in shares)
    has_an_extra = total - 100 in values and any(ARITHMETIC.tax.search(s.words) for s, _ in shares)
    if makes_a_whole or has_a_rest or is_inexact or has_an_extra:
        return
    if _LOWEST <= total <= _HIGHEST:
        mark = shares[0][0].mark
        terms = " + ".join(number(value, mark) for value in values)
        notice = Notice("WRONG_SHARES", terms=terms, sum=number(total, mark))
        *others, last = (one.span(share) for one, share in shares)
        yield finding("shares", last, notice, others, certain=is_payment and total > 100)
