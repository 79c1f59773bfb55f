"""Matches two revisions by way of the writes that Docmile has made between them.

The journal has the text that each write found. That leaves to inference only what others did
between one write and the next, which is less, and so is far less often ambiguous.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from docmile.edits.rebase.common import CommonText, RevisionMatch, joined, within
from docmile.edits.rebase.inference import InferredMatch
from docmile.edits.rebase.known_write import KnownWrite
from docmile.edits.rebase.snapshot import MARKERS, line_around
from docmile.edits.rebase.tables import Stretch

_Blocks = Sequence[CommonText]
"""Where the first revision's text is in a later one."""


class TrailMatch:
    """Follows text through each write, and through what is inferred between them."""

    def __init__(self, old: str, writes: Sequence[KnownWrite], new: str) -> None:
        self._old, self._new = old, new
        self._legs: list[tuple[_Blocks, RevisionMatch]] = []
        self._removed: dict[Hashable, tuple[_Blocks, list[Stretch]]] = {}
        self.blocks = [CommonText(0, 0, len(old))]
        for write in writes:
            self._follow(InferredMatch(old, write.before))
            restored = list(self._restored(write))
            self._removed |= {key: (self.blocks, gone) for key, gone in write.removed.items()}
            self._follow(write, restored)
            old = write.after
        self._follow(InferredMatch(old, new))
        self.blocks = joined([*self.blocks, *self._put_back()])

    def in_doubt(self, start: int, end: int) -> bool:
        newline = self._old.find("\n", start, end)
        if newline >= 0 and self._has_left_its_text(newline):
            return True
        return any(match.in_doubt(*place) for match, place in self._passes(start, end))

    def was_moved(self, start: int, end: int) -> bool:
        return any(match.was_moved(*place) for match, place in self._passes(start, end))

    def _follow(self, match: RevisionMatch, restored: _Blocks = ()) -> None:
        self._legs.append((self.blocks, match))
        self.blocks = joined([*_through(self.blocks, match.blocks), *restored])

    def _restored(self, write: KnownWrite) -> Iterator[CommonText]:
        """What an undo puts back is the text that its edit took away."""
        for key in write.added.keys() & self._removed.keys():
            (then, gone), back = self._removed[key], write.added[key]
            if [each.text for each in gone] == [each.text for each in back]:
                for was, now in zip(gone, back, strict=True):
                    yield from _through(then, [CommonText(was.start, now.start, len(was.text))])

    def _put_back(self) -> Iterator[CommonText]:
        """Text that was lost on the way, but stands as it did between the same text.

        Someone may cut a paragraph and think better of it. An equal cell is still another cell.
        """
        edges = [CommonText(0, 0, 0), *self.blocks, CommonText(len(self._old), len(self._new), 0)]
        for left, right in pairwise(edges):
            start, target = left.old + left.size, left.new + left.size
            text = self._old[start : right.old]
            if not text or text != self._new[target : right.new] or {*text} & {*MARKERS}:
                continue
            is_taken = any(target <= block.new < right.new for block in self.blocks)
            beside = (max(start - 1, 0), start), (right.old, right.old + 1)
            if not (is_taken or any(self.in_doubt(*edge) for edge in beside)):
                yield CommonText(start, target, len(text))

    def _passes(self, start: int, end: int) -> Iterator[tuple[RevisionMatch, tuple[int, int]]]:
        """Each match that some old text goes through, and where the text then stands."""
        for arrived, match in self._legs:
            for _, index, size in within(arrived, start, end):
                yield match, (index, index + size)

    def _has_left_its_text(self, newline: int) -> bool:
        """Whether the last that is kept of a paragraph is in one with none of its words.

        White space alone does not make it the same paragraph, unless it was blank and still is, in
        the same place.
        """
        start, end = line_around(self._old, newline)
        kept = list(within(self.blocks, start, end))
        if not kept:
            return False
        first, last = line_around(self._new, kept[-1].new + kept[-1].size - 1)
        if self._old[start:end].isspace():
            return not self._new[first:last].isspace() or self.was_moved(start, end)
        there = (block for block in kept if first <= block.new < last)
        return all(self._old[at : at + size].isspace() for at, _, size in there)


def _through(first: _Blocks, second: _Blocks) -> list[CommonText]:
    """What two matches keep, where the second starts from the revision that the first ends in."""
    return [
        CommonText(old + part.old - new, part.new, part.size)
        for old, new, size in first
        for part in within(second, new, new + size)
    ]
