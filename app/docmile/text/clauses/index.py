"""A document's clauses, to be looked up by place or by number."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property
from weakref import WeakKeyDictionary

from docmile.document import Document
from docmile.text.clauses.clause import Clause
from docmile.text.clauses.nesting import find_clauses
from docmile.text.clauses.quoted import quoted_paragraphs
from docmile.text.clauses.references import (
    Reference,
    amends_other_text,
    read_references,
    self_names,
)
from docmile.text.clauses.vocabulary import ATTACHMENTS, CAPTIONS, GROUPS, LOOSE, Noun

_MOST_NAMESAKES = 16
"""How many clauses with one number are weighed, so that a look-up takes a bounded time."""

_READ: "WeakKeyDictionary[Document, Clauses]" = WeakKeyDictionary()

Number = tuple[str, ...]


def read_clauses(document: Document, texts: Mapping[int, str] | None = None) -> "Clauses":
    """``texts`` replaces the paragraphs' own, offset for offset, to leave out what is not read."""
    if texts is not None:
        return Clauses(document, texts)
    if document not in _READ:
        _READ[document] = Clauses(document, {p.id: p.text for p in document.paragraphs})
    return _READ[document]


class Clauses:
    def __init__(self, document: Document, texts: Mapping[int, str]) -> None:
        # A hold on the document itself would keep it in ``_READ`` for ever.
        self._document = copy(document)
        self._texts = texts
        self.quoted_ids = frozenset(quoted_paragraphs(texts))
        """Paragraphs quoted whole from another text. Their numbers are not this document's."""
        self.all: Sequence[Clause] = find_clauses(document, texts, self.quoted_ids)
        """In reading order, captions of tables and figures among them."""
        self._by_paragraph = {clause.paragraph_id: clause for clause in self.all}
        self._parts = [clause for clause in self.all if clause.noun not in CAPTIONS]

    def __iter__(self) -> Iterator[Clause]:
        return iter(self.all)

    def at(self, paragraph_id: int) -> Clause | None:
        """The clause that a paragraph opens."""
        return self._by_paragraph.get(paragraph_id)

    def around(self, paragraph_id: int) -> Clause | None:
        """The innermost clause that holds a paragraph."""
        place = bisect_right(self._parts, paragraph_id, key=_first_id)
        lineage = self._parts[place - 1].lineage() if place else ()
        return next((clause for clause in lineage if paragraph_id <= clause.last_id), None)

    @cached_property
    def nouns(self) -> frozenset[Noun]:
        """The nouns that its labels use."""
        return frozenset(clause.noun for clause in self.all if clause.noun)

    @cached_property
    def references(self) -> Sequence[Reference]:
        """Every reference in the text, in order, those into other texts too."""
        selves = self_names("\n".join(self._texts.values()))
        # "Article 6 now reads:" cites the text that it goes on to quote.
        amending = {id_ - 1 for id_ in self.quoted_ids} | {
            id_
            for clause in self.all
            if clause.noun not in GROUPS
            and amends_other_text(self._texts.get(clause.paragraph_id, "")[:200])
            for id_ in clause.ids
        }
        found: list[Reference] = []
        for id_, text in self._texts.items():
            if id_ not in self._tabs:
                continue
            opened = self.at(id_)
            references = read_references(id_, text, opened.text_start if opened else 0, selves)
            if id_ in self.quoted_ids or id_ in amending:
                references = [reference._replace(whose="other") for reference in references]
            found += references
        return found

    def resolve(self, reference: Reference) -> list[Clause]:
        """What a reference points at: nothing, one clause, or several that fit equally well."""
        if reference.whose == "other":
            return []
        if not reference.within:
            return self.find(reference.noun, reference.number, reference.span.paragraph_id)
        return [
            clause
            for holder in self.resolve(reference.within)
            for clause in self._inside(holder, reference.noun, reference.number)
        ]

    def find(self, noun: Noun, number: Number, seen_from: int | None = None) -> list[Clause]:
        """The clauses that best fit a noun and a number, cited from a paragraph if one is given."""
        here = self.around(seen_from) if seen_from else None
        lineage = list(here.lineage()) if here else []
        is_relative = noun in ("point", "paragraph") or not number[0][:1].isdecimal()
        if noun in LOOSE and is_relative:
            for holder in lineage:
                if holder.noun not in GROUPS and (inner := self._inside(holder, noun, number)):
                    return inner
        home = _attachment(here) if here else None
        fitting = [c for c in self._near(number, seen_from or 0) if self._answers_to(c, noun)]

        def fit(clause: Clause) -> tuple[bool, ...]:
            at_home = noun in ATTACHMENTS or _attachment(clause) is home
            same_tab = not seen_from or self._tabs[clause.paragraph_id] == self._tabs.get(seen_from)
            head = _head(clause)
            return head.noun == noun, same_tab, at_home, bool(head.heading_level or head.noun)

        best = max(map(fit, fitting), default=None)
        return [clause for clause in fitting if fit(clause) == best]

    def _answers_to(self, clause: Clause, noun: Noun) -> bool:
        called = _head(clause).noun
        if called == noun or noun not in LOOSE:
            return called == noun
        # Where clauses are labelled "Clause 3", a recital numbered "III" is not one.
        is_exact = noun in self.nouns and noun in ("article", "clause") and len(clause.number) == 1
        return not is_exact and (called is None or called in LOOSE)

    def _inside(self, holder: Clause, noun: Noun, number: Number) -> list[Clause]:
        near = self._near(holder.number + number, holder.paragraph_id)
        if holder.noun in GROUPS or noun not in LOOSE or len(number) > 1:
            near = [*near, *self._near(number, holder.paragraph_id)]
        inner = (c for c in near if c is not holder and c.paragraph_id in holder.ids)
        return [c for c in inner if c.noun == noun or (noun in LOOSE and c.noun in {None, *LOOSE})]

    def _near(self, number: Number, paragraph_id: int) -> Sequence[Clause]:
        namesakes = self._by_number.get(number, [])
        place = bisect_right(namesakes, paragraph_id, key=_first_id)
        return namesakes[max(place - _MOST_NAMESAKES, 0) : place + _MOST_NAMESAKES]

    @cached_property
    def _tabs(self) -> dict[int, str | None]:
        """The tab of each paragraph of prose."""
        document = self._document
        prose = (p for p in document.paragraphs if p.editable and not document.is_code(p))
        return {paragraph.id: paragraph.segment.tab_id for paragraph in prose}

    @cached_property
    def _by_number(self) -> dict[Number, list[Clause]]:
        index: dict[Number, list[Clause]] = {}
        for clause in self.all:
            for number in {clause.number, *_by_position(clause)}:
                index.setdefault(number, []).append(clause)
        return index


def _first_id(clause: Clause) -> int:
    return clause.paragraph_id


def _head(clause: Clause) -> Clause:
    """The clause whose number is the first level of this one's."""
    while len(clause.number) > 1 and clause.parent and clause.parent.noun not in GROUPS:
        if clause.noun and clause.noun not in LOOSE:
            break
        clause = clause.parent
    return clause


def _attachment(clause: Clause) -> Clause | None:
    return next((holder for holder in clause.lineage() if holder.noun in ATTACHMENTS), None)


def _by_position(clause: Clause) -> Iterator[Number]:
    """People cite the second item under 4 as "4.2" even when its list draws a "b"."""
    drawn = [holder for holder in clause.lineage() if holder.drawn and len(holder.numerals) == 1]
    if clause.drawn and len(drawn) == len(clause.number) > 1:
        yield tuple(str(holder.numeral.value) for holder in reversed(drawn))
