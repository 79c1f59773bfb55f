"""Bounds that are turned round, lost or added: at least, at most, only, some, about."""

from itertools import chain
from typing import NamedTuple

from docmile.text.meaning.rule import Unmatched, both_ways, with_next_word
from docmile.text.meaning.statement import Statement

_IS_FLOOR = {"more": True, "at_least": True, "less": False, "at_most": False}
_EARLIER = "order:0"
_INCLUSIVE = ("at_least", "at_most")
_REACH = 12
_TERMS_AFTER, _TERMS_BEFORE = 4, 3


class _Bound(NamedTuple):
    floor: bool
    quantity: str
    """The stem of the fact that it bounds, if there is one beside it."""
    inclusive: bool
    """Whether the quantity itself is within it."""
    sure: bool
    places: list[int]


@both_ways("bound", *_IS_FLOOR, "more?", "less?")
def limits(one: Statement, other: Statement) -> Unmatched:
    mine = _bounds(one)
    if not any(bound.sure for bound in mine):
        return
    possible = _bounds(other)
    # A word that only may bound, as "by" does, counts where there is a quantity beside it.
    mine, theirs = ([b for b in some if b.sure or b.quantity] for some in (mine, possible))
    for bound in (bound for bound in mine if bound.sure):
        alike = [b for b in theirs if b[:2] == bound[:2]]
        turned = (not bound.floor, bound.quantity)
        contrary = [b for b in theirs if b[:2] == turned]
        if alike:
            # "Under 15" is not "15 or under".
            if bound.quantity and all(b.sure and b.inclusive != bound.inclusive for b in alike):
                yield one.quote(*bound.places), other.quote(*alike[0].places)
        elif contrary and all(b[:2] != turned for b in mine):
            yield one.quote(*bound.places), other.quote(*contrary[0].places)
        elif bound.quantity in other.stems:
            at = other.place_of(bound.quantity)
            near = (b for b in possible if b.sure or abs(b.places[0] - at) <= _REACH)
            if all(b.floor != bound.floor for b in near) and not _is_in_range(other, at):
                yield one.quote(*bound.places), other.quote(at)


@both_ways("bound", "until?")
def deadlines(one: Statement, other: Statement) -> Unmatched:
    """A "before" for an "after", right before the same date or period."""
    if one.facts and "since?" in other.tags:
        ends, starts = _leading(one, "until?"), _leading(other, "since?")
        both = _leading(one, "since?").keys() | _leading(other, "until?").keys()
        for stem in (stem for stem in ends if stem in starts and stem not in both):
            yield one.quote(*ends[stem]), other.quote(*starts[stem])


@both_ways("bound", _EARLIER)
def backwards(one: Statement, other: Statement) -> Unmatched:
    """A period that runs back from its event. Unless it is said, one runs forward."""
    if _EARLIER in other.tags or other.may_have("notice"):
        return
    for at in one.having(_EARLIER):
        term = one.terms[at - 1]
        if at and term.fact and term.fact.kind == "duration" and term.stem in other.stems:
            yield one.quote(at - 1, at), other.quote(other.place_of(term.stem))


@both_ways("bound", "only", "some", "about")
def qualifiers(one: Statement, other: Statement) -> Unmatched:
    # "Only with a permit" may become "not without a permit", or "must have a permit".
    conditional = any(sense in one.tags for sense in ("if", "when?", "with:0", "passive"))
    said_otherwise = (
        other.gained(one, "not", "except")
        or (conditional and other.gained(one, "not?", "must", "must?"))
        or other.brings(one, "only?")
    )
    if "only" in one.tags and "only" not in other.tags and not said_otherwise:
        yield with_next_word(one, one.having("only")[0], other)
    if "some" in one.tags and not other.may_have("some"):
        yield with_next_word(one, one.having("some")[0], other)
    for at in one.having("about"):
        if _quantity_near(one, at) is not None and not other.may_have("about"):
            yield with_next_word(one, at, other)


def is_comparison(statement: Statement, at: int) -> bool:
    """Whether a term compares, so that a "not" before it turns it round and denies nothing."""
    tags = statement.terms[at].tags
    if "more" in tags or "less" in tags:
        return True
    if "more?" not in tags and "less?" not in tags:
        return False
    than = any("than?" in term.tags for term in statement.terms_after(at, 2))
    return than or _quantity_near(statement, at) is not None


def has_ceiling(statement: Statement) -> bool:
    return any(bound.sure and bound.quantity and not bound.floor for bound in _bounds(statement))


def _leading(statement: Statement, tag: str) -> dict[str, tuple[int, int]]:
    """The places of each term with the tag and of the fact that it leads to, by the fact's stem."""
    found = {}
    for at in statement.having(tag):
        said = [p for p in statement.after(at, 3) if statement.terms[p].says_something]
        if said and statement.terms[said[0]].fact:
            found[statement.terms[said[0]].stem] = at, said[0]
    return found


def _bounds(statement: Statement) -> list[_Bound]:
    return [
        _bound(statement, at, sense, sure=tag == sense)
        for sense in _IS_FLOOR
        for tag in (sense, f"{sense}?")
        if tag in statement.tags
        for at in statement.having(tag)
    ]


def _bound(statement: Statement, at: int, sense: str, *, sure: bool) -> _Bound:
    # Right after a "not", a word that may compare is taken to: "no superarà el preu".
    reach = 2 * _REACH if is_comparison(statement, at) else int(sense not in _INCLUSIVE)
    denial = statement.denial_of(at, reach) if reach else None
    quantity, denied = _quantity_near(statement, at), denial is not None
    return _Bound(
        _IS_FLOOR[sense] != denied,
        "" if quantity is None else statement.terms[quantity].stem,
        (sense in _INCLUSIVE) != denied,
        sure or denied,
        [place for place in (denial, at, quantity) if place is not None],
    )


def _quantity_near(statement: Statement, at: int) -> int | None:
    if statement.facts:
        before, after = statement.aside(at)
        near = chain(statement.after(after, _TERMS_AFTER), statement.before(before, _TERMS_BEFORE))
        for place in near:
            if (fact := statement.terms[place].fact) and fact.kind != "ordinal":
                return place
    return None


def _is_in_range(statement: Statement, at: int) -> bool:
    """Whether it is one end of "from 1 to 2", which bounds without a word for it."""
    terms = statement.terms
    return any(
        abs(place - at) == 2 and terms[(place + at) // 2].role == "to" for place in statement.facts
    )
