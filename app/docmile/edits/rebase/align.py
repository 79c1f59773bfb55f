"""Where the text of one revision is in another."""

import re
from collections.abc import Sequence
from functools import cached_property

from docmile.edits.rebase.common import RevisionMatch, block_at, within
from docmile.edits.rebase.inference import InferredMatch
from docmile.edits.rebase.known_write import KnownWrite
from docmile.edits.rebase.snapshot import line_around, spelled_like
from docmile.edits.rebase.tables import CellFinder
from docmile.edits.rebase.trail import TrailMatch
from docmile.edits.words import is_letter, word_around

_WORD = re.compile(r"\w+")


class Alignment:
    """Maps the indexes of one segment. Every answer is None where the place is lost."""

    def __init__(self, old: str, new: str, match: RevisionMatch) -> None:
        self.old, self.new, self._match = old, spelled_like(old, new), match

    def span(self, start: int, end: int) -> int | None:
        """The new index of a stretch of text, if no word of it has changed."""
        block = block_at(self._match.blocks, start)
        if block is None or end > block.old + block.size:
            return None
        shift, edges = block.new - block.old, (start, end - 1) if start < end else ()
        is_whole = all(self._has_its_word(edge, shift) for edge in edges)
        return start + shift if is_whole and not self._match.in_doubt(start, end) else None

    def _has_its_word(self, index: int, shift: int) -> bool:
        """A letter that has stayed is still lost if others of its word have not."""
        if not is_letter(self.old[index]):
            return True
        return _word_at(self.old, index) == _word_at(self.new, index + shift)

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
        return line_around(self.old, index)

    def new_line(self, index: int) -> tuple[int, int]:
        return line_around(self.new, index)

    def paragraph(self, index: int) -> tuple[int, int] | None:
        """The start and the end of what the paragraph at an index has become, edited or split."""
        first, last = self.old_line(index)
        blocks = list(within(self._match.blocks, first, last))
        if not blocks or blocks[0].new > blocks[-1].new or self._match.in_doubt(first, last):
            return None
        return self.new_line(blocks[0].new)[0], self.new_line(blocks[-1].new)[1]

    def in_same_cell(self, index: int, now: int) -> bool:
        """Whether an old index and a new one are in one cell, or both in none."""
        old, new = self._cells[0].at(index), self._cells[1].at(now)
        return old == new if old is None or new is None else self.before(old) == new

    def was_moved(self, index: int) -> bool:
        """Whether the paragraph at an index has changed places with others."""
        return self._match.was_moved(*self.old_line(index))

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
        kept = within(self._match.blocks, *self.old_line(start))
        blocks = [b for b in kept if _WORD.search(self.old, b.old, b.old + b.size)]
        if not blocks or not (paragraph := self.paragraph(start)):
            return None
        left = [b.new + min(start - b.old, b.size) for b in blocks if b.old <= start]
        right = [b.new + max(end - b.old, 0) for b in blocks if b.old + b.size >= end]
        new_start = left[-1] if left else paragraph[0]
        return new_start, max(new_start, right[0] if right else paragraph[1] - 1)

    @cached_property
    def _cells(self) -> tuple[CellFinder, CellFinder]:
        return CellFinder(self.old), CellFinder(self.new)


def align(old: str, new: str, writes: Sequence[KnownWrite] = ()) -> Alignment:
    """``old`` and ``new`` are one segment's text in two snapshots, with ``writes`` between them."""
    return Alignment(old, new, TrailMatch(old, writes, new) if writes else InferredMatch(old, new))


def _word_at(text: str, index: int) -> str:
    start, end = word_around(text, index, index)
    return text[start:end]
