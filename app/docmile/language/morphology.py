"""Part of speech, gender and number, worked out from how the dictionary inflects a word.

Hunspell has no grammar, but it tells which entry a form comes from. A word whose plural comes from
the same entry is a noun or adjective; one with a feminine too is an adjective or names a person; one
that comes from an infinitive is a verb. ``data/<language>/morphology.toml`` supplies the endings,
and the genders that no ending tells.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from docmile.language.dictionary import Dictionary
from docmile.language.resources import Data, Pairs, Words

Feature = Literal["m", "f", "sg", "pl"]
NEVER = re.compile(r"(?!)")


class Gender(Data):
    """The singular nouns of one gender. A listed word wins over any ending."""

    words: Words = frozenset()
    endings: Words = frozenset()


class Inflection(Data):
    plurals: Pairs = ()
    feminines: Pairs = ()
    invariable: Words = frozenset()
    """Nouns and adjectives that are the same in the plural."""
    masculine: Gender = Gender()
    feminine: Gender = Gender()
    either: Gender = Gender()
    """Adjectives with one form, and nouns that take both genders. The longest ending decides."""
    infinitive: re.Pattern[str] = NEVER
    gerund: re.Pattern[str] = NEVER
    participle: re.Pattern[str] = NEVER
    """Matched, like the two above, against whole forms already known to be verbs."""
    irregular_verbs: Words = frozenset()
    """Forms that the dictionary lists on their own, with no infinitive behind them."""
    irregular_participles: Words = frozenset()
    """In the masculine singular."""
    verb_shapes: re.Pattern[str] = NEVER
    """Tells further irregular forms among the words that have no other reading."""
    enclitics: re.Pattern[str] = NEVER
    """The pronouns that may follow a verb within the word."""


class Morphology:
    """Reads and inflects lower-case words that the dictionary knows."""

    def __init__(self, inflection: Inflection, dictionary: Dictionary) -> None:
        self._data = inflection
        self._stems = lru_cache(maxsize=20_000)(dictionary.stems)
        self._singulars = tuple((plural, one) for one, plural in inflection.plurals)
        self._masculines = tuple((feminine, one) for one, feminine in inflection.feminines)
        genders = {"m": inflection.masculine, "f": inflection.feminine, "mf": inflection.either}
        self._listed = {word: name for name, nouns in genders.items() for word in nouns.words}
        self._endings = {end: name for name, nouns in genders.items() for end in nouns.endings}

    def tags(self, word: str) -> set[str]:
        """Every reading the word may have; ``docs/proofreading.md`` lists the tags."""
        if (host := self.host(word)) != word:
            return {"enclitic"} | self._verb_tags(host) - {"verb"}
        tags = self._verb_tags(word) | self._nominal_tags(word)
        if not tags and self._data.verb_shapes.fullmatch(word):
            return {"verb"}
        return tags

    def host(self, word: str) -> str:
        """The word without the pronouns attached to its end."""
        attached = self._data.enclitics.search(word)
        return word[: attached.start()] if attached else word

    def inflect(self, word: str, feature: Feature) -> str | None:
        """The same noun, adjective or participle with this gender or number, if it has one."""
        if feature in ("m", "f") and (singular := self.inflect(word, "sg")):
            other = self.inflect(singular, feature)
            return other and self.inflect(other, "pl")
        endings = {
            "pl": self._data.plurals,
            "sg": self._singulars,
            "f": self._data.feminines,
            "m": self._masculines,
        }[feature]
        entries = self._nominal_stems(word)
        related = (form for form in _swapped(word, endings) if entries & self._nominal_stems(form))
        return next(related, None)

    def _nominal_stems(self, word: str) -> frozenset[str]:
        stems = self._stems(word)
        if self._data.participle.fullmatch(word):
            return stems
        return stems - self._infinitives(word)

    def _infinitives(self, word: str) -> set[str]:
        """The verbs of which this word is a form other than the infinitive."""
        return {
            stem
            for stem in self._stems(word)
            if self._data.infinitive.fullmatch(stem)
            and not word.endswith(stem)
            and word not in self._declension(stem)
        }

    def _declension(self, stem: str) -> set[str]:
        singulars = [stem, *_swapped(stem, self._data.feminines)]
        return {*singulars, *(p for one in singulars for p in _swapped(one, self._data.plurals))}

    def _verb_tags(self, word: str) -> set[str]:
        data = self._data
        if word in data.irregular_verbs or self._infinitives(word):
            if data.gerund.fullmatch(word):
                return {"ger"}
            if data.infinitive.fullmatch(word) and word in self._stems(word) - data.irregular_verbs:
                return {"inf", "verb"}
            regular = word not in data.irregular_verbs
            return {"part"} if regular and data.participle.fullmatch(word) else {"verb"}
        return {"inf"} if data.infinitive.fullmatch(word) and self._stems(word) else set()

    def _nominal_tags(self, word: str) -> set[str]:
        if word in self._data.invariable:
            return {"nominal", "sg", "pl", *self._gender_tags(word)}
        tags: set[str] = set()
        if singular := self.inflect(word, "sg"):
            tags |= {"nominal", "pl", *self._gender_tags(singular)}
        if word in self._listed or self.inflect(word, "pl"):
            tags |= {"nominal", "sg", *self._gender_tags(word)}
        return tags

    def _gender_tags(self, singular: str) -> set[str]:
        masculine = self.inflect(singular, "m")
        tags = set()
        if (masculine or singular) in self._data.irregular_participles:
            tags.add("part")
        if masculine or self.inflect(singular, "f"):
            tags |= {"adj", "f" if masculine else "m"}
            if singular not in self._listed:
                return tags
        gender = self._listed.get(singular) or self._gender_by_ending(singular)
        return tags | set(gender) | (set() if gender == "mf" else {"noun"})

    def _gender_by_ending(self, singular: str) -> str:
        endings = (singular[start:] for start in range(len(singular)))
        return next((self._endings[end] for end in endings if end in self._endings), "mf")


def _swapped(word: str, endings: Iterable[tuple[str, str]]) -> Iterator[str]:
    for old, new in endings:
        if word.endswith(old) and len(word) > len(old):
            yield word[: len(word) - len(old)] + new
