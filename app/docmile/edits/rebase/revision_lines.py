"""One revision of a segment or a cell, as the lines that are paired with another's."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from docmile.edits.rebase.tables import Stretch, lines_of
from docmile.edits.words import split_words

TELLING_WORDS = 4
"""So many words in a row are not the same by chance."""
SIDES = -1, 1
"""The steps to the lines above and below."""
_NEAR_LINES = 3


class LineWord(NamedTuple):
    line: int
    start: int
    text: str


class RevisionLines:
    """One side's lines, and those of the other side that each has become or comes from."""

    def __init__(self, container: Stretch) -> None:
        self.lines = lines_of(container)
        self.keys = [line.text for line in self.lines]
        self.partners: dict[int, list[int]] = {}
        self.unchanged: set[int] = set()
        self.settled: set[int] = set()
        """Those that are unchanged, and have not moved."""

    def words(self, number: int) -> list[LineWord]:
        """With the newline, but no other white space: spaces would only pull words apart."""
        index, text = self.lines[number]
        words = []
        for word in split_words(text):
            if word == "\n" or not word.isspace():
                words.append(LineWord(number, index, word))
            index += len(word)
        return words

    def bare_words(self, numbers: Sequence[int]) -> list[str]:
        return [word for number in numbers for word in bare_words(self.lines[number].text)]

    def text(self, numbers: Sequence[int]) -> str:
        return "".join(self.lines[number].text for number in numbers)

    def neighbour(self, number: int, step: int) -> int | None:
        """The nearest line on one side that is not blank."""
        while 0 <= (number := number + step) < len(self.lines):
            if not self.lines[number].text.isspace():
                return number
        return None

    def kept_sides(self, number: int, other: "RevisionLines") -> list[int]:
        """Those on which a paired line has the same neighbour in both revisions."""
        partners, kept = self.partners[number], []
        for step, partner in zip(SIDES, (partners[0], partners[-1]), strict=True):
            was, now = self.neighbour(number, step), other.neighbour(partner, step)
            # One that it has been merged with is still its neighbour.
            becomes = [None] if was is None else self.partners.get(was, ())
            kept += [] if {now, *partners}.isdisjoint(becomes) else [step]
        return kept

    def unsettled_beside(self, number: int, step: int) -> Iterator[int]:
        """The few nearest on one side, up to a settled line or a table."""
        for _ in range(_NEAR_LINES):
            found = self.neighbour(number, step)
            if found is None or found in self.settled or self.lines[found].is_table:
                return
            yield (number := found)

    @cached_property
    def unsettled(self) -> list[int]:
        """The lines with text that are new, gone, edited or moved."""
        return [
            number
            for number, line in enumerate(self.lines)
            if number not in self.settled and not (line.is_table or line.text.isspace())
        ]


def bare_words(text: str) -> list[str]:
    """Its words or, if it has none, its other marks."""
    marks = [word for word in split_words(text) if not word.isspace()]
    return [word for word in marks if word[0].isalnum()] or marks
