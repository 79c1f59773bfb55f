"""Reads the tables of a snapshot, and tells which table, row and cell is which in another."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from docmile.edits.rebase.snapshot import CELL, MARKER, ROW, TABLE, TABLE_END
from docmile.edits.sequences import Pair, gaps, in_order, surely_common, unique_pairs

_EDGE = re.compile(f"[{TABLE}{TABLE_END}]")
_EDGE_OR_CELL = re.compile(f"[{TABLE}{TABLE_END}{CELL}]")
_LINE = re.compile(f"\0+{TABLE_END}|{MARKER}|.*\n")
_ROW, _CELL = (re.compile(f"{marker}[^{marker}]*") for marker in (ROW, CELL))

_Texts = Sequence[Sequence[str]]
"""Tables, rows or columns, each as the texts of its cells."""


class Stretch(NamedTuple):
    """Some of a snapshot's text, and its index."""

    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_table(self) -> bool:
        return self.text.startswith(TABLE)


def lines_of(container: Stretch) -> list[Stretch]:
    """The paragraphs, markers and whole tables that stand directly in a segment or a cell."""
    return _parts(container, _LINE)


def _rows(table: Stretch) -> list[Stretch]:
    return _parts(Stretch(table.start + 1, table.text[1:-1]), _ROW)


def _parts(whole: Stretch, pattern: re.Pattern[str]) -> list[Stretch]:
    """What the pattern finds, when all that it can see of a table is zeros and its end."""
    shown: list[str] = []
    done = depth = 0
    for edge in _EDGE.finditer(whole.text):
        opens = edge[0] == TABLE
        depth += 1 if opens else -1
        if depth == opens:
            shown.append(whole.text[done : edge.start()] if opens else "\0" * (edge.start() - done))
            done = edge.start()
    found = pattern.finditer("".join([*shown, whole.text[done:]]))
    return [Stretch(whole.start + m.start(), whole.text[m.start() : m.end()]) for m in found]


class CellFinder:
    """Tells which cell holds an index. It reads the text once, however many places are asked."""

    def __init__(self, text: str) -> None:
        self._edges: list[int] = []
        self._cells: list[int | None] = [None]
        """The cell that is open at the start, and after each edge."""
        nested: list[int | None] = [None]
        for edge in _EDGE_OR_CELL.finditer(text):
            if edge[0] == TABLE:
                nested.append(None)
            elif edge[0] == CELL:
                nested[-1] = edge.start()
            else:
                nested = nested[:-1] or [None]
            self._edges.append(edge.start())
            self._cells.append(nested[-1])

    def at(self, index: int) -> int | None:
        """Where that cell opens."""
        return self._cells[bisect_left(self._edges, index)]


def _table_start(text: str, index: int) -> int:
    """Where the table that holds an index opens."""
    depth = 0
    for edge in reversed([*_EDGE.finditer(text, 0, index)]):
        if edge[0] == TABLE and not depth:
            return edge.start()
        depth += 1 if edge[0] == TABLE_END else -1
    return 0


def cells_beside(text: str, index: int) -> Iterator[list[int]]:
    """The indexes of the cells of the row that starts at an index, then of the one above."""
    opening = _table_start(text, index)
    table = lines_of(Stretch(opening, text[opening:]))[0]
    for row in reversed(_rows(table)):
        if index in (row.start, row.end):
            yield [cell.start for cell in _parts(row, _CELL)]


def same_tables(old: Sequence[Stretch], new: Sequence[Stretch]) -> list[Pair]:
    """The positions of each table among the lines of two revisions."""
    same = unique_pairs([line.text for line in old], [line.text for line in new])
    intact = [(i, j) for i, j in same if old[i].is_table and len(_filled(_cell_texts(old[i]))) > 2]
    before, after = (
        [n for n, line in enumerate(side) if line.is_table and all(n != p[k] for p in intact)]
        for k, side in enumerate((old, new))
    )
    was, now = [_cell_texts(old[n]) for n in before], [_cell_texts(new[n]) for n in after]
    edited = [(before[i], after[j]) for i, j in _same(was, now) if _is_unrivalled(was, now, i, j)]
    return sorted([*intact, *edited])


def _is_unrivalled(old: _Texts, new: _Texts, i: int, j: int) -> bool:
    """Whether no other edited table has as much in common with either of a pair.

    One that has kept its place among as many wins a tie.
    """
    if old[i] == new[j]:
        return True

    def shared(was: Sequence[str], now: Sequence[str]) -> int:
        return (_filled(was) & _filled(now)).total()

    rivals = [shared(old[i], now) for n, now in enumerate(new) if n != j and now not in old]
    rivals += [shared(was, new[j]) for n, was in enumerate(old) if n != i and was not in new]
    own, in_place = shared(old[i], new[j]), i == j and len(old) == len(new)
    return max(rivals, default=0) < max(own + in_place, 1)


def is_recognisable(old: Stretch, new: Stretch) -> bool:
    """Whether a table is the same wherever it stands. Two cells may just have been swapped."""
    return len(_filled(_cell_texts(old)) & _filled(_cell_texts(new))) > 2


def _cell_texts(table: Stretch) -> list[str]:
    return re.split(f"[{TABLE}{ROW}{CELL}{TABLE_END}]+", table.text)


def same_cells(old: Stretch, new: Stretch) -> Iterator[tuple[Stretch, Stretch]]:
    """What corresponds in two revisions of a table: each marker, and each cell's content."""
    yield Stretch(old.start, TABLE), Stretch(new.start, TABLE)
    yield Stretch(old.end - 1, TABLE_END), Stretch(new.end - 1, TABLE_END)
    rows = _rows(old), _rows(new)
    before, after = ([_parts(row, _CELL) for row in side] for side in rows)
    was, now = ([[cell.text[1:] for cell in row] for row in side] for side in (before, after))
    kept = _same(was, now)
    columns = _same(_columns([was[i] for i, _ in kept]), _columns([now[j] for _, j in kept]))
    for i, j in kept:
        yield Stretch(rows[0][i].start, ROW), Stretch(rows[1][j].start, ROW)
        for a, b in columns:
            if a < len(before[i]) and b < len(after[j]):
                left, right = before[i][a].start, after[j][b].start
                yield Stretch(left, CELL), Stretch(right, CELL)
                yield Stretch(left + 1, was[i][a]), Stretch(right + 1, now[j][b])


def _columns(rows: _Texts) -> _Texts:
    return list(zip_longest(*rows, fillvalue=""))


def _same(old: _Texts, new: _Texts) -> list[Pair]:
    """Each keeps its place, unless its cells say that it is elsewhere.

    Unless some were added or removed, that takes three cells: two may just have been swapped.
    """
    if old == new:
        return [(n, n) for n in range(len(old))]
    votes = _votes(old, new)
    most_old: Counter[int] = Counter()
    most_new: Counter[int] = Counter()
    for (i, j), count in votes.items():
        most_old[i], most_new[j] = max(most_old[i], count), max(most_new[j], count)
    best = [(i, j) for (i, j), count in votes.items() if count == most_old[i] == most_new[j]]
    olds, news = Counter(i for i, _ in best), Counter(j for _, j in best)
    pairs = {i: j for i, j in best if olds[i] == news[j] == 1}
    shifted = set(in_order(sorted(pairs.items()))) if len(old) != len(new) else set()
    pairs = {i: j for i, j in pairs.items() if (i, j) in shifted or votes[i, j] > 2 - (i == j)}
    taken = set(pairs.values())
    for i, j in _in_place(old, new, pairs):
        shared = (_filled(old[i]) & _filled(new[j])).total()
        if i not in pairs and j not in taken and shared >= max(most_old[i], most_new[j]) - 1:
            pairs[i] = j
    return sorted(_without_strays(old, new, pairs))


def _without_strays(old: _Texts, new: _Texts, pairs: dict[int, int]) -> Iterator[Pair]:
    """One cell does not show a shift if its text may have been moved there.

    That is so if others were retyped too, or if it has another place among as many cells.
    """
    taken = set(pairs.values())
    lost = any(_filled(cells) for i, cells in enumerate(old) if i not in pairs)
    gained = any(_filled(cells) for j, cells in enumerate(new) if j not in taken)
    for i, j in pairs.items():
        shared = _filled(old[i]) & _filled(new[j])
        same_size = len(old[i]) == len(new[j])
        displaced = same_size and any(old[i].index(text) != new[j].index(text) for text in shared)
        if i == j or shared.total() > 1 or not (displaced or (lost and gained)):
            yield i, j


def _in_place(old: _Texts, new: _Texts, known: dict[int, int]) -> Iterator[Pair]:
    """Those that stand as far from the same neighbours, with nothing added or removed between."""
    if len(old) == len(new) and all(i == j for i, j in known.items()):
        yield from ((n, n) for n in range(len(old)))
        return
    taken = set(known.values())
    sure = surely_common(
        [known.get(i, tuple(cells)) for i, cells in enumerate(old)],
        [j if j in taken else tuple(cells) for j, cells in enumerate(new)],
    )
    yield from sure
    for olds, news in gaps(sure, len(old), len(new)):
        if olds.stop - olds.start == news.stop - news.start:
            yield from zip(range(olds.start, olds.stop), range(news.start, news.stop), strict=True)


def _votes(old: _Texts, new: _Texts) -> Counter[Pair]:
    """How many texts, found nowhere else, each old one shares with each new one."""
    before, after = (
        [(text, n) for n, cells in enumerate(side) for text in _filled(cells)]
        for side in (old, new)
    )
    pairs = unique_pairs([text for text, _ in before], [text for text, _ in after])
    return Counter((before[i][1], after[j][1]) for i, j in pairs)


def _filled(cells: Sequence[str]) -> Counter[str]:
    return Counter(text for text in cells if text.strip())
