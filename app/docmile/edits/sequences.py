"""What two sequences have in common, at a cost that stays linear however long they are."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import pairwise

from rapidfuzz.distance import LCSseq

Pair = tuple[int, int]
"""The positions of one item in the old sequence and in the new."""

EXACT_CELLS = 25_000_000
"""The largest table, old length by new, that is solved exactly. Larger ones are split first."""

_SPLITS = 4
_Solver = Callable[[list[int], list[int]], list[Pair]]


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """A longest common subsequence, or nearly so for very long sequences."""
    return _split(*_numbered(old, new), _longest, _SPLITS)


def surely_common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The pairs that every best alignment agrees on. Of two equal items, neither is guessed."""
    return _split(*_numbered(old, new), _certain, _SPLITS)


def unique_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The items that occur once in each, in the old order."""
    old_counts, new_counts = Counter(old), Counter(new)
    places = {item: place for place, item in enumerate(new) if new_counts[item] == 1}
    return [
        (i, places[item]) for i, item in enumerate(old) if old_counts[item] == 1 and item in places
    ]


def in_order(pairs: Sequence[Pair]) -> list[Pair]:
    """Those of ``unique_pairs`` that certainly did not move past the others."""
    mirrored = _rising([(-i, -j) for i, j in reversed(pairs)])
    backwards = {(-i, -j) for i, j in mirrored}
    return [pair for pair in _rising(pairs) if pair in backwards]


def gaps(pairs: Sequence[Pair], old_length: int, new_length: int) -> Iterator[tuple[slice, slice]]:
    """What lies before, between and after the pairs, wherever either side has something."""
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (old_length, new_length)]):
        if next_i > i + 1 or next_j > j + 1:
            yield slice(i + 1, next_i), slice(j + 1, next_j)


def shared_ends(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[int, int]:
    """The lengths of the common prefix and of the common suffix, which may overlap."""
    shortest = min(len(old), len(new))
    prefix = suffix = 0
    while prefix < shortest and old[prefix] == new[prefix]:
        prefix += 1
    while suffix < shortest and old[~suffix] == new[~suffix]:
        suffix += 1
    return prefix, suffix


def _numbered(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[list[int], list[int]]:
    # rapidfuzz compares hashes, which could collide; numbers cannot.
    numbers: dict[Hashable, int] = {}
    return (
        [numbers.setdefault(item, len(numbers)) for item in old],
        [numbers.setdefault(item, len(numbers)) for item in new],
    )


def _split(old: list[int], new: list[int], solve: _Solver, splits: int) -> list[Pair]:
    if old == new:
        return [(i, i) for i in range(len(old))]
    if len(old) * len(new) <= EXACT_CELLS:
        return solve(old, new) if old and new else []
    if not splits:
        return []
    anchors = in_order(unique_pairs(old, new)) or _ends(old, new, solve is _certain)
    pairs = list(anchors)
    for before, after in gaps(anchors, len(old), len(new)) if anchors else ():
        inner = _split(old[before], new[after], solve, splits - 1)
        pairs += [(before.start + i, after.start + j) for i, j in inner]
    return sorted(pairs)


def _ends(old: list[int], new: list[int], certain: bool) -> list[Pair]:
    prefix, suffix = shared_ends(old, new)
    shortest = min(len(old), len(new))
    if prefix + suffix > shortest:
        prefix, suffix = shortest - suffix if certain else prefix, shortest - prefix
    return [(n, n) for n in range(prefix)] + [
        (len(old) - n, len(new) - n) for n in range(suffix, 0, -1)
    ]


def _longest(old: list[int], new: list[int]) -> list[Pair]:
    return [
        (block.a + n, block.b + n)
        for block in LCSseq.editops(old, new).as_matching_blocks()
        for n in range(block.size)
    ]


def _certain(old: list[int], new: list[int]) -> list[Pair]:
    """The pairs in every longest common subsequence: those that the two outermost share.

    No library gives more than one, so this is the usual bit-parallel table, walked twice.
    """
    if len(old) > len(new):
        return [(i, j) for j, i in _certain(new, old)]
    masks: dict[int, int] = {}
    for place, item in enumerate(old):
        masks[item] = masks.get(item, 0) | 1 << place
    rows = [full := (1 << len(old)) - 1]
    for item in new:
        row = rows[-1]
        matched = row & masks.get(item, 0)
        rows.append((row + matched | row - matched) & full)
    return sorted(
        {*_walk(old, new, rows, lean_old=True)} & {*_walk(old, new, rows, lean_old=False)}
    )


def _walk(old: list[int], new: list[int], rows: list[int], *, lean_old: bool) -> Iterator[Pair]:
    """From the end, passing over an item of one side whenever that loses nothing."""
    i, j = len(old), len(new)
    while i and j:
        if lean_old:
            passes = bool(rows[j] >> i - 1 & 1)
        else:
            low = (1 << i) - 1
            passes = (rows[j] & low).bit_count() == (rows[j - 1] & low).bit_count()
        if not passes and old[i - 1] == new[j - 1]:
            i, j = i - 1, j - 1
            yield i, j
        elif passes == lean_old:
            i -= 1
        else:
            j -= 1


def _rising(pairs: Sequence[Pair]) -> list[Pair]:
    """A longest run whose new positions rise, by patience sorting."""
    tops: list[int] = []
    chains: list[int] = []
    parents = []
    for place, (_, position) in enumerate(pairs):
        pile = bisect_left(tops, position)
        parents.append(chains[pile - 1] if pile else -1)
        tops[pile : pile + 1], chains[pile : pile + 1] = [position], [place]
    run, place = [], chains[-1] if chains else -1
    while place >= 0:
        run.append(pairs[place])
        place = parents[place]
    return run[::-1]
