"""The pattern language of rules: ``@subject no? [te] !@pause``.

Each element matches one token, and the brackets mark the tokens to report. A pattern is tried from
its first bracketed token outwards, and repetition is bounded, so a match costs constant time.
``docs/proofreading.md`` has the syntax.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from docmile.text.lexicon import BUILT_IN_TAGS, Lexicon, Word

WordTest = Callable[[Word], bool]

MOST_REPEATS = 6

_REGEX = r"/[^/]+/"
_GROUP = re.compile(rf"(?:{_REGEX}|[^&])+")
_ATOM = re.compile(rf"{_REGEX}|[^|]+")
_PROBE = re.compile(r"\((\w*)>(\w*)\)")
_PLAIN_LIST = re.compile(r"(?:[^\W_]|['·|-])+")
_PARTS = re.compile(r"(?:(.*) )?\[(.+?)\](?: (.*))?")


@dataclass(frozen=True, slots=True)
class Element:
    test: WordTest
    least: int = 1
    most: int = 1
    keys: frozenset[str] = frozenset()
    """The only words that can match, if the element is a plain list of them."""
    needs: frozenset[str] | None = None
    """Tags of which a word that matches must have one, if there are such."""


@dataclass(frozen=True, slots=True)
class Pattern:
    before: tuple[Element, ...]
    """Nearest first."""
    target: tuple[Element, ...]
    after: tuple[Element, ...]

    def match(self, words: Sequence[Word], start: int) -> int | None:
        """Where the bracketed tokens end, if the pattern matches with them starting here."""
        if self.before and not _matches(self.before, words, start - 1, -1):
            return None
        for end in _ends(self.target, words, start, 1):
            if _matches(self.after, words, end, 1):
                return end
        return None

    def needs(self, offset: int) -> frozenset[str] | None:
        """Tags of which the word this far from the start must have one; None if any word may do."""
        if offset < 0:
            return _needed(self.before, -offset - 1)
        return _needed((*self.target, *self.after), offset)


def _needed(elements: Sequence[Element], distance: int) -> frozenset[str] | None:
    tags: set[str] = set()
    least = most = 0
    for element in elements:
        most += element.most
        if least <= distance < most:
            if element.needs is None:
                return None
            tags |= element.needs
        least += element.least
    return frozenset(tags) if distance < least else None


def _matches(elements: Sequence[Element], words: Sequence[Word], at: int, step: int) -> bool:
    for position, element in enumerate(elements):
        if not element.least:
            return next(_ends(elements[position:], words, at, step), None) is not None
        if not (0 <= at < len(words) and element.test(words[at])):
            return False
        at += step
    return True


def _ends(elements: Sequence[Element], words: Sequence[Word], at: int, step: int) -> Iterator[int]:
    """Each position at which the elements can stop matching, furthest first."""
    if not elements:
        yield at
        return
    element, count = elements[0], 0
    while count < element.most and 0 <= at < len(words) and element.test(words[at]):
        count, at = count + 1, at + step
    for spare in range(count - element.least + 1):
        yield from _ends(elements[1:], words, at - spare * step, step)


class Compiler:
    """Turns the text of patterns into tests, refusing classes that the language does not have."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        words = lexicon.vocabulary
        self._classes = BUILT_IN_TAGS.union(words.closed, words.classes, words.shapes)
        self._tests: dict[str, WordTest] = {}

    def pattern(self, source: str) -> Pattern:
        if not (parts := _PARTS.fullmatch(" ".join(source.split()))):
            raise ValueError(f"{source!r} needs [brackets] around the tokens to report")
        before, target, after = (
            tuple(map(self._element, (part or "").split())) for part in parts.groups()
        )
        if not target[0].least:
            raise ValueError(f"the first bracketed token of {source!r} cannot be optional")
        return Pattern(before[::-1], target, after)

    def test(self, source: str) -> WordTest:
        """One element, without repetition. Equal sources give the same function."""
        if source not in self._tests:
            first, *others = map(self._group, _GROUP.findall(source))
            for other in others:
                first = _both(first, other)
            self._tests[source] = first
        return self._tests[source]

    def _element(self, source: str) -> Element:
        if len(source) > 1 and source[-1] in "?*":
            most = 1 if source[-1] == "?" else MOST_REPEATS
            return Element(self.test(source[:-1]), 0, most, needs=self._needs(source[:-1]))
        keys = frozenset(source.split("|") if _PLAIN_LIST.fullmatch(source) else ())
        return Element(self.test(source), keys=keys, needs=self._needs(source))

    def _needs(self, source: str) -> frozenset[str] | None:
        """The tags of the first group that asks for nothing but tags."""
        for group in _GROUP.findall(source):
            atoms = list(map(self._tags_of, _ATOM.findall(group)))
            if not group.startswith("!") and None not in atoms:
                return frozenset[str]().union(*filter(None, atoms))
        return None

    def _tags_of(self, atom: str) -> frozenset[str] | None:
        if self._computed(atom) is None:
            return frozenset({atom})
        shorthand = self._lexicon.vocabulary.shorthands.get(atom[1:]) if atom[0] == "@" else None
        return self._needs(shorthand) if shorthand else None

    def _group(self, source: str) -> WordTest:
        if source.startswith("!") and len(source) > 1:
            wanted = self._group(source[1:])
            return lambda word: not wanted(word)
        atoms = {atom: self._computed(atom) for atom in _ATOM.findall(source)}
        tags = frozenset(atom for atom, test in atoms.items() if test is None)
        tests = [test for test in atoms.values() if test]
        if not tests:
            return lambda word: not tags.isdisjoint(word.tags)
        if len(tests) == 1 and not tags:
            return tests[0]
        return lambda word: not tags.isdisjoint(word.tags) or any(test(word) for test in tests)

    def _computed(self, atom: str) -> WordTest | None:
        """The test for an atom, or None for a word or class, which is looked up in the tags."""
        if atom == "_":
            return lambda word: word.key not in ("^", "$")
        if re.fullmatch(_REGEX, atom):
            shape = re.compile(atom[1:-1])
            return lambda word: shape.fullmatch(word.key) is not None
        if probe := _PROBE.fullmatch(atom):
            return lambda word: swap_ending(word.key, probe[1], probe[2], self._lexicon) is not None
        if atom.startswith("@") and atom[1:] not in self._classes:
            if shorthand := self._lexicon.vocabulary.shorthands.get(atom[1:]):
                return self.test(shorthand)
            raise ValueError(f"there is no class {atom}")
        return None


def _both(first: WordTest, second: WordTest) -> WordTest:
    return lambda word: first(word) and second(word)


def swap_ending(key: str, old: str, new: str, lexicon: Lexicon) -> str | None:
    """The word with another ending, if that is a word too."""
    swapped = key.removesuffix(old) + new
    return swapped if key.endswith(old) and lexicon.knows(swapped) else None
