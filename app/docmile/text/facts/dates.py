"""Reads dates, whole or in part, and times of day."""

import re
from dataclasses import replace

from docmile.text.facts.fact import Date, Time
from docmile.text.facts.numbers import Number, read_number
from docmile.text.facts.words import FactWords

_END = r"(?![.,/-]?\d|\w)"
_YEAR_FIRST = re.compile(rf"([12]\d{{3}})([/-])(\d\d)\2(\d\d){_END}", re.A)
# With points, a short year would make a date of clause 7.3.12.
_YEAR_LAST = re.compile(rf"([0-3]?\d)([/.-])([0-3]?\d)\2([12]\d{{3}}|(?<=/)\d\d){_END}", re.A)
_TIME = re.compile(r"([01]?\d|2[0-4])(?:([:.h])([0-5]\d))?(?![.,:]?\d)( ?[ap]\.? ?m\b)?", re.A)
_YEARS = range(1000, 2200)
_DAYS = range(1, 40)
"""Wider than any month, so that "32 de gener" is read as the impossible date that it is."""
_CENTURY_TURNS = 70
_LONGEST_CUE = 12


def read_date(text: str, at: int, words: FactWords) -> Date | None:
    """The date that starts at this offset of a folded text."""
    if not (name := words.weekday.match(text, at)):
        return _in_figures(text, at, words) or _with_month_name(text, at, words)
    weekday = words.weekdays[name[1]]
    if gap := words.before_day.match(text, name.end()):
        date = _in_figures(text, gap.end(), words) or _with_month_name(text, gap.end(), words)
        if date and date.day:
            return replace(date, start=at, weekday=weekday)
    return Date(at, name.end(), "", weekday=weekday)


def read_time(text: str, at: int, words: FactWords) -> Time | None:
    """The time of day that starts at this offset of a folded text."""
    if not (match := _TIME.match(text, at)):
        return None
    hour, separator, minutes, meridiem = match.groups()
    unit = words.after_time.match(text, match.end())
    cue = words.before_time.search(text, max(at - _LONGEST_CUE, 0), at)
    # "3 h" and "1.50 hours" are lengths of time, and "24 hores" is one even after "les".
    told = unit and ((cue and hour != "24") or (minutes and words.file.decimal_mark == ","))
    if not (meridiem or separator in (":", "h") or told):
        return None
    hours = int(hour) % 12 + 12 * ("p" in meridiem) if meridiem else int(hour)
    return Time(at, (unit or match).end(), "", hours * 60 + int(minutes or 0))


def _in_figures(text: str, at: int, words: FactWords) -> Date | None:
    if match := _YEAR_FIRST.match(text, at):
        year, month, day = int(match[1]), int(match[3]), int(match[4])
    elif match := _YEAR_LAST.match(text, at):
        day, month, year = int(match[1]), int(match[3]), int(match[4])
        if words.file.month_first and month > 12 >= day:
            day, month = month, day
        if year < 100:
            year += 2000 if year < _CENTURY_TURNS else 1900
    else:
        return None
    return Date(at, match.end(), "", year, month, day) if day and month else None


def _with_month_name(text: str, at: int, words: FactWords) -> Date | None:
    if name := words.month.match(text, at):
        gap = words.before_day.match(text, name.end()) if words.file.month_first else None
        day = _day(text, gap.end(), words) if gap and "," not in gap[0] else None
        if day and day.in_words and not day.ordinal:
            day = None
        end = day.end if day else name.end()
    elif (
        words.day_and_month.match(text, at)
        and (day := _day(text, at, words))
        and (name := words.month_after_day.match(text, day.end))
    ):
        end = name.end()
    else:
        return None
    year = _year(text, end, words)
    if name["month"] not in words.full_months:
        # "Des del 1970" is no December: without a day, a short name has its year right after it.
        near = year and not words.of.match(text, end)
        if not (near or (day and (year or words.file.month_first))):
            return None
    if not year and words.homonym.match(text, name.start("month")):
        return None
    return Date(
        at,
        year.end if year else end,
        "",
        int(year.value) if year else None,
        words.months[name["month"]],
        int(day.value) if day else None,
    )


def _day(text: str, at: int, words: FactWords) -> Number | None:
    number = read_number(text, at, words, words.file.decimal_mark)
    return number if number and number.precision == 1 and int(number.value) in _DAYS else None


def _year(text: str, at: int, words: FactWords) -> Number | None:
    gap = words.before_year.match(text, at)
    number = read_number(text, gap.end(), words, words.file.decimal_mark) if gap else None
    if not number or int(number.value) not in _YEARS or words.unit.match(text, number.end):
        return None
    return number
