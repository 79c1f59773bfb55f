"""A condition or an exception that is dropped or added."""

from docmile.text.meaning.rule import Unmatched, both_ways
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import Term

_QUOTED_TERMS = 7


@both_ways("condition", "except")
def exceptions(one: Statement, other: Statement) -> Unmatched:
    # "Unless" is "if not", "nothing except" is "only", and "not unless signed" is "must be signed".
    denied = other.gained(one, "not", "not?") and other.may_have("if")
    required = one.gained(other, "not") and other.gained(one, "must", "need")
    said_otherwise = denied or required or other.gained(one, "except?", "only")
    if one.gained(other, "except") and not said_otherwise:
        at = one.having("except")[-1]
        yield one.quote(at, *one.after(at, _QUOTED_TERMS)), None


@both_ways("condition", "if", "when?")
def conditions(one: Statement, other: Statement) -> Unmatched:
    """A condition has many wordings, so it counts as gone only if most of its words are."""
    mine, theirs = (sum(s.tags[sense] for sense in ("if", "when?", "except")) for s in (one, other))
    if mine <= theirs:
        return
    for at in (*one.having("if"), *one.having("when?")):
        places = one.after(at, _QUOTED_TERMS)
        terms = [term for term in one.terms_after(at, _QUOTED_TERMS) if term.says_something]
        kept = [_is_kept(term, one, other) for term in terms if term.content or term.fact]
        if len(kept) < 2:
            kept = [term.stem in other.stems for term in terms]
        reworded = other.gained(one, "if?") or other.size >= one.size
        most = 0 if reworded or "if" not in one.terms[at].tags else len(kept) // 2
        if len(kept) > 1 and sum(kept) <= most:
            yield one.quote(at, *places), None


def _is_kept(term: Term, one: Statement, other: Statement) -> bool:
    """Whether the other has it, or its like, besides what the rest of the sentence accounts for."""
    return any(
        other.stems[stem] >= one.stems[stem] + (stem != term.stem)
        for stem in {other.terms[at].stem for at in other.places_like(term)}
    )
