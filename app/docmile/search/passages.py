"""Ranks paragraphs for a question, in one document or across several."""

from collections.abc import Sequence
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.messages import Language
from docmile.search.candidates import find_candidates
from docmile.search.keywords import Keywords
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
    search = Keywords(document, Question.parse(question, language))
    scores, candidates = search.scores(), find_candidates(search)
    reranked = rerank(search, candidates, ranker) if ranker else []
    ids = [one.paragraph.id for one in reranked] + [one.paragraph.id for one in candidates]
    ids += sorted(scores, key=scores.__getitem__, reverse=True)
    return [Match(document, document[id_]) for id_ in dict.fromkeys(ids)]


def rank_across(documents: Sequence[Document], question: str, language: Language) -> list[Match]:
    """The same by keywords alone, over several documents as if they were one."""
    asked = Question.parse(question, language)
    searches = [Keywords(document, asked) for document in documents]
    scored = [
        (score, Match(search.document, search.document[id_]))
        for search in searches
        for id_, score in search.scores(searches).items()
    ]
    return [match for _, match in sorted(scored, key=lambda pair: -pair[0])]
