"""Facts that are lost, invented or altered."""

from collections.abc import Iterator
from itertools import zip_longest

from docmile.text.facts import FactSet, Quantity
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.statement import ReadTerm, Statement

_PERIODS = {"day": 0, "week": 1, "month": 2, "year": 5}


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    lost, gained = _missing(old, new), _missing(new, old)
    for before, after in zip_longest(lost, gained):
        if (before and after) or not _is_loose(before or after, new if before else old):
            yield Difference("fact", _quote(old, before), _quote(new, after))


def _quote(statement: Statement, term: ReadTerm | None) -> Snippet | None:
    return statement.quote(term) if term else None


def _missing(one: Statement, other: Statement) -> list[ReadTerm]:
    written = {term.word for term in other.facts} if one.language == other.language else ()
    if all(term.word in written for term in one.facts):
        return []
    stated = FactSet(term.fact for term in other.facts if term.fact)
    missing = [term for term in one.facts if term.fact and not stated.states(term.fact)]
    return sorted(missing, key=lambda term: _is_loose(term, other))


def _is_loose(term: ReadTerm, other: Statement) -> bool:
    """Whether other words can say it: "both" for "the two", "yearly" for "once a year"."""
    fact = term.fact
    if not isinstance(fact, Quantity) or not fact.in_words or fact.restated:
        return False
    if fact.kind == "duration":
        return fact.value == 1 and f"period:{_PERIODS.get(fact.unit)}" in other.tags
    if fact.kind == "ordinal":
        return fact.value <= 2
    if fact.kind == "fraction":  # "Half" is also a part of a match or of a century.
        return fact.value == 50 and " " not in fact.text
    if fact.kind == "number" and fact.value in (100, 1000):  # "A few hundred", "centenars".
        return True
    return fact.value == 2 and not other.tags.keys().isdisjoint(("share:0", "multiple:0", "or"))
