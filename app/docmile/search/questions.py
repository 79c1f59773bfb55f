"""A question as a search sees it: the terms to look for, and the kind of answer it asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from docmile.messages import Language
from docmile.search.stems import stem
from docmile.search.synonyms import meanings_of, phrases_in
from docmile.search.terms import SearchTerm
from docmile.search.wording import Asks, Wording, wording
from docmile.search.words import WORD
from docmile.text.letters import bare

_MOST_TERMS = 24
_LONGEST_QUESTION = 2_000


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    language: Language
    terms: tuple[SearchTerm, ...]
    asks: Asks | None
    cues: frozenset[str]
    """The words that tell what it asks for, such as "year" in "which year"."""

    @classmethod
    def parse(cls, text: str, language: Language) -> "Question":
        text = " ".join(text[:_LONGEST_QUESTION].split())
        known, plain = wording(language), bare(text)
        written = WORD.findall(plain)
        words = {stem(w, language): w for w in written if w not in known.empty}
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
        terms = [
            SearchTerm(
                w, language, meanings_of(w, language), w in incidental, w in proper, w in nouns
            )
            for w in words.values()
        ]
        terms = _with_phrases(terms, written, language)
        return cls(text, language, tuple(terms[:_MOST_TERMS]), asks, cues)


def _with_phrases(
    terms: Sequence[SearchTerm], words: Sequence[str], language: Language
) -> list[SearchTerm]:
    """A phrase gives its meaning to its last term. One with none, as "how long", is a hint."""
    by_word = {term.word: term for term in terms}
    for place, meaning in phrases_in(words, language):
        phrase = [words[index] for index in place]
        word = next((word for word in reversed(phrase) if word in by_word), " ".join(phrase))
        term = by_word.get(word, SearchTerm(word, language, frozenset(), incidental=True))
        by_word[word] = replace(term, meanings=term.meanings | {meaning})
    return list(by_word.values())


def _kind(text: str, known: Wording) -> tuple[Asks | None, list[str]]:
    """What it asks for, and the words that say so."""
    for asks, pattern in known.asks.items():
        if found := pattern.search(text):
            return asks, WORD.findall(found[0])
    return None, []
