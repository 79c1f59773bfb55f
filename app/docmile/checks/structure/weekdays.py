"""Finds weekdays that do not match the date beside them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cache, partial

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import LANGUAGES, Language, Notice
from docmile.text.facts import Date, read_facts
from docmile.text.folding import any_of, fold
from docmile.text.letters import match_case
from docmile.text.resources import AnyOf, Data, load, pooled


class _WeekdayWords(Data):
    names: str
    before_day: AnyOf


class _ChecksFile(Data, extra="ignore"):
    weekdays: _WeekdayWords


_NAMES = {x: load(_ChecksFile, f"{x}/checks.toml").weekdays.names.split() for x in LANGUAGES}
_LANGUAGES = {fold(name): language for language, names in _NAMES.items() for name in names}
_ANY_NAME = re.compile(any_of(_LANGUAGES))
_WORD = r"((?:[^\W\d]|[\u0300-\u036f])+)"
_BEFORE_DAY = pooled(_WeekdayWords, "checks.toml", "weekdays").before_day
_WORD_BEFORE = re.compile(rf"\b{_WORD},?\s(?:{_BEFORE_DAY}\s)?⟨?$")
_WORD_AFTER = re.compile(rf"⟩?\s\({_WORD}\)")
_BEFORE, _AFTER = timedelta(days=180), timedelta(days=300)
"""How far from a document's full dates one with no year is taken to be."""
_LONGEST_PERIOD = timedelta(days=3 * 365)
"""Full dates further apart than this do not tell the year of the others."""

_Period = tuple[date, date] | None


def check(given: CheckInput) -> Iterator[Finding]:
    """Only a suggestion, since only the writer knows which part is wrong."""
    period = cache(partial(_period, given))
    for id_, words in given.facts.folded.items():
        for language in dict.fromkeys(_LANGUAGES[name] for name in _ANY_NAME.findall(words)):
            for word, written in _beside(given.texts[id_], language):
                days = _readings(written, language, None if written.year else period())
                names = [_NAMES[language][day.weekday()] for day in days]
                if names and fold(word[1]) not in map(fold, names):
                    fix, span = match_case(names[0], word[1]), Span(id_, *word.span(1))
                    notice = Notice("WRONG_WEEKDAY", date=written.text, year=days[0].year, fix=fix)
                    identity = word[1].lower(), written.text
                    yield Finding("weekday", "structure", span, notice, fix, identity=identity)


def _beside(text: str, language: Language) -> Iterator[tuple[re.Match[str], Date]]:
    """Each weekday of a language with the date next to it, whose text leaves the weekday out."""
    for fact in read_facts(text, language):
        if not (isinstance(fact, Date) and fact.day):
            continue
        written = fact
        if fact.weekday is not None and (rest := _without_weekday(text, fact, language)):
            written = rest
        start = fact.end - len(written.text)
        words = (
            _WORD_BEFORE.search(text, max(start - 20, 0), start),
            _WORD_AFTER.match(text, fact.end),
        )
        if word := next((w for w in words if w and _LANGUAGES.get(fold(w[1])) == language), None):
            yield word, written


def _without_weekday(text: str, fact: Date, language: Language) -> Date | None:
    rest = read_facts(text[fact.start + 1 : fact.end], language)
    return rest[-1] if rest and isinstance(rest[-1], Date) else None


def _period(given: CheckInput) -> _Period:
    dates = (one for paragraph in given.facts.with_figures for one in paragraph.dates)
    full = [one.value for one in dates if one.value]
    is_dated = full and max(full) - min(full) <= _LONGEST_PERIOD
    return (min(full) - _BEFORE, max(full) + _AFTER) if is_dated else None


def _readings(written: Date, language: Language, period: _Period) -> list[date]:
    """Every day that may be meant: English writes 3/4 both ways, and a year may be left out."""
    month, day = written.month or 0, written.day or 0
    years = range(period[0].year, period[1].year + 1) if period else [written.year or 0]
    candidates = [(year, month, day) for year in years]
    if language == "en" and re.fullmatch(r"\d\d?\W\d\d?\W\d+", written.text):
        candidates += [(year, day, month) for year in years]
    days = []
    for candidate in candidates:
        with suppress(ValueError):
            days.append(date(*candidate))
    return [one for one in days if not period or period[0] <= one <= period[1]]
