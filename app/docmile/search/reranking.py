"""Has a ranker read what it can of a document in a second or so, the likeliest parts first."""

from collections.abc import Collection, Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from docmile.document import Paragraph
from docmile.search.candidates import CandidateAnswer
from docmile.search.cells import has_heading_row
from docmile.search.keywords import KeywordSearch
from docmile.search.labels import ParagraphLabels
from docmile.search.ranker import Ranker
from docmile.search.sentences import quotable_sentences
from docmile.search.tables import row_text
from docmile.search.words import words_of

_BUDGET = 7_000
"""Characters that the ranker reads, counting the question once for each passage."""
_PASSAGE = 350
_MOST_OF_ONE = 2
"""Passages read of one long paragraph."""
_LABEL = 120
_KEYWORD_WEIGHT = 2.5
"""What the best score by keywords adds to the ranker's log-odds."""


class Reranked(NamedTuple):
    score: float
    paragraph: Paragraph
    text: str
    log_odds: float
    """The ranker's own opinion."""


def rerank(
    search: KeywordSearch,
    candidates: Sequence[CandidateAnswer],
    ranker: Ranker,
    among: Collection[int] | None = None,
) -> list[Reranked]:
    """The best passage of each paragraph that was read, best first."""
    read: list[tuple[Paragraph, str, str]] = []
    left = _BUDGET
    for paragraph, text, labelled in _passages(search, candidates, among):
        left -= len(search.question.text) + len(labelled)
        if left < 0:
            break
        read.append((paragraph, text, labelled))
    scores = ranker.score(search.question.text, [labelled for _, _, labelled in read])
    shares = {one.paragraph.id: one.score / candidates[0].score for one in candidates}
    best: dict[int, Reranked] = {}
    for log_odds, (paragraph, text, _) in sorted(zip(scores, read, strict=True), key=itemgetter(0)):
        score = log_odds + _KEYWORD_WEIGHT * shares.get(paragraph.id, 0)
        best[paragraph.id] = Reranked(score, paragraph, text, log_odds)
    return sorted(best.values(), key=lambda one: -one.score)


def _passages(
    search: KeywordSearch, candidates: Sequence[CandidateAnswer], among: Collection[int] | None
) -> Iterator[tuple[Paragraph, str, str]]:
    """Each with its paragraph, and again with its labels. A table's row is one passage."""
    labels, rows = search.labels, set()
    for paragraph in _likeliest_first(search, candidates):
        if (among is not None and paragraph.id not in among) or labels.is_heading(paragraph):
            continue
        if (cell := paragraph.cell) and len(paragraph.text) <= _PASSAGE:
            is_heading = cell.row == 0 and has_heading_row(search.document, cell.table)
            texts = [] if is_heading or cell[:2] in rows else [row_text(search.document, cell)]
            rows.add(cell[:2])
        else:
            texts = _windows(search, paragraph)
        for text in texts:
            yield paragraph, text, _labelled(labels, paragraph, text)


def _labelled(labels: ParagraphLabels, paragraph: Paragraph, text: str) -> str:
    """After its title and lead-in. Numbers, and titles that others share, only distract."""
    title = _ending(labels.title_over(paragraph)).rstrip(".:")
    text = text.removeprefix(labels.number_of(paragraph)).lstrip()
    leads = [_ending(p.text) for p in labels.above(paragraph)[:1] if not labels.is_heading(p)]
    opening = [f"{title}."] if title and not text.startswith(title) else []
    return " ".join([*opening, *leads, text])


def _ending(label: str) -> str:
    """Its last whole words, which in a lead-in say what the items are."""
    return (label if len(label) <= _LABEL else label[-_LABEL:].partition(" ")[2]).strip()


def _likeliest_first(
    search: KeywordSearch, candidates: Sequence[CandidateAnswer]
) -> Iterator[Paragraph]:
    ids = [candidate.paragraph.id for candidate in candidates]
    ids += search.ranked
    ids += search.written
    return (search.document[id_] for id_ in dict.fromkeys(ids))


def _windows(search: KeywordSearch, paragraph: Paragraph) -> list[str]:
    """Whole sentences, in pieces of a size that the ranker was trained on."""
    windows: list[str] = []
    for sentence in quotable_sentences(paragraph):
        if windows and len(windows[-1]) <= max(_PASSAGE - len(sentence), _LABEL):
            windows[-1] += f" {sentence}"
        else:
            windows.append(sentence)

    def terms_held(window: str) -> float:
        words = words_of(window)
        return sum(hits.likeness(words) for hits in search.hits)

    return sorted(windows, key=terms_held, reverse=True)[:_MOST_OF_ONE]
