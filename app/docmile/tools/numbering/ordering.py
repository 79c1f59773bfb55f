"""Works out the numbers that close every gap, and the references that those would mislead."""

import re
from collections.abc import Iterator

from docmile.document import Document, Selection
from docmile.messages import Notice
from docmile.text.clauses import Clause, read_clauses
from docmile.tools.numbering.retyping import notice_on
from docmile.tools.numbering.series import (
    Series,
    Values,
    cited_values,
    counted,
    find_series,
    style_of,
)
from docmile.tools.shared.targets import selected

_SUFFIX = re.compile(r"-[A-Z]\b")
"""Clauses such as "III-A" and "III-B" share a number on purpose."""
_LATEST_START = 3
"""A series that starts later is taken for an extract, not for one that has lost its first items."""


def in_order(document: Document, scope: Selection | None) -> Iterator[tuple[Clause, int]]:
    """The own value of each clause, once every series that the scope touches has no gap."""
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


def newly_misleading(document: Document, values: Values) -> Iterator[Notice]:
    """References to a missing number, which some other clause is about to take."""
    clauses = read_clauses(document)
    taken = {new for c in values if (new := cited_values(c, values)) != cited_values(c)}
    for reference in clauses.references:
        cited = tuple(numeral.value for numeral in reference.numerals)
        if reference.whose == "own" and cited in taken and not clauses.resolve(reference):
            yield notice_on(document, reference, "REFERENCE_LOST")
