"""A denial that is lost or added."""

from collections.abc import Iterable

from docmile.text.meaning.bounds import is_comparison
from docmile.text.meaning.difference import Difference
from docmile.text.meaning.rule import Unmatched, both_ways, with_next_word
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import meaning_words

_REACH = 8
_SHORT = 20
"""The terms of a sentence that leaves a translator no room to turn it round."""
_SHORTEST_ROOT = 4
_DENIED_WORDS = 3
_MODALS = frozenset(("may", "must"))


@both_ways("negation")
def denials(one: Statement, other: Statement) -> Unmatched:
    if one.tags.keys().isdisjoint(("not", "without", "none")) or not (mine := _denials(one)):
        return
    theirs = _denials(other)
    surplus = len(mine) - len(theirs)
    if surplus <= 0 or (surplus == 2 and _cancel_out(one, other)):
        return
    # A word such as "fails" or "unpaid" may stand for a denial, and "only if" for "not unless".
    surplus -= other.gained(one, "not?", "except") + 2 * other.gained(one, "only")
    denied = {_object(other, at) for at in theirs}
    fresh = [at for at in mine if _object(one, at) not in denied] or mine
    if one.language == other.language:
        fresh = [at for at in fresh if _is_affirmed(one, at, other)]
    if fresh and surplus > sum(_is_said_by_prefix(one, at, other) for at in fresh):
        yield with_next_word(one, fresh[0], other)


def in_translation(old: Statement, new: Statement) -> Iterable[Difference]:
    """Translators often turn a long sentence round ("soon", "no tardó"), though not a duty."""
    binds = any(sense in one.tags for one in (old, new) for sense in _MODALS)
    return denials(old, new) if binds or len(new.terms) <= _SHORT else ()


def _denials(statement: Statement) -> list[int]:
    """Each negation, but for one that repeats another ("no… mai") or is part of a bound."""
    return [
        at
        for at in (*statement.having("not"), *statement.having("without"), *_leading(statement))
        if not (_repeats(statement, at) or _is_alternative(statement, at))
        and not any(
            is_comparison(statement, at + distance)
            for distance, _ in enumerate(statement.clause_after(at, _REACH), 1)
        )
    ]


def _leading(statement: Statement) -> list[int]:
    """Words such as "ningún", where they open a clause and deny it by themselves."""
    return [
        at
        for at in statement.having("none")
        if not any(term.says_something for term in statement.clause_before(at, _REACH))
        and not any("not" in term.tags for term in statement.terms[: at + 2 * _REACH])
    ]


def _is_affirmed(one: Statement, at: int, other: Statement) -> bool:
    """Whether the other text has what is denied here. If not, it may have its opposite."""
    denied = [t for t in one.clause_after(at, _REACH) if t.says_something][:_DENIED_WORDS]
    stems = {term.stem for term in denied}
    bans = any(term.tags & _MODALS for term in (*denied, *one.clause_before(at, 1)))
    return (bans and other.may_have(*_MODALS)) or not stems.isdisjoint(other.stems)


def _is_alternative(statement: Statement, at: int) -> bool:
    """Whether it is the "or not" of "paid or not", which denies nothing."""
    after_or = any("or" in term.tags for term in statement.clause_before(at, 1))
    return after_or and not statement.clause_after(at, 1)


def _repeats(statement: Statement, at: int) -> bool:
    term, earlier = statement.terms[at], statement.denial_of(at, _REACH // 2)
    return bool(earlier and "not" in term.tags and earlier.word != term.word)


def _cancel_out(one: Statement, other: Statement) -> bool:
    """Whether "may not go without a permit" became "needs a permit"."""
    return bool(one.gained(other, "without")) and other.may_have("must", "need", "if")


def _object(statement: Statement, at: int) -> str:
    """The stem of what is denied."""
    return next((term.stem for term in statement.clause_after(at, _REACH) if term.content), "")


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
        denied = tuple(
            term.word[:_SHORTEST_ROOT] for term in one.clause_after(at, 4) if term.content
        )
        return any(root.startswith(denied) for root in roots)
    # Across languages the root cannot be checked, but no prefix stands for "may not".
    near = one.terms[max(at - 1, 0) : at + 3]
    return bool(roots) and not any(term.tags & _MODALS for term in near)
