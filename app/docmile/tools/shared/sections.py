"""Finds a section by its heading, or a clause by its number or title."""

import re

from docmile.document import Document, Section, Selection
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.text.clauses import Clause, read_clauses, read_references
from docmile.tools.shared.targets import LabelIndex, narrowed, once_per_document, selected

_HASHES = re.compile(r"^\s*#{1,6}\s+")
_NUMBERING = re.compile(r"^\s*(\d+(\.\d+)*[.)]?|[IVX]+[.)]|[A-Za-z][.)])\s+")
_MOST_NAMED = 5


def heading_text(given: str) -> str:
    """A heading as someone named it, without Markdown's marks."""
    return " ".join(_HASHES.sub("", given).split())


def find_section(
    document: Document, heading: str, paragraph_id: int | None, scope: Selection | None
) -> Section | None:
    (whole, unnumbered), heading = _headings(document), heading_text(heading)
    found = narrowed(
        whole[heading] or unnumbered[heading],
        lambda section: paragraph_id == section.heading.id or paragraph_id in section.body,
        lambda section: (
            selected(section.heading, scope)
            or any(span.paragraph_id in section.body for span in scope or ())
        ),
    )
    _refuse_several(heading, [section.heading.id for section in found])
    return found[0] if found else None


def find_clause(document: Document, name: str, paragraph_id: int | None) -> Clause | None:
    """By its whole first paragraph, its label, its title, or as a text would cite it."""
    clauses, name = read_clauses(document), heading_text(name)
    cited = (clauses.find(r.noun, r.number) for r in read_references(0, name, 0, ()))
    found = narrowed(
        LabelIndex(clauses, lambda clause: document[clause.paragraph_id].text)[name]
        or LabelIndex(clauses, lambda clause: f"{clause.label} {clause.title}")[name]
        or LabelIndex(clauses, lambda clause: clause.name)[name]
        or LabelIndex(clauses, lambda clause: clause.title)[name]
        or next(cited, []),
        lambda clause: paragraph_id in clause.ids,
        lambda clause: clause.parent is None,
    )
    _refuse_several(name, [clause.paragraph_id for clause in found])
    return found[0] if found else None


def _refuse_several(name: str, ids: list[int]) -> None:
    if len(ids) > 1:
        named = ", ".join(map(str, ids[:_MOST_NAMED]))
        raise Refused("AMBIGUOUS.section", heading=excerpt(name), ids=named)


@once_per_document
def _headings(document: Document) -> tuple[LabelIndex[Section], LabelIndex[Section]]:
    outline = document.outline
    return LabelIndex(outline, _title), LabelIndex(outline, lambda s: _NUMBERING.sub("", _title(s)))


def _title(section: Section) -> str:
    """The heading without the page break or footnote that it may hold."""
    return "".join(run.text for run in section.heading.runs if not run.is_object)
