"""Finds which line of one version became which line of the other, wherever it went."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from docmile.edits.sequences import Pair, common, gaps

_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 50, 75
"""Per cent. Lines in the same place need less to be one line, reworded."""
_NEIGHBOURS = _CANDIDATES = 5
_RARE = 20
"""A word in more lines than this says nothing about which of them is meant."""
_SAMPLE = 2000


def pair_lines(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """The places of the lines that are one line in both versions, in the old order.

    Each line is tried against a few others, so the cost stays linear.
    """
    pairs = common(old, new)
    stretches = [
        (range(len(old))[a], range(len(new))[b]) for a, b in gaps(pairs, len(old), len(new))
    ]
    scores: dict[Pair, float] = {}
    for least, candidates in (
        (_ALIKE_ELSEWHERE, _sharing_words(stretches, old, new)),
        (_ALIKE_IN_PLACE, _in_place(stretches)),
    ):
        for i, j in candidates:
            if score := fuzz.token_sort_ratio(
                old[i][:_SAMPLE], new[j][:_SAMPLE], score_cutoff=least
            ):
                scores[i, j] = score
    taken_old, taken_new = set(), set()
    for i, j in sorted(scores, key=lambda pair: (-scores[pair], abs(pair[0] - pair[1]))):
        if i not in taken_old and j not in taken_new:
            taken_old.add(i)
            taken_new.add(j)
            pairs.append((i, j))
    return sorted(pairs)


def _in_place(stretches: Sequence[tuple[range, range]]) -> Iterator[Pair]:
    for before, after in stretches:
        for place, i in enumerate(before):
            middle = place * len(after) // len(before)
            yield from ((i, j) for j in after[max(middle - _NEIGHBOURS, 0) : middle + _NEIGHBOURS])


def _sharing_words(
    stretches: Sequence[tuple[range, range]], old: Sequence[str], new: Sequence[str]
) -> Iterator[Pair]:
    holders = defaultdict(list)
    for j in (j for _, after in stretches for j in after):
        for word in {new[j], *new[j].split()}:
            holders[word].append(j)
    for i in (i for before, _ in stretches for i in before):
        lists = (holders.get(word, ()) for word in dict.fromkeys([old[i], *old[i].split()]))
        shared = Counter(j for found in lists if len(found) <= _RARE for j in found)
        yield from ((i, j) for j, _ in shared.most_common(_CANDIDATES))
