"""The words that the meaning rules know, from ``data/<language>/meaning.toml``."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import Stemmer

from docmile.messages import Language
from docmile.text.dictionary import LONGEST_WORD
from docmile.text.folding import Forms, fold
from docmile.text.resources import Data, load

Sense = Literal[
    "not", "without", "may", "must", "need", "more", "less", "at_least", "at_most", "about",
    "only", "if", "except", "until", "since", "than", "difference", "and", "or", "soft",
    "as_needed", "ban", "none", "sum",
]  # fmt: skip

_PAUSES = frozenset(",;:().")
_STEM_LETTERS = 5
"""Stemmers leave derivations apart ("resol", "resoluc"), and their first letters do not."""


class _SenseWords(Data):
    sure: Forms = ()
    perhaps: Forms = ()


class _MeaningFile(Data):
    function_words: Forms
    fillers: Forms
    things: Forms
    synonyms: tuple[Forms, ...]
    prepositions: dict[str, Forms]
    negative_prefixes: Forms
    senses: dict[Sense, _SenseWords]
    contrasts: dict[str, tuple[Forms, ...]]
    alternatives: dict[str, tuple[Forms, ...]]
    parties: dict[str, Forms]


class Entry(NamedTuple):
    """What is known of a word or phrase.

    Its ``tags`` are ``function``, ``filler``, a role (``role by``), a sense, a sense that it may
    have (``not?``), and its side of a contrast (``order:0``, ``party:buyer``).
    """

    word: str
    """As it is once folded."""
    stem: str
    """Synonyms share one."""
    tags: frozenset[str]
    sides: tuple[str, ...]
    content: bool
    """Whether it says something that no other rule than the one on content looks after."""
    says_something: bool
    """Whether it is more than a function word or a pause."""
    pause: bool
    party: bool
    capital: bool


class MeaningWords:
    def __init__(self, language: Language) -> None:
        self._language = language
        file = load(_MeaningFile, f"{language}/meaning.toml")
        self.negative_prefixes = file.negative_prefixes
        tables = {"function": file.function_words, "filler": file.fillers, "thing?": file.things}
        tables |= {f"role {role}": words for role, words in file.prepositions.items()}
        for sense, words in file.senses.items():
            tables |= {sense: words.sure, f"{sense}?": words.perhaps}
        self.alternatives = file.alternatives.keys()
        for contrast, sides in (file.contrasts | file.alternatives).items():
            tables |= {f"{contrast}:{index}": side for index, side in enumerate(sides)}
        tables |= {f"party:{party}": words for party, words in file.parties.items()}

        self._tags: dict[str, set[str]] = defaultdict(set)
        for tag, forms in tables.items():
            for form in forms:
                self._tags[form].add(tag)
        self._phrases: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
        phrases = (form.split() for form in self._tags if " " in form)
        for first, second, *rest in sorted(phrases, key=len, reverse=True):
            self._phrases[first, second].append(rest)
        self.phrase_openings = self._phrases.keys()
        # Reversed, so that a stem in two groups goes with the first.
        self._synonyms = {
            self._stem(word): self._stem(group[0])
            for group in reversed(file.synonyms)
            for word in group
        }
        self.entry = lru_cache(maxsize=30_000)(self._entry)

    def phrase_length(self, entries: Sequence[Entry], at: int) -> int:
        """How many words the longest known phrase that starts here has, or 1."""
        for rest in self._phrases.get((entries[at].word, entries[at + 1].word), ()):
            if [entry.word for entry in entries[at + 2 : at + 2 + len(rest)]] == rest:
                return 2 + len(rest)
        return 1

    def _entry(self, written: str) -> Entry:
        word = fold(written)
        tags = frozenset(self._tags_of(word))
        stem = self._stem(word)
        return Entry(
            word,
            self._synonyms.get(stem, stem),
            tags,
            sides=tuple(sorted(tag for tag in tags if ":" in tag)),
            content=len(word) > 2 and word[0].isalpha() and all(map(_is_loose_tag, tags)),
            says_something=word[:1].isalnum() and "function" not in tags,
            pause=word in _PAUSES,
            party=any(tag.startswith("party:") for tag in tags),
            capital=written[0].isupper(),
        )

    def _stem(self, word: str) -> str:
        # A stemmer is cheap to make, and unsafe to share between threads.
        stem: str = word if " " in word else Stemmer.Stemmer(self._language, 0).stemWord(word)
        return (stem if len(stem) > 2 else word)[:_STEM_LETTERS]

    def _tags_of(self, phrase: str) -> Iterable[str]:
        yield from self._tags.get(phrase, ())
        if " " not in phrase:
            for length in range(2, min(len(phrase), LONGEST_WORD) + 1):
                yield from self._tags.get(f"{phrase[:length]}*", ())


def _is_loose_tag(tag: str) -> bool:
    return ":" in tag or "?" in tag


@cache
def meaning_words(language: Language) -> MeaningWords:
    return MeaningWords(language)
