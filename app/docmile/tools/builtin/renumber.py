"""Puts typed numbers in order, with every reference to them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from docmile.document import Document, Selection
from docmile.edits import Change, combine, replace_span
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.text.clauses import Clause, read_clauses
from docmile.text.detection import language_of
from docmile.tools.numbering.retyping import follow_references, notice_on, retyped
from docmile.tools.numbering.series import (
    Series,
    Values,
    cited_values,
    counted,
    find_series,
    style_of,
    with_prefixes,
)
from docmile.tools.shared.targets import selected
from docmile.tools.tool import Arguments, Options, tool

_SUFFIX = re.compile(r"-[A-Z]\b")
"""Clauses such as "III-A" and "III-B" share a number on purpose."""
_LATEST_START = 3
"""A series that starts later is taken for an extract, not for one that has lost its first items."""


class Renumber(Arguments):
    """Puts the typed numbers of clauses, sections and items in order, and mends every reference
    to them."""

    tool: Literal["renumber"]


@tool(Renumber, rank=73, topic="numbering", adds_beside=True, word_for_word=True)
def renumber(document: Document, given: Renumber, options: Options) -> Change:
    clauses, language = read_clauses(document).all, language_of(document)
    own = dict(_in_order(document, options.scope))
    values = with_prefixes(clauses, own, mend=options.scope is None)
    labels = (retyped(c.paragraph_id, c.numerals, values[c], language) for c in clauses)
    parts = [replace_span(document, *each) for label in labels for each in label]
    if not parts:
        raise Refused("NO_CHANGE.numbers")
    warnings = list(_newly_misleading(document, values))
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


def _in_order(document: Document, scope: Selection | None) -> Iterator[tuple[Clause, int]]:
    last_values: dict[object, int] = {}
    for series in find_series(read_clauses(document), _is_no_restart):
        first, style = series[0], style_of(series[0])
        start = min(clause.numeral.value for clause in series)
        is_alone = len(series) == 1 and len(first.numerals) == 1
        if start <= _LATEST_START and not is_alone and last_values.get(style) != start - 1:
            start = min(start, 1)
        last_values[style] = series[-1].numeral.value
        paragraphs = {clause: document[clause.paragraph_id] for clause in series}
        if any(_SUFFIX.match(p.text, clause.numeral.end) for clause, p in paragraphs.items()):
            continue
        if any(selected(paragraph, scope) for paragraph in paragraphs.values()):
            yield from counted(series, start).items()


def _is_no_restart(series: Series, clause: Clause) -> bool:
    return all(other.numeral.value != clause.numeral.value for other in series)


def _newly_misleading(document: Document, values: Values) -> Iterator[Notice]:
    """References to a missing number, which some other clause is about to take."""
    clauses = read_clauses(document)
    taken = {new for c in clauses if (new := cited_values(c, values)) != cited_values(c)}
    for reference in clauses.references:
        cited = tuple(numeral.value for numeral in reference.numerals)
        if reference.whose == "own" and cited in taken and not clauses.resolve(reference):
            yield notice_on(document, reference, "REFERENCE_LOST")
