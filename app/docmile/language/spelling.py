"""Corrects unknown words without Hunspell's slow and reckless suggestions.

The candidates are the words one slip away. Each scores its frequency less the cost of the slip, and
the best is a sure fix only if it is well ahead both of the others and of leaving the word alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from docmile.language.dictionary import LONGEST_WORD, shared
from docmile.language.letters import fold
from docmile.language.lexicon import Lexicon

# Costs are in Zipf units: a slip that costs 1 more is taken to be ten times rarer.
_ACCENT = 0.0
_DOUBLING = 0.7
_SOUNDALIKE = 0.9
_SWAP = 1.0
_OMISSION = 1.3
_NEIGHBOUR = 2.0
_EXTRA = 2.0
_OTHER_LETTER = 2.7
_FIRST_LETTER = 0.7
_ALSO_ACCENT = 0.6
_NO_SPACE = 2.2
_UNLISTED_ZIPF = 1.4

_MARKED = {"a": "àá", "e": "èé", "i": "íï", "o": "òó", "u": "úü", "c": "ç", "n": "ñ"}
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "aeiou", "ae", "ou")
_NEAR = frozenset(
    pair for row in _KEY_ROWS for a, b in zip(row, row[1:], strict=False) for pair in (a + b, b + a)
)


@dataclass(frozen=True, slots=True)
class Candidate:
    word: str
    cost: float
    score: float

    @property
    def only_accents(self) -> bool:
        return self.cost == _ACCENT


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.candidates = lru_cache(maxsize=10_000)(self._candidates)

    def _candidates(self, key: str) -> tuple[Candidate, ...]:
        """What an unknown lower-case word may have been meant as, best first."""
        if len(key) > LONGEST_WORD:
            return ()
        costs: dict[str, float] = {}
        for word, cost in (*self._respellings(key), *self._near_words(key)):
            if cost < costs.get(word, _OTHER_LETTER * 2) and self._lexicon.knows(word):
                costs[word] = cost
        zipf = self._lexicon.frequencies.zipf
        found = [
            Candidate(word, cost, (zipf(word) or _UNLISTED_ZIPF) - cost)
            for word, cost in costs.items()
        ]
        found += self._splits(key)
        return tuple(sorted(found, key=lambda candidate: (-candidate.score, candidate.word)))

    def _respellings(self, key: str) -> Iterator[tuple[str, float]]:
        """The likeliest slips, which are worth trying even on words too rare to be listed."""
        plain = fold(key)
        for word in self._lexicon.frequencies.spellings(plain):
            yield word, _ACCENT
        yield plain, _ACCENT
        for i, letter in enumerate(key):
            for marked in _MARKED.get(fold(letter), ""):
                yield key[:i] + marked + key[i + 1 :], _ACCENT
            if key[i + 1 : i + 2] == letter:
                yield key[:i] + key[i + 1 :], _DOUBLING
        for written, meant in self._lexicon.vocabulary.slips:
            for i in range(len(key) + 1):
                if key.startswith(written, i):
                    word = key[:i] + meant + key[i + len(written) :]
                    yield word, _SOUNDALIKE
                    for accented in self._lexicon.frequencies.spellings(fold(word)):
                        yield accented, _SOUNDALIKE + _ALSO_ACCENT

    def _near_words(self, key: str) -> Iterator[tuple[str, float]]:
        spellings = self._lexicon.frequencies.spellings
        marks = _marks(key)
        for plain, cost in _slips(fold(key)):
            for word in spellings(plain):
                yield word, cost + (_ALSO_ACCENT if _marks(word) != marks else 0)

    def _splits(self, key: str) -> Iterator[Candidate]:
        """Two words run together, of which one is a function word."""
        lexicon = self._lexicon
        for i in range(2, len(key) - 1):
            pair = key[:i], key[i:]
            rarer = min(map(lexicon.frequencies.zipf, pair))
            if rarer >= 4 and any(map(lexicon.is_function_word, pair)):
                if all(map(lexicon.knows, pair)):
                    yield Candidate(" ".join(pair), _NO_SPACE, rarer - _NO_SPACE - 1)


def _marks(word: str) -> list[str]:
    return [letter for letter in word if not letter.isascii()]


def _slips(word: str) -> Iterator[tuple[str, float]]:
    """Every string from which one slip of the fingers gives this word, with the slip's cost."""
    for i in range(len(word) + 1):
        head, tail = word[:i], word[i:]
        start = _FIRST_LETTER if i == 0 else 0
        for letter in ascii_lowercase:
            doubled = letter in (head[-1:], tail[:1])
            yield head + letter + tail, _DOUBLING if doubled else _OMISSION + start
            if tail and letter != tail[0]:
                cost = _NEIGHBOUR if letter + tail[0] in _NEAR else _OTHER_LETTER
                yield head + letter + tail[1:], cost + start
        if tail:
            doubled = tail[0] == head[-1:]
            yield head + tail[1:], _DOUBLING if doubled else _EXTRA + start
        if len(tail) > 1:
            yield head + tail[1] + tail[0] + tail[2:], _SWAP
        if len(tail) > 3 and tail[:2] == tail[2:4]:
            yield head + tail[2:], _SWAP


@shared
def speller(lexicon: Lexicon, /) -> Speller:
    return Speller(lexicon)
