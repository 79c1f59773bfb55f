"""Finds the runs of words that one text has and the other lacks, and what stands in their place."""

from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import Term

_ALIKE = 0.65
_SHARED_START = 4
_MOST_COMPARED = 50
"""More words than a sentence has of its own, which keeps time linear in an endless one."""


class Gap(NamedTuple):
    """A run of words that the other text lacks."""

    places: list[int]
    unmatched: list[int]
    """Those that are more than fillers, and that no word of the other text can stand for."""
    left: int
    right: int
    """The places of the nearest words that both texts have, or one past the ends."""
    anchors: tuple[str, str]
    """The stems of those two."""


def gaps_of(old: Statement, new: Statement) -> tuple[list[Gap], list[Gap]]:
    lost, gained = _runs(old, new), _runs(new, old)
    removed = [old.terms[at] for _, run, _ in lost for at in run]
    added = [new.terms[at] for _, run, _ in gained for at in run]
    return _gaps(old, lost, new, added), _gaps(new, gained, old, removed)


def _runs(one: Statement, other: Statement) -> list[tuple[int, list[int], int]]:
    """The places of each run of words that the other lacks, between those of two that it has."""
    terms, stems = one.terms, other.stems
    runs = []
    left = -1
    run: list[int] = []
    for at in one.said:
        term = terms[at]
        if term.stem not in stems and not term.fact:
            if term.content or "filler" in term.tags:
                run.append(at)
        elif term.content or term.fact:
            if run:
                runs.append((left, run, at))
                run = []
            left = at
    return [*runs, (left, run, len(terms))] if run else runs


def _gaps(
    one: Statement,
    runs: Sequence[tuple[int, list[int], int]],
    other: Statement,
    others: Sequence[Term],
) -> list[Gap]:
    terms = one.terms
    kin = set().union(*[term.kin for term in others])
    return [
        Gap(
            run,
            [at for at in run if terms[at].content and not _is_matched(terms[at], kin, others)],
            left,
            right,
            (
                terms[left].stem if left >= 0 else "^",
                terms[right].stem if right < len(terms) else "$",
            ),
        )
        for left, run, right in runs
    ]


def _is_matched(term: Term, kin: set[int | str], others: Sequence[Term]) -> bool:
    """Whether one of the other text's own words is a synonym, or another form of it."""
    if not term.kin.isdisjoint(kin):
        return True
    word = term.word
    return any(
        one.word[0] == word[0]
        and (
            one.word[:_SHARED_START] == word[:_SHARED_START]
            or Indel.normalized_similarity(one.word, word) >= _ALIKE
        )
        for one in others[:_MOST_COMPARED]
    )
