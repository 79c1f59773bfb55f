"""One level of a clause's number, read from its form and written back in it."""

import re
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from docmile.messages import LANGUAGES, Language
from docmile.text.clauses.vocabulary import clause_words, phrases
from docmile.text.facts import number_value
from docmile.text.letters import bare, match_case

NumeralForm = Literal["digits", "letter", "roman", "ordinal", "cardinal"]

DIGITS = r"\d{1,3}(?:\.?[ºª°]|[rntèéa](?!\w))?"
"""A number in figures, which may have an ordinal's ending."""

_DIGITS = re.compile(r"(\d{1,4})(\.?[ºª°]|[rntèéa])?")
_ROMAN = re.compile(r"(?=.)(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"]
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_LETTER = re.compile(r"([a-z])\1?")
_ALPHABET = 26


class Numeral(NamedTuple):
    """The "7" or the "3" of "7.3", a "b", an "IV" or a "setena"."""

    text: str
    form: NumeralForm
    value: int
    insertion: str = ""
    """Such as "bis", in lower case. It is no part of ``text``."""
    start: int = 0
    """The offset of ``text`` in its paragraph, if it is typed there."""
    end: int = 0

    @property
    def key(self) -> str:
        """What a reference and its clause share: "setena", "VII" and "7" all give "7"."""
        lower = self.text.lower()
        if self.form in ("letter", "roman"):
            # Alone, "i" may be a letter or a Roman one, so the key must not depend on which.
            roman = _roman_value(lower) if self.text.isupper() and lower != "l" else None
            return f"{roman or lower} {self.insertion}".rstrip()
        return f"{self.value} {self.insertion}".rstrip()

    def written(self, value: int, language: Language) -> str:
        """Another value in this one's form, case and gender; in digits if the form has none."""
        if self.form == "digits":
            return _in_digits(value, self.text)
        if self.form in ("letter", "roman"):
            text = spell(value, self.form)
            return text.upper() if self.text.isupper() else text
        # "Primera" is both Catalan and Spanish, so the document's language is tried first.
        spoken = next((x for x in (language, *LANGUAGES) if number_value(self.text, x)), language)
        words = clause_words(spoken).numerals
        choices = words.cardinal if self.form == "cardinal" else words.masculine
        if not 0 < value <= len(choices):
            return str(value)
        text = choices[value - 1]
        if self.form == "ordinal" and self.text.lower().endswith("a"):
            text = " ".join(_feminine(word, words.feminine) for word in text.split())
        return match_case(text, self.text)


def spell(value: int, form: NumeralForm) -> str:
    """A value as lower-case letters or Roman numerals, or else in digits."""
    if form == "letter" and 0 < value <= 2 * _ALPHABET:
        times, place = divmod(value - 1, _ALPHABET)
        return chr(ord("a") + place) * (times + 1)
    if form == "roman" and 0 < value < len(_TENS) * len(_UNITS):
        return _TENS[value // 10] + _UNITS[value % 10]
    return str(value)


@lru_cache(maxsize=4096)
def readings(text: str) -> tuple[Numeral, ...]:
    """Every numeral that a text may be, the likeliest first: "i" is 1 or 9."""
    if digits := _DIGITS.fullmatch(text):
        return (Numeral(text, "digits", int(digits[1])),)
    lower, found = text.lower(), []
    if text.islower() or text.isupper():
        if roman := _roman_value(lower):
            found.append(Numeral(text, "roman", roman))
        if _LETTER.fullmatch(lower):
            value = ord(lower[0]) - ord("a") + 1 + _ALPHABET * (len(lower) - 1)
            found.insert(len(found) * (lower != "l"), Numeral(text, "letter", value))
    return tuple(found) or _in_words(text)


def _in_words(text: str) -> tuple[Numeral, ...]:
    key = bare(text)
    if key in map(bare, phrases("sole")):
        return (Numeral(text, "ordinal", 1),)
    if key in _cardinals():
        return (Numeral(text, "cardinal", _cardinals()[key]),)
    value = next(filter(None, (number_value(text, language) for language in LANGUAGES)), None)
    return (Numeral(text, "ordinal", value),) if value and value < 100 else ()


@cache
def _cardinals() -> dict[str, int]:
    lists = (clause_words(language).numerals.cardinal for language in LANGUAGES)
    return {bare(word): value for words in lists for value, word in enumerate(words, 1)}


def _roman_value(lower: str) -> int | None:
    found = _ROMAN.fullmatch(lower)
    return _TENS.index(found[1]) * 10 + _UNITS.index(found[2]) if found else None


def _in_digits(value: int, like: str) -> str:
    ending = like.lstrip("0123456789")
    width = len(like) - len(ending) if like.startswith("0") else 1
    for language in LANGUAGES:
        if ending in (endings := clause_words(language).numerals.endings):
            ending = endings[min(value, len(endings)) - 1]
    return f"{value:0{width}}{ending}"


def _feminine(word: str, changes: tuple[tuple[str, str], ...]) -> str:
    fitting = (word.removesuffix(old) + new for old, new in changes if word.endswith(old))
    return next(fitting, word)
