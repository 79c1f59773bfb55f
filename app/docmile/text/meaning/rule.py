"""What a rule is, and how most are made.

A sense counts as lost only if one text surely has it and the other cannot be read as having it.
"""

from collections.abc import Callable, Iterable, Iterator

from docmile.text.meaning.difference import Difference, DifferenceKind, Snippet
from docmile.text.meaning.statement import Statement

MeaningRule = Callable[[Statement, Statement], Iterable[Difference]]

Unmatched = Iterator[tuple[Snippet, Snippet | None]]
"""What one statement says and the other does not, each with what the other has there."""
OneWay = Callable[[Statement, Statement], Unmatched]

_QUOTED_TERMS = 3


def both_ways(kind: DifferenceKind) -> Callable[[OneWay], MeaningRule]:
    """Make a rule of a function that finds what the first statement has and the second lacks."""

    def as_rule(unmatched: OneWay) -> MeaningRule:
        def rule(old: Statement, new: Statement) -> Iterator[Difference]:
            yield from (Difference(kind, before, after) for before, after in unmatched(old, new))
            yield from (Difference(kind, before, after) for after, before in unmatched(new, old))

        return rule

    return as_rule


def with_next_word(one: Statement, at: int, other: Statement) -> tuple[Snippet, Snippet | None]:
    """A small word with the one that it bears on, and that one alone: «no pot» and «pot»."""
    following = one.clause_after(at, _QUOTED_TERMS)
    for term in following:
        if "function" not in term.tags and term.stem in other.stems:
            twin = next(twin for twin in other.terms if twin.stem == term.stem)
            return one.quote(one.terms[at], term), other.quote(twin)
    return one.quote(one.terms[at], following[-1] if following else None), None
