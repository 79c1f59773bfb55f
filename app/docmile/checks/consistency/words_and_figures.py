"""Finds a number whose words and figures differ: "trenta (60) dies"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from docmile.checks.consistency.shared import finding, mend_for, number
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding, Mend
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import DecimalMark, Fact, Quantity

_YEARS = range(1900, 2100)
_CUT = re.compile(r"[- ]++(?:[a-z]++[- ]++)?")


def check(given: CheckInput) -> Iterator[Finding]:
    for paragraph in given.facts.with_figures:
        for earlier, fact in pairwise([None, *paragraph.facts]):
            if not isinstance(fact, Quantity) or not (again := fact.restated):
                continue
            if _is_the_end_of(earlier, fact, paragraph):
                continue
            words, figure = (fact, again) if fact.in_words else (again, fact)
            if _differ(words, figure):
                notice = Notice(
                    "WORDS_AND_FIGURES",
                    found=fact.text,
                    words=number(words.value, paragraph.mark),
                    figure=number(figure.value, paragraph.mark),
                )
                span = paragraph.span(fact)
                mends = (Mend(span, text) for text in _either_side(fact, again, paragraph.mark))
                yield finding("words-and-figures", span, notice, (), None, *mends)


def _is_the_end_of(earlier: Fact | None, words: Quantity, paragraph: FactSentence) -> bool:
    """Whether the words end a longer number, which a stray space or a misspelt word has cut."""
    if not (isinstance(earlier, Quantity) and earlier.in_words and words.in_words):
        return False
    return not earlier.restated and bool(_CUT.fullmatch(paragraph.between(earlier, words)))


def _either_side(whole: Quantity, again: Quantity, mark: DecimalMark) -> Iterator[str]:
    """The figure made to match the words, and the figure left alone without them."""
    if again.in_words:
        return
    before, after = whole.text[: again.start - whole.start], whole.text[again.end - whole.start :]
    if figure := mend_for(again, whole.value, mark):
        yield before + figure + after
    unit = after.partition(")")[2]
    has_its_unit = not (again.text[0] + again.text[-1]).isdecimal()
    if unit or has_its_unit or whole.kind == "number":
        yield again.text + unit


def _differ(words: Quantity, figure: Quantity) -> bool:
    if len(words.text) == 1:  # The "(a)" of "Section 2(a)".
        return False
    # "Part two (2019)" gives a year, and "a third (33%)" is rounded.
    if figure.kind in ("number", "ordinal") and figure.text.isdecimal():
        is_year = int(figure.value) in _YEARS and words.value < _YEARS.start / 10
        if is_year or (figure.kind == "number") != (words.kind == "number"):
            return False
    if words.kind == "fraction":
        return abs(words.value - figure.value) >= figure.precision
    return words.value != figure.value
