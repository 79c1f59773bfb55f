"""Part of speech, gender and number, worked out from how the dictionary inflects a word.

Hunspell has no grammar, but it tells which entry a form comes from. A word whose plural comes from
the same entry is a noun or adjective; one with a feminine too is an adjective or names a person;
one that comes from an infinitive is a verb. ``data/<language>/morphology.toml`` supplies the
endings, and the genders that no ending tells.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from docmile.text.dictionary import Dictionary, Frequencies
from docmile.text.resources import Data, Pairs, WordSet

Feature = Literal["m", "f", "sg", "pl"]
NEVER = re.compile(r"(?!)")

_RARE_VERB_ZIPF = 2.7
_FAR_RARER = 2.0


class Gender(Data):
    """The singular nouns of one gender. A listed word wins over any ending."""

    words: WordSet = frozenset()
    endings: WordSet = frozenset()


class Inflection(Data):
    plurals: Pairs = ()
    feminines: Pairs = ()
    invariable: WordSet = frozenset()
    """Nouns and adjectives that are the same in the plural."""
    invariable_shapes: re.Pattern[str] = NEVER
    """Compounds that look plural in the singular too, such as ``tallafocs``."""
    masculine: Gender = Gender()
    feminine: Gender = Gender()
    either: Gender = Gender()
    """Adjectives with one form, and nouns that take both genders. The longest ending decides."""
    infinitive: re.Pattern[str] = NEVER
    gerund: re.Pattern[str] = NEVER
    participle: re.Pattern[str] = NEVER
    """Matched, like the two above, against whole forms already known to be verbs."""
    infinitive_probes: WordSet = frozenset()
    """Pronouns of which every infinitive takes one, unlike a noun with the same ending."""
    derived_nouns: re.Pattern[str] = NEVER
    """Nouns that the dictionary forms from a verb's entry."""
    not_nominal: WordSet = frozenset()
    """Verb forms that are nouns too, but too seldom to count."""
    never_nominal: re.Pattern[str] = NEVER
    """Shapes of the verb forms that the dictionary inflects as if they were nouns."""
    irregular_verbs: WordSet = frozenset()
    """Forms that the dictionary lists on their own, with no infinitive behind them."""
    irregular_participles: WordSet = frozenset()
    """In the masculine singular."""
    participle_shapes: re.Pattern[str] = NEVER
    """Tells further irregular participles, in the masculine singular."""
    present_forms: Pairs = ()
    """``ending>infinitive ending``, to find the regular verbs whose forms are listed one by one."""
    regional_forms: Pairs = ()
    """``infinitive ending>ending`` of verb forms too unusual to rival a noun spelt the same."""
    verb_shapes: re.Pattern[str] = NEVER
    """Tells further irregular forms among the words that have no other reading."""
    enclitics: re.Pattern[str] = NEVER
    """The pronouns that may follow a verb within the word."""


class _Endings:
    """Pairs of endings, to be swapped one for the other."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._new: dict[str, list[str]] = {}
        for old, new in pairs:
            self._new.setdefault(old, []).append(new)
        self._lengths = sorted(set(map(len, self._new)), reverse=True)

    def swap(self, word: str) -> list[str]:
        cuts = [len(word) - length for length in self._lengths if length < len(word)]
        return [word[:cut] + new for cut in cuts for new in self._new.get(word[cut:], ())]


class Morphology:
    """Reads and inflects lower-case words that the dictionary knows."""

    def __init__(
        self, inflection: Inflection, dictionary: Dictionary, frequencies: Frequencies
    ) -> None:
        self._data = inflection
        self._zipf = frequencies.zipf
        self._stems = lru_cache(maxsize=20_000)(dictionary.stems)
        self._infinitives = lru_cache(maxsize=2_000)(self._find_infinitives)
        self._inflections = lru_cache(maxsize=2_000)(self._find_inflections)
        self._to = {
            "pl": _Endings(inflection.plurals),
            "sg": _Endings((plural, singular) for singular, plural in inflection.plurals),
            "f": _Endings(inflection.feminines),
            "m": _Endings((feminine, masculine) for masculine, feminine in inflection.feminines),
            "infinitive": _Endings(inflection.present_forms),
            "regional": _Endings(inflection.regional_forms),
        }
        genders = {"m": inflection.masculine, "f": inflection.feminine, "mf": inflection.either}
        self._listed = {word: name for name, nouns in genders.items() for word in nouns.words}
        self._endings = {end: name for name, nouns in genders.items() for end in nouns.endings}

    def tags(self, word: str) -> set[str]:
        """Every reading the word may have; ``docs/proofreading.md`` lists the tags."""
        if not self._data.plurals:
            return set()  # The language's classes are all lists.
        if (host := self.host(word)) != word:
            return {"enclitic"} | self._verb_tags(host, nominal=False) - {"verb"}
        nominal = self._nominal_tags(word)
        return nominal | self._verb_tags(word, nominal=bool(nominal)) or self._tags_by_shape(word)

    def _tags_by_shape(self, word: str) -> set[str]:
        if self._data.gerund.fullmatch(word):
            return {"ger"}
        return {"verb"} if self._data.verb_shapes.fullmatch(word) else set()

    def host(self, word: str) -> str:
        """The word without the pronouns attached to its end."""
        attached = self._data.enclitics.search(word)
        return word[: attached.start()] if attached else word

    def inflect(self, word: str, feature: Feature) -> str | None:
        """The same noun, adjective or participle with this gender or number, if it has one."""
        if feature in ("m", "f") and (singular := self.inflect(word, "sg")):
            other = self.inflect(singular, feature)
            return other and self.inflect(other, "pl")
        return max(self._inflections(word, feature), key=self._zipf, default=None)

    def _find_inflections(self, word: str, feature: Feature) -> list[str]:
        guesses = self._to[feature].swap(word)
        if not (guesses and (entries := self._nominal_stems(word))):
            return []
        return [
            form
            for form in filter(self._stems, guesses)
            if entries & self._nominal_stems(form) or self._listed_apart(word, form, feature)
        ]

    def _listed_apart(self, word: str, form: str, feature: Feature) -> bool:
        """Whether these are forms of one word although each is an entry of its own."""
        if feature in ("m", "f"):
            return self._is_irregular_participle(form if feature == "m" else word)
        singular, plural = (word, form) if feature == "pl" else (form, word)
        if singular in self._listed and feature == "sg":
            return True
        if plural not in self._stems(plural) or singular not in self._stems(singular):
            return False
        data = self._data
        verbal = singular in data.irregular_verbs or data.verb_shapes.fullmatch(singular)
        return singular in self._listed or not (verbal or plural in data.irregular_verbs)

    def _is_irregular_participle(self, masculine: str) -> bool:
        data = self._data
        listed = masculine in data.irregular_participles
        return listed or data.participle_shapes.fullmatch(masculine) is not None

    def _nominal_stems(self, word: str) -> frozenset[str]:
        stems = self._stems(word)
        return stems - {
            verb for verb in self._infinitives(word) if not self._is_participle(word, verb)
        }

    def _is_participle(self, word: str, infinitive: str) -> bool:
        """Judged by what follows the root, since "agrada" only looks like one."""
        ending = "__" + word.removeprefix(_with_prefix(word, infinitive)[:-2])
        return self._data.participle.fullmatch(ending) is not None

    def _find_infinitives(self, word: str) -> set[str]:
        """The verbs of which this word is a form other than the infinitive."""
        if self._data.derived_nouns.fullmatch(word):
            return set()
        return {
            stem
            for stem in self._stems(word)
            if self._data.infinitive.fullmatch(stem)
            and not word.endswith(stem)
            and not self._is_declined_from(word, stem)
        }

    def _is_declined_from(self, word: str, stem: str) -> bool:
        """Whether the stem only looks like an infinitive here, as "primer" does for "primera"."""
        if word in self._to["pl"].swap(stem):
            return True
        feminines = self._to["f"].swap(stem)
        declined = (
            *feminines,
            *(p for one in feminines for p in self._to["pl"].swap(one)),
        )
        return word in declined and not self._is_infinitive(stem)

    def _verb_tags(self, word: str, *, nominal: bool) -> set[str]:
        data = self._data
        if word in data.irregular_verbs:
            return {"verb"}
        tags = {"inf"} if self._is_infinitive(word) else set()
        verbs = self._infinitives(word)
        if any(self._is_participle(word, verb) for verb in verbs):
            return tags | {"part"}
        verbs = verbs or set(filter(self._is_infinitive, self._to["infinitive"].swap(word)))
        if nominal:
            verbs = {verb for verb in verbs if word not in self._to["regional"].swap(verb)}
        if not verbs:
            return tags
        if data.gerund.fullmatch(word):
            return tags | {"ger"}
        commonest = max(
            self._zipf(one) for verb in verbs for one in (verb, _with_prefix(word, verb))
        )
        if commonest >= _RARE_VERB_ZIPF:
            return tags | {"verb"}
        # A common noun such as "taula" is a form of its rare verb only in theory.
        far_fetched = nominal and self._zipf(word) > commonest + 1
        return tags | ({"rare_verb"} if far_fetched else {"verb", "rare_verb"})

    def _is_infinitive(self, word: str) -> bool:
        if not (self._data.infinitive.fullmatch(word) and self._stems(word)):
            return False
        probes = self._data.infinitive_probes
        return not probes or any(word in self._stems(word + probe) for probe in probes)

    def _nominal_tags(self, word: str) -> set[str]:
        if self._data.invariable_shapes.fullmatch(word):
            return {"nominal", "sg", "pl", "m", "f"}
        if word in self._data.invariable:
            return {"nominal", "sg", "pl", *self._gender_tags(word)}
        tags: set[str] = set()
        if word in self._data.not_nominal or self._data.never_nominal.fullmatch(word):
            return tags
        # "Mes" is no plural of "me".
        found = (
            one for one in self._inflections(word, "sg") if len(one) > 2 or word not in self._listed
        )
        singulars = {singular: self._zipf(singular) for singular in found}
        for singular, zipf in singulars.items():
            if zipf > max(singulars.values()) - _FAR_RARER:
                tags |= {"nominal", "pl", *self._gender_tags(singular)}
        # The dictionary gives some plurals a plural that nobody uses, such as "preguntases".
        plural = self.inflect(word, "pl")
        if word in self._listed or (plural and (self._zipf(plural) or not singulars)):
            tags |= {"nominal", "sg", *self._gender_tags(word)}
        return tags

    def _gender_tags(self, singular: str) -> set[str]:
        masculine = self.inflect(singular, "m")
        tags = set()
        if masculine or self.inflect(singular, "f"):
            tags |= {"adj", "f" if masculine else "m"}
            if self._is_irregular_participle(masculine or singular):
                tags.add("part")
            # "Capacitat" is a masculine participle, but also a feminine noun, as its ending tells.
            rival = not masculine and self._gender_by_ending(singular) == "f"
            if not (rival or singular in self._listed):
                return tags
        gender = self._listed.get(singular) or self._gender_by_ending(singular)
        return tags | set(gender) | (set() if gender == "mf" else {"noun"})

    def _gender_by_ending(self, singular: str) -> str:
        endings = (singular[start:] for start in range(len(singular)))
        return next((self._endings[end] for end in endings if end in self._endings), "mf")


def _with_prefix(word: str, infinitive: str) -> str:
    """The dictionary may file "asigna" under "signar": its own infinitive is "asignar"."""
    return word[: max(word.find(infinitive[:-2]), 0)] + infinitive
