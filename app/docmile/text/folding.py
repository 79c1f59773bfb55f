"""Text in lower case and without accents, for patterns to match, with the way back to it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import BeforeValidator

_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff]")
_PLAIN = {"’": "'", "ʼ": "'", "‘": "'", "´": "'", "‑": "-", "‐": "-", "−": "-", "ŀ": "l"}
_LATIN_END = 0x250


def _plain(character: str) -> str:
    return _PLAIN.get(character.lower()) or unicodedata.normalize("NFD", character.lower())[0]


# One character for one, so that offsets hold. A string is the fastest table for ``translate``.
_FOLDS = "".join(
    " " if unicodedata.category(character) == "Zs" else
    _plain(character) if ord(character) < _LATIN_END or character in _PLAIN else character
    for character in map(chr, range(ord("−") + 1))
)  # fmt: skip


def fold(text: str) -> str:
    """The text in lower case, without accents, and with plain spaces, hyphens and apostrophes."""
    return text.lower() if text.isascii() else _INVISIBLE.sub("", text).translate(_FOLDS)


def _forms(value: object) -> object:
    if not isinstance(value, str):
        return value
    entries = [fold(entry).replace("_", " ").split("/") for entry in value.split()]
    return [stem + ending for stem, *endings in entries for ending in endings or [""]]


Forms = Annotated[tuple[str, ...], BeforeValidator(_forms)]
"""Words with spaces between them. ``di/a/es`` stands for two forms, and ``_`` for a space."""


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of these phrases, as they are once folded."""
    ordered = sorted({fold(phrase) for phrase in phrases}, key=lambda one: (-len(one), one))
    return f"(?:{'|'.join(map(re.escape, ordered)) or '(?!)'})"


class FoldedText:
    """A text beside its folded form, which is shorter if it had accents typed as separate marks."""

    __slots__ = ("_offsets", "original", "text")

    def __init__(self, original: str) -> None:
        self.original = original
        self.text = fold(original)
        self._offsets: Sequence[int] = range(len(original) + 1)
        if len(self.text) != len(original):
            self._offsets = [at for at in self._offsets if not _INVISIBLE.match(original, at)]

    def place(self, start: int, end: int) -> tuple[int, int, str]:
        """The start, end and text in the original of a range of the folded text."""
        start, end = self._offsets[start], self._offsets[end]
        return start, end, self.original[start:end]
