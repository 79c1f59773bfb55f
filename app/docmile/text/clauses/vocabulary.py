"""The words that name and cite clauses. All languages are read at once, as documents mix them."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from docmile.messages import LANGUAGES, Language
from docmile.text.letters import bare
from docmile.text.resources import Data, Pairs, load

Noun = Literal[
    "annex",
    "appendix",
    "schedule",
    "exhibit",
    "part",
    "title",
    "chapter",
    "section",
    "article",
    "clause",
    "additional",
    "transitional",
    "repealing",
    "final",
    "point",
    "paragraph",
    "table",
    "figure",
]
"""What a clause is called, whatever the language."""

ATTACHMENTS: frozenset[Noun] = frozenset({"annex", "appendix", "schedule", "exhibit"})
GROUPS: frozenset[Noun] = ATTACHMENTS | {"part", "title", "chapter"}
"""Their number is no part of the number of the clauses in them."""
PROVISIONS: frozenset[Noun] = frozenset({"additional", "transitional", "repealing", "final"})
CAPTIONS: frozenset[Noun] = frozenset({"table", "figure"})
LOOSE: frozenset[Noun] = frozenset({"section", "article", "clause", "point", "paragraph"})
"""People use these for one another, and for clauses that have a number and no noun."""

Phrases = Annotated[
    tuple[str, ...], BeforeValidator(lambda text: [w.replace("_", " ") for w in text.split()])
]
"""Written as one string, with spaces between the phrases and ``_`` inside them."""


class NumeralWords(Data):
    cardinal: Phrases
    masculine: Phrases
    feminine: Pairs = ()
    endings: Phrases = ()


class ClauseWords(Data):
    and_: Phrases = Field(alias="and")
    through: Phrases
    of: Phrases
    of_the: Phrases
    into: Phrases = ()
    number: Phrases
    insertions: Phrases = ()
    sole: Phrases = ()
    here: Phrases
    there: Phrases
    asides: Phrases
    laws: Phrases
    selves: Phrases
    name_goes_on: Phrases
    amending: Phrases
    nouns: dict[Noun, Phrases]
    numerals: NumeralWords


@cache
def clause_words(language: Language) -> ClauseWords:
    return load(ClauseWords, f"{language}/clauses.toml")


@cache
def phrases(key: str) -> tuple[str, ...]:
    """One list of ``ClauseWords``, in every language."""
    return tuple(p for language in LANGUAGES for p in getattr(clause_words(language), key))


@cache
def nouns() -> dict[str, Noun]:
    return {
        phrase: noun
        for language in LANGUAGES
        for noun, written in clause_words(language).nouns.items()
        for phrase in written
    }


def noun_of(written: str) -> Noun | None:
    return _nouns_by_letters().get(_letters(written))


@cache
def _nouns_by_letters() -> dict[str, Noun]:
    return {_letters(phrase): noun for phrase, noun in nouns().items()}


def _letters(phrase: str) -> str:
    return "".join(bare(phrase).split())


def phrase_pattern(choices: Iterable[str]) -> str:
    """A pattern for any of these phrases as whole words, in any case, accents optional."""
    tree: dict[str, list[str]] = {}
    for phrase in sorted(set(choices), key=lambda phrase: (-len(phrase), phrase)):
        ending = r"(?!\w)" if phrase[-1].isalnum() else ""
        tree.setdefault(_letter(phrase[0]), []).append("".join(map(_letter, phrase[1:])) + ending)
    # Grouped by first letter, most positions of a text fail after a few comparisons.
    branches = (f"{first}(?:{'|'.join(rests)})" for first, rests in tree.items())
    return f"(?i:{'|'.join(branches)})"


def _letter(letter: str) -> str:
    if letter == " ":
        return " +"
    plain = bare(letter)
    return f"[{letter}{plain}]" if plain and plain != letter else re.escape(letter)
