"""Tells which paired paragraphs may have been taken for others.

Equal text is not enough: a paragraph that has a look-alike is followed only while it stands
between the same neighbours.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from docmile.edits.rebase.paragraphs import ParagraphMatch
from docmile.edits.rebase.revision_lines import TELLING_WORDS, bare_words, letters_of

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
            partners, words = self.old.partners.get(i), bare_words(self.old.lines[i].text)
            self._doubts[i] = bool(partners) and self._has_rival(i, words)
        return self._doubts[i]

    def _has_rival(self, i: int, words: list[str]) -> bool:
        partners = self.old.partners[i]
        if self._twins.get(i, partners[0]) not in partners or self._holds_copy(partners, words):
            return True
        sides = (partners[0], -1), (partners[-1], 1)
        beside = [(self.old.neighbour(i, step), self.new.neighbour(j, step)) for j, step in sides]
        changed = [pair for pair in beside if not self._is_same_line(*pair, partners)]
        if not changed:
            return False
        if i not in self.old.unchanged and self.old.has_lost_twin(i):
            return True
        retyped = all(self._is_retyped(*pair) for pair in changed)
        adrift = len(changed) == len(beside) and not retyped and i not in self.moved
        short = len(words) < TELLING_WORDS and sum(map(len, words)) < _TELLING_LETTERS
        weak = short or i not in self.old.unchanged
        if adrift and weak and not any(self._only_added_beside(i, *side) for side in sides):
            return True
        if not words:
            # A blank line is no surer than the neighbour that it is known by.
            kept = (was for was, now in beside if (was, now) not in changed and was is not None)
            return any(not self.old.lines[n].is_table and self.in_doubt(n) for n in kept)
        if self._hangs_by_a_word(words, partners):
            return True
        copies = set(self.new.look_alikes(words, partners))
        if retyped and copies.isdisjoint(n for side in sides for n in self._new_beside(*side)):
            return False
        if len(changed) == 1 and i in self.old.unchanged:
            return any(self._could_be_original(i, j) for j in copies)
        if i in self.old.unchanged and not short:
            copies = {j for j in copies if self._has_most_of(i, j)}
        sources = (
            self.old.look_alikes(bare_words(self.new.lines[j].text), self.new.partners[j])
            for j in partners
        )
        return bool(copies) or next(chain.from_iterable(sources), None) is not None

    def _hangs_by_a_word(self, words: list[str], partners: list[int]) -> bool:
        """Whether one word, of several on both sides, is all that an old line has kept."""
        now = self.new.bare_words(partners)
        return LCSseq.similarity(words, now) == 1 < min(len(words), len(now))

    def _could_be_original(self, i: int, j: int) -> bool:
        """Whether a look-alike could be an old line, whose unchanged copy stands by a neighbour."""
        first, last = sorted((j, self.old.partners[i][0]))
        if any(n in self.new.partners and self.new.keys[n].strip() for n in range(first + 1, last)):
            # The copy was made beside it, so it would have been moved away too.
            extends = letters_of(self.new.keys[j]).startswith(letters_of(self.old.keys[i]))
            return extends and j not in self.new.partners
        return self._has_most_of(i, j)

    def _has_most_of(self, i: int, j: int) -> bool:
        """Whether a new line has two thirds of an old one's letters, besides its partners'."""
        own, its = letters_of(self.old.keys[i]), letters_of(self.new.keys[j])
        others = "".join(letters_of(self.old.keys[n]) for n in self.new.partners.get(j, ()))
        together = max(LCSseq.similarity(both, its) for both in (own + others, others + own))
        return 3 * (together - LCSseq.similarity(others, its)) >= 2 * len(own)

    def _only_added_beside(self, i: int, j: int, step: int) -> bool:
        """Whether a line still has its neighbour on one side, beyond some new lines."""
        added = [*self._new_beside(j, step)]
        # One that seems new may be its other neighbour, edited, which it has been moved past.
        if added and self.old.neighbour(i, -step) not in (None, *self.old.partners):
            return False
        beyond = self.new.neighbour([j, *added][-1], step)
        return self._is_same_line(self.old.neighbour(i, step), beyond, [])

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

    def _is_same_line(self, was: int | None, now: int | None, merged_into: list[int]) -> bool:
        """None is the edge of the container."""
        if was is None:
            return now is None
        return not {now, *merged_into}.isdisjoint(self.old.partners.get(was, ()))

    def _is_retyped(self, was: int | None, now: int | None) -> bool:
        return not (None in (was, now) or was in self.old.partners or now in self.new.partners)
