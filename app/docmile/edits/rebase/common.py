"""The text that two revisions of a segment have in common, however that came to be known."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple, Protocol

_OLD = itemgetter(0)


class CommonText(NamedTuple):
    """Text that is the same in both."""

    old: int
    new: int
    size: int


class RevisionMatch(Protocol):
    """What has become of a revision's text. Every index given to it is an old one."""

    @property
    def blocks(self) -> Sequence[CommonText]:
        """In the old order, with neighbours joined."""

    def in_doubt(self, start: int, end: int) -> bool:
        """Whether some of that text may have been taken for other text."""

    def was_moved(self, start: int, end: int) -> bool:
        """Whether it is in a paragraph that has changed places with others."""


def block_at(blocks: Sequence[CommonText], index: int) -> CommonText | None:
    """The last that starts at an old index or before it."""
    place = bisect_right(blocks, index, key=_OLD)
    return blocks[place - 1] if place else None


def within(blocks: Sequence[CommonText], start: int, end: int) -> Iterator[CommonText]:
    """The parts of the blocks that lie between two old indexes."""
    first = max(bisect_right(blocks, start, key=_OLD) - 1, 0)
    for block in blocks[first : bisect_left(blocks, end, key=_OLD)]:
        left, right = max(block.old, start), min(block.old + block.size, end)
        if left < right:
            yield CommonText(left, block.new + left - block.old, right - left)


def joined(blocks: Iterable[CommonText]) -> list[CommonText]:
    """Neighbours as one. A space that two halves of a split paragraph both claim is the first's."""
    found: list[CommonText] = []
    for old, new, size in sorted(blocks):
        last = found[-1] if found else CommonText(-1, -1, 0)
        overlap = max(last.old + last.size - old, 0)
        if (last.old + last.size, last.new + last.size) == (old + overlap, new + overlap):
            found[-1] = last._replace(size=last.size + max(size - overlap, 0))
        elif overlap < size:
            found.append(CommonText(old + overlap, new + overlap, size - overlap))
    return found
