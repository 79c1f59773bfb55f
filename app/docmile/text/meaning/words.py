"""The words that the meaning rules know, from ``data/<language>/meaning.toml``."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import Stemmer

from docmile.messages import Language
from docmile.text.dictionary import LONGEST_WORD
from docmile.text.folding import Forms
from docmile.text.resources import Data, load

Sense = Literal[
    "not", "without", "may", "must", "need", "more", "less", "at_least", "at_most", "about",
    "only", "if", "except", "than", "and", "or",
]  # fmt: skip

_STEM_LETTERS = 5
"""Stemmers leave derivations apart ("resol", "resoluc"), and their first letters do not."""


class _SenseWords(Data):
    sure: Forms = ()
    perhaps: Forms = ()


class _MeaningFile(Data):
    function_words: Forms
    fillers: Forms
    prepositions: dict[str, Forms]
    negative_prefixes: Forms
    senses: dict[Sense, _SenseWords]
    contrasts: dict[str, tuple[Forms, ...]]
    parties: dict[str, Forms]


class Entry(NamedTuple):
    """What is known of a word or phrase.

    Its ``tags`` are ``function``, ``filler``, a role (``role by``), a sense, a sense that it may
    have (``not?``), and its side of a contrast (``order:0``, ``party:buyer``).
    """

    stem: str
    tags: frozenset[str]
    sides: tuple[str, ...]
    content: bool
    """Whether it says something that no other rule than the one on content looks after."""


class MeaningWords:
    def __init__(self, language: Language) -> None:
        self._language = language
        file = load(_MeaningFile, f"{language}/meaning.toml")
        self.negative_prefixes = file.negative_prefixes
        tables = {"function": file.function_words, "filler": file.fillers}
        tables |= {f"role {role}": words for role, words in file.prepositions.items()}
        for sense, words in file.senses.items():
            tables |= {sense: words.sure, f"{sense}?": words.perhaps}
        for contrast, sides in file.contrasts.items():
            tables |= {f"{contrast}:{index}": side for index, side in enumerate(sides)}
        tables |= {f"party:{party}": words for party, words in file.parties.items()}

        self._tags: dict[str, set[str]] = defaultdict(set)
        for tag, forms in tables.items():
            for form in forms:
                self._tags[form].add(tag)
        self._phrases: dict[str, list[list[str]]] = defaultdict(list)
        for first, *rest in sorted(map(str.split, self._tags), key=len, reverse=True):
            if rest:
                self._phrases[first].append(rest)
        self.entry = lru_cache(maxsize=30_000)(self._entry)

    def phrase_length(self, words: Sequence[str], at: int) -> int:
        """How many words the longest known phrase that starts here has, or 1."""
        for rest in self._phrases.get(words[at], ()):
            if words[at + 1 : at + 1 + len(rest)] == rest:
                return 1 + len(rest)
        return 1

    def _entry(self, phrase: str) -> Entry:
        tags = frozenset(self._tags_of(phrase))
        # A stemmer is cheap to make, and unsafe to share between threads.
        stem = Stemmer.Stemmer(self._language, 0).stemWord(phrase) if " " not in phrase else phrase
        return Entry(
            stem[:_STEM_LETTERS] if len(stem) > 2 else phrase[:_STEM_LETTERS],
            tags,
            tuple(sorted(tag for tag in tags if ":" in tag)),
            len(phrase) > 2 and phrase[0].isalpha() and all(":" in t or "?" in t for t in tags),
        )

    def _tags_of(self, phrase: str) -> Iterable[str]:
        yield from self._tags.get(phrase, ())
        if " " not in phrase:
            for length in range(2, min(len(phrase), LONGEST_WORD) + 1):
                yield from self._tags.get(f"{phrase[:length]}*", ())


@cache
def meaning_words(language: Language) -> MeaningWords:
    return MeaningWords(language)
