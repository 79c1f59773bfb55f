"""One revision of a segment or a cell, as the lines that are paired with another's."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from docmile.edits.rebase.tables import Stretch, lines_of
from docmile.edits.words import split_words

TELLING_WORDS = 4
"""So many words in a row are not the same by chance."""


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

    def neighbour(self, number: int, step: int) -> int | None:
        """The nearest line on one side that is not blank."""
        while 0 <= (number := number + step) < len(self.lines):
            if not self.lines[number].text.isspace():
                return number
        return None

    def look_alikes(self, words: list[str], besides: Sequence[int]) -> Iterator[int]:
        """The new, edited or removed lines that could be the one that had those words."""
        joined = "".join(words)
        for number, other in self._changed.items() if words else ():
            if number in besides or 2 * len(other) < len(words):
                continue
            shared = LCSseq.similarity(words, other)
            letters = "".join(other) if joined[0].isalnum() else letters_of(self.keys[number])
            alike = 2 * shared >= len(words) and 4 * shared >= min(len(other), 4 * TELLING_WORDS)
            # A merge joins two words, and leaves a line at one end of another.
            if alike or letters.startswith(joined) or letters.endswith(joined):
                yield number

    def has_lost_twin(self, number: int) -> bool:
        """Whether a line that read the same has no line of its own on the other side."""
        own = {*self.partners[number]}
        twins = (n for n in self._changed if n != number and self.keys[n] == self.keys[number])
        return any(own.issuperset(self.partners.get(twin, ())) for twin in twins)

    @cached_property
    def _changed(self) -> dict[int, list[str]]:
        return {
            number: bare_words(line.text)
            for number, line in enumerate(self.lines)
            if number not in self.unchanged and not (line.is_table or line.text.isspace())
        }


def bare_words(text: str) -> list[str]:
    """Its words or, if it has none, its other marks."""
    marks = [word for word in split_words(text) if not word.isspace()]
    return [word for word in marks if word[0].isalnum()] or marks


def letters_of(text: str) -> str:
    return "".join(text.split())
