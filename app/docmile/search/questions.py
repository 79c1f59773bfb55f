"""A question as a search sees it: the terms to look for, and the kind of answer it asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import Stemmer

from docmile.messages import Language
from docmile.text.letters import bare
from docmile.text.resources import Data, WordSet, load

Asks = Literal[
    "title", "outline", "phone", "email", "time", "date", "money", "number", "place", "name"
]

WORD = re.compile(r"[^\W_]+")

_MOST_TERMS = 24
_LONGEST_QUESTION = 2_000
_LONGEST_WORD = 48
_ROOT_LETTERS = 5
_KIN, _SYNONYM = 0.7, 0.6
"""What a word of the same family, and one of like meaning, count for beside the word itself."""


class _Dates(Data):
    months: str
    weekdays: str


class _Quantities(Data):
    numbers: WordSet
    periods: WordSet


class Wording(Data):
    """The words that a language asks and answers with, from its ``questions.toml``."""

    stemmer: str
    empty: WordSet
    itself: WordSet
    synonyms: tuple[WordSet, ...]
    asks: dict[Asks, re.Pattern[str]]
    fields: dict[Asks, str]
    dates: _Dates
    quantities: _Quantities
    answers: dict[str, WordSet]


@cache
def wording(language: Language) -> Wording:
    return load(Wording, f"{language}/questions.toml")


@lru_cache(maxsize=50_000)
def stem(word: str, language: Language) -> str:
    """The stem of a bare word. A stemmer is cheap to make, and unsafe to share between threads."""
    if len(word) > _LONGEST_WORD:
        return word[:_LONGEST_WORD]
    found: str = Stemmer.Stemmer(wording(language).stemmer, 0).stemWord(word)
    return found if len(found) >= 3 else word


@cache
def _synonyms(language: Language) -> Mapping[str, frozenset[str]]:
    related: dict[str, frozenset[str]] = {}
    for group in wording(language).synonyms:
        stems = frozenset(stem(bare(word), language) for word in group)
        for member in stems:
            related[member] = related.get(member, frozenset()) | stems
    return related


@dataclass(frozen=True, slots=True)
class Term:
    word: str
    stem: str
    synonyms: frozenset[str]
    language: Language
    incidental: bool
    """Whether it may only be the document's name for itself, and so need not be found."""

    @property
    def beginnings(self) -> set[str]:
        """Every word that can stand for this term starts with one of these."""
        others = (other[:-1] if len(other) > 4 else other for other in self.synonyms)
        return {self.word[: min(_shared(self.stem, self.word), _ROOT_LETTERS) or None], *others}

    def likeness(self, word: str) -> float:
        """From 1 for a form of the term itself down to 0 for an unrelated bare word."""
        other = stem(word, self.language)
        if other == self.stem:
            return 1.0
        if word.isalpha() and (_are_kin(other, self.stem) or _are_kin(word, self.word)):
            return _KIN
        return _SYNONYM if other in self.synonyms else 0.0


def _shared(one: str, other: str) -> int:
    """How many letters two words begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def _are_kin(one: str, other: str) -> bool:
    """Stemmers miss derivations, and endings whose accent has been dropped."""
    if one[:4] != other[:4]:
        return False
    shorter, longer = sorted((len(one), len(other)))
    shared = _shared(one, other)
    return (shared == shorter >= 4 and longer - shared <= shared - 2) or shared >= max(
        6, shorter - 1
    )


@dataclass(frozen=True, slots=True)
class Question:
    terms: tuple[Term, ...]
    asks: Asks | None
    cue: str
    """The word that tells what it asks for, such as "year" in "which year"."""
    language: Language

    @classmethod
    def parse(cls, text: str, language: Language) -> "Question":
        known, text = wording(language), " ".join(bare(text[:_LONGEST_QUESTION]).split())
        words = {stem(w, language): w for w in WORD.findall(text) if w not in known.empty}
        asks, cue = _kind(text, known)
        # "Where is the meeting?" has no word in common with "Venue: Room 2".
        field = known.fields.get(asks) if asks and known.itself >= set(words.values()) else None
        if field:
            words[stem(field, language)] = cue = field
        terms = tuple(
            Term(
                word,
                word_stem,
                _synonyms(language).get(word_stem, frozenset()) - {word_stem},
                language,
                incidental=word in known.itself or word == field,
            )
            for word_stem, word in list(words.items())[:_MOST_TERMS]
        )
        return cls(terms, asks, cue, language)


def _kind(text: str, known: Wording) -> tuple[Asks | None, str]:
    for asks, pattern in known.asks.items():
        if found := pattern.search(text):
            return asks, found[0].split()[-1]
    return None, ""
