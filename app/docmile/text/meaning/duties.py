"""Duty against permission: must, may, must not and need not.

A plain present or future binds as "must" does, so it is the permission that is looked for.
"""

from docmile.text.meaning.bounds import has_ceiling
from docmile.text.meaning.rule import Unmatched, both_ways
from docmile.text.meaning.statement import ReadTerm, Statement

_DENIAL_REACH = 5


@both_ways("duty")
def permissions(one: Statement, other: Statement) -> Unmatched:
    if not (allowed := _affirmed(one, "may")):
        return
    if len(allowed) <= other.tags["may"] + other.brings(one, "may?"):
        return
    orders = _affirmed(other, "must")
    # "May only" and "may last a year at most" are duties already.
    limited = "only" in one.tags or has_ceiling(one)
    if limited and ("only" in other.tags or other.gained(one, "not")):
        return
    if len(orders) > len(_affirmed(one, "must")):
        yield (
            one.quote(_fresh(allowed, one, other, "may")),
            other.quote(_fresh(orders, other, one, "must")),
        )
    elif "may" not in other.tags and not limited and one.language == other.language:
        yield one.quote(allowed[0]), None


@both_ways("duty")
def exemptions(one: Statement, other: Statement) -> Unmatched:
    """A "need not" where the other text forbids."""
    needless = _denied(one, "need")
    if needless and other.gained(one, "ban"):
        yield one.quote(*needless[0]), other.quote(other.terms[other.having("ban")[0]])
    if len(needless) <= len(_denied(other, "need")):
        return
    bans = [pair for sense in ("must", "may") for pair in _denied(other, sense)]
    bans = [pair for pair in bans if pair not in _denied(other, "need")]
    own_bans = [p for sense in ("must", "may") for p in _denied(one, sense) if p not in needless]
    if len(bans) > len(own_bans):
        yield one.quote(*needless[0]), other.quote(*bans[0])


@both_ways("duty")
def advice(one: Statement, other: Statement) -> Unmatched:
    """A "try to" or an "if necessary" that the other text has nothing like."""
    for sense in ("soft", "as_needed"):
        if sense in one.tags and sense not in other.tags and not other.brings(one, f"{sense}?"):
            yield one.quote(one.terms[one.having(sense)[0]]), None


def _affirmed(statement: Statement, sense: str) -> list[ReadTerm]:
    return [statement.terms[at] for at in statement.having(sense) if not _denial(statement, at)]


def _denied(statement: Statement, sense: str) -> list[tuple[ReadTerm, ReadTerm]]:
    """The first and last term of each denied verb with this sense."""
    pairs = ((statement.terms[at], _denial(statement, at)) for at in statement.having(sense))
    return [(verb, no) if verb.start < no.start else (no, verb) for verb, no in pairs if no]


def _denial(statement: Statement, at: int) -> ReadTerm | None:
    """A negation before the verb or, as English has it, just after."""
    after = [term for term in statement.clause_after(at, 1) if "not" in term.tags]
    return after[0] if after else statement.denial_of(at, _DENIAL_REACH)


def _fresh(verbs: list[ReadTerm], one: Statement, other: Statement, sense: str) -> ReadTerm:
    """The first of the verbs that does not govern the same word in the other text."""
    theirs = {_governed(other, at) for at in other.having(sense)}
    fresh = (one.terms[at] for at in one.having(sense) if _governed(one, at) not in theirs)
    return next((verb for verb in fresh if verb in verbs), verbs[0])


def _governed(statement: Statement, at: int) -> str:
    return next((term.stem for term in statement.clause_after(at, 4) if term.content), "")
