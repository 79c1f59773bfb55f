"""Tells by rule whether some passages back a claim. A claim may say less, but nothing else."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import pairwise

from docmile.messages import Language
from docmile.text.facts import DecimalMark, Fact, FactSet, Quantity
from docmile.text.meaning import duties, exchanges, negations, opposites, rates
from docmile.text.meaning.arithmetic import Figures, follows_from
from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.facts import facts_of, measures_of
from docmile.text.meaning.misplaced import misplaced
from docmile.text.meaning.rule import MeaningRule
from docmile.text.meaning.sentence import read_sentence
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import Term
from docmile.text.tokens import sentences

_LONGEST_COUNTED, _LARGEST_COUNT = 6, 1000
_RESTATES = 0.9
"""The share of a claim's words that a sentence must have, for the claim to be its rewording."""
_ONE = ("number", 1, "", "")
_BOTH = "number:0"
_AGAINST_NEAREST: tuple[MeaningRule, ...] = (exchanges.of_quantities, rates.changed)
_AGAINST_REWORDED = (
    *_AGAINST_NEAREST,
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
        self._figures = Figures(self._facts)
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
                self._follows(fact, counts, claim, at)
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
        rules = _AGAINST_REWORDED if _share(claim, source.stems) >= _RESTATES else _AGAINST_NEAREST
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

    def _follows(self, fact: Fact, counts: Collection[int], claim: Statement, at: int) -> bool:
        if not isinstance(fact, Quantity):
            return False
        before = self._before(claim.terms_after(at, 1))
        if fact.kind == "ordinal":
            # "The first is…" orders the answer, unless the document numbers that very thing.
            return fact.in_words and not any(term.fact for term in before)
        if fact.key == _ONE and any("one?" in term.tags for term in before):
            return True
        if fact.kind == "number" and not fact.unit and fact.value in {*counts, *self._list_lengths}:
            return True
        return self._figures.imply(fact, claim)

    def _before(self, words: Sequence[Term]) -> list[Term]:
        """What the passages have right before any of these words."""
        stems = {word.stem for word in words if word.content}
        pairs = (pair for one in self._sentences for pair in pairwise(one.terms))
        return [term for term, following in pairs if following.stem in stems]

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
    return isinstance(fact, Quantity) and fact.kind == "number" and fact.value < _LARGEST_COUNT


def _share(claim: Statement, stems: Collection[str]) -> float:
    said = [term.stem in stems for term in claim.terms if term.content or term.fact]
    return sum(said) / len(said) if said else 0
