"""Where the text of one revision is in another.

Paragraphs have no ids in Google, and many are empty or repeated. Those that are unique in both
revisions are anchors, and the words between anchors are compared. Whatever could be in either of
two places is in neither: it is lost.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from docmile.edits.sequences import EXACT_CELLS, Pair, gaps, in_order, surely_common, unique_pairs
from docmile.edits.words import split_words

_LINE = re.compile(".*\n")
_WORD = re.compile(r"\w+")
_CHARACTERS_PER_TOKEN = 3
_TELLING_WORDS = 4
"""So many words in a row are not the same by chance."""


class CommonText(NamedTuple):
    """Text that is the same in both."""

    old: int
    new: int
    size: int


class Alignment:
    """Maps the indexes of one segment. Every answer is None where the place is lost."""

    def __init__(self, old: str, new: str) -> None:
        self.old, self.new = old, new
        self._blocks = (
            _joined(sorted(_blocks(old, new))) if old != new else [CommonText(0, 0, len(old))]
        )
        self._starts = [block.old for block in self._blocks]
        self._survived = cache(self._paragraph_survived)

    def span(self, start: int, end: int) -> int | None:
        """The new index of a stretch of text, if no word of it has changed."""
        place = bisect_right(self._starts, start) - 1
        if place < 0 or end > (block := self._blocks[place]).old + block.size:
            return None
        return start + block.new - block.old if self._is_no_accident(block, start) else None

    def after(self, index: int) -> int | None:
        """The new index just after the character that is before ``index``."""
        if index == 0:
            return 0
        found = self.span(index - 1, index)
        return None if found is None else found + 1

    def before(self, index: int) -> int | None:
        """The new index of the character that is at ``index``."""
        return len(self.new) if index == len(self.old) else self.span(index, index + 1)

    def vicinity(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a stretch is, or what has taken its place in a paragraph that is still there."""
        if (found := self.span(start, end)) is not None:
            return found, found + end - start
        first, last = _line_around(self.old, start)
        blocks = [
            b for b in self._within(first, last) if _WORD.search(self.old, b.old, b.old + b.size)
        ]
        if not blocks or not self._survived(first, last):
            return None
        left = [b.new + min(start - b.old, b.size) for b in blocks if b.old <= start]
        right = [b.new + max(end - b.old, 0) for b in blocks if b.old + b.size >= end]
        new_start = left[-1] if left else _line_around(self.new, blocks[0].new)[0]
        new_end = right[0] if right else _line_around(self.new, blocks[-1].new)[1] - 1
        return new_start, max(new_start, new_end)

    def _is_no_accident(self, block: CommonText, index: int) -> bool:
        """Any two paragraphs share a word or two, which does not make one the other."""
        if block.size >= len(self.old) or _is_telling(self.old, block.old, block.old + block.size):
            return True
        return self._survived(*_line_around(self.old, index))

    def _paragraph_survived(self, first: int, last: int) -> bool:
        blocks = list(self._within(first, last))
        if not blocks:
            return False
        new_first, new_last = _line_around(self.new, max(blocks, key=lambda b: b.size).new)
        kept = sum(_letters(self.old, block.old, block.old + block.size) for block in blocks)
        sizes = _letters(self.old, first, last), _letters(self.new, new_first, new_last)
        return 3 * kept >= min(sizes)

    def _within(self, start: int, end: int) -> Iterator[CommonText]:
        first = max(bisect_right(self._starts, start) - 1, 0)
        for block in self._blocks[first : bisect_right(self._starts, end - 1)]:
            left, right = max(block.old, start), min(block.old + block.size, end)
            if left < right:
                yield CommonText(left, block.new + left - block.old, right - left)


def align(old: str, new: str) -> Alignment:
    """``old`` and ``new`` are one segment's text in two snapshots."""
    return Alignment(old, new)


def _line_around(text: str, index: int) -> tuple[int, int]:
    return text.rfind("\n", 0, index) + 1, text.find("\n", index) + 1 or len(text)


def _letters(text: str, start: int, end: int) -> int:
    return sum(map(len, _WORD.findall(text, start, end)))


def _is_telling(text: str, start: int, end: int) -> bool:
    return any(n == _TELLING_WORDS for n, _ in enumerate(_WORD.finditer(text, start, end), 1))


class _Parts(NamedTuple):
    """Two stretches of text, cut into lines or words."""

    old: list[str]
    new: list[str]
    old_starts: list[int]
    new_starts: list[int]

    @classmethod
    def of(cls, old: list[str], new: list[str], old_start: int, new_start: int) -> "_Parts":
        old_starts = list(accumulate(map(len, old), initial=old_start))
        return cls(old, new, old_starts, list(accumulate(map(len, new), initial=new_start)))

    def blocks(self, pairs: list[Pair]) -> list[CommonText]:
        return [
            CommonText(self.old_starts[i], self.new_starts[j], len(self.old[i])) for i, j in pairs
        ]

    def between(self, pairs: list[Pair]) -> Iterator["_Parts"]:
        for old, new in gaps(pairs, len(self.old), len(self.new)):
            if old.start < old.stop and new.start < new.stop:
                starts = self.old_starts[old.start], self.new_starts[new.start]
                yield _Parts.of(self.old[old], self.new[new], *starts)


def _blocks(old: str, new: str) -> Iterator[CommonText]:
    lines = _Parts.of(_LINE.findall(old), _LINE.findall(new), 0, 0)
    unique = unique_pairs(lines.old, lines.new)
    anchors = in_order(unique)
    yield from lines.blocks(anchors)
    # A paragraph long enough to be itself is followed wherever it was moved.
    moved = [
        block
        for block in lines.blocks(sorted({*unique} - {*anchors}))
        if _is_telling(old, block.old, block.old + block.size)
    ]
    yield from moved
    old_moved, new_moved = {block.old for block in moved}, {block.new for block in moved}
    for gap in lines.between(anchors):
        _blank(gap.old, gap.old_starts, old_moved, "\x00")
        _blank(gap.new, gap.new_starts, new_moved, "\x01")
        yield from _gap_blocks(gap)


def _blank(lines: list[str], starts: list[int], moved: set[int], filler: str) -> None:
    for place, start in enumerate(starts[:-1]):
        if start in moved:
            lines[place] = filler * len(lines[place])


def _gap_blocks(gap: _Parts) -> Iterator[CommonText]:
    if gap.old == gap.new:
        yield CommonText(
            gap.old_starts[0], gap.new_starts[0], gap.old_starts[-1] - gap.old_starts[0]
        )
        return
    sizes = gap.old_starts[-1] - gap.old_starts[0], gap.new_starts[-1] - gap.new_starts[0]
    too_long = sizes[0] * sizes[1] > EXACT_CELLS * _CHARACTERS_PER_TOKEN**2
    same_lines = surely_common(gap.old, gap.new) if too_long else []
    yield from gap.blocks(same_lines)
    for rest in gap.between(same_lines):
        old, new = split_words("".join(rest.old)), split_words("".join(rest.new))
        words = _Parts.of(old, new, rest.old_starts[0], rest.new_starts[0])
        yield from words.blocks(_with_whole_lines(old, new, surely_common(old, new)))


def _with_whole_lines(old: list[str], new: list[str], pairs: list[Pair]) -> list[Pair]:
    """Adds the rest of each paragraph that is still there in one piece, with text around it.

    A sentence typed after it ends in a full stop too, which must not put its own in doubt.
    """
    places, taken = dict(pairs), {j for _, j in pairs}
    ends = [i for i, word in enumerate(old) if word == "\n"]
    for before, end in pairwise([-1, *ends]):
        line = range(before + 1, end)
        shifts = {places[i] - i for i in line if i in places and _WORD.match(old[i])}
        if len(shifts) != 1:
            continue
        (shift,) = shifts
        rest = {i: i + shift for i in line if places.get(i) != i + shift}
        intact = (
            line.start + shift >= 0
            and new[line.start + shift : end + shift] == old[line.start : end]
        )
        if intact and taken.isdisjoint(rest.values()):
            places |= rest
            taken.update(rest.values())
    return list(places.items())


def _joined(blocks: list[CommonText]) -> list[CommonText]:
    joined: list[CommonText] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if last and (last.old + last.size, last.new + last.size) == block[:2]:
            joined[-1] = CommonText(last.old, last.new, last.size + block.size)
        else:
            joined.append(block)
    return joined
