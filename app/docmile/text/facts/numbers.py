"""Reads one number, in figures or in words, at a given place of a folded text."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Literal, NamedTuple

from docmile.messages import Language
from docmile.text.facts.words import FactWords, fact_words
from docmile.text.folding import fold

DecimalMark = Literal[",", "."]

_MOST_DIGITS = 24
_FIGURE = re.compile(r"\d{1,3}(?: \d{3}){1,6}(?:[.,]\d++)?(?![.,/]?\d)|\d++(?:[.,']\d++)*+", re.A)
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '])\d{3}(?:\1\d{3})*(?:(?!\1)[.,'](\d+))?")
_PLAIN = re.compile(r"(\d+)(?:[.,'](\d+))?")
_NEXT_WORD = re.compile(r"[ -]?([a-z]+)(?![^\W_]|·)")
# "7.3" is as often a clause as a decimal, so a point counts only where it is surely a number's.
_CONVENTIONS: dict[DecimalMark, re.Pattern[str]] = {
    ",": re.compile(r"\d(?:\.\d{3}(?:\.\d{3}|,\d|(?<!\b0\.\d{3})\s?€)|,\d\d?(?![\d,]))"),
    ".": re.compile(r"\d(?:,\d{3}(?:,\d{3}|\.\d)|\.\d\d? ?[%€])|[$£€]\d+\.\d\d?(?!\d)"),
}


class Number(NamedTuple):
    """A number, and where it ends."""

    end: int
    value: Decimal
    precision: Decimal = Decimal(1)
    ordinal: bool = False
    in_words: bool = False


def decimal_mark(texts: Iterable[str], language: Language) -> DecimalMark:
    """The mark that a document puts before decimals, which says what its "1.500" is."""
    usual = fact_words(language).file.decimal_mark
    votes = Counter({usual: 1})
    for text in texts:
        votes.update({mark: len(sign.findall(text)) for mark, sign in _CONVENTIONS.items()})
    return max(votes, key=votes.__getitem__)


def number_value(text: str, language: Language) -> int | None:
    """The whole number that all of a text spells: "vint-i-dos", "décima tercera", "3rd"."""
    folded, words = fold(text).strip(), fact_words(language)
    number = read_number(folded, 0, words, words.file.decimal_mark)
    whole = number and number.end == len(folded) and number.value == int(number.value)
    return int(number.value) if number and whole else None


def read_number(text: str, at: int, words: FactWords, mark: DecimalMark) -> Number | None:
    if not (figure := _FIGURE.match(text, at)):
        whole = _in_words(text, at, words) if text[at : at + 1].isalpha() else None
        return whole and _with_decimals(whole, text, words)
    if (value := _figure_value(figure[0], mark)) is None:
        return None
    end = figure.end()
    if figure[0].isdigit() and (ending := words.ordinal_ending.match(text, end)):
        return Number(ending.end(), value, ordinal=True)
    precision = Decimal(1).scaleb(int(value.as_tuple().exponent))
    for _ in range(2):  # "3 mil milions"
        if scale := words.scale.match(text, end):
            times = words.cardinals[scale[1]]
            end, value, precision = scale.end(), value * times, precision * times
    return Number(end, value, precision)


def _figure_value(figure: str, mark: DecimalMark) -> Decimal | None:
    if len(figure) > _MOST_DIGITS:
        return None
    grouped, plain = _GROUPED.fullmatch(figure), _PLAIN.fullmatch(figure)
    if grouped and not (plain and grouped[1] == mark):
        whole = figure[: grouped.start(2) - 1] if grouped[2] else figure
        return Decimal(f"{whole.replace(grouped[1], '')}.{grouped[2] or ''}")
    return Decimal(f"{plain[1]}.{plain[2] or ''}") if plain else None


def _with_decimals(whole: Number, text: str, words: FactWords) -> Number:
    point = words.point.match(text, whole.end)
    if not (point and (decimals := _in_words(text, point.end(), words))):
        return whole
    zeros = 0
    while not decimals.value and (rest := _in_words(text, decimals.end + 1, words)):
        decimals, zeros = rest, zeros + 1
    precision = Decimal(1).scaleb(-len(str(decimals.value)) - zeros)
    return Number(decimals.end, whole.value + decimals.value * precision, precision, in_words=True)


def _in_words(text: str, at: int, words: FactWords) -> Number | None:
    """Adds word to word while each fits in the room that the last one left."""
    parts: list[int] = []
    room = 0
    found = before_conjunction = None
    while word := _NEXT_WORD.match(text, at):
        if word[1] == words.file.conjunction and _takes_conjunction(room, words):
            before_conjunction = found
            if not (word := _NEXT_WORD.match(text, word.end())):
                break
        ordinal = word[1] in words.ordinals
        value = words.ordinals[word[1]] if ordinal else words.cardinals.get(word[1])
        if value is None or (found and found.ordinal and not ordinal):
            break
        # The hundred of "mil cent" adds, and that of "two hundred" multiplies.
        if parts and not ordinal and (value >= 1000 or (value == 100 and parts[-1] < 1000)):
            smaller = [part for part in parts if part < value]
            if not smaller or any(value <= part < value * 10 for part in parts):
                # "between one hundred and two hundred" is two numbers.
                return before_conjunction or found
            parts = [*parts[: -len(smaller)], sum(smaller) * value]
        elif not parts or 0 < value < room:
            parts.append(value)
        else:
            break
        # Only as an ordinal does ten take a unit: "décimo tercero".
        room = _room(value) if value != 10 or ordinal else 0
        at = word.end()
        precision = Decimal(value if value >= 1000 else 1)
        found = Number(at, Decimal(sum(parts)), precision, ordinal, in_words=True)
    return found


def _room(value: int) -> int:
    """What a number that goes on from this word must be less than: 10 after "thirty"."""
    return int(10 ** (len(str(value)) - len(str(value).rstrip("0")))) if value else 0


def _takes_conjunction(room: int, words: FactWords) -> bool:
    return room == 10 if words.file.conjunction_after == "tens" else room >= 100
