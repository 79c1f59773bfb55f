"""Reads a sentence into the terms that the rules compare."""

import re
from itertools import compress, count, pairwise
from typing import NamedTuple

from docmile.messages import Language
from docmile.text.facts import DecimalMark, read_facts
from docmile.text.meaning.words import MeaningWords, Term, meaning_words

_PIECE = re.compile(
    r"""(?:[Nn]on-|NON-)?\w[\w·\u00ad\u0300-\u036f]*+(?:['’]t\b)?|[,;:().«»“”"]|⟨[^⟨⟩]*+⟩"""
)


class SentenceTerms(NamedTuple):
    start: int
    end: int
    terms: list[Term]


def read_sentence(
    text: str, start: int, end: int, language: Language, mark: DecimalMark | None
) -> SentenceTerms:
    """The sentence in this range of a text."""
    known, rest = meaning_words(language), 0
    written = text[start:end]
    terms: list[Term] = []
    for fact in read_facts(written, language, mark):
        terms += _words(written[rest : fact.start], known)
        terms.append(known.fact_term(fact))
        rest = fact.end
    terms += _words(written[rest:], known)
    return SentenceTerms(start, end, terms)


def _words(text: str, known: MeaningWords) -> list[Term]:
    """Most of the rules' time would go here if it took a step of Python for each word."""
    pieces = _PIECE.findall(text)
    terms = list(map(known.term, pieces))
    words = [term.word for term in terms]
    done = 0
    for at in compress(count(), map(known.phrase_openings.__contains__, pairwise(words))):
        if at >= done and (length := known.phrase_length(words, at)) > 1:
            done, place = at + length, at - len(pieces) + len(terms)
            terms[place : place + length] = [known.term(" ".join(pieces[at:done]))]
    return terms
