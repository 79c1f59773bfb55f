"""Accents, apostrophes and case: the ways in which one word can be written differently."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
"""Soft hyphens, zero-width spaces and the like, which are no part of a word's spelling."""

_TYPOGRAPHY = str.maketrans(
    {"’": "'", "ʼ": "'", "‘": "'", "´": "'", "‑": "-", "‐": "-", "ŀ": "l·", "Ŀ": "L·"}
    | dict.fromkeys(INVISIBLE, "")
    | {joined: unicodedata.normalize("NFKC", joined) for joined in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_TYPOGRAPHIC = re.compile(f"[{''.join(map(chr, _TYPOGRAPHY))}]")
_ACCENTS = str.maketrans("àáâäèéêëìíîïòóôöùúûüçñ", "aaaaeeeeiiiioooouuuucn", "·")
_MARKS = re.compile(f"[\u0300-\u036f{INVISIBLE}·]")
_MARKED = {"a": "àá", "e": "èé", "i": "íï", "o": "òó", "u": "úü", "c": "ç", "n": "ñ"}


def normalise(text: str) -> str:
    """The text as dictionaries spell it: composed, with plain apostrophes. For look-ups only."""
    if text.isascii():
        return text
    plain = _TYPOGRAPHIC.sub(lambda found: found[0].translate(_TYPOGRAPHY), text)
    return unicodedata.normalize("NFC", plain)


def word_keys(words: Iterable[str]) -> list[str]:
    """Words as lists hold them: normalised and in lower case."""
    return normalise(" ".join(words)).lower().split()


def unaccented(word: str) -> str:
    """A normalised lower-case word without accents, cedillas, tildes or middle dots."""
    return word if word.isascii() else word.translate(_ACCENTS)


def bare(text: str) -> str:
    """Any text in lower case and without marks, to compare what was typed with what was written.

    Unlike ``unaccented``, it takes any accented letter, in either normal form.
    """
    lower = text.lower()
    return lower if lower.isascii() else _MARKS.sub("", unicodedata.normalize("NFD", lower))


def accentuations(word: str) -> Iterator[str]:
    """The word with each accent, cedilla or tilde that one of its letters could take."""
    for index, letter in enumerate(word):
        for marked in _MARKED.get(unaccented(letter), ""):
            yield word[:index] + marked + word[index + 1 :]


def match_case(replacement: str, written: str) -> str:
    """The replacement in capitals, or with a first capital, if what it replaces has them."""
    if written.isupper() and sum(map(str.isalpha, written)) > 1:
        return replacement.upper()
    if written[:1].isupper():
        return replacement[:1].upper() + replacement[1:]
    return replacement
