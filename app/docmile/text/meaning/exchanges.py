"""Two quantities, or two parties, that have taken each other's place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from docmile.text.meaning.difference import Difference
from docmile.text.meaning.statement import ReadTerm, Statement

_REACH = 6
_MARGIN = 0.3
_MOST_MENTIONS = 40
"""Mentions are compared each with each. More than this is a list, not a sentence."""

_Surroundings = dict[tuple[bool, str], float]


class _Mention(NamedTuple):
    key: str
    first: int
    last: int


def of_quantities(old: Statement, new: Statement) -> Iterator[Difference]:
    if len(old.facts) > 1 and len(new.facts) > 1:
        yield from _exchanged(old, _facts(old), new, _facts(new))


def of_opposites(old: Statement, new: Statement) -> Iterator[Difference]:
    """As in "up in the north and down in the south", the other way round."""
    if len(old.facts) > 1:
        return  # The quantities tell more surely what goes with what.
    sides = [tag for tag in old.tags if ":" in tag and tag in new.tags]
    contrasts = Counter(side.partition(":")[0] for side in sides)
    for contrast in (name for name, count in contrasts.items() if count > 1 and name != "party"):
        before, after = (_sides(one, sides, f"{contrast}:") for one in (old, new))
        moved = [mention.key for mention in before] != [mention.key for mention in after]
        if moved and not _are_listed(old, before):
            yield from _exchanged(old, before, new, after)


def of_parties(old: Statement, new: Statement) -> Iterator[Difference]:
    names = {term.word for term in (*old.terms, *new.terms) if term.name}
    if not 1 < len(befores := _parties(old, names)) <= _MOST_MENTIONS:
        return
    if not 1 < len(afters := _parties(new, names)) <= _MOST_MENTIONS:
        return
    if [mention.key for mention in befores] == [mention.key for mention in afters]:
        return
    was, now = _roles(old, befores), _roles(new, afters)
    if _turns_passive(was, now):
        return
    lost, gained = was - now, now - was
    for (one, role), (other, other_role) in permutations(lost, 2):
        if one != other and role != other_role and {(one, other_role), (other, role)} <= {*gained}:
            before = next(m for m in befores if (m.key, _role(old, m)) == (one, role))
            after = next(m for m in afters if (m.key, _role(new, m)) == (other, role))
            yield _difference(old, before, new, after)
    yield from _exchanged(old, befores, new, afters)


def _are_listed(statement: Statement, mentions: Sequence[_Mention]) -> bool:
    """Whether they are items of one list, whose order says nothing: "accept or reject"."""
    return all(
        term.pause or term.tags & {"and", "or"}
        for one, other in pairwise(mentions)
        for term in statement.terms[one.last + 1 : other.first]
    )


def _facts(statement: Statement) -> list[_Mention]:
    return [_Mention(term.stem, at, at) for at, term in enumerate(statement.terms) if term.fact]


def _sides(statement: Statement, sides: Sequence[str], contrast: str) -> list[_Mention]:
    places = (
        (at, side) for side in sides if side.startswith(contrast) for at in statement.having(side)
    )
    return [_Mention(side, at, at) for at, side in sorted(places) if statement.terms[at].content]


def _parties(statement: Statement, names: set[str]) -> list[_Mention]:
    mentions: list[_Mention] = []
    for at, term in enumerate(statement.terms):
        if term.party or (term.capital and term.word in names):
            if mentions and mentions[-1].last == at - 1:
                key, first, _ = mentions.pop()
                mentions.append(_Mention(f"{key} {term.stem}", first, at))
            else:
                mentions.append(_Mention(term.stem, at, at))
    things = statement.having("thing?")
    return [one for one in mentions if not any(one.first <= at <= one.last for at in things)]


def _roles(statement: Statement, mentions: Sequence[_Mention]) -> Counter[tuple[str, str]]:
    return Counter((mention.key, _role(statement, mention)) for mention in mentions)


def _role(statement: Statement, mention: _Mention) -> str:
    possessive = [term.word for term in statement.clause_after(mention.last, 1)] == ["s"]
    return "role of" if possessive else statement.role_of(mention.first)


def _turns_passive(was: Counter[tuple[str, str]], now: Counter[tuple[str, str]]) -> bool:
    """The passive, or its undoing, puts each party where the other was and keeps the meaning."""
    before, after = (sum(role == "role by" for _, role in roles.elements()) for roles in (was, now))
    return before != after


def _difference(old: Statement, before: _Mention, new: Statement, after: _Mention) -> Difference:
    return Difference(
        "exchange",
        old.quote(old.terms[before.first], old.terms[before.last]),
        new.quote(new.terms[after.first], new.terms[after.last]),
    )


def _exchanged(
    old: Statement, befores: Sequence[_Mention], new: Statement, afters: Sequence[_Mention]
) -> Iterator[Difference]:
    """Mentions that fit better, by the words around them, where another now stands."""
    old_keys, new_keys = Counter(m.key for m in befores), Counter(m.key for m in afters)
    if {*old_keys}.isdisjoint(new_keys) or max(len(befores), len(afters)) > _MOST_MENTIONS:
        return
    places = [_surroundings(new, mention) for mention in afters]
    taken: dict[tuple[str, str], tuple[_Mention, _Mention]] = {}
    for before in befores:
        place = _surroundings(old, before)
        fits = [(_likeness(place, p), after) for p, after in zip(places, afters, strict=True)]
        own = max((fit for fit, after in fits if after.key == before.key), default=0)
        best, after = max(fits)
        if best > own + _MARGIN:
            taken[before.key, after.key] = before, after
    for (one, other), (before, after) in taken.items():
        replaced = 0 < new_keys[one] < old_keys[one] and 0 < old_keys[other] < new_keys[other]
        if (other, one) in taken or replaced:
            yield _difference(old, before, new, after)


def _likeness(one: _Surroundings, other: _Surroundings) -> float:
    return sum(min(one[word], other[word]) for word in one.keys() & other.keys())


def _surroundings(statement: Statement, mention: _Mention) -> _Surroundings:
    """The words on each side of a mention, which count for less the farther they are."""
    terms = statement.terms
    sides: dict[bool, Sequence[ReadTerm]] = {
        False: terms[max(mention.first - _REACH, 0) : mention.first][::-1],
        True: terms[mention.last + 1 : mention.last + 1 + _REACH],
    }
    weights: _Surroundings = {}
    for side, near in sides.items():
        weight = 1.0
        for term in near:
            slight = not term.says_something
            weights.setdefault((side, term.stem), weight * (0.25 if slight else 1))
            weight *= 0.5 if term.pause else 0.9 if slight else 0.7
    return weights
