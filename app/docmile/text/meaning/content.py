"""Something said in one text that has nothing in its place in the other.

Words that are merely replaced may be synonyms, which only a verifier can tell.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.statement import ReadTerm, Statement

_LIGHT_REWORDING = 3
"""The most stems that two sentences can differ in, for a single word's loss to stand out."""
_PHRASE = 2
"""Words that count as lost when nothing at all stands in their place."""
_CLAUSE = 3
"""Words that count as lost when they are so many more than what stands in their place."""


class _Gap(NamedTuple):
    """A run of words that the other text lacks."""

    terms: Sequence[ReadTerm]
    weight: int
    """How many of them are more than fillers."""
    anchors: frozenset[str]
    """The stems, on each side of it, that both texts have."""
    listed: bool
    """Whether a conjunction joins it to its neighbours."""
    item: bool
    """Whether it is all that stands between two commas or conjunctions."""


def lost_or_added(old: Statement, new: Statement) -> Iterator[Difference]:
    befores, afters = _gaps(old, new), _gaps(new, old)
    for quote in _unanswered(old, befores, new, afters):
        yield Difference("content", quote, None)
    for quote in _unanswered(new, afters, old, befores):
        yield Difference("content", None, quote)


def cut_out(old: Statement, new: Statement) -> Iterator[Difference]:
    """One word taken from a sentence that is otherwise much the same: "all undisputed invoices"."""
    if len(old.stems.keys() ^ new.stems.keys()) > _LIGHT_REWORDING:
        return
    kept = {(left, right): between for left, between, right in _windows(new, 0)}
    for left, between, right in _windows(old, 1):
        (term,) = (term for term in between if term.says_something)
        plain = term.content and not any("?" in tag for tag in term.tags)
        if not plain or term.stem in new.stems or (left, right) not in kept:
            continue
        # A small word in its place is a correction: "came throw", "came through".
        if {one.word for one in kept[left, right]} <= {one.word for one in between}:
            yield Difference("content", old.quote(term), None)


def _windows(statement: Statement, size: int) -> Iterator[tuple[str, Sequence[ReadTerm], str]]:
    """The stems of each two words that have so many others between them, and all that is there."""
    terms = statement.terms
    said = [(at, term.stem) for at, term in enumerate(terms) if term.says_something]
    edges = [(-1, "^"), *said, (len(terms), "$")]
    for (first, left), (last, right) in zip(edges, edges[size + 1 :], strict=False):
        yield left, terms[first + 1 : last], right


def _unanswered(
    one: Statement, gaps: Sequence[_Gap], other: Statement, others: Sequence[_Gap]
) -> Iterator[Snippet]:
    if not any(gap.weight for gap in gaps):
        return
    surplus = sum(gap.weight for gap in gaps) - sum(gap.weight for gap in others)
    answers: dict[str, int] = defaultdict(int)
    for gap in others:
        for anchor in gap.anchors:
            answers[anchor] += len({term.stem for term in gap.terms})
    shorter_list = one.tags["and"] + one.tags["or"] > other.tags["and"] + other.tags["or"]
    for gap in gaps:
        answer = max(answers[anchor] for anchor in gap.anchors)
        if (
            (gap.weight - answer >= _CLAUSE and surplus > 0)
            or (not answer and gap.weight >= (1 if gap.item else _PHRASE))
            or (gap.weight > answer and gap.listed and shorter_list)
        ):
            yield one.quote(gap.terms[0], gap.terms[-1])


def _gaps(one: Statement, other: Statement) -> list[_Gap]:
    terms = one.terms
    shared = {
        at: term.stem in other.stems
        or term.fact is not None
        or any(other.tags[side] >= one.tags[side] for side in term.sides)
        for at, term in enumerate(terms)
        if term.content or term.fact or ("filler" in term.tags and term.stem not in other.stems)
    }
    runs = [list(run) for _, run in groupby(shared, shared.__getitem__)]
    gaps = []
    for index, run in enumerate(runs):
        if shared[run[0]]:
            continue
        left = runs[index - 1][-1] if index else -1
        right = runs[index + 1][0] if index + 1 < len(runs) else len(terms)
        anchors = (
            terms[left].stem if index else "^",
            terms[right].stem if right < len(terms) else "$",
        )
        words = [terms[at] for at in run]
        listed = any(term.tags & {"and", "or"} for term in terms[left + 1 : right])
        item = _parts(reversed(terms[: run[0]])) and _parts(terms[run[-1] + 1 :])
        weight = len({term.stem for term in words if term.content})
        gaps.append(_Gap(words, weight, frozenset(anchors), listed, item and index > 0))
    return gaps


def _parts(terms: Iterable[ReadTerm]) -> bool:
    """Whether they begin, small words aside, with what parts the items of a list."""
    first = next((term for term in terms if "function" not in term.tags), None)
    return not first or first.pause or "and" in first.tags or "or" in first.tags
