"""Tells which paragraph is which in two revisions of a segment or a cell.

Paragraphs have no ids in Google, and many are empty or repeated. Those that are unique in both
revisions are anchors, and the words between anchors are compared. ``doubts`` says which of the
pairs cannot be trusted.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from docmile.edits.rebase.common import CommonText
from docmile.edits.rebase.revision_lines import TELLING_WORDS, LineWord, RevisionLines, bare_words
from docmile.edits.rebase.snapshot import TABLE
from docmile.edits.rebase.tables import Stretch, is_recognisable, same_tables
from docmile.edits.sequences import EXACT_CELLS, Pair, gaps, in_order, surely_common, unique_pairs
from docmile.edits.words import SENTENCE_ENDS

_CHARACTERS_PER_TOKEN = 5

_Words = list[tuple[LineWord, LineWord]]
"""Those that an old line shares with a new one."""
_Links = dict[Pair, _Words]


class ParagraphMatch:
    """What two revisions of a container share, apart from what is inside its tables."""

    def __init__(self, old: Stretch, new: Stretch) -> None:
        self.old, self.new = RevisionLines(old), RevisionLines(new)
        self._start = old.start
        self.blocks: list[CommonText] = []
        self.tables = same_tables(self.old.lines, self.new.lines)
        for number, (i, j) in enumerate(self.tables):
            self.old.keys[i] = self.new.keys[j] = f"{TABLE}{number}"
        unique = unique_pairs(self.old.keys, self.new.keys)
        unique = [(i, j) for i, j in unique if not self.old.keys[i].isspace()]
        anchors = in_order(unique)
        strays = set(self._stray_tables(anchors))
        anchors = [pair for pair in anchors if pair not in strays]
        self.tables = [pair for pair in self.tables if pair not in strays]
        unique = [pair for pair in unique if pair not in strays]
        for i, j in self.tables:
            self._link(i, j)
        moved = list(self._moved(unique, anchors))
        self.moved = {i for i, _ in moved}
        self._keep([*anchors, *moved])
        # The other unique ones have been moved too, so they are nobody's copy.
        self.twins = dict(unique)
        self.old.unchanged.update(self.twins)
        self.new.unchanged.update(self.twins.values())
        for olds, news in gaps(anchors, len(self.old.lines), len(self.new.lines)):
            self._compare(_free(self.old, olds), _free(self.new, news))
        strayed = set(unique) - set(anchors)
        self.old.settled = self.old.unchanged - {i for i, _ in strayed}
        self.new.settled = self.new.unchanged - {j for _, j in strayed}

    def _stray_tables(self, anchors: list[Pair]) -> Iterator[Pair]:
        """A table may well be another one if it is elsewhere, or has a new one beside it."""
        paired, places = {j for _, j in self.tables}, dict(anchors)
        unknown = [j for j, line in enumerate(self.new.lines) if line.is_table and j not in paired]
        for i, j in self.tables:
            moved = i not in places
            rivals = moved and bool(unknown)
            for other in unknown:
                rivals |= not any(min(j, other) < n < max(j, other) for n in places.values())
            was, now = self.old.lines[i], self.new.lines[j]
            if (rivals or (moved and was.text != now.text)) and not is_recognisable(was, now):
                yield i, j

    def _moved(self, unique: list[Pair], anchors: list[Pair]) -> Iterator[Pair]:
        """A paragraph is followed anywhere if it is long enough to be itself, or has company."""
        known, in_cell = set(unique), self._start > 0
        for i, j in sorted(known - {*anchors}):
            in_block = (i - 1, j - 1) in known or (i + 1, j + 1) in known
            passed = [step for step in (-2, -1, 1, 2) if (i + step, j - step) in known]
            swapped = passed in ([-1], [1]) and self._took_place_of(i, j - passed[0], -passed[0])
            # A cell or a figure is often typed over, and then reads like one that was beside it.
            swapped &= not in_cell and any(map(str.isalpha, self.old.keys[i]))
            if len(self.old.bare_words([i])) > TELLING_WORDS or in_block or swapped:
                yield i, j

    def _took_place_of(self, i: int, j: int, step: int) -> bool:
        """Whether a new line has, on one side, the very neighbour that an old one had."""
        was, now = self.old.neighbour(i, step), self.new.neighbour(j, step)
        if was is None or now is None:
            return was == now
        return self.old.keys[was] == self.new.keys[now]

    def _link(self, i: int, j: int) -> None:
        self.old.partners.setdefault(i, []).append(j)
        self.new.partners.setdefault(j, []).append(i)
        if self.old.keys[i] == self.new.keys[j]:
            self.old.unchanged.add(i)
            self.new.unchanged.add(j)

    def _keep(self, pairs: Sequence[Pair]) -> None:
        for i, j in pairs:
            if not (line := self.old.lines[i]).is_table:
                self._link(i, j)
                self.blocks.append(CommonText(line.start, self.new.lines[j].start, len(line.text)))

    def _compare(self, olds: list[int], news: list[int]) -> None:
        """Pairs the lines between two anchors."""
        was, now = [self.old.keys[i] for i in olds], [self.new.keys[j] for j in news]
        cells = sum(map(len, was)) * sum(map(len, now))
        whole = was == now or cells > EXACT_CELLS * _CHARACTERS_PER_TOKEN**2
        same = surely_common(was, now) if whole else []
        self._keep([(olds[a], news[b]) for a, b in same])
        for before, after in gaps(same, len(olds), len(news)):
            if olds[before] and news[after]:
                self._compare_words(olds[before], news[after])

    def _compare_words(self, olds: list[int], news: list[int]) -> None:
        links = self._links(olds, news)
        kept = sorted(self._no_accidents(links, olds, news))
        for i, j in kept:
            self._link(i, j)
        for group in _groups(kept):
            # Words of other lines may have settled which of two equal ones was taken.
            lines = [sorted({*side}) for side in zip(*group, strict=True)]
            alone = links if lines == [olds, news] else self._links(*lines)
            for i, j in group:
                sure = {*alone.get((i, j), ())}
                words = self._unmistakable(i, j, [pair for pair in links[i, j] if pair in sure])
                ends_both = j == self.old.partners[i][-1] and i == self.new.partners[j][-1]
                self.blocks += self._shared(i, j, words, newline=ends_both)
        self._keep_blanks(olds, news, kept)

    def _links(self, olds: list[int], news: list[int]) -> _Links:
        was = [word for i in olds for word in self.old.words(i)]
        now = [word for j in news for word in self.new.words(j)]
        texts = [word.text for word in was], [word.text for word in now]
        links: _Links = {}
        for a, b in _with_whole_lines(*texts, surely_common(*texts)):
            if was[a].text != "\n":
                links.setdefault((was[a].line, now[b].line), []).append((was[a], now[b]))
        return links

    def _unmistakable(self, i: int, j: int, words: _Words) -> _Words:
        """Without the short runs that are there again, and so may be the ones that were typed."""
        was, now = self.old.text(self.new.partners[j]), self.new.text(self.old.partners[i])
        kept: _Words = []
        for run in _runs(words):
            bare = [word.text for word, _ in run if word.text[0].isalnum()] or [run[0][0].text]
            if len(bare) >= TELLING_WORDS or any(now.count(w) <= was.count(w) for w in bare):
                kept += run
        return kept

    def _no_accidents(self, links: _Links, olds: list[int], news: list[int]) -> Iterator[Pair]:
        """Any two paragraphs share a word or two, which does not make one the other."""
        kept_old: Counter[int] = Counter()
        kept_new: Counter[int] = Counter()
        wordless = {i for i in olds if not any(map(str.isalnum, self.old.keys[i]))}
        sizes = {
            pair: sum(len(a.text) for a, _ in words if a.text[0].isalnum() or a.line in wordless)
            for pair, words in links.items()
        }
        for (i, j), size in sizes.items():
            kept_old[i] += size
            kept_new[j] += size
        old_sizes = {i: _size(self.old.keys[i]) for i in kept_old}
        new_sizes = {j: _size(self.new.keys[j]) for j in kept_new}
        for (i, j), size in sizes.items():
            was, now = old_sizes[i], new_sizes[j]
            mostly = 2 * kept_old[i] >= was and 3 * kept_new[j] >= now
            alone = len(olds) == len(news) and i - olds[0] == j - news[0]
            if (2 * size >= min(was, now) and (mostly or alone)) or _runs_on(links[i, j]):
                yield i, j

    def _shared(
        self, i: int, j: int, words: list[tuple[LineWord, LineWord]], *, newline: bool
    ) -> Iterator[CommonText]:
        """The words, and the white space that still stands beside them."""
        old, new = self.old.lines[i], self.new.lines[j]
        found = [CommonText(a.start, b.start, len(a.text)) for a, b in words]
        if newline:
            found.append(CommonText(old.end - 1, new.end - 1, 1))
        done_old, done_new = old.start, new.start

        def is_space(at: int, shift: int) -> bool:
            inside = done_old <= at < old.end - 1 and done_new <= at + shift < new.end - 1
            letter = old.text[at - old.start] if inside else ""
            return letter.isspace() and letter == new.text[at + shift - new.start]

        for start, target, size in found:
            end, shift = start + size, target - start
            while is_space(start - 1, shift):
                start -= 1
            while is_space(end, shift):
                end += 1
            yield CommonText(start, start + shift, end - start)
            done_old, done_new = end, end + shift

    def _keep_blanks(self, olds: list[int], news: list[int], kept: list[Pair]) -> None:
        """Lines with no words are known only by their place among the others."""
        old_places, new_places = ({line: n for n, line in enumerate(side)} for side in (olds, news))
        places = [(old_places[i], new_places[j]) for i, j in kept]
        for before, after in gaps(places, len(olds), len(news)):
            left, right = olds[before], news[after]
            was, now = [self.old.keys[i] for i in left], [self.new.keys[j] for j in right]
            same = surely_common(was, now)
            self._keep([(left[a], right[b]) for a, b in same if was[a].isspace()])


def _free(revision: RevisionLines, numbers: slice) -> list[int]:
    return [
        number
        for number in range(numbers.start, numbers.stop)
        if number not in revision.partners and not revision.lines[number].is_table
    ]


def _size(text: str) -> int:
    return sum(map(len, bare_words(text)))


def _runs(words: _Words) -> Iterator[_Words]:
    """The words that are still side by side."""
    return (list(run) for _, run in groupby(words, key=lambda pair: pair[1].start - pair[0].start))


def _runs_on(words: _Words) -> bool:
    return any(sum(a.text[0].isalnum() for a, _ in run) >= TELLING_WORDS for run in _runs(words))


def _groups(pairs: list[Pair]) -> Iterator[list[Pair]]:
    """The pairs that a split or a merge ties together."""
    group: list[Pair] = []
    for i, j in pairs:
        if group and i != group[-1][0] and j != group[-1][1]:
            yield group
            group = []
        group.append((i, j))
    if group:
        yield group


def _with_whole_lines(old: list[str], new: list[str], pairs: list[Pair]) -> list[Pair]:
    """Adds the rest of each paragraph that is still there in one piece, with text around it.

    A sentence typed after it ends in a full stop too, which must not put its own in doubt. A word
    that comes again is in doubt, unless what was typed is whole sentences.
    """
    places, taken = dict(pairs), {j for _, j in pairs}
    ends = [i for i, word in enumerate(old) if word == "\n"]
    for before, end in pairwise([-1, *ends]):
        line = range(before + 1, end)
        shifts = {places[i] - i for i in line if i in places and old[i][0].isalnum()}
        if len(shifts) != 1:
            continue
        (shift,) = shifts
        rest = {i: i + shift for i in line if places.get(i) != i + shift}
        intact = (
            line.start + shift >= 0
            and new[line.start + shift : end + shift] == old[line.start : end]
        )
        has_word = any(old[i][0].isalnum() for i in rest)
        if intact and has_word:
            intact = all(_parts_sentences(new, edge + shift) for edge in (line.start, end))
        if intact and taken.isdisjoint(rest.values()):
            places |= rest
            taken.update(rest.values())
    return sorted(places.items())


def _parts_sentences(words: list[str], place: int) -> bool:
    """Whether a sentence or a line ends just before one of the words, or with it."""
    return not place or not {"\n", *SENTENCE_ENDS}.isdisjoint(words[place - 1 : place + 1])
