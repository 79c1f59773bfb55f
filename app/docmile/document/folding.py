"""Text with the differences that a reader cannot see taken out."""

import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

import regex

from docmile.document.text_index import TextIndex

_LOOKALIKES = {
    "'": "‘’‚‛ʼ´′",
    '"': "“”„‟«»″",
    " ": "\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f",
    "-": "\u2010\u2011",
}
_LIGATURES = {ord(joined): unicodedata.normalize("NFKC", joined) for joined in "ﬀﬁﬂﬃﬄﬅﬆŀĿ"}
_PLAIN = {odd: plain for plain, odds in _LOOKALIKES.items() for odd in odds}
_LOOKALIKE = re.compile(f"[{''.join(_PLAIN)}]")
INVISIBLE = "\u00ad\u200b\u2060\ufeff"
_RESIZED = re.compile(f"[{INVISIBLE}{''.join(map(chr, _LIGATURES))}]")
_GRAPHEME = regex.compile(r"\X")
_FIRST_COMBINING = "\u0300"
_LOOK_BACK = 64


def fold(text: str) -> str:
    """``text`` in NFC, with one kind of apostrophe, quote, space and hyphen, and no ligatures."""
    if text.isascii():
        return text
    return _unify(unicodedata.normalize("NFC", _RESIZED.sub(_spelled_out, text)))


def _spelled_out(found: re.Match[str]) -> str:
    return _LIGATURES.get(ord(found[0]), "")


def _unify(text: str) -> str:
    return _LOOKALIKE.sub(lambda odd: _PLAIN[odd[0]], text)


def is_boundary(text: str, offset: int) -> bool:
    """Whether ``offset`` falls between two graphemes."""
    if not 0 < offset < len(text) or max(text[offset - 1 : offset + 1]) < _FIRST_COMBINING:
        return True
    # Graphemes are counted from a plain character, which always starts one; flags need that.
    start = offset - 1
    while start > max(offset - _LOOK_BACK, 0) and text[start] >= _FIRST_COMBINING:
        start -= 1
    return any(found.end() == offset for found in _GRAPHEME.finditer(text, start, offset + 1))


class Folded:
    """A folded text that can say where each of its characters came from."""

    def __init__(self, original: str) -> None:
        self._marks, self._shifts = [0], [0]
        self._inside: set[int] = set()
        if unicodedata.is_normalized("NFC", original) and not _RESIZED.search(original):
            self.text = _unify(original)
            return
        parts, length = [], 0
        for grapheme in _GRAPHEME.finditer(original):
            parts.append(fold(grapheme[0]))
            if ord(grapheme[0][0]) in _LIGATURES:
                self._inside.update(range(length + 1, length + len(parts[-1])))
            length += len(parts[-1])
            if grapheme.end() - length != self._shifts[-1]:
                self._marks.append(length)
                self._shifts.append(grapheme.end() - length)
        self.text = "".join(parts)

    @cached_property
    def index(self) -> TextIndex:
        return TextIndex(self.text)

    def spaced_anyhow(self, wanted: str) -> Iterator[tuple[int, int]]:
        """The positions around each stretch that is ``wanted`` once white space is left out."""
        bare = "".join(wanted.split())
        for start in self._unspaced.starts(bare):
            yield self._solid[start], self._solid[start + len(bare) - 1] + 1

    @cached_property
    def _unspaced(self) -> TextIndex:
        return TextIndex("".join(self.text.split()))

    @cached_property
    def _solid(self) -> "array[int]":
        return array("I", (n for n, letter in enumerate(self.text) if not letter.isspace()))

    def is_boundary(self, position: int) -> bool:
        """Whether a position falls between two graphemes, here and in the original."""
        return position not in self._inside and is_boundary(self.text, position)

    def origin(self, position: int) -> int:
        """The offset in the original of a position between two folded graphemes."""
        return position + self._shifts[bisect_right(self._marks, position) - 1]
