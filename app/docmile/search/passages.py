"""Ranks a document's paragraphs for a question: BM25 on stems, with their labels as context.

Nothing is indexed. A document is read afresh for each request, so it is cheaper to search its text
for the few terms of one question than to stem every word in it.
"""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.messages import Language
from docmile.search.labels import ParagraphLabels
from docmile.search.questions import Question, Term
from docmile.text.letters import bare

_SATURATION, _LENGTH_EFFECT = 0.7, 0.5
"""BM25's k1 and b. Both are low: holding more of the terms matters more than repeating one."""
_SHORTEST = 0.3
"""No paragraph counts as shorter than this share of the average, or cells would always win."""
_IN_LABEL = 0.8


class Match(NamedTuple):
    paragraph: Paragraph
    score: float


@dataclass(frozen=True, slots=True, eq=False)
class Hits:
    """Where one term is, by paragraph id."""

    term: Term
    weight: float
    """Its rarity in the document."""
    uses: Mapping[int, float]
    labelled: Mapping[int, float]
    """How surely a heading or label above the paragraph holds it."""


def rank(document: Document, question: str, language: Language) -> list[Match]:
    """The paragraphs that bear on a question asked in ``language``, best first."""
    return Search(document, Question.parse(question, language)).matches()


class Search:
    def __init__(self, document: Document, question: Question) -> None:
        self.document = document
        self.labels = ParagraphLabels(document)
        texts = [bare(paragraph.text) for paragraph in document.paragraphs]
        self._text = "\n".join(texts)
        self._starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        self._written = sum(map(bool, texts))
        self._governed = cache(lambda id_: self.labels.governed_by(document[id_]))
        self.hits = [self._find(term) for term in question.terms]

    def matches(self) -> list[Match]:
        average = len(self._text) / max(self._written, 1)
        paragraphs, starts = self.document.paragraphs, self._starts
        scores: dict[int, float] = {}
        for hits in self.hits:
            weight = hits.weight * (0.5 if hits.term.incidental else 1)
            for id_, likeness in hits.labelled.items():
                if id_ not in hits.uses:
                    scores[id_] = scores.get(id_, 0) + weight * likeness * _IN_LABEL
            for id_, uses in hits.uses.items():
                length = max((starts[id_] - starts[id_ - 1]) / average, _SHORTEST)
                damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length)
                repeats = max(uses + hits.labelled.get(id_, 0), 1)
                gain = min(uses, 1) * repeats * (_SATURATION + 1) / (repeats + damping)
                scores[id_] = scores.get(id_, 0) + weight * gain
        ranked = sorted(sorted(scores), key=scores.__getitem__, reverse=True)
        found = ((paragraphs[id_ - 1], scores[id_]) for id_ in ranked)
        return [Match(p, score) for p, score in found if p.text and not p.container.in_contents]

    def _find(self, term: Term) -> Hits:
        exact: dict[int, int] = {}
        uses: dict[int, float] = {}
        for position, likeness in self._occurrences(term):
            id_ = bisect_right(self._starts, position)
            if likeness == 1:
                exact[id_] = exact.get(id_, 0) + 1
            else:
                uses[id_] = max(uses.get(id_, 0), likeness)
        holders = len(exact) + sum(
            likeness**2 for id_, likeness in uses.items() if id_ not in exact
        )
        uses.update(exact)
        labelled: dict[int, float] = {}
        for id_ in sorted(uses, key=uses.__getitem__):
            labelled.update(dict.fromkeys(self._governed(id_), min(uses[id_], 1)))
        weight = math.log(1 + (self._written - holders + 0.5) / (max(holders, 1) + 0.5))
        return Hits(term, weight, uses, labelled)

    def _occurrences(self, term: Term) -> Iterator[tuple[int, float]]:
        likeness = cache(term.likeness)
        beginnings = term.beginnings
        for beginning in beginnings:
            if not any(beginning != other and beginning.startswith(other) for other in beginnings):
                # With the boundary checked afterwards, the search can skip ahead to the literal.
                word = re.compile(rf"{beginning}(?<![^\W_]{beginning})[^\W_]*")
                for match in word.finditer(self._text):
                    if found := likeness(match[0]):
                        yield match.start(), found
