"""Puts typed numbers in order, with every reference to them."""

from dataclasses import replace
from typing import Literal

from docmile.document import Document
from docmile.edits import Change, combine, replace_span
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.text.clauses import read_clauses
from docmile.text.detection import language_of
from docmile.tools.numbering.ordering import in_order, newly_misleading
from docmile.tools.numbering.retyping import follow_references, notice_on, retyped
from docmile.tools.numbering.series import (
    with_prefixes,
)
from docmile.tools.tool import Arguments, Options, tool


class Renumber(Arguments):
    """Puts the typed numbers of clauses, sections and items in order, and mends every reference
    to them."""

    tool: Literal["renumber"]


@tool(Renumber, rank=73, topic="numbering", adds_beside=True, word_for_word=True, renumbers=True)
def renumber(document: Document, given: Renumber, options: Options) -> Change:
    clauses, language = read_clauses(document).all, language_of(document)
    own = dict(in_order(document, options.scope))
    values = with_prefixes(clauses, own, mend=options.scope is None)
    labels = (retyped(c.paragraph_id, c.numerals, values[c], language) for c in clauses)
    parts = [replace_span(document, *each) for label in labels for each in label]
    if not parts:
        raise Refused("NO_CHANGE.numbers")
    warnings = list(newly_misleading(document, values))
    for reference, outcome in follow_references(document, {c: c for c in clauses}, values):
        try:
            if isinstance(outcome, Notice):
                raise Refused.of(outcome)
            parts += [replace_span(document, *each) for each in outcome]
        except Refused:
            warnings.append(notice_on(document, reference, "REFERENCE_UNSURE"))
    change = combine(parts)
    warnings = [*change.warnings, *warnings]
    return replace(change, warnings=tuple(warnings), needs_confirmation=True, indivisible=True)
