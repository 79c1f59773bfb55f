"""Two quantities, parties or opposites that have taken each other's place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations

from docmile.text.meaning.difference import Difference
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.surroundings import Mention, likeness, surroundings

_MODALS = ("may", "must")
_MARGIN = 0.3
_MOST_MENTIONS = 40
"""Mentions are compared each with each. More than this is a list, not a sentence."""


def of_quantities(old: Statement, new: Statement) -> Iterator[Difference]:
    if len(old.facts) > 1 and len(new.facts) > 1:
        befores, afters = _measures(old), _measures(new)
        if _keys(befores) != _keys(afters) or old.language == new.language:
            yield from _exchanged(old, befores, new, afters)


def of_opposites(old: Statement, new: Statement) -> Iterator[Difference]:
    """As in "up in the north and down in the south", the other way round."""
    if len(old.facts) > 1:
        return  # The quantities tell more surely what goes with what.
    sides = sorted(tag for tag in old.tags.keys() & new.tags.keys() if ":" in tag)
    names = (side[: side.index(":") + 1] for side in sides)
    for contrast in sorted({name for name, same in pairwise(names) if name == same != "party:"}):
        tags = [side for side in sides if side.startswith(contrast)]
        before, after = (_tagged(one, tags) for one in (old, new))
        if _keys(before) != _keys(after) and not _are_listed(old, before):
            yield from _exchanged(old, before, new, after)


def of_duties(old: Statement, new: Statement) -> Iterator[Difference]:
    """As in "one may sign and the other must", the other way round."""
    if all(sense in one.tags for one in (old, new) for sense in _MODALS):
        before, after = (_tagged(one, _MODALS) for one in (old, new))
        if _keys(before) != _keys(after):
            yield from _exchanged(old, before, new, after)


def of_parties(old: Statement, new: Statement) -> Iterator[Difference]:
    names = {one.terms[at].word for one in (old, new) for at in one.names}
    if not 1 < len(befores := _parties(old, names)) <= _MOST_MENTIONS:
        return
    if not 1 < len(afters := _parties(new, names)) <= _MOST_MENTIONS:
        return
    # A party is often named once more, or once less, which moves nobody.
    if _is_within(_keys(befores), _keys(afters)) or _is_within(_keys(afters), _keys(befores)):
        return
    was, now = _roles(old, befores), _roles(new, afters)
    lost, gained = was - now, now - was
    for (one, role), (other, other_role) in permutations(lost, 2):
        if one != other and role != other_role and {(one, other_role), (other, role)} <= {*gained}:
            before = next(m for m in befores if (m.key, _role(old, m)) == (one, role))
            after = next(m for m in afters if (m.key, _role(new, m)) == (other, role))
            yield _difference(old, before, new, after)
    # The passive, or its undoing, puts each party on the other side of its verb.
    sided = _agents(old, befores) == _agents(new, afters)
    yield from _exchanged(old, befores, new, afters, sided=sided)


def _keys(mentions: Sequence[Mention]) -> list[str]:
    return [mention.key for mention in mentions]


def _is_within(some: Sequence[str], others: Sequence[str]) -> bool:
    """Whether they are among the others, in the same order."""
    rest = iter(others)
    return all(key in rest for key in some)


def _measures(statement: Statement) -> list[Mention]:
    """Its facts, but for two that say the same, in either order: "3 miles (5 km)"."""
    words = [term.word for term in statement.terms]
    converted = {
        place
        for before, at in pairwise(statement.facts)
        if words[at - 1] == "(" and ")" in words[at + 1 : at + 4] and at - before <= 4
        for place in (before, at)
    }
    places = (at for at in statement.facts if at not in converted)
    return [Mention(statement.terms[at].stem, at, at) for at in places]


def _are_listed(statement: Statement, mentions: Sequence[Mention]) -> bool:
    """Whether they are items of one list, whose order says nothing: "accept or reject"."""
    return all(
        term.pause or term.joins
        for one, other in pairwise(mentions)
        for term in statement.terms[one.last + 1 : other.first]
    )


def _tagged(statement: Statement, tags: Sequence[str]) -> list[Mention]:
    places = sorted((at, tag) for tag in tags for at in statement.having(tag))
    terms = statement.terms
    return [Mention(tag, at, at) for at, tag in places if terms[at].content or tag in _MODALS]


def _parties(statement: Statement, names: set[str]) -> list[Mention]:
    mentions: list[Mention] = []
    for at, term in enumerate(statement.terms):
        if term.party or (term.capital and term.word in names):
            if mentions and mentions[-1].last == at - 1:
                key, first, _ = mentions.pop()
                mentions.append(Mention(f"{key} {term.stem}", first, at))
            else:
                mentions.append(Mention(term.stem, at, at))
    things = statement.having("thing?") if mentions else ()
    return [one for one in mentions if not any(one.first <= at <= one.last for at in things)]


def _roles(statement: Statement, mentions: Sequence[Mention]) -> Counter[tuple[str, str]]:
    return Counter((mention.key, _role(statement, mention)) for mention in mentions)


def _role(statement: Statement, mention: Mention) -> str:
    """The agent of a passive has that of a subject."""
    if [term.word for term in statement.terms_after(mention.last, 1)] == ["s"]:
        return "of"
    role = statement.role_of(mention.first)
    return "" if role == "by" else role


def _agents(statement: Statement, mentions: Sequence[Mention]) -> int:
    return sum(statement.role_of(mention.first) == "by" for mention in mentions)


def _difference(old: Statement, before: Mention, new: Statement, after: Mention) -> Difference:
    return Difference("exchange", old.quote(*before[1:]), new.quote(*after[1:]))


def _exchanged(
    old: Statement,
    befores: Sequence[Mention],
    new: Statement,
    afters: Sequence[Mention],
    *,
    sided: bool = True,
) -> Iterator[Difference]:
    """Mentions that fit better, by the words around them, where another now stands."""
    old_keys, new_keys = Counter(_keys(befores)), Counter(_keys(afters))
    if {*old_keys}.isdisjoint(new_keys) or max(len(befores), len(afters)) > _MOST_MENTIONS:
        return
    places = [surroundings(new, mention, sided=sided) for mention in afters]
    taken: dict[tuple[str, str], tuple[Mention, Mention]] = {}
    for before in befores:
        place = surroundings(old, before, sided=sided)
        fits = [(likeness(place, p), after) for p, after in zip(places, afters, strict=True)]
        own = max((fit for fit, after in fits if after.key == before.key), default=0)
        best, after = max(fits)
        if best > own + _MARGIN:
            taken[before.key, after.key] = before, after
    for (one, other), (before, after) in taken.items():
        replaced = 0 < new_keys[one] < old_keys[one] and old_keys[other] < new_keys[other]
        if (other, one) in taken or replaced:
            yield _difference(old, before, new, after)
