"""Text with the differences that a reader cannot see taken out."""

import re
import unicodedata
from bisect import bisect_right

import regex

_LOOKALIKES = {
    "'": "‘’‚‛ʼ´′",
    '"': "“”„‟«»″",
    " ": "\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f",
    "-": "\u2010\u2011",
}
_PLAIN = {odd: plain for plain, odds in _LOOKALIKES.items() for odd in odds}
_LOOKALIKE = re.compile(f"[{''.join(_PLAIN)}]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_GRAPHEME = regex.compile(r"\X")


def fold(text: str) -> str:
    """``text`` in NFC, with one kind of apostrophe, quote, space and hyphen."""
    if text.isascii():
        return text
    return _unify(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))


def _unify(text: str) -> str:
    return _LOOKALIKE.sub(lambda odd: _PLAIN[odd[0]], text)


class Folded:
    """A folded text that can say where each of its characters came from."""

    def __init__(self, original: str) -> None:
        self._marks, self._shifts = [0], [0]
        if unicodedata.is_normalized("NFC", original) and not _INVISIBLE.search(original):
            self.text = _unify(original)
            return
        parts, length = [], 0
        for grapheme in _GRAPHEME.finditer(original):
            parts.append(fold(grapheme[0]))
            length += len(parts[-1])
            if grapheme.end() - length != self._shifts[-1]:
                self._marks.append(length)
                self._shifts.append(grapheme.end() - length)
        self.text = "".join(parts)

    def origin(self, position: int) -> int:
        """The offset in the original of a position between two folded graphemes."""
        return position + self._shifts[bisect_right(self._marks, position) - 1]
