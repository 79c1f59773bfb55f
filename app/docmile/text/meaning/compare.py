"""Aligns two texts sentence by sentence, and runs every rule on each pair."""

from collections.abc import Iterator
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
    rates,
)
from docmile.text.meaning.alignment import align
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.rule import MeaningRule
from docmile.text.meaning.sentence import read_sentence
from docmile.text.meaning.statement import Statement
from docmile.text.tokens import sentences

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
_IN_TRANSLATION = (*_ALWAYS, negations.in_translation)
_IN_REWORDING: tuple[MeaningRule, ...] = (
    *_ALWAYS,
    rates.changed,
    negations.denials,
    opposites.prefixed,
    opposites.conjunctions,
    bounds.backwards,
    bounds.qualifiers,
    duties.advice,
    conditions.conditions,
    exchanges.of_parties,
    exchanges.of_opposites,
    exchanges.of_duties,
    order.mirrored,
    names.changed,
    names.lettered,
    names.added_parties,
    content.changed,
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
    rules = _IN_TRANSLATION if new_language else _IN_REWORDING
    found: list[Difference] = []
    for before, after in _statements(old, new, language, new_language or language, decimal_mark):
        here: list[Difference] = []
        for difference in chain.from_iterable([rule(before, after) for rule in rules]):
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
    new_mark = mark if language == new_language else None
    before = [
        read_sentence(old, s, e, language, mark) for s, e in old_ranges if old[s:e] not in kept
    ]
    after = [
        read_sentence(new, s, e, new_language, new_mark)
        for s, e in new_ranges
        if new[s:e] not in kept
    ]
    for olds, news in align(before, after, translated=language != new_language):
        yield Statement(old, language, olds), Statement(new, new_language, news)


def _repeats(one: Difference, other: Difference) -> bool:
    return _within(one.old, other.old) and _within(one.new, other.new)


def _within(one: Snippet | None, other: Snippet | None) -> bool:
    return not one or bool(other and other.start <= one.start and one.end <= other.end)
