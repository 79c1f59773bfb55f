"""Tells which paired paragraphs may have been taken for others.

Equal text is not enough. A paragraph must have no rival: no other line that could be what it has
become, and none that could have become what it was paired with. While it stands between the
neighbours that it had, only the lines beside it can be rivals.
"""

from collections import Counter
from collections.abc import Iterator

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from docmile.edits.rebase.paragraphs import ParagraphMatch
from docmile.edits.rebase.revision_lines import SIDES, TELLING_WORDS
from docmile.edits.rebase.rivals import has_rival

_TELLING_LETTERS = 12
"""A whole paragraph of so many, between the same anchors, is not the same by chance."""
_NEARLY_THE_SAME = 85
"""A percentage of letters."""


class Doubts:
    """Judges a match's lines one at a time, since an edit asks about few of them."""

    def __init__(self, match: ParagraphMatch) -> None:
        self.old, self.new, self.moved, self._twins = match.old, match.new, match.moved, match.twins
        self._doubts: dict[int, bool] = {}

    def in_doubt(self, i: int) -> bool:
        """Whether an old line may have been taken for its copy, or for one made to read alike."""
        if i not in self._doubts:
            self._doubts[i] = i in self.old.partners and self._is_doubtful(i)
        return self._doubts[i]

    def _is_doubtful(self, i: int) -> bool:
        partners, words = self.old.partners[i], self.old.bare_words([i])
        if self._twins.get(i, partners[0]) not in partners or self._holds_copy(partners, words):
            return True
        beside = [self.old.neighbour(i, step) for step in SIDES]
        has_twin = any(n is not None and self.old.keys[n] == self.old.keys[i] for n in beside)
        if has_twin and i not in self.old.unchanged:
            # Either of the two may be the one that was edited.
            return True
        kept = self.old.kept_sides(i, self.new)
        is_pinned = len(kept) == len(SIDES)
        if not is_pinned and (self._is_too_slight(i, words, kept) or self._has_successor(i)):
            return True
        if not words:
            # A blank line is no surer than the neighbour that it is known by.
            known_by = (self.old.neighbour(i, step) for step in kept)
            lines = (n for n in known_by if n is not None and not self.old.lines[n].is_table)
            return not is_pinned and any(map(self.in_doubt, lines))
        if has_rival(self.new, self.old, [i], partners, far=not is_pinned):
            return True
        if kept and i in self.old.unchanged:
            return False
        olds = sorted({n for j in partners for n in self.new.partners[j]})
        return has_rival(self.old, self.new, partners, olds, far=not is_pinned)

    def _has_successor(self, i: int) -> bool:
        """Whether a new line stands where a moved one was, and may be that one, rewritten."""
        for step in SIDES if i in self.moved else ():
            beside = self.old.neighbour(i, step)
            edge = [-1 if step < 0 else len(self.new.lines)]
            for j in edge if beside is None else self.old.partners.get(beside, ()):
                if any(not self.new.lines[n].is_table for n in self._new_beside(j, -step)):
                    return True
        return False

    def _is_too_slight(self, i: int, words: list[str], kept: list[int]) -> bool:
        """Whether a line that has lost a neighbour has too little of its own to be known by."""
        partners, is_edited = self.old.partners[i], i not in self.old.unchanged
        now = self.new.bare_words(partners)
        if LCSseq.similarity(words, now) == 1 < min(len(words), len(now)):
            return True
        is_short = len(words) < TELLING_WORDS and sum(map(len, words)) < _TELLING_LETTERS
        if kept or i in self.moved or not (is_short or is_edited):
            return False
        sides = [*zip((partners[0], partners[-1]), SIDES, strict=True)]
        if all(self._is_retyped(i, *side) for side in sides):
            return False
        return not any(self._only_added_beside(i, *side) for side in sides)

    def _is_retyped(self, i: int, j: int, step: int) -> bool:
        """Whether a line's neighbour is gone, and a new line stands in its place."""
        was, now = self.old.neighbour(i, step), self.new.neighbour(j, step)
        return not (None in (was, now) or was in self.old.partners or now in self.new.partners)

    def _only_added_beside(self, i: int, j: int, step: int) -> bool:
        """Whether a line still has its neighbour on one side, beyond some new lines."""
        added = [*self._new_beside(j, step)]
        # One that seems new may be its other neighbour, edited, which it has been moved past.
        if added and self.old.neighbour(i, -step) not in (None, *self.old.partners):
            return False
        was, beyond = self.old.neighbour(i, step), self.new.neighbour([j, *added][-1], step)
        return beyond is None if was is None else beyond in self.old.partners.get(was, ())

    def _new_beside(self, j: int, step: int) -> Iterator[int]:
        """The lines on one side that come from no old one, up to the first that does."""
        while (now := self.new.neighbour(j, step)) is not None and now not in self.new.partners:
            yield (j := now)

    def _holds_copy(self, partners: list[int], words: list[str]) -> bool:
        """Whether what a line has become has most of its words twice, as if merged with a copy."""
        now = self.new.bare_words(partners)
        again = ((Counter(now) - Counter(words)) & Counter(words)).total()
        # A merge joins two words, so a line of one or two may be there as letters only.
        own = "".join(words)
        before, found, after = "".join(now).partition(own) if words else ("", "", "")
        rests = (rest for rest in (before, after) if found and len(rest) >= len(own))
        twice = any(fuzz.partial_ratio(own, rest) >= _NEARLY_THE_SAME for rest in rests)
        return twice or (again > 1 and 2 * again >= len(words))
