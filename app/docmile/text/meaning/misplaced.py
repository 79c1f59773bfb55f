"""A claim that gives one figure of its source for another."""

from collections.abc import Iterator, Sequence

from docmile.text.facts import Fact, Quantity
from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.facts import facts_of
from docmile.text.meaning.statement import Statement

_REACH = 16
_CLAIM_DECAY, _SOURCE_DECAY = 0.9, 0.75
"""What a word counts for beside the one before it. All of a claim is about its figure."""
_MOST_FACTS = 40
_MARGIN, _BESIDE = 0.05, 0.5

_Nearness = dict[str, float]


def misplaced(claim: Statement, source: Sequence[Statement]) -> Iterator[Snippet]:
    """Each of its figures whose words the source has around a like one that it leaves out."""
    stated = [(one, at, fact) for one in source for at, fact in facts_of(one).items()]
    if len(stated) > _MOST_FACTS:
        return
    for at, fact in facts_of(claim).items():
        about = _nearness(claim, at, _CLAIM_DECAY)
        own, rivals = [], []
        for one, place, other in stated:
            if other.key == fact.key or one.terms[place].stem == claim.terms[at].stem:
                own.append(_nearness(one, place, _SOURCE_DECAY))
            elif _are_alike(fact, other) and one.terms[place].stem not in claim.stems:
                rivals.append(_nearness(one, place, _SOURCE_DECAY))
        if own and any(all(_fits_better(about, rival, one) for one in own) for rival in rivals):
            yield claim.quote(at)


def _fits_better(claim: _Nearness, rival: _Nearness, own: _Nearness) -> bool:
    """A word right beside its own figure settles it: "cleaning costs 9, and for glass, 3"."""
    leads = {stem: rival.get(stem, 0) - own.get(stem, 0) for stem in claim}
    settled = any(lead <= -_BESIDE for lead in leads.values())
    return not settled and sum(claim[stem] * lead for stem, lead in leads.items()) > _MARGIN


def _are_alike(one: Fact, other: Fact) -> bool:
    return one.kind == other.kind and (not isinstance(one, Quantity) or one.kind != "ordinal")


def _nearness(statement: Statement, at: int, decay: float) -> _Nearness:
    """How near each stem is to a figure. A pause, a conjunction or another figure sets it apart."""
    terms = statement.terms
    weights: _Nearness = {}
    # A comma right before a figure stands for a verb.
    end = at - (at > 0 and terms[at - 1].word == ",")
    for side in (terms[max(at - _REACH, 0) : end][::-1], terms[at + 1 : at + 1 + _REACH]):
        weight = 1.0
        for term in side:
            if term.pause or term.fact or term.joins:
                weight *= 0.5
            elif term.says_something:
                for key in (term.stem, *term.tags & {"at_least", "at_most"}):
                    weights[key] = max(weights.get(key, 0), weight)
                weight *= decay
    return weights
