"""Facts that are lost, invented or altered."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from docmile.text.facts import Date, Fact, FactSet, Quantity, read_facts
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import Term

PERIODS = {"day": "period:0", "week": "period:1", "month": "period:2", "year": "period:5"}
"""The tag of the words for each unit of time, such as "yearly"."""
_PAIRS = ("share:0", "multiple:0", "number:1", "or")
"""The tags of the words that can say "two", as "both" does."""
_FEW = 3
_LISTED = 6
_LABELLED = 3
"""The terms of a cell, or of a number with its label, where the unit is understood."""
_NO_MEASURES = ("identifier", "ordinal")
_REFERENCE = re.compile(r"\d{1,3}(?:\.\d\d?){1,3}")
_DIGITS = re.compile(r"\d+")


class _Missing(NamedTuple):
    """A fact that the other text does not state."""

    fact: Fact
    quote: Snippet
    can_go: bool
    """Whether other words may be saying it."""


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    if not (old.facts or new.facts):
        return
    lost, gained = _missing(old, new), _missing(new, old)
    if _is_same_reference(lost, gained) or _is_same_reference(gained, lost):
        return
    if len(lost) > len(gained):
        gained += _repeated(new, old, {one.fact.kind for one in lost if not one.can_go})
    for before, after in zip_longest(lost, gained):
        if before and after and _is_same_share(before.fact, after.fact):
            continue
        altered = before and after and before.fact.kind == after.fact.kind
        if altered or not all(one.can_go for one in (before, after) if one):
            yield Difference("fact", _quote(before, after, old), _quote(after, before, new))


def _quote(own: _Missing | None, other: _Missing | None, statement: Statement) -> Snippet | None:
    """Its side of a difference. "Thirty (30)" lacks nothing in "thirty (60)", but is its side."""
    if own or not (other and isinstance(other.fact, Quantity) and other.fact.restated):
        return own and own.quote
    keys = (other.fact.key, other.fact.restated.key)
    places = (at for at, fact in facts_of(statement).items() if fact.key in keys)
    return next(map(statement.quote, places), None)


def facts_of(statement: Statement) -> dict[int, Fact]:
    """Its facts, by their places."""
    return {at: fact for at in statement.facts if (fact := statement.terms[at].fact)}


def measures_of(statement: Statement) -> Iterator[Fact]:
    """Its facts that have a unit, or get it from a later one: "from 10 to 15 days"."""
    terms = statement.terms
    for at, fact in facts_of(statement).items():
        if any(
            side.startswith("period:") for term in terms[at + 1 : at + 2] for side in term.sides
        ):
            yield fact
        elif fact.kind in _NO_MEASURES:
            continue
        elif fact.kind != "number" or len(terms) <= _LABELLED:
            yield fact
        elif isinstance(fact, Quantity) and (last := _last_listed(terms[at : at + _LISTED])):
            yield replace(fact, kind=last.kind, unit=last.unit, basis=last.basis)


def _last_listed(terms: Sequence[Term]) -> Quantity | None:
    """The one that gives its unit to the numbers before it: "10, 12 or 15 days"."""
    for term in terms:
        if isinstance(term.fact, Quantity) and term.fact.kind not in ("number", "ordinal"):
            return term.fact
        links = term.pause or term.role == "to" or term.tags & {"and", "or", "until?", "determiner"}
        if not (term.fact or links):
            break
    return None


def _missing(one: Statement, other: Statement) -> list[_Missing]:
    mine, theirs = facts_of(one), facts_of(other).values()
    keys = {fact.key for fact in theirs}
    if all(fact.key in keys and not _says_more(fact) for fact in mine.values()):
        return []
    stated, measured = FactSet(theirs), FactSet(measures_of(other))
    # A bare number may be an amount or a period, unless the other text has a new one of those.
    own = {fact.key for fact in mine.values()}
    replaced = {fact.kind for fact in theirs if fact.key not in own} & {"amount", "duration"}
    missing = [
        _Missing(fact, one.quote(at), _can_go(one, at, fact, other))
        for at, fact in mine.items()
        if not (measured if fact.kind in replaced else stated).states(fact)
        and not _is_copied_name(one, at, other)
    ]
    return sorted(missing, key=lambda found: found.can_go)


def _says_more(fact: Fact) -> bool:
    """Whether it says something that its key leaves out."""
    if isinstance(fact, Date):
        return fact.weekday is not None
    return isinstance(fact, Quantity) and fact.restated is not None


def _repeated(one: Statement, other: Statement, kinds: Collection[str]) -> list[_Missing]:
    """Its facts that it states more often than the other, as when a lost one became a kept one."""
    return [
        _Missing(fact, one.quote(at), can_go=True)
        for at, fact in facts_of(one).items()
        if fact.kind in kinds and 0 < other.stems[stem := one.terms[at].stem] < one.stems[stem]
    ][:1]


def _is_same_share(one: Fact, other: Fact) -> bool:
    """As "a quarter" and "la cuarta parte" are."""
    values = {fact.kind: fact.value for fact in (one, other) if isinstance(fact, Quantity)}
    return round(values.get("fraction", 0) * values.get("ordinal", 0)) == 100


def _is_same_reference(whole: Sequence[_Missing], parts: Sequence[_Missing]) -> bool:
    """As "article 7.2" and "paragraph 2 of article 7" are."""
    numbers = sorted(int(n) for one in whole for n in _DIGITS.findall(one.quote.text[:24]))
    values = sorted(one.fact.value for one in parts if isinstance(one.fact, Quantity))
    is_reference = all(_REFERENCE.fullmatch(one.quote.text) for one in whole)
    return bool(whole) and is_reference and len(values) == len(parts) and numbers == values


def _is_copied_name(one: Statement, at: int, other: Statement) -> bool:
    """Whether it is in a name that a translation leaves as it is: "Setanta Sports"."""
    written = one.terms[at].written
    return one.language != other.language and written.istitle() and written in other.text


def _can_go(one: Statement, at: int, fact: Fact, other: Statement) -> bool:
    if isinstance(fact, Quantity) and (_is_loose(fact, one, other) or _is_article(one, at, other)):
        return True
    return one.language != other.language and _is_translated_freely(fact, other)


def _is_article(one: Statement, at: int, other: Statement) -> bool:
    """Whether it is a 1 that the other text writes as "one", which is not read as a number."""
    return one.terms[at].word == "1" and bool(
        other.brings(one, "one?") or other.gained(one, "one?")
    )


def _is_translated_freely(fact: Fact, other: Statement) -> bool:
    """Whether it is in another sentence, or is a count that one word can hold: "triennial"."""
    if isinstance(fact, Quantity) and fact.in_words and not fact.unit and fact.value <= _FEW:
        return True
    return FactSet(read_facts(other.text, other.language)).states(fact)


def _is_loose(fact: Quantity, one: Statement, other: Statement) -> bool:
    """Whether other words can say it: "both" for "the two", "yearly" for "once a year"."""
    if not fact.in_words or fact.restated:
        return False
    if fact.kind == "duration":
        return fact.value == 1 and PERIODS.get(fact.unit, "") in other.tags
    if fact.kind == "ordinal":
        return fact.value <= 2
    if fact.kind == "fraction":  # "Half" is also a part of a match or of a century.
        return fact.value == 50 and " " not in fact.text
    if fact.kind == "number" and fact.value in (100, 1000):  # "A few hundred", "centenars".
        return True
    return fact.value == 2 and (
        "number:0" in other.tags or any(other.brings(one, tag) for tag in _PAIRS)
    )
