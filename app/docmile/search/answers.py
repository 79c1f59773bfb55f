"""Answers a question with the document's own words, or offers the closest passages, or none."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.messages import Language
from docmile.search.candidates import CandidateAnswer, find_candidates
from docmile.search.cells import row_of
from docmile.search.certainty import is_close, is_sure
from docmile.search.keywords import KeywordSearch
from docmile.search.kinds import holds_kind
from docmile.search.questions import Question
from docmile.search.ranker import Ranker
from docmile.search.reranking import rerank
from docmile.search.sentences import Quote, quotable_sentences
from docmile.search.tables import is_asked_for, labelled_text, row_text
from docmile.search.words import words_of
from docmile.text.letters import bare

_CLOSEST = 3
_EQUAL_ROW = 0.9
"""The share of the best score at which another row of its table fits as well."""
_NAME_WORDS = 3
_SHORT_PARAGRAPH = 350
_UNLIKELY = -5.0
"""The ranker's log-odds below which a passage is not offered on its word alone."""


class Answer(NamedTuple):
    quotes: Sequence[Quote] = ()
    """Empty if nothing was found."""
    sure: bool = False
    """Whether they are the answer. If not, they are up to three places to look, the best first."""


def answer(
    document: Document,
    question: str,
    language: Language,
    paragraph_ids: Collection[int] | None = None,
    ranker: Ranker | None = None,
) -> Answer:
    """Searches the document, or those paragraphs of it. The ranker is asked only when in doubt."""
    asked = Question.parse(question, language)
    if asked.asks in ("title", "outline"):
        quotes = _title(document) if asked.asks == "title" else _outline(document)
        return Answer(quotes, sure=bool(quotes))
    search = KeywordSearch(document, asked)
    among = None if paragraph_ids is None else frozenset(paragraph_ids)
    candidates = find_candidates(search, among)
    if quotes := _sure_quotes(search, candidates) or _contact(search, among):
        return Answer(quotes, sure=True)
    close = [one for one in candidates if is_close(search, one)]
    passages = [(one.paragraph, one.text) for one in sorted(close, key=lambda c: not c.says_more)]
    if ranker and asked.terms:
        ids = {one.paragraph.id for one in close}
        reranked = rerank(search, candidates, ranker, among)
        likely = (one for one in reranked if one.log_odds > _UNLIKELY or one.paragraph.id in ids)
        passages = [(one.paragraph, one.text) for one in likely] or passages
    return Answer(_closest(search, passages))


def _sure_quotes(search: KeywordSearch, candidates: Sequence[CandidateAnswer]) -> list[Quote]:
    if not candidates:
        return []
    best = candidates[0]
    if best.paragraph.cell:
        return _from_table(search, candidates)
    whole = _list_named_by(search, best)
    quotes = [Quote(text, p.id) for p in whole if (text := " ".join(quotable_sentences(p)))]
    if any(holds_kind(quote.text, search.question, search.language) for quote in quotes):
        best = best._replace(right_kind=True)
    own = {paragraph.id for paragraph in whole}
    others = (one for one in candidates if one.paragraph.id not in own and one.text != best.text)
    if not is_sure(search, best, others):
        return []
    words = words_of(best.text)
    stands_alone = all(hits.term.incidental or hits.likeness(words) for hits in search.hits)
    text = best.text if stands_alone else _in_context(best.paragraph, best.text)
    return quotes or [_quote(search, best.paragraph, text, whole_row=False)]


def _list_named_by(search: KeywordSearch, best: CandidateAnswer) -> Sequence[Paragraph]:
    """The list that a sentence introduces, or that it is in if it was found only by its label.

    The lead-in comes first if it says something itself.
    """
    labels, lead = search.labels, best.paragraph
    wants_one = search.question.asks not in (None, "name")
    if not (wants_one or any(lead.id in hits.uses for hits in search.hits)):
        lead = next(iter(labels.above(lead)), lead)
    items = labels.led_by(lead)
    introduces = lead is best.paragraph and best.text == quotable_sentences(lead)[-1]
    if not (items and (introduces or best.paragraph in items)):
        return []
    is_name = labels.is_heading(lead) or len(lead.text.split()) <= _NAME_WORDS
    return items if is_name and (len(items) > 1 or not introduces) else [lead, *items]


def _from_table(search: KeywordSearch, candidates: Sequence[CandidateAnswer]) -> list[Quote]:
    """The cell asked for, or its row. A few rows that fit equally well are all given."""
    best = candidates[0]
    table = best.paragraph.cell and best.paragraph.cell.table
    rows: dict[int, list[CandidateAnswer]] = {}
    others = []
    for one in candidates:
        cell = one.paragraph.cell
        if not cell or cell.table != table:
            others.append(one)
        elif one.says_more and (cell.row in rows or one.score >= _EQUAL_ROW * best.score):
            rows.setdefault(cell.row, []).append(one)
    if not 0 < len(rows) <= _CLOSEST or not is_sure(search, best, others):
        return []
    quotes = []
    for _, cells in sorted(rows.items()):
        first = cells[0]
        asked = [one for one in cells if is_asked_for(search, one.paragraph)]
        is_single = len(rows) == len(asked) == 1 and asked[0] is first
        quotes.append(_quote(search, first.paragraph, first.text, whole_row=not is_single))
    return quotes


def _closest(search: KeywordSearch, passages: Iterable[tuple[Paragraph, str]]) -> list[Quote]:
    quotes: dict[str, Quote] = {}
    tables: Counter[int] = Counter()
    for paragraph, text in passages:
        # A table's rows score alike, so one place is kept for something else.
        if (cell := paragraph.cell) and tables[cell.table] == _CLOSEST - 1:
            continue
        quote = _quote(search, paragraph, _in_context(paragraph, text), whole_row=True)
        if quotes.setdefault(quote.text, quote) is quote and cell:
            tables[cell.table] += 1
        if len(quotes) == _CLOSEST:
            break
    return list(quotes.values())


def _in_context(paragraph: Paragraph, sentence: str) -> str:
    is_short = len(paragraph.text) <= _SHORT_PARAGRAPH
    return " ".join(quotable_sentences(paragraph)) if is_short else sentence


def _quote(search: KeywordSearch, paragraph: Paragraph, text: str, *, whole_row: bool) -> Quote:
    if not (cell := paragraph.cell):
        return Quote(_after_lead_in(search, paragraph, text), paragraph.id)
    row = row_of(search.document, cell)
    if whole_row and all(len(c) == 1 and len(c[0].text) <= _SHORT_PARAGRAPH for c in row):
        return Quote(row_text(search.document, cell), paragraph.id)
    return Quote(labelled_text(search, paragraph, cell, text), paragraph.id)


def _after_lead_in(search: KeywordSearch, paragraph: Paragraph, text: str) -> str:
    """An item can mean the opposite without the line above its list: "The tenant must not:"."""
    for lead in search.labels.above(paragraph)[:1]:
        if lead.text.rstrip().endswith(":") and (sentences := quotable_sentences(lead)):
            return f"{sentences[-1]} … {text}"
    return text


def _contact(search: KeywordSearch, among: Collection[int] | None) -> list[Quote]:
    """The first phone numbers or addresses, for a question that does not say whose."""
    asked = search.question
    specific = any(not term.incidental and term.word not in asked.cues for term in asked.terms)
    if asked.asks not in ("phone", "email") or specific:
        return []
    paragraphs = (search.document[id_] for id_ in search.written if among is None or id_ in among)
    holders = (p for p in paragraphs if holds_kind(p.text, asked, search.language))
    quotes = (Quote(text, p.id) for p in holders for text in quotable_sentences(p))
    return list(islice((q for q in quotes if holds_kind(q.text, asked, search.language)), _CLOSEST))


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
