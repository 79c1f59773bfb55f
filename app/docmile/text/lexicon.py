"""Everything known about the words of one language, gathered into tags that rules can match."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from docmile.messages import Language
from docmile.text.dictionary import dictionary, frequencies, shared
from docmile.text.letters import normalise, unaccented
from docmile.text.morphology import NEVER, Feature, Inflection, Morphology
from docmile.text.resources import Data, Pairs, WordSet, load

BUILT_IN_TAGS = frozenset(
    """
    word known unknown name cap upper accented common rare has_twin twin_likelier twin_dominant
    number opaque mark pause end question exclamation quote open close
    nominal noun adj m f sg pl verb inf ger part enclitic rare_verb
    """.split()  # noqa: SIM905
)

_COMMON_ZIPF, _RARE_ZIPF = 4.5, 3.0
_LIKELIER, _DOMINANT = 0.3, 1.0
_FEATURE_TAGS = frozenset({"@m", "@f", "@sg", "@pl"})
_NO_FORM = "-"


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """What rules see of a token: its normalised lower-case ``key`` and its ``tags``.

    The tags hold the key itself and each class as ``@name``, so one set test matches either.
    """

    key: str
    tags: frozenset[str]

    def has(self, *tags: str) -> bool:
        """Whether it has any of these tags."""
        return not self.tags.isdisjoint(tags)

    @classmethod
    def tagged(cls, key: str, *names: str) -> "Word":
        return cls(key, frozenset({key, *(f"@{name}" for name in names)}))


class GenderNumber(NamedTuple):
    gender: Feature
    number: Feature


FORMS = (
    GenderNumber("m", "sg"),
    GenderNumber("f", "sg"),
    GenderNumber("m", "pl"),
    GenderNumber("f", "pl"),
)
Paradigm = dict[GenderNumber, str]
"""The forms that a determiner has."""


def forms_of(word: Word) -> frozenset[GenderNumber]:
    """The genders and numbers that a noun or adjective may have."""
    return _forms_with(word.tags & _FEATURE_TAGS)


@cache
def _forms_with(tags: frozenset[str]) -> frozenset[GenderNumber]:
    return frozenset(form for form in FORMS if {f"@{form.gender}", f"@{form.number}"} <= tags)


class Variety(Data):
    """A regional standard. A document that has one of its ``markers`` may use its ``forms``."""

    markers: WordSet
    forms: re.Pattern[str]


class Vocabulary(Data):
    """A language's word lists, from its ``words.toml``."""

    extra: WordSet = frozenset()
    """Correct words that the bundled dictionary lacks."""
    incomplete: bool = False
    """Whether it lacks so many that an unknown word is likelier a rare one than a mistyped one."""
    coinages: re.Pattern[str] = NEVER
    """Shapes of the words that writers make up freely, such as diminutives."""
    prefixes: WordSet = frozenset()
    """With these, any common word gives another."""
    derivations: Pairs = ()
    """``suffix>ending``: a word with the suffix is well made if one with the ending is known."""
    learned: re.Pattern[str] = NEVER
    """Shapes of technical words, of which no dictionary has all."""
    loans: Pairs = ()
    """Endings of a neighbouring language with this one's, as ``written>meant``."""
    places: WordSet = frozenset()
    """Names that keep their accent wherever they stand alone."""
    with_pronouns: re.Pattern[str] = NEVER
    """A verb, as the first group, with pronouns that the dictionary may not know how to attach."""
    varieties: dict[str, Variety] = {}  # noqa: RUF012
    slips: Pairs = ()
    """Letters often written for others that sound alike, as ``written>meant``."""
    closed: dict[str, WordSet] = {}  # noqa: RUF012
    """Classes of function words, which get no reading from morphology."""
    classes: dict[str, WordSet] = {}  # noqa: RUF012
    """Further classes, added to what morphology finds."""
    shapes: dict[str, re.Pattern[str]] = {}  # noqa: RUF012
    """Classes of the words that match a pattern."""
    shorthands: dict[str, str] = {}  # noqa: RUF012
    """Names for pattern elements that several rules use."""
    determiners: tuple[tuple[str, str, str, str], ...] = ()
    """Each in the masculine and feminine singular, then in the masculine and feminine plural."""


class Lexicon:
    def __init__(self, language: Language, folder: Path | None) -> None:
        self.language = language
        self.vocabulary = load(Vocabulary, f"{language}/words.toml")
        self.frequencies = frequencies(language)
        self._dictionary = dictionary(language, folder)
        # Always the bundled dictionary: the endings were written for the way it groups forms.
        inflection = load(Inflection, f"{language}/morphology.toml")
        self.morphology = Morphology(inflection, dictionary(language), self.frequencies)
        self._closed = frozenset[str]().union(*self.vocabulary.closed.values())
        self._classes: dict[str, list[str]] = {}
        for name, members in (*self.vocabulary.closed.items(), *self.vocabulary.classes.items()):
            for member in members:
                self._classes.setdefault(member, []).append(name)
        self.places = {unaccented(place.lower()): place for place in self.vocabulary.places}
        self.paradigms: dict[str, Paradigm] = {}
        for row in self.vocabulary.determiners:
            paradigm = {form: key for form, key in zip(FORMS, row, strict=True) if key != _NO_FORM}
            for determiner in paradigm.values():
                self.paradigms.setdefault(determiner, paradigm)
        self.word = lru_cache(maxsize=30_000)(self._word)

    def knows(self, word: str) -> bool:
        """Whether a normalised word is correctly spelt, in this case."""
        return (
            self._dictionary.knows(word)
            or (key := word.lower()) in self._closed
            or key in self.vocabulary.extra
        )

    def is_function_word(self, key: str) -> bool:
        return key in self._closed

    def twins(self, key: str) -> list[str]:
        """The other words that differ from this one only in accents, commonest first."""
        spellings = self.frequencies.spellings(unaccented(key))
        twins = [twin for twin in spellings if twin != key and self.knows(twin)]
        return sorted(twins, key=self.frequencies.zipf, reverse=True)

    def inflect(self, word: Word, form: GenderNumber) -> str | None:
        """A noun or adjective in this gender and number, if it has such a form."""
        key: str | None = word.key
        for feature in form:
            if key and not word.has(f"@{feature}"):
                key = self.morphology.inflect(key, feature)
        return key

    def _word(self, written: str) -> Word:
        word = normalise(written)
        key = word.lower()
        tags = ["word", *self._classes.get(key, ()), *self._frequency_tags(key)]
        tags += (name for name, shape in self.vocabulary.shapes.items() if shape.fullmatch(key))
        if word != key:
            tags += ["cap", "upper"] if len(word) > 1 and word.isupper() else ["cap"]
        if unaccented(key) != key:
            tags.append("accented")
        known = self.knows(word)
        if known and key not in self._closed:
            tags += self.morphology.tags(key)
        return Word.tagged(key, "known" if known else "unknown", *tags)

    def _frequency_tags(self, key: str) -> list[str]:
        zipf = self.frequencies.zipf(key)
        tags = {"common": zipf >= _COMMON_ZIPF, "rare": zipf < _RARE_ZIPF}
        if twins := self.twins(key):
            lead = self.frequencies.zipf(twins[0]) - zipf
            tags |= {
                "has_twin": True,
                "twin_likelier": lead >= _LIKELIER,
                "twin_dominant": lead >= _DOMINANT,
            }
        return [tag for tag, applies in tags.items() if applies]


@shared
def lexicon(language: Language, folder: Path | None, /) -> Lexicon:
    return Lexicon(language, folder)
