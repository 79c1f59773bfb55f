"""Counts a document's words, paragraphs, rows or list items exactly, when a question asks to."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from docmile.document import Document, Paragraph, Span
from docmile.messages import Language
from docmile.search.candidates import find_candidates
from docmile.search.cells import has_heading_row
from docmile.search.keywords import KeywordSearch
from docmile.search.labels import ParagraphLabels
from docmile.search.questions import Question
from docmile.search.sentences import readable_text
from docmile.search.wording import Countable, wording
from docmile.search.words import WORD
from docmile.text.clauses import noun_of, read_clauses

_MOST_COUNTS = 10


class Count(NamedTuple):
    unit: Countable | Literal["clauses"]
    number: int
    label: Paragraph | None = None
    """The heading or lead-in of what was counted, a table's first cell, or the first clause."""
    named: bool = False
    """Whether the question's own words chose what to count, which may be a coincidence."""


def count(
    document: Document, question: str, language: Language, scope: Sequence[Span] = ()
) -> list[Count]:
    """Counts in the scope, in a part that the question names, or else in the body of every tab.

    Each table and list gets its own count. Empty if the question is about something else.
    """
    asked, known = Question.parse(question, language), wording(language)
    units = (
        unit for t in asked.terms for unit, words in known.countable.items() if t.word in words
    )
    unit, counting = next(units, None), known.counting.union(*known.countable.values())
    rest = [term.word for term in asked.terms if not term.incidental and term.word not in counting]
    if not rest:
        body = (p for p in document.paragraphs if p.container.region == "body" and p.editable)
        return count_in(document, unit, scope or [p.span for p in body]) if unit else []
    if not (unit or asked.asks == "count"):
        return []
    among = {span.paragraph_id for span in scope} or None
    if len(rest) == 1 and not unit and (noun := noun_of(rest[0])):
        clauses = (clause for clause in read_clauses(document) if clause.noun == noun)
        ids = [c.paragraph_id for c in clauses if among is None or c.paragraph_id in among]
        return [Count("clauses", len(ids), document[ids[0]])] if ids else []
    search = KeywordSearch(document, Question.parse(" ".join(rest), language))
    for label in (candidate.paragraph for candidate in find_candidates(search, among)):
        written = [id_ for id_ in _extent(search.labels, document, label) if document[id_].text]
        if written and _names(search, label, written):
            found = count_in(document, unit or "items", [document[id_].span for id_ in written])
            if len(found) == 1 or (found and unit):
                return [one._replace(label=one.label or label, named=True) for one in found]
    return []


def _names(search: KeywordSearch, label: Paragraph, ids: Sequence[int]) -> bool:
    """Whether a label has a term of the question, and most of what it governs has any others."""
    others = [hits for hits in search.hits if label.id not in hits.uses]
    widespread = (2 * len(hits.uses.keys() & ids) >= len(ids) for hits in others)
    return len(others) < len(search.hits) and all(widespread)


def _extent(labels: ParagraphLabels, document: Document, label: Paragraph) -> Sequence[int]:
    if not (cell := label.cell):
        return labels.governed_by(label)
    rows = document.tables[cell.table] if cell.row == 0 else ()
    return [paragraph.id for row in rows for cells in row for paragraph in cells]


def count_in(document: Document, unit: Countable, spans: Sequence[Span]) -> list[Count]:
    """One count of the spans' text, or one for each table or list that they touch."""
    paragraphs = [document[span.paragraph_id] for span in spans]
    tables = list(dict.fromkeys(p.cell.table for p in paragraphs if p.cell))
    match unit:
        case "items":
            return list(_lists(ParagraphLabels(document), paragraphs))[:_MOST_COUNTS]
        case "tables":
            return [Count(unit, len(tables))]
        case "rows" | "columns":
            return [_table(document, unit, table) for table in tables[:_MOST_COUNTS]]
    texts = [readable_text(p, s.start, s.end) for p, s in zip(paragraphs, spans, strict=True)]
    if unit == "words":
        pieces = (piece for text in texts for piece in text.split())
        return [Count(unit, sum(bool(WORD.search(piece)) for piece in pieces))]
    if unit == "characters":
        return [Count(unit, sum(map(len, texts)))]
    return [Count(unit, sum(bool(text.strip()) for text in texts))]


def _table(document: Document, unit: Countable, table: int) -> Count:
    rows = document.tables[table]
    number = len(rows) - has_heading_row(document, table) if unit == "rows" else max(map(len, rows))
    return Count(unit, number, rows[0][0][0])


def _lists(labels: ParagraphLabels, paragraphs: Sequence[Paragraph]) -> Iterator[Count]:
    counted: set[int] = set()
    for paragraph in paragraphs:
        if paragraph.id not in counted and (items := labels.list_from(paragraph)):
            counted.update(item.id for item in items)
            depth = labels.depth(paragraph)
            outermost = sum(labels.depth(item) == depth for item in items)
            yield Count("items", outermost, next(iter(labels.above(paragraph)), None))
