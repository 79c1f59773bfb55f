"""The words that the meaning rules know, from ``data/<language>/meaning.toml``."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from typing import Literal

import Stemmer

from docmile.messages import Language
from docmile.text.dictionary import LONGEST_WORD
from docmile.text.facts import Fact, Quantity
from docmile.text.folding import Forms, fold
from docmile.text.resources import Data, load

Sense = Literal[
    "not", "without", "may", "must", "need", "more", "less", "at_least", "at_most", "about",
    "only", "if", "when", "except", "until", "since", "than", "difference", "and", "or", "soft",
    "as_needed", "ban", "none", "sum", "purpose", "one", "some", "notice", "relative",
]  # fmt: skip

_PAUSES = frozenset(",;:().")
_STEM_LETTERS = 5
"""Stemmers leave derivations apart ("resol", "resoluc"), and their first letters do not."""
_KIN_LETTERS = 6
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# As in "annex II" and "segle xix". "I" alone is a word.
_ROMAN = {"X" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(2, 40)}
_ROMAN |= {numeral.lower(): value for numeral, value in _ROMAN.items() if value > 10}
_TIMES = {"year": 12, "week": 7}


class _SenseWords(Data):
    sure: Forms = ()
    perhaps: Forms = ()


class _MeaningFile(Data):
    function_words: Forms
    determiners: Forms
    fillers: Forms
    things: Forms
    synonyms: tuple[Forms, ...]
    prepositions: dict[str, Forms]
    negative_prefixes: Forms
    ability_endings: Forms
    senses: dict[Sense, _SenseWords]
    contrasts: dict[str, tuple[Forms, ...]]
    alternatives: dict[str, tuple[Forms, ...]]
    parties: dict[str, Forms]


class _ThesaurusFile(Data):
    groups: str


@dataclass(slots=True, eq=False)
class Term:
    """A word, a known phrase, a fact or a mark. A word's is shared by all the texts that have it.

    Its ``tags`` are ``function``, ``determiner``, ``passive``, ``filler``, a sense, a sense that it
    may have (``not?``), and its side of a contrast (``order:0``, ``party:buyer``).
    """

    written: str
    word: str
    """As it is once folded."""
    stem: str
    """Synonyms share one."""
    tags: frozenset[str] = frozenset()
    sides: tuple[str, ...] = ()
    kin: frozenset[int | str] = frozenset()
    """What it shares with the words that can stand for it: their groups in the thesaurus."""
    role: str = ""
    """What it makes, as a preposition, of the phrase that follows."""
    content: bool = False
    """Whether it says something that no other rule than those on content looks after."""
    says_something: bool = True
    """Whether it is more than a function word or a mark."""
    pause: bool = False
    party: bool = False
    capital: bool = False
    fact: Fact | None = None

    @property
    def joins(self) -> bool:
        return "and" in self.tags or "or" in self.tags


class MeaningWords:
    def __init__(self, language: Language) -> None:
        self._language = language
        file = load(_MeaningFile, f"{language}/meaning.toml")
        self.negative_prefixes = file.negative_prefixes
        self.ability_endings = file.ability_endings
        self.alternatives = file.alternatives.keys()
        self._roles = {word: role for role, words in file.prepositions.items() for word in words}
        self._tags: dict[str, set[str]] = defaultdict(set)
        for tag, forms in _tables(file).items():
            for form in forms:
                self._tags[form].add(tag)
        self._phrases: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
        phrases = (form.split() for form in self._tags if " " in form)
        for first, second, *rest in sorted(phrases, key=len, reverse=True):
            self._phrases[first, second].append(rest)
        self.phrase_openings = self._phrases.keys()

        # Reversed, so that a stem in two groups goes with the first.
        self._synonyms = {
            self._stem(word)[:_STEM_LETTERS]: self._stem(group[0])[:_STEM_LETTERS]
            for group in reversed(file.synonyms)
            for word in group
        }
        self._groups: dict[str, set[int]] = defaultdict(set)
        thesaurus = fold(load(_ThesaurusFile, f"{language}/thesaurus.toml").groups).split(";")
        for number, group in enumerate((*file.synonyms, *map(str.split, thesaurus))):
            for word in group:
                self._groups[self._stem(word)[:_KIN_LETTERS]].add(number)
        self.term = lru_cache(maxsize=30_000)(self._term)

    def phrase_length(self, words: Sequence[str], at: int) -> int:
        """How many of these folded words the longest known phrase that starts here has, or 1."""
        for rest in self._phrases[words[at], words[at + 1]]:
            if words[at + 2 : at + 2 + len(rest)] == rest:
                return 2 + len(rest)
        return 1

    def fact_term(self, fact: Fact) -> Term:
        """Its stem leaves out the unit, which a list gives only once: "888 and 937 euros"."""
        value: object = fact.key
        if isinstance(fact, Quantity):
            value = float(fact.value) * _TIMES.get(fact.unit, 1)
        term = Term(fact.text, fold(fact.text), f"#{value}", fact=fact)
        if fact.kind == "ordinal":  # "First" is also the opposite of "last".
            term.sides = _sides(self._tags_of(term.word))
            term.tags = frozenset(term.sides)
        return term

    def _term(self, written: str) -> Term:
        if roman := _ROMAN.get(written):
            return self.fact_term(Quantity(0, len(written), written, "ordinal", Decimal(roman)))
        word = fold(written)
        if not word[:1].isalnum():
            pause = word in _PAUSES
            tags = frozenset(() if pause else ("function",))
            return Term(written, word, word, tags, says_something=False, pause=pause)
        tags, stem = frozenset(self._tags_of(word)), self._stem(word)
        sides = _sides(tags)
        party = any(side.startswith("party:") for side in sides)
        # A small word has no family: "will" has nothing of "willful".
        short = f"~{stem}" if "function" in tags else stem[:_STEM_LETTERS]
        return Term(
            written,
            word,
            short if party else self._synonyms.get(short, short),
            tags,
            sides,
            kin=frozenset((*self._groups.get(stem[:_KIN_LETTERS], ()), *sides)),
            role=self._roles.get(word, ""),
            content=len(word) > 2 and word[0].isalpha() and all(map(_is_loose_tag, tags)),
            says_something="function" not in tags,
            party=party,
            capital=written[0].isupper(),
        )

    def _stem(self, word: str) -> str:
        # A stemmer is cheap to make, and unsafe to share between threads.
        stem: str = word if " " in word else Stemmer.Stemmer(self._language, 0).stemWord(word)
        return stem if len(stem) > 2 else word

    def _tags_of(self, phrase: str) -> Iterable[str]:
        yield from self._tags.get(phrase, ())
        if " " not in phrase:
            for length in range(2, min(len(phrase), LONGEST_WORD) + 1):
                yield from self._tags.get(f"{phrase[:length]}*", ())


def _tables(file: _MeaningFile) -> dict[str, tuple[str, ...]]:
    """The forms that have each tag."""
    tables = {
        "function": file.function_words,
        "determiner": file.determiners,
        "filler": file.fillers,
        "thing?": file.things,
        "passive": file.prepositions["by"],
    }
    for sense, words in file.senses.items():
        tables |= {sense: words.sure, f"{sense}?": words.perhaps}
    for contrast, sides in (file.contrasts | file.alternatives).items():
        tables |= {f"{contrast}:{index}": side for index, side in enumerate(sides)}
    return tables | {f"party:{party}": words for party, words in file.parties.items()}


def _sides(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({tag for tag in tags if ":" in tag}))


def _is_loose_tag(tag: str) -> bool:
    return ":" in tag or "?" in tag


@cache
def meaning_words(language: Language) -> MeaningWords:
    return MeaningWords(language)
