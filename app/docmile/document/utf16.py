"""The one place where Python's code points meet the UTF-16 units that Google counts.

Throughout Docmile an *offset* counts code points in a paragraph's text, and an *index* counts
UTF-16 units in a segment.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def size(text: str) -> int:
    """How many indexes ``text`` takes."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def units(text: str) -> str:
    """``text`` with one character for each index: an astral one becomes its two surrogates."""
    return text if text.isascii() else _ASTRAL.sub(_surrogates, text)


def split(text: str, size: int) -> tuple[str, str]:
    """``text`` in two parts, the first of which takes ``size`` indexes."""
    head = text.encode("utf-16-le", "surrogatepass")[: 2 * size].decode(
        "utf-16-le", "surrogatepass"
    )
    return head, text[len(head) :]


def _surrogates(astral: re.Match[str]) -> str:
    high, low = divmod(ord(astral[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


class Ruler:
    """Converts between the offsets and the indexes of one paragraph in logarithmic time.

    The two advance together except across an astral character or an object's placeholder, so only
    the edges of those are recorded. A position inside one maps to its start.
    """

    def __init__(self, start: int, parts: Iterable[tuple[str, int | None]]) -> None:
        """``parts`` are texts, each with its size in indexes if it is an object, else None."""
        # Even entries open a stretch that advances one to one; odd entries open one that does not.
        self._offsets, self._indexes = [0], [start]
        offset = 0
        for text, object_size in parts:
            if object_size is not None:
                self._skip(offset, len(text), object_size)
            elif not text.isascii():
                for astral in _ASTRAL.finditer(text):
                    self._skip(offset + astral.start(), 1, 2)
            offset += len(text)

    def _skip(self, offset: int, length: int, units: int) -> None:
        index = self._indexes[-1] + offset - self._offsets[-1]
        self._offsets += offset, offset + length
        self._indexes += index, index + units

    def index(self, offset: int) -> int:
        return _convert(offset, self._offsets, self._indexes)

    def offset(self, index: int) -> int:
        return _convert(index, self._indexes, self._offsets)


def _convert(position: int, source: list[int], target: list[int]) -> int:
    stretch = max(bisect_right(source, position) - 1, 0)
    return target[stretch] if stretch % 2 else target[stretch] + position - source[stretch]
