"""Works out the number that each clause should have."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise

from docmile.text.clauses import Clause
from docmile.text.clauses.nesting import follows
from docmile.text.clauses.vocabulary import GROUPS

Series = list[Clause]
Values = Mapping[Clause, tuple[int, ...]]
"""A value for each numeral of a clause's label."""


def find_series(
    clauses: Iterable[Clause], continues: Callable[[Series, Clause], bool]
) -> list[Series]:
    """Clauses that are counted together.

    A number that is out of place reads as a fresh start, so ``continues`` is asked whether such a
    clause belongs with the siblings above it after all.
    """
    found: list[Series] = []
    series_of: dict[Clause, Series] = {}
    latest: dict[tuple[object, ...], Series] = {}
    for clause in clauses:
        siblings = latest.get(key := (clause.parent, *style_of(clause)))
        series = series_of.get(clause.previous) if clause.previous else None
        if series and shows_parent(clause) and series[-1].parent is not clause.parent:
            series = None
        if siblings and series is None and continues(siblings, clause):
            series = siblings
        if series is None:
            found.append(series := [])
        series.append(clause)
        series_of[clause] = latest[key] = series
    return found


def style_of(clause: Clause) -> tuple[object, ...]:
    own = clause.numeral
    capitals = own.form in ("letter", "roman") and own.text.isupper()
    return clause.noun, len(clause.numerals), own.form, capitals, clause.heading_level, clause.drawn


def shows_parent(clause: Clause, *, or_should: bool = False) -> bool:
    """Whether its label starts with the number of the clause that holds it, as "7.3" does.

    With ``or_should``, siblings that agree on another number count too.
    """
    parent = clause.parent
    if parent is None or len(parent.numerals) != len(clause.numerals) - 1:
        return False
    prefixes = {_values(child)[:-1] for child in parent.children if len(child.numerals) > 1}
    agree = len(prefixes) == 1 and parent.noun not in GROUPS
    return _values(parent) in prefixes or (or_should and agree)


def is_regular(series: Series) -> bool:
    return all(follows(b.numeral, a.numeral) for a, b in pairwise(series))


def counted(series: Series, start: int) -> dict[Clause, int]:
    """Each clause's own value. One such as "5 bis" shares that of the one before."""
    values: dict[Clause, int] = {}
    value = start - 1
    for clause in series:
        value += not (clause.numeral.insertion and values)
        values[clause] = value
    return values


def with_prefixes(clauses: Sequence[Clause], own: Mapping[Clause, int], *, mend: bool) -> Values:
    """All the values of each label, given some clauses' ``own``.

    Unless told to ``mend`` them all, a prefix changes only in or under one of those clauses.
    """
    values: dict[Clause, tuple[int, ...]] = {}
    touched = set(own)
    for clause in clauses:
        values[clause] = _values(clause)
        if clause.drawn or not clause.numeral.text:
            continue
        prefix = values[clause][:-1]
        is_due = mend or touched & {clause, clause.parent}
        if clause.parent and is_due and shows_parent(clause, or_should=mend):
            prefix = values[clause.parent]
            touched.add(clause)
        values[clause] = (*prefix, own.get(clause, clause.numeral.value))
    return values


def cited_values(clause: Clause, values: Values | None = None) -> tuple[int, ...]:
    """The value of each level by which a clause is cited in full."""
    own = _values(clause) if values is None else values[clause]
    if clause.parent and len(clause.number) > len(own):
        return cited_values(clause.parent, values) + own
    return own


def _values(clause: Clause) -> tuple[int, ...]:
    return tuple(numeral.value for numeral in clause.numerals)
