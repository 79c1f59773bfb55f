"""A denial that is lost or added."""

from collections.abc import Iterable

from docmile.text.meaning.bounds import is_comparison
from docmile.text.meaning.difference import Difference
from docmile.text.meaning.rule import Unmatched, both_ways, with_next_word
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import meaning_words

_REACH, _BOUND_REACH = 8, 12
_SHORT = 20
"""The terms of a sentence that leaves a translator no room to turn it round."""
_SHORTEST_ROOT = 4
_DENIED_WORDS = 3
_MODALS = frozenset(("may", "must"))
_NEGATIONS = ("not", "without", "none")
_MAY_DENY = (*_NEGATIONS, "not?", "except", "only")


@both_ways("negation", *_NEGATIONS)
def denials(one: Statement, other: Statement) -> Unmatched:
    if all(one.tags[sense] == other.tags[sense] for sense in _NEGATIONS):
        return
    mine, theirs = _denials(one), _denials(other)
    surplus = len(mine) - len(theirs)
    if surplus <= 0 or _is_requirement(one, other, surplus):
        return
    # A word such as "fails" or "unpaid" may stand for a denial, and "only if" for "not unless".
    surplus -= other.gained(one, "except") + 2 * other.gained(one, "only")
    if not any(_is_plainly_affirmed(one, at, other) for at in mine):
        surplus -= other.gained(one, "not?")
    denied = {_object(other, at) for at in theirs}
    fresh = [at for at in mine if _object(one, at) not in denied]
    if not fresh and len({_object(one, at) for at in mine}) == len(mine):
        fresh = mine
    if one.language == other.language:
        fresh = [at for at in fresh if _is_affirmed(one, at, other)]
        fresh = [at for at in fresh if not _is_said_by_opposite(one, at, other)]
    if fresh and surplus > sum(_is_said_by_prefix(one, at, other) for at in fresh):
        yield with_next_word(one, fresh[0], other)


def in_translation(old: Statement, new: Statement) -> Iterable[Difference]:
    """Translators often turn a long sentence round ("soon", "no tardó"), though not a duty."""
    binds = all(one.may_have(*_MODALS) for one in (old, new))
    return denials(old, new) if binds or len(new.terms) <= _SHORT else ()


def _denials(statement: Statement) -> list[int]:
    """Each negation, but for one that repeats another ("no… mai") or is part of a bound."""
    return [
        at
        for at in (*statement.having("not"), *statement.having("without"), *_leading(statement))
        if not (
            _repeats(statement, at) or _is_alternative(statement, at) or _is_bound(statement, at)
        )
    ]


def _leading(statement: Statement) -> list[int]:
    """Words such as "ningún", where they deny a clause that has no other negation."""
    return [
        at
        for at in statement.having("none")
        if statement.denies_subject(at)
        and not any("not" in term.tags for term in statement.terms[: at + 2 * _REACH])
        and not _is_bound(statement, at)
    ]


def _is_affirmed(one: Statement, at: int, other: Statement) -> bool:
    """Whether the other text has what is denied here. If not, it may have its opposite."""
    denied = [t for t in one.terms_after(at, _REACH) if t.says_something][:_DENIED_WORDS]
    bans = any(term.tags & _MODALS for term in (*denied, *one.terms_before(at, 1)))
    return (bans and other.may_have(*_MODALS)) or any(map(other.has_like, denied))


def _is_said_by_opposite(one: Statement, at: int, other: Statement) -> bool:
    """As "does not change" is by "remains", and "is not exempt from" by nothing at all."""
    word = one.governed_by(at)
    if not word or word.party or other.has_like(word):
        return False
    contrasts = tuple(side[: side.index(":") + 1] for side in word.sides)
    opposed = any(tag.startswith(contrasts) and other.gained(one, tag) for tag in other.tags)
    return opposed or "not?" in word.tags


def _is_plainly_affirmed(one: Statement, at: int, other: Statement) -> bool:
    """Whether the other text has the very word that is denied, and nothing near it that denies."""
    if "not" not in one.terms[at].tags or not (word := one.governed_by(at)):
        return False
    places = other.places_like(word)
    return bool(places) and all(
        term.tags.isdisjoint(_MAY_DENY)
        for place in places
        for term in other.terms[max(place - _REACH, 0) : place + 4]
    )


def _is_bound(statement: Statement, at: int) -> bool:
    """Whether it is the "no" of "no more than", however far apart the two are."""
    for place in statement.after(at, _BOUND_REACH):
        if is_comparison(statement, place):
            return True
        tags = statement.terms[place].tags
        if "if" in tags or ("not" in tags and not _repeats(statement, place)):
            break
    return False


def _is_alternative(statement: Statement, at: int) -> bool:
    """Whether it is the "or not" of "paid or not", which denies nothing."""
    after_or = any("or" in term.tags for term in statement.terms_before(at, 1))
    return after_or and len(statement.after(at, 2)) < 2


def _repeats(statement: Statement, at: int) -> bool:
    if "not" not in (term := statement.terms[at]).tags:
        return False
    if "none" in term.tags:  # A "never" goes with a "not" from farther off.
        earlier = statement.terms_before(statement.aside(at)[0], _REACH)
    else:
        earlier = statement.terms_before(at, _REACH // 2)
    return any("not" in one.tags and one.word != term.word for one in earlier)


def _is_requirement(one: Statement, other: Statement, surplus: int) -> bool:
    """Whether "may not go without a permit", or "unless permitted", became "needs a permit"."""
    if surplus == 2 and one.gained(other, "without"):
        return other.may_have("must", "need", "if")
    return bool(surplus == 1 and one.gained(other, "except") and other.gained(one, "must", "need"))


def _object(statement: Statement, at: int) -> str:
    """The stem of what is denied."""
    return next((term.stem for term in statement.terms_after(at, _REACH) if term.content), "")


def _is_said_by_prefix(one: Statement, at: int, other: Statement) -> bool:
    prefixes = meaning_words(other.language).negative_prefixes
    roots = [
        term.word[len(prefix) :]
        for term in other.terms
        if term.stem not in one.stems and term.word.startswith(prefixes)
        for prefix in prefixes
        if term.word.startswith(prefix) and len(term.word) >= len(prefix) + _SHORTEST_ROOT
    ]
    if one.language == other.language:
        denied = tuple(t.word[:_SHORTEST_ROOT] for t in one.terms_after(at, 4) if t.content)
        return any(root.startswith(denied) for root in roots)
    # Across languages the root cannot be checked, but no prefix stands for "may not".
    near = one.terms[max(at - 1, 0) : at + 3]
    return bool(roots) and not any(term.tags & _MODALS for term in near)
