"""Tells by rule whether some passages back a claim. A claim may say less, but nothing else."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, product

from docmile.messages import Language
from docmile.text.facts import Date, DecimalMark, Fact, FactSet, Quantity
from docmile.text.meaning import duties, exchanges, negations, opposites
from docmile.text.meaning.arithmetic import follows_from
from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.facts import facts_of, measures_of
from docmile.text.meaning.misplaced import misplaced
from docmile.text.meaning.sentence import read_sentence
from docmile.text.meaning.statement import Statement
from docmile.text.tokens import sentences

_MOST_OPERANDS = 30
_LONGEST_COUNTED = 6
_ROUNDED = 1000
"""A figure is taken as rounded only if it counts in thousands at least: "4,9 milions"."""
_RESTATES = 0.9
"""The share of a claim's words that a sentence must have, for the claim to be its rewording."""
_COMPARING = ("more", "less", "more?", "less?", "trend:0", "trend:1", "difference?")
_BOTH = "number:0"
_DAY = Decimal(86_400)
_DAYS_IN_MONTH = Decimal("30.44")
_AGAINST_ONE_SENTENCE = (
    exchanges.of_quantities,
    negations.denials,
    duties.of_one_verb,
    opposites.contrasts,
    opposites.prefixed,
)


def read_statement(text: str, language: Language, mark: DecimalMark | None = None) -> Statement:
    return Statement(text, language, [read_sentence(text, 0, len(text), language, mark)])


class Evidence:
    """The passages that a claim cites."""

    def __init__(
        self, passages: Sequence[str], language: Language, mark: DecimalMark | None = None
    ) -> None:
        self._sentences = [
            Statement(text, language, [read_sentence(text, start, end, language, mark)])
            for text in passages
            for start, end in sentences(text)
        ]
        self._facts = [fact for one in self._sentences for fact in facts_of(one).values()]
        self._stated = FactSet(self._facts)
        self._kinds = {fact.kind for fact in self._facts} - {"number", "ordinal"}

    def unbacked_facts(
        self, claim: Statement, counts: Collection[int] = (), results: Collection[Decimal] = ()
    ) -> list[Snippet]:
        """The claim's facts that are not stated, and do not follow from those that are.

        ``counts`` are how many there are of some things, and ``results`` come from a calculator.
        """
        said = {
            at: term.fact
            for at, term in enumerate(claim.terms)
            if term.fact and not (at and claim.terms[at - 1].fact and _is_rate(term.fact))
        }
        unstated = {at: fact for at, fact in said.items() if not self._states(fact)}
        shown = [fact for at, fact in said.items() if at not in unstated]
        return [
            claim.quote(at)
            for at, fact in unstated.items()
            if not (
                self._follows(fact, counts, claim)
                or _is_among(fact, results)
                or follows_from(fact, shown, claim)
                or self._may_count(claim, at)
            )
        ]

    def contradicted(self, claim: Statement) -> list[Snippet]:
        """Where the claim rewords one of the sentences, and turns its sense."""
        source = max(self._sentences, key=lambda one: _share(claim, one.stems), default=None)
        if source is None or source.language != claim.language:
            return []
        rules = _AGAINST_ONE_SENTENCE[: None if _share(claim, source.stems) >= _RESTATES else 1]
        found = (difference for rule in rules for difference in rule(source, claim))
        turned = [difference.new for difference in found if difference.old and difference.new]
        return turned or [*misplaced(claim, self._sentences)]

    def states_all(self, claim: Statement) -> bool:
        """Whether every fact of the claim is there as it stands, and none is worked out."""
        return all(self._states(term.fact) for term in claim.terms if term.fact)

    def share_of(self, claim: Statement) -> float:
        """How much of the claim's wording the passages have, from 0 to 1."""
        return _share(claim, {stem for one in self._sentences for stem in one.stems})

    def _states(self, fact: Fact) -> bool:
        """A bare number backs an amount only where none has a unit, and a period only alone."""
        measures = isinstance(fact, Quantity) and fact.kind in {*self._kinds, "duration"}
        return (self._measured if measures else self._stated).states(fact)

    def _may_count(self, claim: Statement, at: int) -> bool:
        """Whether it counts things that the passages list, and give no count of."""
        fact = claim.terms[at].fact
        if not (isinstance(fact, Quantity) and fact.in_words and _counts_things(claim, at)):
            return False
        if fact.value == 2 and any(_BOTH in one.tags for one in self._sentences):
            return True
        if any(_counts_things(one, i) for one in self._sentences for i in range(len(one.terms))):
            return False
        return 1 < fact.value <= min(max(self._list_lengths, default=0), _LONGEST_COUNTED)

    @cached_property
    def _measured(self) -> FactSet:
        return FactSet(fact for one in self._sentences for fact in measures_of(one))

    def _follows(self, fact: Fact, counts: Collection[int], claim: Statement) -> bool:
        if not isinstance(fact, Quantity):
            return False
        if fact.kind == "ordinal":
            return fact.in_words  # "The first is…" orders the answer, not the document.
        if fact.kind == "number" and not fact.unit and fact.value in {*counts, *self._list_lengths}:
            return True
        kind, value, unit, basis = fact.key
        assert isinstance(value, Decimal)
        slack = fact.precision / 2 if fact.precision >= _ROUNDED or fact.precision < 1 else 0
        measures = {(kind, unit), ("number", "")} if kind != "duration" else {(kind, unit)}
        stated = {one for measure in measures for one in self._values.get(measure, ())}
        if not basis and (kind, value, unit, "calendar") in self._keys:
            return True
        if fact.precision >= _ROUNDED and any(abs(one - value) <= slack for one in stated):
            return True
        worked = (one for measure in measures for one in self._worked_out(measure, claim))
        return any(abs(one - value) <= slack for one in worked if one not in stated) or (
            kind == "duration" and (value, unit) in self._periods
        )

    def _worked_out(self, measure: tuple[object, object], claim: Statement) -> Iterator[Decimal]:
        """Sums of like quantities, their differences if the claim compares, and percentages."""
        values = self._values.get(measure, [])
        compares = not claim.tags.keys().isdisjoint(_COMPARING)
        yield sum(values, Decimal(0))
        if claim.may_have("sum"):  # A term with its renewal.
            yield from (2 * value for value in values)
        for one, other in combinations(values[:_MOST_OPERANDS], 2):
            yield from (one + other, abs(one - other)) if compares else (one + other,)
        if measure[0] == "percentage":
            yield from (100 - share for share in values)
        if measure[0] == "amount":
            shares = self._values.get(("percentage", ""), [])[:_MOST_OPERANDS]
            for amount, share in product(values[:_MOST_OPERANDS], shares):
                yield from (amount * share / 100, amount + amount * share / 100)

    @cached_property
    def _keys(self) -> set[object]:
        return {fact.key for fact in self._facts}

    @cached_property
    def _values(self) -> dict[tuple[object, object], list[Decimal]]:
        values = defaultdict(list)
        for fact in self._facts:
            if isinstance(fact, Quantity) and fact.kind != "ordinal":
                kind, value, unit, _ = fact.key
                assert isinstance(value, Decimal)
                values[kind, unit].append(value)
        return values

    @cached_property
    def _periods(self) -> set[tuple[Decimal, str]]:
        """The time from each date to the next, with the last day counted or not."""
        dates = [fact.value for fact in self._facts if isinstance(fact, Date) and fact.value]
        days = [abs(last - first).days for first, last in pairwise(dates)]
        return {(round(n / _DAYS_IN_MONTH, 0), "month") for n in days} | {
            ((n + last) * _DAY, "second") for n in days for last in (0, 1)
        }

    @cached_property
    def _list_lengths(self) -> set[int]:
        """How many things each sentence lists, unless it gives a count of its own."""
        return {
            1 + sum(term.word in ",;" or "and" in term.tags for term in one.terms[start:])
            for one in self._sentences
            if "and" in one.tags and not any(map(_is_count, facts_of(one).values()))
            for start in (0, *(at for at, term in enumerate(one.terms) if term.word == ":"))
        }


def _is_rate(fact: Fact | None) -> bool:
    """Whether, after another fact, it is only the "a year" of "6% a year"."""
    return isinstance(fact, Quantity) and fact.kind == "duration" and fact.value == 1


def _counts_things(statement: Statement, at: int) -> bool:
    fact = statement.terms[at].fact
    return _is_count(fact) and any(term.says_something for term in statement.terms_after(at, 1))


def _is_among(fact: Fact, results: Collection[Decimal]) -> bool:
    return isinstance(fact, Quantity) and any(
        abs(result - abs(fact.value)) <= fact.precision / 2 for result in results
    )


def _is_count(fact: Fact | None) -> bool:
    return isinstance(fact, Quantity) and fact.kind == "number" and fact.value < _ROUNDED


def _share(claim: Statement, stems: Collection[str]) -> float:
    said = [term.stem in stems for term in claim.terms if term.content or term.fact]
    return sum(said) / len(said) if said else 0
