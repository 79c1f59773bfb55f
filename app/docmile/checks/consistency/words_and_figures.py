"""Finds a number whose words and figures differ: "trenta (60) dies"."""

from collections.abc import Iterator

from docmile.checks.consistency.shared import finding, mend_for, number
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.facts import Quantity

_YEARS = range(1900, 2100)


def check(given: CheckInput) -> Iterator[Finding]:
    for paragraph in given.facts.with_figures:
        for fact in paragraph.facts:
            if not isinstance(fact, Quantity) or not (again := fact.restated):
                continue
            words, figure = (fact, again) if fact.in_words else (again, fact)
            if _differ(words, figure):
                notice = Notice(
                    "WORDS_AND_FIGURES",
                    found=fact.text,
                    words=number(words.value, paragraph.mark),
                    figure=number(figure.value, paragraph.mark),
                )
                mend = mend_for(again, words.value, paragraph.mark)
                mended = mend and fact.text[: again.start - fact.start] + mend
                mend = mended and mended + fact.text[again.end - fact.start :]
                yield finding("words-and-figures", paragraph.span(fact), notice, mend=mend)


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
