"""Finds where a language's many patterns match, trying only those that have a chance.

A set of patterns is an integer with one bit for each. Every word has five such sets: the patterns
that can start at it, and those that allow it one or two places before or after their start. Where
the five of neighbouring words have no pattern in common, which is nearly everywhere, none is tried.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from docmile.checks.proofreading.patterns import Pattern, WordTest
from docmile.text.lexicon import Word

_OFFSETS = (-2, -1, 1, 2)
_ANY = "_"
_OUTSIDE = Word("", frozenset())


class PatternIndex:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._patterns = patterns
        self._by_word: dict[str, int] = defaultdict(int)
        self._by_test: dict[WordTest, int] = defaultdict(int)
        self._needs: dict[WordTest, frozenset[str] | None] = {}
        self._by_tag: list[dict[str, int]] = [defaultdict(int) for _ in _OFFSETS]
        for number, pattern in enumerate(patterns):
            self._add(pattern, 1 << number)
        needed = filter(None, self._needs.values())
        self._tags = frozenset({_ANY}).union(*self._by_tag, *needed)
        self._tests = lru_cache(maxsize=10_000)(self._find_tests)
        self._allowing = lru_cache(maxsize=10_000)(self._find_allowing)
        self._sets = lru_cache(maxsize=30_000)(self._find_sets)

    def matches(self, words: Sequence[Word], starts: Sequence[int]) -> Iterator[tuple[int, range]]:
        """The number of each pattern that matches at one of these starts, and what it reports."""
        if not starts:
            return
        sets = list(map(self._sets, (*words, _OUTSIDE)))
        for at in starts:
            hopeful = sets[at][0] and sets[at][0] & sets[at - 1][2] & sets[at + 1][3]
            hopeful = hopeful and hopeful & sets[at - 2][1] & sets[at + 2][4]
            while hopeful:
                number = (hopeful & -hopeful).bit_length() - 1
                hopeful &= hopeful - 1
                if end := self._patterns[number].match(words, at):
                    yield number, range(at, end)

    def _add(self, pattern: Pattern, bit: int) -> None:
        first = pattern.target[0]
        for key in first.keys:
            self._by_word[key] |= bit
        if not first.keys:
            self._by_test[first.test] |= bit
            self._needs[first.test] = first.needs
        for offset, by_tag in zip(_OFFSETS, self._by_tag, strict=True):
            for tag in pattern.needs(offset) or (_ANY,):
                by_tag[tag] |= bit

    def _find_sets(self, word: Word) -> tuple[int, ...]:
        starting = 0 if word.has("@name") else self._by_word.get(word.key, 0)
        tags = (word.tags & self._tags) | {_ANY}
        for test in self._tests(tags):
            if test(word):
                starting |= self._by_test[test]
        return starting, *self._allowing(tags)

    def _find_tests(self, tags: frozenset[str]) -> list[WordTest]:
        """The tests of first elements that a word with these tags could pass."""
        return [test for test, needs in self._needs.items() if needs is None or needs & tags]

    def _find_allowing(self, tags: frozenset[str]) -> list[int]:
        """Shared by all the words that patterns cannot tell apart."""
        allowing = [0] * len(_OFFSETS)
        for place, by_tag in enumerate(self._by_tag):
            for tag in tags:
                allowing[place] |= by_tag.get(tag, 0)
        return allowing
