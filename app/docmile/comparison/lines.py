"""A document as the lines that are compared: its paragraphs and its tables' rows."""

from itertools import groupby
from typing import NamedTuple

from docmile.document import Document, Paragraph, fold
from docmile.document.pending import suggested_text
from docmile.text.clauses import Clause, read_clauses

CELL_SEPARATOR = " | "


class ComparedLine(NamedTuple):
    paragraph_id: int
    label: str
    """Its own number, typed or drawn. It is kept apart, since a renumbering changes no words."""
    text: str
    where: str
    """The clause or the heading that it stands under."""
    key: str
    """The text without the differences that a reader cannot see."""
    cites: tuple[tuple[str, int], ...] = ()
    """The words of each reference in it, and the first paragraph of the clause that is meant."""


def lines_of(document: Document) -> list[ComparedLine]:
    """The document's lines, in reading order.

    Pending suggestions count as made: they are how the other side's changes often arrive.
    """
    clauses, lines, heading = read_clauses(document), [], ""
    cites: dict[int, list[tuple[str, int]]] = {}
    for reference in clauses.references:
        if reference.whose == "own" and len(cited := clauses.resolve(reference)) == 1:
            cite = (document.text_of(reference.span), cited[0].paragraph_id)
            cites.setdefault(reference.span.paragraph_id, []).append(cite)
    written = (paragraph for paragraph in document.paragraphs if paragraph.editable)
    for _, together in groupby(written, _row):
        first, *others = paragraphs = list(together)
        text = CELL_SEPARATOR.join(map(suggested_text, paragraphs))
        heading = text if first.heading_level else heading
        own = None if others else clauses.at(first.id)
        if own and text.startswith(first.text[: own.text_start]):
            text = text[own.text_start :]
        label = own.label if own and (own.drawn or text != suggested_text(first)) else ""
        if label or text.strip(CELL_SEPARATOR).strip():
            in_body = first.container.region == "body"
            where = _name(clauses.around(first.id)) or heading if in_body else ""
            key = " ".join(fold(text).split())
            own_cites = tuple(cite for one in paragraphs for cite in cites.get(one.id, ()))
            lines.append(ComparedLine(first.id, label, text, where, key, own_cites))
    return lines


def _row(paragraph: Paragraph) -> object:
    return (paragraph.cell.table, paragraph.cell.row) if paragraph.cell else paragraph.id


def _name(clause: Clause | None) -> str:
    """A clause and those above it, such as "Clàusula 7. Penalitats › 7.3"."""
    lineage = reversed(list(clause.lineage())) if clause else ()
    return " › ".join(f"{each.label} {each.title}" if each.title else each.name for each in lineage)
