"""Matches two revisions by their text alone, as it must be where someone else has been at work."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from docmile.edits.rebase.common import CommonText, joined
from docmile.edits.rebase.doubts import Doubts
from docmile.edits.rebase.paragraphs import ParagraphMatch
from docmile.edits.rebase.snapshot import spelled_like
from docmile.edits.rebase.tables import Stretch, same_cells

_START = itemgetter(0)


class InferredMatch:
    """Text stays in its cell and its paragraph. What could be in two places is in neither."""

    def __init__(self, old: str, new: str) -> None:
        self._lines: list[tuple[int, Doubts, int]] = []
        self.blocks = joined(self._common(Stretch(0, old), Stretch(0, spelled_like(old, new))))
        self._lines.sort(key=_START)

    def in_doubt(self, start: int, end: int) -> bool:
        return any(doubts.in_doubt(number) for doubts, number in self._lines_in(start, end))

    def was_moved(self, start: int, end: int) -> bool:
        return any(number in doubts.moved for doubts, number in self._lines_in(start, end))

    def _common(self, old: Stretch, new: Stretch) -> Iterator[CommonText]:
        if old.text == new.text:
            yield CommonText(old.start, new.start, len(old.text))
            return
        match = ParagraphMatch(old, new)
        yield from match.blocks
        doubts, lines = Doubts(match), enumerate(match.old.lines)
        self._lines += [(line.start, doubts, n) for n, line in lines if not line.is_table]
        for i, j in match.tables:
            was, now = match.old.lines[i], match.new.lines[j]
            for pair in [(was, now)] if was.text == now.text else same_cells(was, now):
                yield from self._common(*pair)

    def _lines_in(self, start: int, end: int) -> Iterator[tuple[Doubts, int]]:
        first = max(bisect_right(self._lines, start, key=_START) - 1, 0)
        for _, doubts, number in self._lines[first : bisect_left(self._lines, end, key=_START)]:
            if doubts.old.lines[number].end > start:
                yield doubts, number
