"""Answers a question with the document's own words, or declines when the evidence is weak."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from docmile.document import Cell, Document, Paragraph
from docmile.messages import LANGUAGES, Language
from docmile.search.passages import Hits, Match, Search
from docmile.search.questions import WORD, Asks, Question, Term, wording
from docmile.search.sentences import Quote, quotable_sentences
from docmile.text.dictionary import frequencies
from docmile.text.letters import bare

_CANDIDATES = 12
_SHORT_CELL = 120
_CONTENDER = 0.4
"""The share of the best paragraph's score that another needs for its sentences to be read."""
_SENTENCE_WEIGHT = 0.6
"""How much the terms in the sentence itself count beside the score of its paragraph."""
_INHERITED = 0.9
"""What a term counts for when only a heading or label above the sentence has it."""
_RIGHT_KIND, _NAMED_LIST, _NOTHING_NEW = 1.3, 2.0, 0.5
"""Factors for a sentence with the kind of thing asked for, for the heading of a list that is just
what was asked for, and for any other heading or echo of the question."""
_ENOUGH, _SHORT_QUESTION = 0.2, 0.8
"""The share of a question that must be found is the first, plus the second over its terms."""
_PLENTY = 0.7
"""No question needs a larger share than this, so that a synonym can answer a one-word one."""
_ELSEWHERE = 0.3
"""What a term counts for when it is in another paragraph."""
_COMMONEST_ZIPF, _RAREST_ZIPF = 7.0, 2.5

_STRICT: frozenset[Asks] = frozenset({"phone", "email", "time"})
"""Kinds of answer so easy to recognise that a sentence without one is no answer."""


class _Candidate(NamedTuple):
    score: float
    paragraph: Paragraph
    text: str
    found: list[float]
    """For each term, how surely the sentence or its labels hold it."""
    right_kind: bool


def answer(
    document: Document,
    question: str,
    language: Language,
    paragraph_ids: Collection[int] | None = None,
) -> list[Quote]:
    """The sentence that best answers a question, or a list's items, or the title or outline.

    Empty when the document, or those paragraphs of it, does not seem to say.
    """
    asked = Question.parse(question, language)
    if asked.asks == "title":
        return _title(document)
    if asked.asks == "outline":
        return _outline(document)
    search = Search(document, asked)
    wanted = None if paragraph_ids is None else frozenset(paragraph_ids)
    matches = [m for m in search.matches() if wanted is None or m.paragraph.id in wanted]
    candidates = [
        candidate
        for match in matches[:_CANDIDATES]
        if match.score >= _CONTENDER * matches[0].score
        for candidate in _candidates(match, search, asked)
    ]
    best = max(candidates, key=lambda candidate: candidate.score, default=None)
    if best and _is_good_enough(best, search, asked):
        return _quotes(best, search)
    return _contact(document, asked, wanted)


def _contact(document: Document, asked: Question, wanted: Collection[int] | None) -> list[Quote]:
    """The first phone number or address, for a question that does not say whose."""
    specific = any(not term.incidental and term.word != asked.cue for term in asked.terms)
    if asked.asks not in ("phone", "email") or specific:
        return []
    paragraphs = (p for p in document.paragraphs if wanted is None or p.id in wanted)
    holders = (p for p in paragraphs if _has_answer_kind(asked, p.text))
    quotes = (Quote(text, p.id) for p in holders for text in quotable_sentences(p))
    return list(islice((quote for quote in quotes if _has_answer_kind(asked, quote.text)), 1))


def _title(document: Document) -> list[Quote]:
    """The title written in the document, and the file's name unless that says the same."""
    opening = [paragraph for paragraph in document.paragraphs[:50] if paragraph.text.strip()]
    named = (
        p for p in opening if p.kind == "title" or bare(p.text.strip()) == bare(document.title)
    )
    written = [Quote(paragraph.text.strip(), paragraph.id) for paragraph in islice(named, 1)]
    repeated = bare(document.title) in bare("".join(quote.text for quote in written))
    return written if repeated else [*written, Quote(document.title, None)]


def _outline(document: Document) -> list[Quote]:
    """The headings of the highest level that has more than one, and any above them."""
    levels = sorted(section.level for section in document.outline)
    deepest = levels[min(1, len(levels) - 1)] if levels else 0
    headings = (section.heading for section in document.outline if section.level <= deepest)
    return [Quote(heading.text.strip(), heading.id) for heading in headings]


def _candidates(match: Match, search: Search, asked: Question) -> Iterator[_Candidate]:
    paragraph = match.paragraph
    inherited = [hits.labelled.get(paragraph.id, 0.0) for hits in search.hits]
    is_label = bool(search.labels.governed_by(paragraph))
    for text in quotable_sentences(paragraph):
        words = set(WORD.findall(bare(text)))
        own = [_likeness(hits, paragraph, words) for hits in search.hits]
        found = [max(mine, _INHERITED * label) for mine, label in zip(own, inherited, strict=True)]
        weight = sum(
            h.weight * f / (1 + h.term.incidental) for h, f in zip(search.hits, found, strict=True)
        )
        score = match.score + _SENTENCE_WEIGHT * weight
        right_kind = _has_answer_kind(asked, text)
        echoes = _adds_nothing(words, asked)
        if echoes and asked.asks and not (is_label or right_kind or paragraph.cell):
            continue
        if echoes and all(own) and len(search.labels.led_by(paragraph)) > 1:
            score *= _NAMED_LIST
        elif echoes or (is_label and any(own) and not right_kind):
            score *= _NOTHING_NEW
        elif right_kind:
            score *= _RIGHT_KIND
        yield _Candidate(score, paragraph, text, found, right_kind)


def _likeness(hits: Hits, paragraph: Paragraph, words: set[str]) -> float:
    if paragraph.id not in hits.uses:
        return 0.0
    beginnings = tuple(hits.term.beginnings)
    return max((hits.term.likeness(w) for w in words if w.startswith(beginnings)), default=0.0)


def _adds_nothing(words: set[str], asked: Question) -> bool:
    rest = words - wording(asked.language).empty
    return all(any(term.likeness(word) for term in asked.terms) for word in rest)


def _has_answer_kind(asked: Question, text: str) -> bool:
    """Whether a sentence has something of the kind asked for that the question did not give."""
    if asked.asks is None:
        return False
    given = {term.word for term in asked.terms}
    shapes = _answer_patterns()[asked.asks].finditer(text)
    return any(bare(shape[0]).split()[-1] not in given for shape in shapes)


@cache
def _answer_patterns() -> dict[Asks, re.Pattern[str]]:
    """What answers of each kind look like, in any of the languages."""
    known = [wording(language) for language in LANGUAGES]
    days = "|".join(w for k in known for w in f"{k.dates.months} {k.dates.weekdays}".split())
    periods = "|".join(word for k in known for word in k.quantities.periods)
    numbers = "|".join(word for k in known for word in k.quantities.numbers)

    def any_of(part: str) -> str:
        return f"(?:{'|'.join(word for k in known for word in k.answers.get(part, ()))})"

    hour = any_of("before_hour")
    name = rf"(?!(?:{days})\b)[A-ZÀ-Ý]\w+"
    shapes: dict[Asks, str] = {
        "phone": r"\d(?:[ .()-]{0,2}\d){6}",
        "email": r"\w@\w",
        "time": rf"\d(?:[:.]\d\d|\s?(?:h|[ap]\.?m))\b|\b{hour} (?:\d|{numbers})|{any_of('times')}",
        "date": rf"\b(?:{days}|{periods}|[12]\d{{3}}|\d\d?[/-]\d\d?)\b",
        "money": rf"[€$£]|\b{any_of('currencies')}\b",
        "number": rf"\d+|\b(?:{numbers})\b",
        "place": rf"\b{any_of('before_place')}(?: {any_of('articles')})? {name}",
        "name": rf"(?<=[\w,:][ '’]){name}|^{name} {name}",
    }
    return {kind: re.compile(shape) for kind, shape in shapes.items()}


def _is_good_enough(best: _Candidate, search: Search, asked: Question) -> bool:
    """Whether enough of the question is there, counting each word by its rarity in the language.

    A threshold on the score would not do: in a short document every word is equally rare.
    """
    if not best.right_kind and _needs_right_kind(best, asked):
        return False
    needed = [hits for hits in search.hits if not hits.term.incidental]
    if not needed:
        return any(best.found)
    total = present = 0.0
    for hits, found in zip(search.hits, best.found, strict=True):
        if hits in needed:
            nearby = min(hits.uses.get(best.paragraph.id, 0), 1)
            # A price answers "how much does it cost" without the word "cost".
            implied = best.right_kind and hits.term.word == asked.cue
            total += _rarity(hits.term)
            if found or nearby or implied:
                present += _rarity(hits.term) * max(found, implied, 0.8 * nearby) ** 0.5
            elif hits.uses:
                present += _rarity(hits.term) * _ELSEWHERE
    return present >= total * min(_ENOUGH + _SHORT_QUESTION / len(needed), _PLENTY)


def _needs_right_kind(best: _Candidate, asked: Question) -> bool:
    """A price may be told without an amount, but only by a sentence that speaks of it."""
    missing = {term.word for term, found in zip(asked.terms, best.found, strict=True) if not found}
    unpriced = asked.asks == "money" and asked.cue in missing and not best.paragraph.cell
    return unpriced or asked.asks in _STRICT


def _rarity(term: Term) -> float:
    known = frequencies(term.language)
    zipf = max(map(known.zipf, known.spellings(term.word)), default=0.0)
    return max(_COMMONEST_ZIPF - max(zipf, _RAREST_ZIPF), 0.5)


def _quotes(best: _Candidate, search: Search) -> list[Quote]:
    """The sentence, a cell with its labels, or the whole list that the question named."""
    paragraph, labels = best.paragraph, search.labels
    if cell := paragraph.cell:
        return [Quote(_cell_text(best, cell, search), paragraph.id)]
    if led := labels.led_by(paragraph):
        return _whole(led if len(led) > 1 else [paragraph, *led])
    if paragraph.bullet is not None and not any(paragraph.id in h.uses for h in search.hits):
        above = reversed(search.document.paragraphs[max(paragraph.id - 31, 0) : paragraph.id - 1])
        lead = next((other for other in above if other.bullet is None and other.text.strip()), None)
        if lead and paragraph in (items := labels.led_by(lead)):
            return _whole(items)
    return [Quote(best.text, paragraph.id)]


def _whole(paragraphs: Sequence[Paragraph]) -> list[Quote]:
    return [Quote(" ".join(quotable_sentences(p)), p.id) for p in paragraphs]


def _cell_text(best: _Candidate, cell: Cell, search: Search) -> str:
    """One cell if the question picked its row and column; otherwise the row, cell by cell."""
    paragraph, labels = best.paragraph, search.labels
    row, column = labels.of_cell(paragraph)
    rows = search.document.tables[cell.table]
    heading = rows[0][cell.column][0].id if column else 0
    named = any(heading in hits.uses for hits in search.hits)
    if (row and (named or not column)) or len(best.text) > _SHORT_CELL:
        label = ", ".join(filter(None, (row.rstrip(":"), column)))
        return f"{label}: {best.text}" if label else best.text
    firsts = [other[0] for cells in rows[cell.row : cell.row + 1] for other in cells]
    pairs = ((labels.of_cell(first)[1], " ".join(quotable_sentences(first))) for first in firsts)
    return "; ".join(f"{label}: {text}" if label else text for label, text in pairs if text)
