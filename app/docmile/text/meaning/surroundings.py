"""The words around a mention, which tell what a figure measures or what a party does."""

from typing import NamedTuple

from docmile.text.meaning.statement import Statement

_REACH = 6

Surroundings = dict[tuple[bool, str], float]
"""How much each stem counts, with whether it comes after the mention."""


class Mention(NamedTuple):
    """What is mentioned, and the places of its first and last terms."""

    key: str
    first: int
    last: int


def surroundings(statement: Statement, mention: Mention, *, sided: bool = True) -> Surroundings:
    """The words on each side of a mention, which count for less the farther they are."""
    terms = statement.terms
    before = terms[max(mention.first - _REACH, 0) : mention.first][::-1]
    after = terms[mention.last + 1 : mention.last + 1 + _REACH]
    weights: Surroundings = {}
    for side, near in ((False, before), (sided, after)):
        weight = 1.0
        for term in near:
            slight = not term.says_something
            weights.setdefault((side, term.stem), weight * (0.25 if slight else 1))
            weight *= 0.5 if term.pause else 0.9 if slight else 0.7
    return weights


def likeness(one: Surroundings, other: Surroundings) -> float:
    return sum([min(one[word], other[word]) for word in one.keys() & other.keys()])
