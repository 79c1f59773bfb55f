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


def both_ways(kind: DifferenceKind, *tags: str) -> Callable[[OneWay], MeaningRule]:
    """Make a rule of a function that finds what the first statement has and the second lacks.

    The function is only asked about a first statement that has one of the tags.
    """

    def as_rule(unmatched: OneWay) -> MeaningRule:
        def rule(old: Statement, new: Statement) -> list[Difference]:
            found = []
            if not old.tags.keys().isdisjoint(tags):
                found += [Difference(kind, before, after) for before, after in unmatched(old, new)]
            if not new.tags.keys().isdisjoint(tags):
                found += [Difference(kind, before, after) for after, before in unmatched(new, old)]
            return found

        return rule

    return as_rule


def with_next_word(one: Statement, at: int, other: Statement) -> tuple[Snippet, Snippet | None]:
    """A small word with the one that it bears on, and that one alone: «no pot» and «pot»."""
    following = one.after(at, _QUOTED_TERMS)
    for place in following:
        term = one.terms[place]
        if term.says_something and term.stem in other.stems:
            return one.quote(at, place), other.quote(other.place_of(term.stem))
    return one.quote(at, *following), None
