"""Finds a reference to a clause, annex, table or figure that the document does not have."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from docmile.checks.consistency.shared import finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.messages import Notice
from docmile.text.clauses import LOOSE, Clause, Clauses, Noun, Reference, names_other_text

_NUMBER = r"(\d{1,3}(?:\.\d\d?)*)"
_UNREAD_LABEL = re.compile(
    rf"(?:(?:^\W?|(?<=\w{{4}}[.:;] )){_NUMBER}(?:[.,]|(?<=\.\d))"
    rf"|(?:^|(?<=[.:;] ))[A-Z]\w+ {_NUMBER})(?= [A-Z]|$)"
)
_LONGEST_READ = 200
_SHORT_LINE = 30
_FEWEST_CLAUSES = 2
_NAMED_IN_LAWS = ("article", "chapter", "title", "part")


def check(given: CheckInput) -> Iterator[Finding]:
    clauses = given.clauses
    judge = _ReferenceJudge(given, clauses)
    for reference in clauses.references:
        if reference.whose != "other" and not clauses.resolve(reference):
            certain = judge.certainty(reference)
            if certain is not None:
                notice = Notice("MISSING_CLAUSE", found=_cited(given, reference))
                yield finding("reference", reference.span, notice, certain=certain)


def _cited(given: CheckInput, reference: Reference) -> str:
    spans = [reference.span, *([reference.within.span] if reference.within else [])]
    text = given.texts[reference.span.paragraph_id]
    return text[min(span.start for span in spans) : max(span.end for span in spans)]


class _ReferenceJudge:
    """Tells a broken reference from one into another text, or to something with no label."""

    def __init__(self, given: CheckInput, clauses: Clauses) -> None:
        self._given, self._clauses = given, clauses
        self._foreign = {(r.noun, r.number[0]) for r in clauses.references if r.whose == "other"}
        self._foreign_nouns = {noun for noun, _ in self._foreign}
        self._used = {r.noun for r in clauses.references if r.whose == "own" and clauses.resolve(r)}
        self._highest: Counter[Noun | None] = Counter()
        for clause in clauses:
            is_counted = clause.noun or clause.numerals[0].form not in ("letter", "roman")
            if is_counted and (len(clause.number) == 1 or len(clause.numerals) > 1):
                value = clause.numerals[0].value
                self._highest[clause.noun] = max(self._highest[clause.noun], value)

    def certainty(self, reference: Reference) -> bool | None:
        """True if it is surely broken, False if it may be, and None if it is not ours to judge."""
        id_ = reference.span.paragraph_id
        text = self._given.texts[id_].rstrip()
        # A short line that ends in its number is a label or a name: "Exhibit 99(d)", "List item 4".
        is_whole_line = len(text) < _SHORT_LINE and reference.span.end >= len(text)
        if is_whole_line or (reference.whose == "unsure" and not self._clauses.around(id_)):
            return None
        if reference.within and not self._clauses.resolve(reference.within):
            return None
        # A cell that reads "6. Works" may be clause 6, but is not Table 6.
        may_be_bare = reference.noun in (*LOOSE, *_NAMED_IN_LAWS)
        number = ".".join(reference.number)
        if {(number, False), (number, may_be_bare)} & self._unread_labels:
            return None
        holders = self._holders(reference)
        certain = self._inner(reference, holders) if holders else self._outer(reference)
        if reference.whose == "unsure" and certain is not None:
            is_cited_abroad = (reference.noun, reference.number[0]) in self._foreign
            return False if certain and not is_cited_abroad else None
        return certain and not self._is_listed_under_a_law(id_)

    def _is_listed_under_a_law(self, paragraph_id: int) -> bool:
        """ "The powers that Act 6/1999 gives: a) those of section 4" goes on about that law."""
        item = self._clauses.at(paragraph_id)
        if not (item and item.parent):
            return False
        lead = self._given.texts[item.parent.children[0].paragraph_id - 1].rstrip()
        return lead.endswith(":") and names_other_text(lead)

    @cached_property
    def _unread_labels(self) -> set[tuple[str, bool]]:
        """Numbers that open a table's cell, or a clause that was run into the one before it.

        With each, whether it stands without a noun.
        """
        return {
            (found[1] or found[2], bool(found[1]))
            for id_, text in self._given.texts.items()
            for found in _UNREAD_LABEL.finditer(text)
            if found.start() or not self._clauses.at(id_)
        }

    def _holders(self, reference: Reference) -> list[Clause]:
        """What the longest part of its number that does exist points at."""
        for length in reversed(range(1, len(reference.numerals))):
            shorter = reference._replace(numerals=reference.numerals[:length])
            if found := self._clauses.resolve(shorter):
                return found
        return self._clauses.resolve(reference.within) if reference.within else []

    def _inner(self, reference: Reference, holders: list[Clause]) -> bool | None:
        """Items may be run into a sentence, and paragraphs may be counted without a label."""
        last = reference.numerals[-1]
        whole = re.escape(".".join(numeral.text for numeral in reference.numerals))
        inline = re.compile(rf"(?<![\w.(])\(?{re.escape(last.text)}[).] |^\S+ {whole} ", re.I)
        for holder in holders:
            ids = holder.ids[:_LONGEST_READ]
            found = ((i, m.end()) for i in ids for m in inline.finditer(self._given.texts[i]))
            id_, start, end = reference.span
            if any(i != id_ or not start < at <= end + 2 for i, at in found):
                return None
            if not holder.children and (last.value <= len(ids) or last.form != "digits"):
                return None
        alike = (
            c for h in holders for c in h.children[:1] if c.numeral.form == last.form or c.drawn
        )
        return any(alike)

    def _outer(self, reference: Reference) -> bool | None:
        noun, first = reference.noun, reference.numerals[0]
        is_labelled = noun in self._clauses.nouns
        if noun not in LOOSE:
            # An annex is often a file of its own, so only a document that has some is judged.
            is_ours = is_labelled and (reference.stated or (noun, first.key) not in self._foreign)
            return (reference.stated or noun not in _NAMED_IN_LAWS or None) if is_ours else None
        if first.form in ("letter", "roman") and not is_labelled:
            return None
        if noun == "paragraph" and first.form == "ordinal":
            return None
        loose = (self._highest[one] for one in (None, *LOOSE))
        highest = self._highest[noun] if is_labelled else max(loose)
        if highest < _FEWEST_CLAUSES:
            return None
        if reference.stated:
            return True
        is_usual = is_labelled or noun in self._used or noun != "article"
        # The same number is cited elsewhere as another text's, which a preamble may not repeat.
        if (noun, first.key) in self._foreign:
            return False if is_usual and self._clauses.around(reference.span.paragraph_id) else None
        if first.value > 3 * highest + 10:
            return False if is_usual and noun not in self._foreign_nouns else None
        # A preamble goes on about the articles of a law that it named some paragraphs before.
        in_preamble = not self._clauses.around(reference.span.paragraph_id)
        return not (in_preamble and noun in self._foreign_nouns) if is_usual else None
