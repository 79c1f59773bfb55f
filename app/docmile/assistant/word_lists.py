"""The words that the validator looks for in a model's text, from each ``validation.toml``."""

import re
from functools import cache
from typing import NamedTuple

from docmile.messages import LANGUAGES
from docmile.text.resources import Data, load

_NOTE = r"(?:[\[(<]|\.{3}|…|//|\#|/\*)[^\[\]()<>\n]{0,40}?"


class _File(Data):
    negations: str
    diacritics: str = ""
    remainder: str
    unchanged: str
    """With ``remainder``, the halves of a note such as "[the rest is unchanged]"."""
    placeholder: str
    """What is a note when it stands alone in brackets."""
    filler: str
    lacks_context: str
    shortens: str
    refigures: str
    keeps_all: str
    pending: str


class WordLists(NamedTuple):
    """The lists of all languages together, since a model may slip into any of them."""

    negations: frozenset[str]
    diacritics: frozenset[str]
    """Words that only the context tells from their twins without an accent."""
    filler: re.Pattern[str]
    """A note in place of real text. Patterns see text in lower case and without accents."""
    lacks_context: re.Pattern[str]
    """A model saying that what it was shown does not hold the answer."""
    shortens: re.Pattern[str]
    """An instruction that asks for less to be said."""
    refigures: re.Pattern[str]
    """One that asks for figures to be worked out, converted or numbered again."""
    keeps_all: re.Pattern[str]
    """One that insists that nothing be lost, whatever else it asks for."""
    pending: re.Pattern[str]
    """An answer saying that what it reports is only suggested, or is struck through."""


@cache
def word_lists() -> WordLists:
    files = [load(_File, f"{language}/validation.toml") for language in LANGUAGES]

    def words(key: str) -> frozenset[str]:
        return frozenset(word for file in files for word in getattr(file, key).split())

    def any_of(key: str) -> str:
        return f"(?:{'|'.join(getattr(file, key) for file in files)})".replace("\n", "")

    filler = (
        rf"[\[(<]\s*(?:\.{{3}}|…|{any_of('placeholder')})\s*[\])>]|{any_of('filler')}"
        rf"|{_NOTE}\b{any_of('remainder')}\b[^\[\]()<>\n]{{0,50}}?\b{any_of('unchanged')}\b"
    )
    keys = ("lacks_context", "shortens", "refigures", "keeps_all", "pending")
    patterns = (re.compile(any_of(key)) for key in keys)
    return WordLists(words("negations"), words("diacritics"), re.compile(filler), *patterns)
