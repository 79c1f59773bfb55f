"""Two short stretches that have changed places around words that stay: "A pays B", "B pays A"."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from docmile.text.meaning.difference import Difference
from docmile.text.meaning.statement import Statement

_LONGEST = 4


class _Block(NamedTuple):
    """Terms that follow one another in both texts."""

    old: Sequence[int]
    new: Sequence[int]
    rank: int
    """How many shared terms come before it in the new text."""


def mirrored(old: Statement, new: Statement) -> Iterator[Difference]:
    if old.tags["role by"] != new.tags["role by"]:
        return  # The passive does the same, and keeps the meaning.
    blocks = _blocks(old, new)
    for first, middle, last in zip(blocks, blocks[1:], blocks[2:], strict=False):
        if (
            last.rank + len(last.new) == middle.rank
            and middle.rank + len(middle.new) == first.rank
            and _kind(old, first) == _kind(old, last)
            and (_kind(old, first) != "words" or len(middle.old) > 1)
            and max(len(first.old), len(last.old)) <= _LONGEST
            and old.role_of(first.old[0]) == new.role_of(last.new[0])
            and old.role_of(last.old[0]) == new.role_of(first.new[0])
            and (_kind(old, first) == "fact" or not _is_list(old, first, last))
        ):
            yield Difference(
                "exchange",
                old.quote(old.terms[first.old[0]], old.terms[first.old[-1]]),
                new.quote(new.terms[last.new[0]], new.terms[last.new[-1]]),
            )


def _blocks(old: Statement, new: Statement) -> list[_Block]:
    """The terms that each text has once, in the order of the old one."""
    before, after = _places(old, new), _places(new, old)
    ranks = {stem: rank for rank, stem in enumerate(stem for stem in after if stem in before)}
    shared = [stem for stem in before if stem in after]
    if shared == list(ranks):
        return []
    runs = groupby(enumerate(shared), lambda item: ranks[item[1]] - item[0])
    return [
        _Block([before[stem] for stem in stems], [after[stem] for stem in stems], ranks[stems[0]])
        for stems in ([stem for _, stem in run] for _, run in runs)
    ]


def _places(one: Statement, other: Statement) -> dict[str, int]:
    return {
        term.stem: at
        for at, term in enumerate(one.terms)
        if term.says_something and one.stems[term.stem] == other.stems.get(term.stem) == 1
    }


def _kind(old: Statement, block: _Block) -> str:
    terms = [old.terms[at] for at in block.old]
    if any(term.fact for term in terms):
        return "fact"
    return "party" if any(term.capital or term.party for term in terms) else "words"


def _is_list(old: Statement, first: _Block, last: _Block) -> bool:
    """Whether a conjunction leads to the last, so that they are items whose order is free."""
    before = [term for term in old.terms[first.old[-1] + 1 : last.old[0]] if term.says_something]
    return bool(before and before[-1].tags & {"and", "or"})
