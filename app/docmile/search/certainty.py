"""Whether the best candidate is an answer, or only a place to look."""

from collections.abc import Iterable, Sequence

from docmile.search.candidates import CandidateAnswer
from docmile.search.keywords import KeywordSearch
from docmile.search.sentences import readable_text
from docmile.search.terms import KIN
from docmile.search.words import words_of

_HELD, _HELD_OF_SHORT = 0.6, 0.85
"""The share of a question that an answer must hold, counting each word by its rarity."""
_CLOSE, _CLOSE_TO_STRANGE = 0.1, 0.45
"""The share that a place to look must hold."""
_SHORT_QUESTION = 4
_PLENTY = 3
"""Terms in one sentence that show it to be the one meant, though a noun is in another."""
_NEARBY = 0.9
"""What a word counts for when it is in another sentence of the paragraph."""
_SYNONYM, _BRIEF = 0.9, 15
"""What a synonym counts for in a sentence of so many words. A longer may hold one by chance."""
_LEAD = 0.2
"""The share of its score by which an answer that holds every word must beat the next."""


def is_close(search: KeywordSearch, candidate: CandidateAnswer) -> bool:
    """Whether it is worth a look. That takes more if the question has a name unknown here."""
    strange = any(hits.term.proper and not hits.uses for hits in search.hits)
    return _coverage(search, candidate) >= (_CLOSE_TO_STRANGE if strange else _CLOSE)


def is_sure(
    search: KeywordSearch, best: CandidateAnswer, others: Iterable[CandidateAnswer]
) -> bool:
    """Whether it could be the answer, and is far enough ahead of the others.

    The more of the question it lacks, the further ahead it must be.
    """
    rivals = (other.score for other in others if _is_of_the_kind(search, other))
    lead = _coverage(search, best) - max(rivals, default=0) / best.score
    return _is_of_the_kind(search, best) and _holds_what_matters(search, best) and lead > _LEAD


def _is_of_the_kind(search: KeywordSearch, candidate: CandidateAnswer) -> bool:
    return candidate.right_kind if search.question.asks else candidate.says_more


def _holds_what_matters(search: KeywordSearch, candidate: CandidateAnswer) -> bool:
    found = zip(search.hits, _found(search, candidate), strict=True)
    missing = [hits.term for hits, held in found if not (held or hits.term.incidental)]
    if any(term.noun or term.proper for term in missing) or not any(candidate.found):
        return False
    # A table's rows differ by one word, and so do short questions.
    is_short = sum(not hits.term.incidental for hits in search.hits) < _SHORT_QUESTION
    if is_short or candidate.paragraph.cell:
        return not missing and _coverage(search, candidate) >= _HELD_OF_SHORT
    return _coverage(search, candidate) >= _HELD


def _coverage(search: KeywordSearch, candidate: CandidateAnswer) -> float:
    """The share of the question's distinguishing words that a candidate holds."""
    total = present = 0.0
    for hits, found in zip(search.hits, _found(search, candidate), strict=True):
        if not hits.term.incidental:
            total += hits.term.rarity
            present += hits.term.rarity * found
    return present / total if total else float(any(candidate.found))


def _found(search: KeywordSearch, candidate: CandidateAnswer) -> Sequence[float]:
    found, paragraph = [], words_of(readable_text(candidate.paragraph))
    pairs = list(zip(search.hits, candidate.found, strict=True))
    plenty = sum(held >= KIN for hits, held in pairs if not hits.term.incidental) >= _PLENTY
    for hits, held in pairs:
        # A name carries over to the next sentence; "the roof" in another is often another matter.
        nearby = (plenty or not hits.term.noun) and hits.likeness(paragraph) >= KIN
        # A price answers "how much does it cost" without the word "cost".
        implied = candidate.right_kind and hits.term.word in search.question.cues
        by_synonym = min(_SYNONYM, _BRIEF / max(candidate.length, 1)) if held else 0
        found.append(1 if held >= KIN or implied else max(by_synonym, _NEARBY * nearby))
    return found
