"""A question as a search sees it: the terms to look for, and the kind of answer it asks for."""

import re
from dataclasses import dataclass
from itertools import pairwise

from docmile.messages import Language
from docmile.search.terms import Term, stem
from docmile.search.wording import Asks, Wording, wording
from docmile.text.letters import bare

WORD = re.compile(r"[^\W_]+")

_WESTERN = "cp1252"
_BARE_FORMS = [bare(one) for one in bytes(range(256)).decode(_WESTERN, "replace")]
_BARE_LETTERS = "".join(one if one.isalnum() else " " for one in _BARE_FORMS).encode(_WESTERN)
_UNSEEN = bytes(code for code, one in enumerate(_BARE_FORMS) if not one)
_MOST_TERMS = 24
_LONGEST_QUESTION = 2_000


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    language: Language
    terms: tuple[Term, ...]
    asks: Asks | None
    cues: frozenset[str]
    """The words that tell what it asks for, such as "year" in "which year"."""

    @classmethod
    def parse(cls, text: str, language: Language) -> "Question":
        text = " ".join(text[:_LONGEST_QUESTION].split())
        known, plain = wording(language), bare(text)
        words = {stem(w, language): w for w in WORD.findall(plain) if w not in known.empty}
        asks, phrase = _kind(plain, known)
        cues = known.kinds.intersection(phrase)
        incidental = known.itself | known.vague
        # "Where is the meeting?" has no word in common with "Venue: Room 2".
        if asks in known.fields and incidental >= set(words.values()):
            words[stem(known.fields[asks], language)] = known.fields[asks]
            incidental |= {known.fields[asks]}
        pairs = list(pairwise(WORD.findall(text)))
        proper = {bare(word) for _, word in pairs if word.istitle() or not word.isalpha()}
        nouns = {bare(word) for before, word in pairs if bare(before) in known.articles}
        # The "fine" of "what fine" is a noun too.
        nouns = nouns.union(phrase[-1:]) - proper
        terms = (
            Term(w, language, w in incidental, w in proper, w in nouns) for w in words.values()
        )
        return cls(text, language, tuple(terms)[:_MOST_TERMS], asks, cues)


def bare_words(text: str) -> list[str]:
    """The words of a text, bare. As bytes, most texts take a fifth of the time."""
    try:
        return text.encode(_WESTERN).translate(_BARE_LETTERS, _UNSEEN).decode(_WESTERN).split()
    except UnicodeEncodeError:
        return WORD.findall(bare(text))


def words_of(text: str) -> frozenset[str]:
    """The different words of a text, bare."""
    return frozenset(bare_words(text))


def _kind(text: str, known: Wording) -> tuple[Asks | None, list[str]]:
    """What it asks for, and the words that say so."""
    for asks, pattern in known.asks.items():
        if found := pattern.search(text):
            return asks, WORD.findall(found[0])
    return None, []
