"""A condition or an exception that is dropped or added."""

from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.rule import Unmatched, both_ways
from docmile.text.meaning.statement import Statement

_QUOTED_TERMS = 7


@both_ways("condition")
def exceptions(one: Statement, other: Statement) -> Unmatched:
    # "Unless" is "if not", and "nothing except" is "only".
    denied = other.gained(one, "not", "not?") and other.may_have("if")
    if one.gained(other, "except") and not denied and not other.gained(one, "except?", "only"):
        yield _clause(one, one.having("except")[-1]), None


@both_ways("condition")
def conditions(one: Statement, other: Statement) -> Unmatched:
    """A condition has many wordings, so it counts as gone only if most of its words are."""
    if not one.gained(other, "if") or other.gained(one, "except"):
        return
    for at in one.having("if"):
        terms = one.clause_after(at, _QUOTED_TERMS)
        kept = [term.stem in other.stems for term in terms if term.content or term.fact]
        most = 0 if other.gained(one, "if?") else len(kept) // 2
        if len(kept) > 1 and sum(kept) <= most:
            yield _clause(one, at), None


def _clause(statement: Statement, at: int) -> Snippet:
    terms = [statement.terms[at], *statement.clause_after(at, _QUOTED_TERMS)]
    return statement.quote(terms[0], terms[-1])
