"""Aligns two texts sentence by sentence, and runs every rule on each pair."""

from collections.abc import Iterator, Sequence
from itertools import chain

from docmile.messages import Language
from docmile.text.facts import DecimalMark
from docmile.text.meaning import (
    bounds,
    conditions,
    content,
    duties,
    exchanges,
    facts,
    names,
    negations,
    opposites,
    order,
)
from docmile.text.meaning.alignment import align
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.rule import MeaningRule
from docmile.text.meaning.statement import ReadTerm, Statement, read_terms
from docmile.text.tokens import sentences

_ALL = slice(None)
_ALWAYS: tuple[MeaningRule, ...] = (
    facts.changed,
    exchanges.of_quantities,
    bounds.limits,
    bounds.deadlines,
    duties.permissions,
    duties.exemptions,
    conditions.exceptions,
    opposites.contrasts,
)
_ACROSS_LANGUAGES = (*_ALWAYS, negations.in_translation)
_WITHIN_A_LANGUAGE: tuple[MeaningRule, ...] = (
    *_ALWAYS,
    negations.denials,
    opposites.prefixed,
    opposites.conjunctions,
    bounds.qualifiers,
    duties.advice,
    conditions.conditions,
    exchanges.of_parties,
    exchanges.of_opposites,
    order.mirrored,
    names.changed,
    names.added_parties,
    content.lost_or_added,
    content.cut_out,
)


def differences(
    old: str,
    new: str,
    language: Language,
    new_language: Language | None = None,
    decimal_mark: DecimalMark | None = None,
) -> list[Difference]:
    """Where ``new`` says something other than ``old``, each place once.

    ``new_language`` is given for a translation. ``decimal_mark`` is that of the old document.
    """
    found: list[Difference] = []
    for before, after in _statements(old, new, language, new_language or language, decimal_mark):
        rules = _WITHIN_A_LANGUAGE if before.language == after.language else _ACROSS_LANGUAGES
        here: list[Difference] = []
        for difference in chain.from_iterable(rule(before, after) for rule in rules):
            if not any(_repeats(difference, earlier) for earlier in here):
                here.append(difference)
        found += here
    return found


def changed_sentences(
    old: str, new: str, language: Language, new_language: Language | None = None
) -> list[tuple[Snippet | None, Snippet | None]]:
    """Each sentence that has changed with what became of it; several, if they were cut anew."""
    pairs = _statements(old, new, language, new_language or language, None)
    return [(before.whole, after.whole) for before, after in pairs]


def _statements(
    old: str, new: str, language: Language, new_language: Language, mark: DecimalMark | None
) -> Iterator[tuple[Statement, Statement]]:
    old_ranges, new_ranges = sentences(old), sentences(new)
    kept = {old[s:e] for s, e in old_ranges} & {new[s:e] for s, e in new_ranges}

    def read(
        text: str, ranges: list[tuple[int, int]], language: Language, mark: DecimalMark | None
    ) -> list[list[ReadTerm]]:
        return [read_terms(text, s, e, language, mark) for s, e in ranges if text[s:e] not in kept]

    before = read(old, old_ranges, language, mark)
    after = read(new, new_ranges, new_language, mark if language == new_language else None)
    if not (before or after):
        return
    one_each = len(before) == len(after) == 1
    for olds, news in [(_ALL, _ALL)] if one_each else align(_stems(before), _stems(after)):
        yield (
            Statement(old, language, list(chain.from_iterable(before[olds]))),
            Statement(new, new_language, list(chain.from_iterable(after[news]))),
        )


def _stems(read: Sequence[Sequence[ReadTerm]]) -> list[set[str]]:
    return [{term.stem for term in terms if term.content or term.fact} for terms in read]


def _repeats(one: Difference, other: Difference) -> bool:
    return _within(one.old, other.old) and _within(one.new, other.new)


def _within(one: Snippet | None, other: Snippet | None) -> bool:
    return not one or bool(other and other.start <= one.start and one.end <= other.end)
