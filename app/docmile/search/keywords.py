"""Finds a question's terms in a document, and scores its paragraphs: BM25, with their labels.

Nothing is indexed or kept, because a document is read afresh for each request.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from docmile.document import Document
from docmile.search.labels import ParagraphLabels
from docmile.search.questions import Question
from docmile.search.terms import SearchTerm, TextVocabulary
from docmile.search.words import bare_words
from docmile.text.detection import language_of

_SATURATION, _LENGTH_EFFECT = 1.0, 0.35
"""BM25's k1 and b. Both are low: holding more of the terms matters more than repeating one."""
_SHORTEST = 0.3
"""No paragraph counts as shorter than this share of the average, or cells would always win."""
_IN_LABEL = 0.7
_INCIDENTAL = 0.6
_RARITY_EFFECT = 0.5
"""The power of a word's rarity in the language, which counts beside that in the document."""

Worth = Mapping[str, float]
"""What each form of one term adds to a score."""


class Hits(NamedTuple):
    """Where one term is."""

    term: SearchTerm
    forms: Mapping[str, float]
    """The document's words that can stand for it, and how well."""
    uses: Mapping[int, Sequence[str]]
    """Each use of one of them, by paragraph id."""

    def likeness(self, words: Collection[str]) -> float:
        """From 1 if the term itself is among the words, down to 0 if nothing like it is."""
        return max((self.forms[word] for word in self.forms.keys() & words), default=0.0)


class KeywordSearch:
    """One question's terms in one document."""

    def __init__(self, document: Document, question: Question) -> None:
        self.document, self.question = document, question
        self.labels = ParagraphLabels(document)
        self.language = language_of(document, question.language)
        written = (p for p in document.paragraphs if p.text and not p.container.in_contents)
        self._words = {p.id: bare_words(self.labels.unnumbered(p)) for p in written}
        self.hits = self._find(question.terms)

    @property
    def written(self) -> Collection[int]:
        """The ids of the paragraphs that were searched."""
        return self._words.keys()

    @cached_property
    def worth(self) -> Sequence[Worth]:
        """For each term."""
        return worth_among([self])

    @cached_property
    def scores(self) -> Mapping[int, float]:
        """By paragraph id, for those that have a term or a label with one."""
        return self.scores_by(self.worth)

    @cached_property
    def ranked(self) -> Sequence[int]:
        """The ids of those paragraphs, best first."""
        return sorted(sorted(self.scores), key=self.scores.__getitem__, reverse=True)

    def scores_by(self, worths: Sequence[Worth]) -> dict[int, float]:
        average = sum(map(len, self._words.values())) / max(len(self._words), 1)
        scores: Counter[int] = Counter()
        for hits, worth in zip(self.hits, worths, strict=True):
            own = {id_: max(map(worth.__getitem__, used)) for id_, used in hits.uses.items()}
            inherited: dict[int, float] = {}
            for id_ in sorted(own, key=own.__getitem__):
                if not self.labels.is_title(label := self.document[id_]):
                    inherited.update(dict.fromkeys(self.labels.governed_by(label), own[id_]))
            gains = {id_: _IN_LABEL * value for id_, value in inherited.items()}
            for id_, value in own.items():
                length = max(len(self._words[id_]) / average, _SHORTEST)
                damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length)
                repeats = len(hits.uses[id_]) + (id_ in inherited)
                gain = value * repeats * (_SATURATION + 1) / (repeats + damping)
                gains[id_] = max(gain, gains.get(id_, 0))
            scores.update(gains)
        return {id_: score for id_, score in scores.items() if self._words.get(id_)}

    def _find(self, terms: Sequence[SearchTerm]) -> list[Hits]:
        vocabulary = TextVocabulary(set().union(*self._words.values()), self.language)
        forms = [vocabulary.forms_of(term) for term in terms]
        wanted = set().union(*forms)
        held = {
            id_: [word for word in words if word in wanted]
            for id_, words in self._words.items()
            if not wanted.isdisjoint(words)
        }
        found = []
        for term, own in zip(terms, forms, strict=True):
            uses = {id_: [word for word in words if word in own] for id_, words in held.items()}
            found.append(Hits(term, own, {id_: used for id_, used in uses.items() if used}))
        return found


def worth_among(searches: Sequence[KeywordSearch]) -> list[Worth]:
    """For each term of one question, with its rarity judged in all the documents searched."""
    paragraphs = sum(len(search.written) for search in searches)
    return [_worth(found, paragraphs) for found in zip(*(s.hits for s in searches), strict=True)]


def _worth(found: Sequence[Hits], paragraphs: int) -> Worth:
    """A form is worth more the liker it is to the term, and the fewer paragraphs hold its like."""
    term = found[0].term
    best = Counter(max(map(h.forms.__getitem__, used)) for h in found for used in h.uses.values())

    def rarity(likeness: float) -> float:
        holders = sum(n * min(other / likeness, 1) ** 2 for other, n in best.items())
        return math.log(1 + (paragraphs - holders + 0.5) / (max(holders, 1) + 0.5))

    weight = term.rarity**_RARITY_EFFECT * (_INCIDENTAL if term.incidental else 1)
    forms = (form for hits in found for form in hits.forms.items())
    return {form: weight * likeness * rarity(likeness) for form, likeness in forms}
