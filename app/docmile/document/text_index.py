"""Finds strings in one text, at a cost that stays linear however many are looked for."""

from collections.abc import Iterator

_SCANS = 100
"""Of a long text, before an index is worth its making."""

_LONG, _BLOCK, _GRAM = 20_000, 256, 6


class TextIndex:
    """Scans the text until it has been asked often, and from then on only the likely blocks."""

    def __init__(self, text: str) -> None:
        self.text, self._scans = text, 0
        self._tables: dict[int, list[list[int]]] = {}

    def starts(self, wanted: str) -> Iterator[int]:
        """Where ``wanted`` occurs, in order. Occurrences may overlap."""
        for first, last in self._stretches(wanted) if wanted else ():
            end = last + len(wanted) - 1
            found = self.text.find(wanted, first, end)
            while found >= 0:
                yield found
                found = self.text.find(wanted, found + 1, end)

    def _stretches(self, wanted: str) -> Iterator[tuple[int, int]]:
        """The ranges in which it can start: those that hold its rarest few characters."""
        self._scans += 1
        if len(self.text) < _LONG or self._scans <= _SCANS:
            yield 0, len(self.text)
            return
        size = min(len(wanted), _GRAM)
        table = self._table(size)
        held = [table[gram % len(table)] for gram in _grams(wanted, size)]
        offset = min(range(len(held)), key=lambda n: len(held[n]))
        for block in held[offset]:
            yield max(block - offset, 0), max(block + _BLOCK - offset, 0)

    def _table(self, size: int) -> list[list[int]]:
        """The blocks in which each run of ``size`` characters starts, by its hash."""
        if size not in self._tables:
            table: list[list[int]] = [[] for _ in range(len(self.text) // 8)]
            for block in range(0, len(self.text), _BLOCK):
                grams = _grams(self.text[block : block + _BLOCK + size - 1], size)
                for slot in {gram % len(table) for gram in grams}:
                    table[slot].append(block)
            self._tables[size] = table
        return self._tables[size]


def _grams(text: str, size: int) -> Iterator[int]:
    return map(hash, zip(*(text[n:] for n in range(size)), strict=False))
