"""Duty against permission: must, may, must not and need not.

A plain present or future binds as "must" does, so it is the permission that is looked for.
"""

from docmile.text.meaning.bounds import has_ceiling
from docmile.text.meaning.rule import Unmatched, both_ways
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import meaning_words

_DENIAL_REACH = 5
_ROOT = 5
_PURPOSE_REACH = _RELATIVE_REACH = 4


@both_ways("duty", "may")
def permissions(one: Statement, other: Statement) -> Unmatched:
    if not (allowed := [at for at in _affirmed(one, "may") if not _tells_purpose(one, at)]):
        return
    if len(allowed) <= other.tags["may"]:
        return
    orders = _affirmed(other, "must")
    more_orders = len(orders) > len(_affirmed(one, "must"))
    if not more_orders and len(allowed) <= other.tags["may"] + other.brings(one, "may?"):
        return
    # "May only" and "may last a year at most" are duties already.
    limited = has_ceiling(one)
    if "only" in one.tags or (limited and ("only" in other.tags or other.gained(one, "not"))):
        return
    fresh = _fresh(allowed, one, other, "may")
    if _is_said_by_ending(one, fresh, other):
        return
    if more_orders:
        yield one.quote(fresh), other.quote(_fresh(orders, other, one, "must"))
    elif not limited and one.language == other.language and _is_stated(one, fresh, other):
        yield one.quote(fresh), None


@both_ways("duty", "may")
def of_one_verb(one: Statement, other: Statement) -> Unmatched:
    """What one text allows and the other orders, for a text that may leave the rest out."""
    orders = {verb.stem: at for at in _affirmed(other, "must") if (verb := other.governed_by(at))}
    for at in () if "may" in other.tags or "only" in one.tags else _affirmed(one, "may"):
        if (verb := one.governed_by(at)) and verb.stem in orders:
            yield one.quote(at), other.quote(orders[verb.stem])


@both_ways("duty", "need")
def exemptions(one: Statement, other: Statement) -> Unmatched:
    """A "need not" where the other text forbids."""
    if not (needless := _denied(one, "need")):
        return
    if other.gained(one, "ban"):
        yield one.quote(*needless[0]), other.quote(other.having("ban")[0])
    if len(needless) > len(_denied(other, "need")) and len(bans := _bans(other)) > len(_bans(one)):
        yield one.quote(*needless[0]), other.quote(*bans[0])


@both_ways("duty", "soft", "as_needed")
def advice(one: Statement, other: Statement) -> Unmatched:
    """A "try to" or an "if necessary" that the other text has nothing like."""
    for sense in ("soft", "as_needed"):
        if sense in one.tags and sense not in other.tags and not other.brings(one, f"{sense}?"):
            yield one.quote(one.having(sense)[0]), None


def _tells_purpose(statement: Statement, at: int) -> bool:
    """Whether it is the "can" of "so that it can", which permits nothing."""
    return any("purpose?" in term.tags for term in statement.terms_before(at, _PURPOSE_REACH))


def _is_said_by_ending(one: Statement, at: int, other: Statement) -> bool:
    """As "can be enforced" is by "enforceable"."""
    verb, endings = one.governed_by(at), meaning_words(other.language).ability_endings
    return verb is not None and any(
        word.endswith(endings) and word[:_ROOT] == verb.word[:_ROOT]
        for word in other.words - one.words
    )


def _is_stated(one: Statement, at: int, other: Statement) -> bool:
    """Whether the other text says outright what a permission of this one allows."""
    if any("relative?" in term.tags for term in one.terms_before(at, _RELATIVE_REACH)):
        return False  # "As the parties may agree" is "as the parties agree".
    if "may" not in other.tags:
        return True
    # One "may" governs every verb that follows it, until a "will" does.
    verbs = [*other.terms[: other.having("may")[0]], *map(other.governed_by, other.having("must?"))]
    verb = one.governed_by(at)
    return bool(verb and any(term and term.stem == verb.stem for term in verbs))


def _affirmed(statement: Statement, sense: str) -> list[int]:
    return [at for at in statement.having(sense) if _denial(statement, at) is None]


def _denied(statement: Statement, sense: str) -> list[tuple[int, int]]:
    """The place of each denied verb with this sense, and that of its negation."""
    pairs = ((at, _denial(statement, at)) for at in statement.having(sense))
    return [(verb, negation) for verb, negation in pairs if negation is not None]


def _bans(statement: Statement) -> list[tuple[int, int]]:
    denied = (pair for sense in ("must", "may") for pair in _denied(statement, sense))
    return [
        (verb, negation)
        for verb, negation in denied
        if not any("need" in term.tags for term in statement.terms[verb : verb + 3])
    ]


def _denial(statement: Statement, at: int) -> int | None:
    """The place of a negation before the verb or, as English has it, just after."""
    if any("not" in term.tags for term in statement.terms[at + 1 : at + 2]):
        return at + 1
    return statement.denial_of(at, _DENIAL_REACH)


def _fresh(verbs: list[int], one: Statement, other: Statement, sense: str) -> int:
    """The first of the verbs that does not govern the same word in the other text."""
    theirs = {verb.stem for at in other.having(sense) if (verb := other.governed_by(at))}
    fresh = (at for at in verbs if not (verb := one.governed_by(at)) or verb.stem not in theirs)
    return next(fresh, verbs[0])
