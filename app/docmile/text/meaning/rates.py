"""A quantity that is counted over another period: "6% a year", "6% a month"."""

from collections import defaultdict
from collections.abc import Iterator

from docmile.text.facts import Quantity
from docmile.text.meaning.difference import Difference
from docmile.text.meaning.facts import PERIODS, facts_of
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import Term

_REACH = 4


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    if old.facts and new.facts and (befores := _rates(old)):
        for stem, afters in _rates(new).items():
            if stem in befores and befores[stem].keys().isdisjoint(afters):
                before, after = (next(iter(rates.values())) for rates in (befores[stem], afters))
                yield Difference("fact", old.quote(*before), new.quote(*after))


def _rates(statement: Statement) -> dict[str, dict[str, tuple[int, int]]]:
    """The places of each quantity and of the period that follows it, by stem and by period."""
    rates: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    terms = statement.terms
    for at, fact in facts_of(statement).items():
        if isinstance(fact, Quantity) and (fact.unit or fact.kind == "percentage"):
            said = (place for place in statement.after(at, _REACH) if terms[place].says_something)
            if (place := next(said, None)) and (period := _period(terms[place])):
                rates[terms[at].stem][period] = at, place
    return rates


def _period(term: Term) -> str | None:
    if isinstance(term.fact, Quantity) and term.fact.value == 1:
        return PERIODS.get(term.fact.unit)
    return next((side for side in term.sides if side.startswith("period:")), None)
