"""Ranks paragraphs for a question, in one document or across several."""

from collections.abc import Sequence
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.messages import Language
from docmile.search.candidates import find_candidates
from docmile.search.keywords import KeywordSearch, worth_among
from docmile.search.questions import Question
from docmile.search.ranker import Ranker
from docmile.search.reranking import rerank


class Match(NamedTuple):
    document: Document
    paragraph: Paragraph


def rank(
    document: Document, question: str, language: Language, ranker: Ranker | None = None
) -> list[Match]:
    """The paragraphs that bear on a question asked in ``language``, best first."""
    search = KeywordSearch(document, Question.parse(question, language))
    candidates = find_candidates(search)
    reranked = rerank(search, candidates, ranker) if ranker else []
    ids = [one.paragraph.id for one in reranked] + [one.paragraph.id for one in candidates]
    ids += search.ranked
    return [Match(document, document[id_]) for id_ in dict.fromkeys(ids)]


def rank_across(documents: Sequence[Document], question: str, language: Language) -> list[Match]:
    """The same by keywords alone, over several documents as if they were one."""
    asked = Question.parse(question, language)
    searches = [KeywordSearch(document, asked) for document in documents]
    worth = worth_among(searches)
    scored = [
        (score, Match(search.document, search.document[id_]))
        for search in searches
        for id_, score in search.scores_by(worth).items()
    ]
    return [match for _, match in sorted(scored, key=lambda pair: -pair[0])]
