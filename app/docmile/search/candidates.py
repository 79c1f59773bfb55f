"""The sentences that might answer a question, with how much of the question each holds."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from docmile.document import Paragraph
from docmile.search.keywords import Keywords
from docmile.search.kinds import defines, holds_kind
from docmile.search.labels import cell_text
from docmile.search.sentences import quotable_sentences
from docmile.search.terms import KIN
from docmile.search.wording import wording
from docmile.search.words import words_of
from docmile.text.clauses import read_clauses
from docmile.text.letters import bare

_PARAGRAPHS, _CELLS = 30, 6
_SENTENCES = 200
"""Read of one paragraph, among those that hold a term."""
_SENTENCE_WEIGHT = 0.6
"""How much the terms in the sentence itself count beside the score of its paragraph."""
_INHERITED = 0.85
"""What a term counts for when only a heading or label above the sentence has it."""
_FACTORS = {
    "list": 2.0,  # The heading of a list that is just what was asked for.
    "nothing new": 0.4,  # Any other heading, or an echo of the question.
    "right kind": 1.5,
    "definition": 1.5,
    "every term": 1.3,
}


class FoundSentence(NamedTuple):
    score: float
    paragraph: Paragraph
    text: str
    found: Sequence[float]
    """For each term, how surely the sentence or its labels hold it."""
    length: int
    """How many different words the sentence has."""
    right_kind: bool
    says_more: bool
    """Whether it tells something, which a heading or an echo of the question does not."""


def find_candidates(search: Keywords, among: Collection[int] | None = None) -> list[FoundSentence]:
    """The best sentence of each of the best paragraphs, best first."""
    scores = {id_: s for id_, s in search.scores().items() if among is None or id_ in among}
    ranked = (search.document[id_] for id_ in sorted(scores, key=lambda id_: (-scores[id_], id_)))
    best = islice(_few_of_each_row(ranked), _PARAGRAPHS)
    reader = _Reader(search)
    found = (reader.sentences(paragraph, scores[paragraph.id]) for paragraph in best)
    each = (max(sentences, key=_score, default=None) for sentences in found)
    return sorted(filter(None, each), key=_score, reverse=True)


def _few_of_each_row(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """A row's cells score alike, and a wide one would crowd everything else out."""
    taken: Counter[object] = Counter()
    for paragraph in paragraphs:
        row = paragraph.cell[:2] if paragraph.cell else paragraph.id
        taken[row] += 1
        if taken[row] <= _CELLS:
            yield paragraph


def _score(candidate: FoundSentence) -> float:
    return candidate.score


class _Reader:
    def __init__(self, search: Keywords) -> None:
        self._search = search
        telling = [place for place, hits in enumerate(search.hits) if not hits.term.incidental]
        self._worth = [search.worth(place) for place in telling or range(len(search.hits))]
        self._forms = {form for hits in search.hits for form in hits.forms}
        self._empty = wording(search.language).empty

    def sentences(self, paragraph: Paragraph, base: float) -> Iterator[FoundSentence]:
        search, question = self._search, self._search.question
        clause = read_clauses(search.document).at(paragraph.id)
        label = paragraph.text[: clause.text_start].strip() if clause else ""
        above = search.labels.above(paragraph)
        # An item that only repeats the question answers it, by being in its list.
        is_listed = bool(above) and above[0].text.rstrip().endswith(":")
        beside = words_of(" ".join(self._cell_labels(paragraph)))
        near = [other.text for other in above if not search.labels.is_title(other)]
        context = words_of(" ".join([clause.title if clause else "", *near]))
        understood = beside | context | words_of(above[-1].text if above else "")
        is_heading = search.labels.is_heading(paragraph)
        for text, words in self._worth_reading(paragraph):
            said = text.removeprefix(label)
            echoes = not is_listed and words_of(said) <= self._forms | self._empty
            names_list = echoes and words & self._forms and len(search.labels.led_by(paragraph)) > 1
            # A heading over a table does not pick one of its cells.
            any_cell = paragraph.cell and self._forms.isdisjoint(words | beside)
            says_more = bool(names_list) or not (echoes or is_heading or any_cell)
            right_kind = says_more and holds_kind(
                said, question, search.language, in_cell=bool(paragraph.cell)
            )
            factors = {
                "list": names_list,
                "nothing new": not says_more,
                "right kind": right_kind,
                "definition": says_more and defines(bare(said), question, search.language),
                "every term": says_more and self._holds_every_term(words | beside),
            }
            score = base + _SENTENCE_WEIGHT * self._weight(words | beside, context)
            score *= math.prod(_FACTORS[name] for name, applies in factors.items() if applies)
            found = [hits.likeness(words | understood) for hits in search.hits]
            yield FoundSentence(score, paragraph, text, found, len(words), right_kind, says_more)

    def _holds_every_term(self, words: frozenset[str]) -> bool:
        return all(
            hits.term.incidental or hits.likeness(words) >= KIN for hits in self._search.hits
        )

    def _weight(self, own: frozenset[str], context: frozenset[str]) -> float:
        held = {word: 1 if word in own else _INHERITED for word in (own | context) & self._forms}
        return sum(
            max((worth.get(word, 0) * share for word, share in held.items()), default=0)
            for worth in self._worth
        )

    def _worth_reading(self, paragraph: Paragraph) -> list[tuple[str, frozenset[str]]]:
        sentences = [(text, words_of(text)) for text in quotable_sentences(paragraph)]
        if len(sentences) > _SENTENCES:
            sentences.sort(key=lambda sentence: -len(sentence[1] & self._forms))
        return sentences[:_SENTENCES]

    def _cell_labels(self, paragraph: Paragraph) -> Iterator[str]:
        labels, cell = self._search.labels, paragraph.cell
        beside = [*labels.row_of(cell), labels.heading_of(cell)] if cell else []
        return (cell_text(other) for other in beside if paragraph not in other)
