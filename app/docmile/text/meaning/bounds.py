"""Bounds that are turned round, lost or added: at least, at most, only, about."""

from typing import NamedTuple

from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.rule import Unmatched, both_ways, with_next_word
from docmile.text.meaning.statement import ReadTerm, Statement

_IS_FLOOR = {"more": True, "at_least": True, "less": False, "at_most": False}
_TERMS_AFTER, _TERMS_BEFORE = 4, 3


class _Bound(NamedTuple):
    floor: bool
    sure: bool
    quantity: str
    """The stem of the fact that it bounds, if there is one beside it."""
    quote: Snippet


@both_ways("bound")
def limits(one: Statement, other: Statement) -> Unmatched:
    if one.tags.keys().isdisjoint(_IS_FLOOR) and not (one.facts and "not" in one.tags):
        return
    mine, theirs = _bounds(one), _bounds(other)
    own, kept = ({(b.floor, b.quantity) for b in bounds} for bounds in (mine, theirs))
    for bound in mine:
        if not bound.sure or (bound.floor, bound.quantity) in kept:
            continue
        turned = (not bound.floor, bound.quantity)
        contrary = [b for b in theirs if (b.floor, b.quantity) == turned and (b.sure or b.quantity)]
        if contrary and turned not in own:
            yield bound.quote, contrary[0].quote
        elif bound.quantity in other.stems and all(floor != bound.floor for floor, _ in kept):
            yield bound.quote, next(other.quote(t) for t in other.facts if t.stem == bound.quantity)


@both_ways("bound")
def deadlines(one: Statement, other: Statement) -> Unmatched:
    """A "before" for an "after", right before the same date or period."""
    if "until?" in one.tags and "since?" in other.tags:
        ends, starts = _leading(one, "until?"), _leading(other, "since?")
        both = _leading(one, "since?").keys() | _leading(other, "until?").keys()
        yield from ((ends[stem], starts[stem]) for stem in ends if stem in starts.keys() - both)


def _leading(statement: Statement, tag: str) -> dict[str, Snippet]:
    """Each term with the tag that leads to a fact, by the fact's stem."""
    found = {}
    for at in statement.having(tag):
        said = [term for term in statement.clause_after(at, 3) if term.says_something]
        if said and said[0].fact:
            found[said[0].stem] = statement.quote(statement.terms[at], said[0])
    return found


@both_ways("bound")
def qualifiers(one: Statement, other: Statement) -> Unmatched:
    # "Only with a permit" may become "not without a permit", or "must have a permit".
    said_otherwise = other.gained(one, "not", "not?", "must", "must?") or other.may_have("only")
    if "only" in one.tags and not said_otherwise:
        yield with_next_word(one, one.having("only")[0], other)
    for at in one.having("about"):
        if _quantity_near(one, at) and not other.may_have("about"):
            yield with_next_word(one, at, other)


def is_comparison(statement: Statement, at: int) -> bool:
    """Whether a term compares, so that a "not" before it turns it round and denies nothing."""
    tags = statement.terms[at].tags
    if "more" in tags or "less" in tags:
        return True
    if "more?" not in tags and "less?" not in tags:
        return False
    than = any("than?" in term.tags for term in statement.clause_after(at, 2))
    return than or _quantity_near(statement, at) is not None


def has_ceiling(statement: Statement) -> bool:
    return any(bound.sure and bound.quantity and not bound.floor for bound in _bounds(statement))


def _bounds(statement: Statement) -> list[_Bound]:
    return [
        _bound(statement, at, floor, sure=tag == sense)
        for sense, floor in _IS_FLOOR.items()
        for tag in (sense, f"{sense}?")
        if tag in statement.tags
        for at in statement.having(tag)
    ]


def _bound(statement: Statement, at: int, floor: bool, *, sure: bool) -> _Bound:
    denial = statement.denial_of(at) if is_comparison(statement, at) else None
    quantity = _quantity_near(statement, at)
    terms = sorted(filter(None, (denial, statement.terms[at], quantity)), key=lambda t: t.start)
    return _Bound(
        floor != bool(denial),
        sure or bool(denial),
        quantity.stem if quantity else "",
        statement.quote(terms[0], terms[-1]),
    )


def _quantity_near(statement: Statement, at: int) -> ReadTerm | None:
    near = (*statement.clause_after(at, _TERMS_AFTER), *statement.clause_before(at, _TERMS_BEFORE))
    return next((term for term in near if term.fact and term.fact.kind != "ordinal"), None)
