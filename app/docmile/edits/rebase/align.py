"""Where the text of one revision is in another.

Text stays in its cell and its paragraph. Whatever could be in either of two places is in neither:
it is lost.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter

from docmile.edits.rebase.doubts import Doubts
from docmile.edits.rebase.paragraphs import CommonText, ParagraphMatch
from docmile.edits.rebase.snapshot import MARKERS, spelled_like
from docmile.edits.rebase.tables import CellFinder, Stretch, same_cells

_WORD = re.compile(r"\w+")
_MARKER = re.compile(f"[{MARKERS}]")
_FIRST = itemgetter(0)


class Alignment:
    """Maps the indexes of one segment. Every answer is None where the place is lost."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, spelled_like(old, new)
        self._old_lines, self._new_lines = (_MARKER.sub("\n", t) for t in (self.old, self.new))
        self._lines: list[tuple[int, Doubts, int]] = []
        self._blocks = _joined(sorted(self._common(Stretch(0, self.old), Stretch(0, self.new))))
        self._lines.sort(key=_FIRST)

    def span(self, start: int, end: int) -> int | None:
        """The new index of a stretch of text, if no word of it has changed."""
        place = bisect_right(self._blocks, start, key=_FIRST) - 1
        if place < 0 or end > (block := self._blocks[place]).old + block.size:
            return None
        return None if self._in_doubt(start, end) else start + block.new - block.old

    def after(self, index: int) -> int | None:
        """The new index just after the character that is before ``index``."""
        if index == 0:
            return 0
        found = self.span(index - 1, index)
        return None if found is None else found + 1

    def before(self, index: int) -> int | None:
        """The new index of the character that is at ``index``."""
        return len(self.new) if index == len(self.old) else self.span(index, index + 1)

    def old_line(self, index: int) -> tuple[int, int]:
        """The start and the end of the paragraph, or the marker, at an old index."""
        return _line_around(self._old_lines, index)

    def new_line(self, index: int) -> tuple[int, int]:
        return _line_around(self._new_lines, index)

    def paragraph(self, index: int) -> tuple[int, int] | None:
        """The start and the end of what the paragraph at an index has become, edited or split."""
        first, last = self.old_line(index)
        blocks = list(self._within(first, last))
        if not blocks or self._in_doubt(first, last):
            return None
        return self.new_line(blocks[0].new)[0], self.new_line(blocks[-1].new)[1]

    def in_same_cell(self, index: int, now: int) -> bool:
        """Whether an old index and a new one are in one cell, or both in none."""
        old, new = self._cells[0].at(index), self._cells[1].at(now)
        return old == new if old is None or new is None else self.before(old) == new

    def was_moved(self, index: int) -> bool:
        """Whether the paragraph at an index has changed places with others."""
        return any(number in doubts.moved for doubts, number in self._lines_in(index, index + 1))

    def was_merged(self, newline: int, now: int) -> bool:
        """Whether the paragraph whose newline is ``now`` there may have taken in a neighbour."""
        (start, end), (first, last) = self.old_line(newline), self.new_line(now)
        if self.old[start:end] == self.new[first:last]:
            return False
        grew_above = self.before(start) != first and self._has_lost_newline(start - 1)
        grew_below = self.after(newline) != now and self._has_lost_newline(end)
        return grew_above or grew_below

    def _has_lost_newline(self, index: int) -> bool:
        if not 0 <= index < len(self.old):
            return False
        newline = self.old_line(index)[1] - 1
        return self.old[newline] == "\n" and self.before(newline) is None

    def vicinity(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a stretch is, or what has taken its place in a paragraph that is still there."""
        if (found := self.span(start, end)) is not None:
            return found, found + end - start
        within = self._within(*self.old_line(start))
        blocks = [b for b in within if _WORD.search(self.old, b.old, b.old + b.size)]
        if not blocks or not (paragraph := self.paragraph(start)):
            return None
        left = [b.new + min(start - b.old, b.size) for b in blocks if b.old <= start]
        right = [b.new + max(end - b.old, 0) for b in blocks if b.old + b.size >= end]
        new_start = left[-1] if left else paragraph[0]
        return new_start, max(new_start, right[0] if right else paragraph[1] - 1)

    @cached_property
    def _cells(self) -> tuple[CellFinder, CellFinder]:
        return CellFinder(self.old), CellFinder(self.new)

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

    def _in_doubt(self, start: int, end: int) -> bool:
        return any(doubts.in_doubt(number) for doubts, number in self._lines_in(start, end))

    def _lines_in(self, start: int, end: int) -> Iterator[tuple[Doubts, int]]:
        first = max(bisect_right(self._lines, start, key=_FIRST) - 1, 0)
        for _, doubts, number in self._lines[first : bisect_left(self._lines, end, key=_FIRST)]:
            if doubts.old.lines[number].end > start:
                yield doubts, number

    def _within(self, start: int, end: int) -> Iterator[CommonText]:
        first = max(bisect_right(self._blocks, start, key=_FIRST) - 1, 0)
        for block in self._blocks[first : bisect_left(self._blocks, end, key=_FIRST)]:
            left, right = max(block.old, start), min(block.old + block.size, end)
            if left < right:
                yield CommonText(left, block.new + left - block.old, right - left)


def align(old: str, new: str) -> Alignment:
    """``old`` and ``new`` are one segment's text in two snapshots."""
    return Alignment(old, new)


def _line_around(text: str, index: int) -> tuple[int, int]:
    return text.rfind("\n", 0, index) + 1, text.find("\n", index) + 1 or len(text)


def _joined(blocks: list[CommonText]) -> list[CommonText]:
    """Neighbours as one. A space that two halves of a split paragraph both claim is the first's."""
    joined: list[CommonText] = []
    for old, new, size in blocks:
        last = joined[-1] if joined else CommonText(-1, -1, 0)
        overlap = max(last.old + last.size - old, 0)
        if (last.old + last.size, last.new + last.size) == (old + overlap, new + overlap):
            joined[-1] = last._replace(size=last.size + max(size - overlap, 0))
        elif overlap < size:
            joined.append(CommonText(old + overlap, new + overlap, size - overlap))
    return joined
