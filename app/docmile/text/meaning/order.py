"""Two phrases that have changed places, each taking the other's part: "A pays B", "B pays A"."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from docmile.text.meaning.difference import Difference
from docmile.text.meaning.statement import Statement

_LONGEST = 6
_FARTHEST = 5
"""How many blocks apart two that change places may be."""


class _Block(NamedTuple):
    """Terms that follow one another in both texts."""

    old: Sequence[int]
    new: Sequence[int]
    rank: int
    """How many shared terms come before it in the new text."""


def mirrored(old: Statement, new: Statement) -> Iterator[Difference]:
    blocks = _blocks(old, new)
    for at, first in enumerate(blocks):
        for index, last in enumerate(blocks[at + 1 : at + 1 + _FARTHEST], at + 1):
            if last.rank < first.rank and _change_places(old, new, *blocks[at : index + 1]):
                yield Difference("exchange", old.quote(*first.old), new.quote(*last.new))


def _change_places(old: Statement, new: Statement, first: _Block, *rest: _Block) -> bool:
    *between, last = rest
    if max(len(first.old), len(last.old)) > _LONGEST:
        return False
    if not all(last.rank < block.rank < first.rank for block in between):
        return False
    roles = old.role_of(first.old[0]), old.role_of(last.old[0])
    if roles[0] != new.role_of(last.new[0]) or roles[1] != new.role_of(first.new[0]):
        return False
    kinds = {_kind(old, first), _kind(old, last)}
    if kinds != {"fact"} and ("fact" in kinds or _is_list(old, first, last)):
        return False
    # What belongs to a thing is often made its subject: "the duty of X", "X has the duty".
    if (
        roles[0] != roles[1]
        and "of" not in roles
        and (between or "words" not in kinds)
        and all(_is_noun(old, new, block) for block in (first, last))
    ):
        return True
    kept = sum(len(block.old) for block in between)
    # Without prepositions to tell, it takes words that stay between them, and no passive.
    return (
        len(kinds) == 1
        and last.rank + len(last.new) + kept == first.rank
        and kept > (kinds == {"words"})
        and old.tags["passive"] == new.tags["passive"]
    )


def _blocks(old: Statement, new: Statement) -> list[_Block]:
    """The terms that each text has once, in the order of the old one."""
    mine, theirs = old.stems, new.stems
    once = {stem for stem in mine.keys() & theirs.keys() if mine[stem] == 1 == theirs[stem]}
    # A conjunction or a negation belongs to no phrase.
    once -= {old.terms[at].stem for tag in ("and", "or", "not") for at in old.having(tag)}
    before, after = (
        {stem: at for at in one.said if (stem := one.terms[at].stem) in once} for one in (old, new)
    )
    shared = [stem for stem in before if stem in after]
    if shared == list(after):
        return []
    ranks = {stem: rank for rank, stem in enumerate(after)}
    runs = groupby(enumerate(shared), lambda item: ranks[item[1]] - item[0])
    return [
        _Block([before[stem] for stem in stems], [after[stem] for stem in stems], ranks[stems[0]])
        for stems in ([stem for _, stem in run] for _, run in runs)
    ]


def _kind(old: Statement, block: _Block) -> str:
    terms = [old.terms[at] for at in block.old]
    if terms[0].fact:
        return "fact"
    return "party" if any(term.capital or term.party for term in terms) else "words"


def _is_noun(old: Statement, new: Statement, block: _Block) -> bool:
    """Whether it is a figure or a party, or has an article in both texts."""
    return _kind(old, block) != "words" or all(
        any("determiner" in term.tags for term in one.terms_before(at, 2))
        for one, at in ((old, block.old[0]), (new, block.new[0]))
    )


def _is_list(old: Statement, first: _Block, last: _Block) -> bool:
    """Whether a conjunction leads to the last, so that they are items whose order is free."""
    before = [term for term in old.terms[first.old[-1] + 1 : last.old[0]] if term.says_something]
    return bool(before and before[-1].joins)
