"""The sentences that might answer a question, with how much of the question each holds."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from operator import attrgetter
from typing import NamedTuple

from docmile.document import Paragraph
from docmile.search.cells import cell_text, heading_of, row_of
from docmile.search.keywords import KeywordSearch
from docmile.search.kinds import defines, holds_kind
from docmile.search.sentences import quotable_sentences
from docmile.search.terms import KIN
from docmile.search.wording import wording
from docmile.search.words import bare_words, words_of

_PARAGRAPHS, _CELLS = 20, 6
_HOPELESS = 0.35
"""The share of the best score below which a paragraph is not worth reading."""
_SENTENCES = 200
"""Read of one paragraph, among those that hold a term."""
_IN_SENTENCE, _TOGETHER = 0.3, 0.6
"""What terms add to the paragraph's score for being in one sentence, and in one stretch of it."""
_STRETCH = 15
_INHERITED = 0.85
"""What a term counts for when only a heading or label above the sentence has it."""
_TITLED = 0.6
"""The share that it gains under a title made only of the question's words."""
_FRAGMENT_WORDS = 8
_FACTORS = {
    "list": 2.0,  # The heading of a list that is just what was asked for.
    "nothing new": 0.4,  # Any other heading, or an echo of the question.
    "fragment": 0.7,  # A caption or a line of a form.
    "right kind": 1.8,
    "definition": 1.5,
    "every term": 1.3,
}
_SCORE = attrgetter("score")


class CandidateAnswer(NamedTuple):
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


def find_candidates(
    search: KeywordSearch, among: Collection[int] | None = None
) -> list[CandidateAnswer]:
    """The best sentence of each of the best paragraphs, best first."""
    ids = [id_ for id_ in search.ranked if among is None or id_ in among]
    near = takewhile(lambda id_: search.scores[id_] >= _HOPELESS * search.scores[ids[0]], ids)
    ranked = map(search.document.__getitem__, near)
    reader = _Reader(search)
    found = map(reader.sentences, islice(_few_of_each_row(ranked), _PARAGRAPHS))
    each = (max(sentences, key=_SCORE, default=None) for sentences in found)
    return sorted(filter(None, each), key=_SCORE, reverse=True)


def _few_of_each_row(paragraphs: Iterable[Paragraph]) -> Iterator[Paragraph]:
    """A row's cells score alike, and a wide one would crowd everything else out."""
    taken: Counter[object] = Counter()
    for paragraph in paragraphs:
        row = paragraph.cell[:2] if paragraph.cell else paragraph.id
        taken[row] += 1
        if taken[row] <= _CELLS:
            yield paragraph


class _Reader:
    def __init__(self, search: KeywordSearch) -> None:
        self._search = search
        telling = [place for place, hits in enumerate(search.hits) if not hits.term.incidental]
        self._worth = [search.worth[place] for place in telling] or search.worth
        self._forms = {form for hits in search.hits for form in hits.forms}
        self._empty = wording(search.language).empty
        self._nothing_new = self._forms | self._empty

    def sentences(self, paragraph: Paragraph) -> Iterator[CandidateAnswer]:
        search, labels = self._search, self._search.labels
        question, language, in_cell = search.question, search.language, bool(paragraph.cell)
        number = labels.number_of(paragraph)
        above = labels.above(paragraph)
        # An item that only repeats the question answers it, by being in its list.
        is_listed = bool(above) and above[0].text.rstrip().endswith(":")
        beside = words_of(" ".join(self._own_labels(paragraph)))
        near = [other.text for other in above if not labels.is_title(other)]
        context = words_of(" ".join(near))
        understood = beside | context | words_of(above[-1].text if above else "")
        is_heading = labels.is_heading(paragraph)
        is_fragment = len(paragraph.text.split()) < _FRAGMENT_WORDS and not (in_cell or is_listed)
        titled = 1 + _TITLED * self._share_asked(labels.title_over(paragraph))
        for text in self._worth_reading(paragraph):
            said, in_order = text.removeprefix(number), bare_words(text)
            words = frozenset(in_order)
            own = words | beside
            echoes = not is_listed and words_of(said) <= self._nothing_new
            names_list = echoes and words & self._forms and len(labels.led_by(paragraph)) > 1
            # A heading over a table does not pick one of its cells.
            any_cell = in_cell and self._forms.isdisjoint(own)
            says_more = bool(names_list) or not (echoes or is_heading or any_cell)
            right_kind = says_more and holds_kind(said, question, language, in_cell=in_cell)
            every_term = says_more and self._holds_every_term(own)
            factors = {
                "list": names_list,
                "nothing new": not says_more,
                "fragment": is_fragment and not (names_list or right_kind or every_term),
                "right kind": right_kind,
                "definition": every_term and defines(said, question, language),
                "every term": every_term,
            }
            score = search.scores[paragraph.id] + _IN_SENTENCE * self._weight(own, context)
            score += _TOGETHER * self._best_stretch(in_order, beside)
            score *= titled * math.prod(_FACTORS[name] for name, on in factors.items() if on)
            found = [hits.likeness(words | understood) for hits in search.hits]
            yield CandidateAnswer(score, paragraph, text, found, len(words), right_kind, says_more)

    def _share_asked(self, title: str) -> float:
        words = words_of(title) - self._empty
        return len(words & self._forms) / max(len(words), 1)

    def _holds_every_term(self, words: frozenset[str]) -> bool:
        return all(
            hits.term.incidental or hits.likeness(words) >= KIN for hits in self._search.hits
        )

    def _best_stretch(self, words: Sequence[str], beside: frozenset[str]) -> float:
        starts = [place for place, word in enumerate(words) if word in self._forms] or [0]
        return max(self._weight(beside.union(words[at : at + _STRETCH])) for at in starts)

    def _weight(self, own: frozenset[str], context: frozenset[str] = frozenset()) -> float:
        held = {word: 1 if word in own else _INHERITED for word in (own | context) & self._forms}
        return sum(
            max((worth.get(word, 0) * share for word, share in held.items()), default=0)
            for worth in self._worth
        )

    def _worth_reading(self, paragraph: Paragraph) -> list[str]:
        sentences = quotable_sentences(paragraph)
        if len(sentences) > _SENTENCES:
            sentences.sort(key=lambda sentence: -len(words_of(sentence) & self._forms))
        return sentences[:_SENTENCES]

    def _own_labels(self, paragraph: Paragraph) -> list[str]:
        """Those that count as part of each of its sentences: its title, or its row and column."""
        document, cell = self._search.document, paragraph.cell
        if not cell:
            return [self._search.labels.run_in_title(paragraph)]
        beside = [*row_of(document, cell), heading_of(document, cell)]
        return [cell_text(other) for other in beside if paragraph not in other]
