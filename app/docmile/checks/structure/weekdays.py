"""Finds weekdays that do not match the date beside them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import LANGUAGES, Language, Notice
from docmile.search.wording import wording
from docmile.text.letters import bare, match_case
from docmile.text.resources import AnyOf, Data, pooled


class _DateWords(Data):
    before_day: AnyOf
    after_day: AnyOf
    before_month: AnyOf
    before_year: AnyOf


_WORDS = pooled(_DateWords, "checks.toml", "weekdays")
_BEFORE, _AFTER = timedelta(days=180), timedelta(days=300)
"""How far from a document's full dates one with no year is taken to be."""
_LONGEST_PERIOD = timedelta(days=3 * 365)
"""Full dates further apart than this do not tell the year of the others."""
_YEAR = r"(?:1[6-9]|2[01])\d\d"
_DAY = rf"(?P<day>[0-3]?\d){_WORDS.after_day}?"
_MONTH = r"(?P<month>[^\W\d]{3,10})\.?"
_OF_YEAR = rf"(?:,?\s(?:{_WORDS.before_year}\s)?(?P<year>{_YEAR}))?"
_DATES = [
    re.compile(rf"(?<![\w/.-]){shape}(?![\w/])")
    for shape in (
        rf"{_DAY}\s{_WORDS.before_month}?{_MONTH}{_OF_YEAR}",
        rf"(?=[A-Z]){_MONTH}\s{_DAY}{_OF_YEAR}",
        rf"(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>{_YEAR})",
        rf"(?P<year>{_YEAR})-(?P<month>\d\d)-(?P<day>\d\d)",
    )
]
_WORD_BEFORE = re.compile(rf"\b([^\W\d]+),?\s(?:{_WORDS.before_day}\s)?⟨?$")
_WORD_AFTER = re.compile(r"⟩?\s\(([^\W\d]+)\)")


class _Mention(NamedTuple):
    paragraph_id: int
    match: re.Match[str]
    year: int | None
    month: int
    day: int


@cache
def _months() -> dict[str, int]:
    lists = [wording(language).dates.months.split() for language in LANGUAGES]
    numbered = [(bare(name), n) for names in lists for n, name in enumerate(names, 1)]
    return {name[:3]: n for name, n in numbered} | dict(numbered)


@cache
def _weekdays() -> dict[str, Language]:
    return {bare(name): language for language in LANGUAGES for name in _names(language)}


def _names(language: Language) -> list[str]:
    return wording(language).dates.weekdays.split()


def check(given: CheckInput) -> Iterator[Finding]:
    """Only a suggestion, since only the writer knows which part is wrong."""
    texts = given.texts
    mentions = [mention for id_, text in texts.items() for mention in _mentions(id_, text)]
    full = [day for m in mentions if m.year for day in _dates([(m.year, m.month, m.day)])]
    dated = full and max(full) - min(full) <= _LONGEST_PERIOD
    period = (min(full) - _BEFORE, max(full) + _AFTER) if dated else None
    for mention in mentions:
        text, (start, end) = texts[mention.paragraph_id], mention.match.span()
        beside = (
            _WORD_BEFORE.search(text, max(start - 20, 0), start),
            _WORD_AFTER.match(text, end),
        )
        if word := next((w for w in beside if w and bare(w[1]) in _weekdays()), None):
            language = _weekdays()[bare(word[1])]
            days = _readings(mention, language, period)
            names = [_names(language)[day.weekday()] for day in days]
            if names and bare(word[1]) not in map(bare, names):
                fix = match_case(names[0], word[1])
                notice = Notice("WRONG_WEEKDAY", date=mention.match[0], year=days[0].year, fix=fix)
                span = Span(mention.paragraph_id, *word.span(1))
                identity = word[1].lower(), mention.match[0]
                yield Finding("weekday", "structure", span, notice, fix, identity=identity)


def _mentions(id_: int, text: str) -> Iterator[_Mention]:
    if re.search(r"\d", text):
        for match in (match for shape in _DATES for match in shape.finditer(text)):
            month = match["month"]
            if number := int(month) if month.isdigit() else _months().get(bare(month)):
                year = int(match["year"]) if match["year"] else None
                yield _Mention(id_, match, year, number, int(match["day"]))


def _readings(
    mention: _Mention, language: Language, period: tuple[date, date] | None
) -> list[date]:
    """Every day that may be meant: English writes 3/4 both ways, and a year may be left out."""
    year, month, day = mention.year, mention.month, mention.day
    if year is not None:
        either_way = language == "en" and mention.match.re is _DATES[2]
        return _dates([(year, month, day), (year, day, month)][: 1 + either_way])
    if period is None:
        return []
    first, last = period
    days = _dates([(year, month, day) for year in range(first.year, last.year + 1)])
    return [day for day in days if first <= day <= last]


def _dates(candidates: Sequence[tuple[int, int, int]]) -> list[date]:
    days = []
    for candidate in candidates:
        with suppress(ValueError):
            days.append(date(*candidate))
    return days
