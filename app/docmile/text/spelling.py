"""Corrects unknown words without Hunspell's slow and reckless suggestions.

The candidates are the words one slip away. Each scores its frequency less the cost of the slip, and
the best is a sure fix only if it is well ahead both of the others and of leaving the word alone.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import inf
from string import ascii_lowercase

from docmile.text.dictionary import LONGEST_WORD, Frequencies, shared
from docmile.text.letters import accentuations, unaccented
from docmile.text.lexicon import Lexicon

# Costs are in Zipf units: a slip that costs 1 more is taken to be ten times rarer.
_ACCENT = 0.0
_DOUBLING = 0.7
_SOUNDALIKE = 0.9
_SWAP = 1.0
_OMISSION = 1.3
_TWO_SLIPS = 1.9
_NEIGHBOUR = 2.0
_EXTRA = 2.0
_OTHER_LETTER = 2.7
_FIRST_LETTER = 0.7
_ALSO_ACCENT = 0.6
_NO_SPACE = 2.3
_UNLISTED_ZIPF = 1.4
_OBVIOUS_SCORE, _PLAUSIBLE_SCORE = 5.0, 3.0
_ROOM_FOR_TWO = 7
"""In a shorter word, two slips lead to another word by chance."""
_LEAST_LOAN_SCORE = 2.0
_SETTLED_ZIPF = 3.5
"""With a word this common an accent away, nothing else is tried."""

_FALSE_DOT = re.compile(r"(?<=l)[.•∙-](?=l)")
_SINGLE_L = re.compile(r"(?<=[aeiou])l(?=[aeiou])")
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "aeiou", "ae", "ou")
_NEAR = frozenset(pair for row in _KEY_ROWS for a, b in pairwise(row) for pair in (a + b, b + a))


@dataclass(frozen=True, slots=True)
class Candidate:
    word: str
    cost: float
    score: float

    @classmethod
    def accented(cls, word: str) -> "Candidate":
        return cls(word, _ACCENT, _UNLISTED_ZIPF)

    def drops_accent_of(self, key: str) -> bool:
        """Whether it takes an unusual slip, and also an accent typed for no reason."""
        return not self.is_everyday_slip and self.word.isascii() and not key.isascii()

    @property
    def only_accents(self) -> bool:
        return self.cost == _ACCENT

    @property
    def is_obvious(self) -> bool:
        """A doubled letter in one of the commonest words, as in "dde"."""
        return self.cost == _DOUBLING and self.score >= _OBVIOUS_SCORE

    @property
    def is_everyday_slip(self) -> bool:
        """An accent, a doubled letter, two letters swapped or a confusion of sounds."""
        return self.cost <= _SWAP

    @property
    def is_plausible(self) -> bool:
        """An everyday slip, or any other for a word too common to be near by chance."""
        return self.is_everyday_slip or self.score >= _PLAUSIBLE_SCORE

    @property
    def is_far_fetched(self) -> bool:
        """A stray or wrong letter: an accident, which other writers would not repeat."""
        return self.cost >= _EXTRA


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.candidates = lru_cache(maxsize=10_000)(self._candidates)

    def reaccented(self, key: str) -> Candidate | None:
        """The commonest listed word that differs only in accents or the dot of l·l."""
        return next(iter(self._ranked((word, _ACCENT) for word in self._spellings(key))), None)

    def naturalised(self, key: str) -> Candidate | None:
        """The listed word that has this language's ending in place of a neighbour's."""
        loans = self._lexicon.vocabulary.loans
        swapped = (key.removesuffix(old) + new for old, new in loans if key.endswith(old))
        words = (word for one in swapped if len(one) > 4 for word in self._spellings(one))
        found = self._ranked((word, _SOUNDALIKE) for word in words)
        return found[0] if found and found[0].score >= _LEAST_LOAN_SCORE else None

    def _candidates(self, key: str) -> list[Candidate]:
        """What an unknown lower-case word may have been meant as, best first."""
        if len(key) > LONGEST_WORD:
            return []
        accents = self._ranked((word, _ACCENT) for word in self._accentuations(key))
        if "-" in key or (accents and accents[0].score >= _SETTLED_ZIPF):
            return accents
        others = self._ranked([*self._respellings(key), *self._near_words(key)])
        others = sorted([*others, *self._splits(key)], key=_rank)
        if not (accents or others) and len(key) >= _ROOM_FOR_TWO:
            return self._ranked((word, _TWO_SLIPS) for word in self._twice_misspelt(key))
        return (
            accents
            if accents and not (others and others[0].score > accents[0].score + 1)
            else others
        )

    def _ranked(self, guesses: Iterable[tuple[str, float]]) -> list[Candidate]:
        costs: dict[str, float] = {}
        for word, cost in guesses:
            if cost < costs.get(word, inf) and self._lexicon.knows(word):
                costs[word] = cost
        zipf = self._lexicon.frequencies.zipf
        found = (
            Candidate(w, cost, (zipf(w) or _UNLISTED_ZIPF) - cost) for w, cost in costs.items()
        )
        return sorted(found, key=_rank)

    def _spellings(self, key: str) -> Iterator[str]:
        """The listed words that differ in accents, or have l·l for l, ll or l.l."""
        spellings = self._lexicon.frequencies.spellings
        plain = unaccented(_FALSE_DOT.sub("·", key) if "l" in key else key)
        yield from spellings(plain)
        for single in _SINGLE_L.finditer(plain):
            doubled = plain[: single.end()] + plain[single.start() :]
            yield from (word for word in spellings(doubled) if "·" in word)

    def _accentuations(self, key: str) -> Iterator[str]:
        """Tried letter by letter as well, for the words too rare to be listed."""
        yield from self._spellings(key)
        yield unaccented(key)
        yield _FALSE_DOT.sub("·", key)
        yield from accentuations(key)

    def _respellings(self, key: str) -> Iterator[tuple[str, float]]:
        """Doubled letters and confused sounds, which are worth trying on unlisted words too."""
        for i in range(1, len(key)):
            if key[i] == key[i - 1]:
                yield key[:i] + key[i + 1 :], _DOUBLING
        for written, meant in self._lexicon.vocabulary.slips:
            for i in range(len(key) + 1):
                if key.startswith(written, i):
                    word = key[:i] + meant + key[i + len(written) :]
                    yield word, _SOUNDALIKE
                    for accented in self._spellings(word):
                        yield accented, _SOUNDALIKE + _ALSO_ACCENT

    def _twice_misspelt(self, key: str) -> Iterator[str]:
        """Common words that are two doubled letters or confused sounds away: "dissapoint"."""
        frequencies, slips = self._lexicon.frequencies, self._lexicon.vocabulary.slips
        twice = {
            two for one in _confusions(unaccented(key), slips) for two in _confusions(one, slips)
        }
        for plain in frequencies.listed(twice):
            yield from (
                w for w in frequencies.spellings(plain) if frequencies.zipf(w) >= _SETTLED_ZIPF
            )

    def _near_words(self, key: str) -> Iterator[tuple[str, float]]:
        frequencies, marks = self._lexicon.frequencies, _marks(key)
        for plain, cost in _slips(unaccented(key), frequencies):
            for word in frequencies.spellings(plain):
                yield word, cost + (_ALSO_ACCENT if _marks(word) != marks else 0)

    def _splits(self, key: str) -> Iterator[Candidate]:
        """Two words run together: a function word and another, or a verb and its pronoun."""
        lexicon = self._lexicon
        for i in range(1, len(key)):
            first, second = pair = key[:i], key[i:]
            if not (lexicon.is_function_word(first) or lexicon.is_function_word(second)):
                continue
            if (rarer := min(map(lexicon.frequencies.zipf, pair))) < 3.5:
                continue
            if {"@enclitic", "@inf"} <= lexicon.word(f"{first}-{second}").tags:
                yield Candidate(f"{first}-{second}", _SOUNDALIKE, rarer - _SOUNDALIKE)
            elif self._stand_apart(first, second):
                yield Candidate(f"{first} {second}", _NO_SPACE, rarer - _NO_SPACE)

    def _stand_apart(self, first: str, second: str) -> bool:
        """Both are words, and they are not a verb and a pronoun, which Spanish writes as one."""
        lexicon = self._lexicon
        if lexicon.word(second).has("@weak", "@clitic") and not lexicon.is_function_word(first):
            return False
        return all(
            lexicon.is_function_word(word) or (len(word) > 2 and lexicon.knows(word))
            for word in (first, second)
        )


def _rank(candidate: Candidate) -> tuple[float, str]:
    return -candidate.score, candidate.word


def _marks(word: str) -> list[str]:
    return [letter for letter in word if not letter.isascii()]


def _confusions(word: str, slips: Iterable[tuple[str, str]]) -> Iterator[str]:
    for i in range(1, len(word)):
        if word[i] not in "aeiou":
            yield word[:i] + word[i + 1 :] if word[i] == word[i - 1] else word[: i + 1] + word[i:]
    for written, meant in slips:
        at = word.find(written) if written and meant else -1
        while at >= 0:
            yield word[:at] + meant + word[at + len(written) :]
            at = word.find(written, at + 1)


def _slips(word: str, frequencies: Frequencies) -> Iterator[tuple[str, float]]:
    """Unaccented words from which one slip of the fingers gives this one, with the slip's cost."""
    for i in range(len(word) + 1):
        head, tail, rest = word[:i], word[i:], word[i + 1 :]
        start = _FIRST_LETTER if i == 0 else 0
        for longer in frequencies.listed([f"{head}{one}{tail}" for one in ascii_lowercase]):
            doubled = longer[i] in (head[-1:], tail[:1])
            yield longer, _DOUBLING if doubled else _OMISSION + start
        if not tail:
            return
        for other in frequencies.listed([f"{head}{one}{rest}" for one in ascii_lowercase]):
            if other != word:
                yield other, start + (_NEIGHBOUR if other[i] + tail[0] in _NEAR else _OTHER_LETTER)
        yield head + rest, _DOUBLING if tail[0] == head[-1:] else _EXTRA + start
        if rest:
            yield head + rest[0] + tail[0] + rest[1:], _SWAP
        if len(tail) > 3 and tail[:2] == tail[2:4]:
            yield head + tail[2:], _SWAP


@shared
def speller(lexicon: Lexicon, /) -> Speller:
    return Speller(lexicon)
