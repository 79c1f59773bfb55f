"""Pairs each sentence with those that became of it, so that rules compare like with like."""

from collections.abc import Iterator, Sequence
from collections.abc import Set as AbstractSet

from docmile.text.meaning.sentence import SentenceTerms

_REACH = 6
"""How far from its own place a sentence's counterpart is looked for, which keeps time linear."""
_MOST = 0.6


def align(
    old: Sequence[SentenceTerms], new: Sequence[SentenceTerms], *, translated: bool
) -> list[tuple[Sequence[SentenceTerms], Sequence[SentenceTerms]]]:
    """The sentences of two texts, in the smallest groups that say the same things."""
    if len(old) < 2 or len(new) < 2:
        return [(old, new)] if old or new else []
    before, after = (
        [{term.stem for term in one.terms if term.content or term.fact} for one in side]
        for side in (old, new)
    )
    # A translation shares few words with its original, but keeps the lengths of its sentences.
    in_step = map(_is_as_long, old, new) if translated else map(_is_same_sentence, before, after)
    if len(old) == len(new) and all(in_step):
        return [([one], [other]) for one, other in zip(old, new, strict=True)]
    return [(old[ones], new[others]) for ones, others in _cuts(before, after)]


def _is_as_long(one: SentenceTerms, other: SentenceTerms) -> bool:
    shorter, longer = sorted((one.end - one.start, other.end - other.start))
    return shorter >= _MOST * longer


def _is_same_sentence(one: AbstractSet[str], other: AbstractSet[str]) -> bool:
    return len(one & other) >= _MOST * max(len(one), len(other))


def _cuts(
    old: Sequence[AbstractSet[str]], new: Sequence[AbstractSet[str]]
) -> Iterator[tuple[slice, slice]]:
    """Cut two lists of sentences, each a set of stems, wherever no likeness crosses the cut."""
    links = [*_links(old, new), *((i, j) for j, i in _links(new, old))]
    links.sort()
    # For each link, the earliest new sentence that it or any later link reaches.
    earliest = [j for _, j in links]
    for at in reversed(range(len(links) - 1)):
        earliest[at] = min(earliest[at], earliest[at + 1])
    old_start = new_start = latest = 0
    for at, (i, j) in enumerate(links[:-1]):
        latest = max(latest, j)
        if links[at + 1][0] > i and earliest[at + 1] > latest:
            yield slice(old_start, i + 1), slice(new_start, latest + 1)
            old_start, new_start = i + 1, latest + 1
    yield slice(old_start, len(old)), slice(new_start, len(new))


def _links(
    ones: Sequence[AbstractSet[str]], others: Sequence[AbstractSet[str]]
) -> Iterator[tuple[int, int]]:
    """Each sentence with the one that is most like it, and with any that holds much of the rest."""
    for i, one in enumerate(ones):
        place = i * len(others) // len(ones)
        near = range(max(place - _REACH, 0), min(place + _REACH + 1, len(others)))
        best = max(near, key=lambda j: (len(one & others[j]), -abs(j - place)), default=None)
        if best is not None and one & others[best]:
            yield i, best
            rest = one - others[best]
            yield from ((i, j) for j in near if len(rest & others[j]) >= max(2, len(one) / 5))
