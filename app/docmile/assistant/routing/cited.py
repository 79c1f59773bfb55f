"""Finds the clauses that an instruction cites: "la clàusula 7.3", "el punt 4", "Annex II"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docmile.assistant.routing.positions import Positions, find_positions
from docmile.assistant.routing.words import QUOTE, Words
from docmile.document import Document, Paragraph
from docmile.text.clauses import Clause, Reference, noun_of, read_clauses, read_references

_ROMAN = re.compile(r"\b(?:[ivx]{2,}\b|[ivx](?=[ .?]*$))")


class Cited(NamedTuple):
    name: str
    """As it was typed."""
    clauses: list[Clause]
    """Empty if the document lacks one of them."""
    ambiguous: bool


def cited_sections(words: Words, document: Document) -> Cited | None:
    """What follows a word such as "clàusula" or "annex", or stands before it as an ordinal."""
    if (unit := next(words.spans("section"), None)) is None:
        return None
    clauses, positions = read_clauses(document), find_positions(words, "section")
    typed = _references(words)
    if typed and len(typed) >= len(positions.numbers if positions else ()):
        holders = [reference.within for reference in typed]
        found = [clauses.resolve(reference) for reference in typed if reference not in holders]
        name = words.source[typed[0].span.start : typed[-1].span.end]
    elif positions and (noun := noun_of(words.key(unit.start))):
        found = [clauses.find(noun, tuple(number.split("."))) for number in positions.numbers]
        name = positions.name
    else:
        return None
    chosen = [clause for fitting in found for clause in fitting] if all(found) else []
    return Cited(name, chosen, len(chosen) > len(found))


def _references(words: Words) -> list[Reference]:
    """Read without quotations, and without the smaller units, which are found by their place."""
    text = list(words.source)
    left = set(words.without("item", "paragraph", "table").words)
    for word in Words.of(words.source, words.grammar).words:
        if word.key == QUOTE or (word not in left and word.key not in ",;:"):
            text[word.start : word.end] = "_" * (word.end - word.start)
    # People type "annex ii", but only capitals tell a Roman numeral from the Catalan "i".
    starts = {words.words[span.stop].start for span in words[:-1].spans("section")}
    for roman in _ROMAN.finditer(words.source):
        if roman.start() in starts:
            text[roman.start() : roman.end()] = roman[0].upper()
    return [_own(reference) for reference in read_references(0, "".join(text))]


def _own(reference: Reference) -> Reference:
    """In an instruction, "del contracte" after a clause's number means this document."""
    return reference._replace(whose="own", within=reference.within and _own(reference.within))


def cited_items(
    words: Words, positions: Positions, document: Document, within: Sequence[Paragraph]
) -> Cited:
    """Items by the number that they show. "Punt 4" is the section, not the agenda's line."""
    clauses = read_clauses(document)
    inside = [clause for paragraph in within if (clause := clauses.at(paragraph.id))]
    if inside and len(within) < len(document.paragraphs) and inside[0].paragraph_id == within[0].id:
        inside = inside[1:]
    numbered = [
        clause
        for clause in inside
        if ".".join(numeral.key for numeral in clause.numerals) in positions.numbers
        and clause.noun in (None, "point", "section", "clause", "article")
    ]
    headings = [clause for clause in numbered if clause.heading_level]
    items = [clause for clause in numbered if not clause.heading_level]
    is_point = noun_of(words.key(next(words.spans("item")).start)) == "point"
    found = (headings or items) if is_point else (items or headings)
    depth = min((len(clause.number) for clause in found), default=0)
    found = [clause for clause in found if len(clause.number) == depth]
    return Cited(positions.name, found, len(found) > len(positions.numbers))
