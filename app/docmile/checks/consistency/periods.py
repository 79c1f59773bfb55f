"""Finds a period that ends before it starts, or that does not last what the text says."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, product, zip_longest

from docmile.checks.consistency.shared import COMMON, ENDS_INEXACT, finding, in_figures
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Language, Notice
from docmile.text.facts import Date, Quantity
from docmile.text.resources import Cue, Data, pooled
from docmile.text.tables import FigureGrid, table_words


class _PeriodWords(Data):
    between: Cue
    length: Cue
    moved: Cue
    renewable: Cue


_WORDS = pooled(_PeriodWords, "consistency.toml", "periods")
_DAY = rf"(?:{COMMON.articles.pattern} ?)?(?:\w{{3}} )?"
_FROM = re.compile(rf"{COMMON.from_.pattern} ?{_DAY}$")
_TO = re.compile(rf",? (?:{COMMON.and_.pattern} )?{COMMON.to.pattern} {_DAY}| ?[-–] ?")
_ONLY_A_DAY = re.compile(r"[1-9]|[12][0-9]|3[01]")
_AND = re.compile(rf" {COMMON.and_.pattern} ")
_DAYS = {
    "day": Decimal(1),
    "week": Decimal(7),
    "month": Decimal("30.44"),
    "year": Decimal("365.25"),
}
_SLACK = {"day": 0, "week": 3, "month": 5, "year": 5}
_FARTHEST = 50


def check(given: CheckInput) -> Iterator[Finding]:
    for sentence in given.facts.sentences_with("date"):
        if _WORDS.moved.search(_WORDS.renewable.sub("", sentence.words)):
            continue
        periods = [pair for pair in pairwise(_dates(sentence)) if _is_period(sentence, *pair)]
        for start, end in periods:
            days = _lengths(start, end, given.language)
            if days and max(days) < 0:
                yield _backwards(start, end, sentence.span(start), sentence.span(end))
            elif days and len(periods) == 1:
                yield from _wrong_length(sentence, start, end, days)
    for grid in given.facts.grids:
        yield from _backwards_rows(grid, given.language)
    yield from _backwards_lines(given)


def _dates(sentence: FactSentence) -> Iterator[Date]:
    """In "del 10 al 15 de març", the 10 is a date too."""
    for fact, after in zip_longest(sentence.facts, sentence.facts[1:]):
        if isinstance(fact, Date):
            yield fact
        elif isinstance(after, Date) and after.day and _ONLY_A_DAY.fullmatch(fact.text):
            yield replace(after, start=fact.start, end=fact.end, text=fact.text, day=int(fact.text))


def _is_period(sentence: FactSentence, start: Date, end: Date) -> bool:
    before, gap = sentence.before(start), sentence.between(start, end)
    if not (_FROM.search(before) and _TO.fullmatch(gap)):
        return False
    # "The orders of 3 May and 2 April" are two dates.
    is_pair = (joined := _AND.match(gap)) and not COMMON.to.search(gap, joined.end())
    return not is_pair or bool(_WORDS.between.search(before))


def _lengths(start: Date, end: Date, language: Language) -> list[int]:
    """The days from one date to the other, in each way that they can be read."""
    if not (start.day and end.day and start.month and end.month):
        return []
    if not end.year:
        is_plain = not start.year and start.month == end.month
        return [end.day - start.day] if is_plain else []
    # In "from 1 November to 31 January 2027", the start is in the year before.
    year = start.year or end.year - (start.month > end.month)
    readings = [((year, start.month, start.day), (end.year, end.month, end.day))]
    if language == "en" and not any(map(str.isalpha, start.text + end.text)):
        starts = (readings[0][0], (year, start.day, start.month))
        readings = list(product(starts, (readings[0][1], (end.year, end.day, end.month))))
    lengths = []
    for first, last in readings:
        try:
            lengths.append((datetime.date(*last) - datetime.date(*first)).days)
        except ValueError:
            continue
    return lengths


def _backwards(start: Date, end: Date, start_span: Span, end_span: Span) -> Finding:
    notice = Notice("WRONG_PERIOD", start=start.text, end=end.text)
    return finding("period", end_span, notice, [start_span])


def _wrong_length(
    sentence: FactSentence, start: Date, end: Date, days: list[int]
) -> Iterator[Finding]:
    durations = [
        one
        for one in sentence.quantities("duration")
        if not _WORDS.renewable.search(sentence.before(one, _FARTHEST))
    ]
    if len(durations) != 1 or not _is_its_length(sentence, durations[0], start, end):
        return
    length, stated = durations[0], in_figures(durations[0])
    unit = _DAYS[length.unit]
    # The last day may or may not be counted.
    readings = product(days, (0, 1), (length.value, stated.value))
    if min(abs(day + last - value * unit) for day, last, value in readings) > _SLACK[length.unit]:
        notice = Notice("WRONG_PERIOD.length", start=start.text, end=end.text, stated=length.text)
        related = [sentence.span(start), sentence.span(end)]
        yield finding("period", sentence.span(length), notice, related)


def _is_its_length(sentence: FactSentence, length: Quantity, start: Date, end: Date) -> bool:
    before = sentence.before(length, 45)
    if length.unit not in _DAYS or length.basis == "working" or ENDS_INEXACT.search(before):
        return False
    if length.start > end.start:
        return sentence.between(end, length).strip() == "(" or (
            len(sentence.between(end, length)) <= _FARTHEST and bool(_WORDS.length.search(before))
        )
    gap = sentence.between(length, start)
    # "For ten days between June and September" lies within the period.
    is_whole = len(gap) <= _FARTHEST and not _WORDS.between.search(gap)
    return is_whole and bool(
        _WORDS.length.search(before) or _WORDS.length.match(gap, 1) or "(" in gap[:2]
    )


def _backwards_rows(grid: FigureGrid, language: Language) -> Iterator[Finding]:
    words = table_words()
    for column, (first, second) in enumerate(pairwise(grid.headers)):
        for row in grid.rows[1:] if words.start.search(first) and words.end.search(second) else ():
            start, end = row[column], row[column + 1]
            if start.date and end.date and max(_lengths(start.date, end.date, language) or [0]) < 0:
                yield _backwards(start.date, end.date, start.span, end.span)


def _backwards_lines(given: CheckInput) -> Iterator[Finding]:
    """A form's "Start date: …", with "End date: …" on the next line."""
    words = table_words()
    for first, second in pairwise(given.facts.with_figures):
        is_pair = second.paragraph_id - first.paragraph_id <= 2
        if is_pair and len(first.dates) == len(second.dates) == 1:
            [start], [end] = first.dates, second.dates
            opens, closes = first.before(start), second.before(end)
            is_form = all(label.rstrip().endswith(":") for label in (opens, closes))
            is_period = is_form and words.start.search(opens) and words.end.search(closes)
            if is_period and max(_lengths(start, end, given.language) or [0]) < 0:
                yield _backwards(start, end, first.span(start), second.span(end))
