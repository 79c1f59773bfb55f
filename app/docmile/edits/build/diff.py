"""Turns old styled words and new plain ones into the fewest splices, deciding each new style.

It goes from the surest to the least sure. Words that stay are not touched. A styled phrase that
turns up elsewhere keeps its style. A word that resembles an old one, or stands in its place,
takes its style. Whatever is left takes after its neighbours.
"""

import unicodedata
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from docmile.document import Segment, Style, fold
from docmile.edits.content import Content, Layout, Piece, compact, size_of
from docmile.edits.sequences import Pair, common, gaps, shared_ends
from docmile.edits.splice import Splice
from docmile.edits.styles import between, unlinked
from docmile.edits.words import StyledToken, cut, graphemes, is_letter
from docmile.errors import Refused

_RESEMBLANCE = 65
_MOST_COMPARISONS = 400
_MOST_PARTS = 6
_MOST_PHRASE_STARTS = 32


class NewToken(NamedTuple):
    """A token of the new text."""

    text: str
    restyle: Callable[[Style], Style] | None = None
    """Given the style that the word would take, the one that its writer asked for."""
    exact: bool = False
    """Whether it replaces a look-alike, instead of leaving the document's own form."""


class Surroundings(NamedTuple):
    """Where the old text stands."""

    segment: Segment
    start: int
    base: Style
    newline: Piece
    """The first newline after the old text."""
    left: Piece | None = None
    right: Piece | None = None
    """The characters on either side, within their paragraphs."""
    closed: bool = False
    """Whether both texts end with that newline, which then stays."""


def diff(
    old: Sequence[StyledToken], new: Sequence[NewToken], surroundings: Surroundings
) -> list[Splice]:
    """Raises ``Refused`` if an object would be lost or moved past another."""
    phrases = _phrases(old, new, surroundings.base)
    pairs, parts = _pair(old, new, phrases, surroundings.closed)
    styles = _styles(old, new, pairs, phrases | parts, surroundings)
    return list(_splices(_steps(old, new, pairs, styles, surroundings), surroundings))


def _phrases(old: Sequence[StyledToken], new: Sequence[NewToken], base: Style) -> dict[int, int]:
    """Old positions by new ones, for each styled phrase that occurs once in both texts."""
    if all(token.pieces[0].style == base for token in old):
        return {}
    before = _Finder([token.key.casefold() for token in old])
    after = _Finder([fold(word.text).casefold() for word in new])
    found: dict[int, int] = {}
    for style, group in groupby(range(len(old)), key=lambda place: old[place].style):
        words = [place for place in group if old[place].is_word]
        if style != base and words:
            phrase = before.keys[words[0] : words[-1] + 1]
            if before.only(phrase) is not None and (start := after.only(phrase)) is not None:
                found |= {start + n: words[0] + n for n in range(len(phrase))}
    return found


class _Finder:
    def __init__(self, keys: list[str]) -> None:
        self.keys = keys
        self._places: dict[str, list[int]] = {}
        for place, key in enumerate(keys):
            self._places.setdefault(key, []).append(place)

    def only(self, phrase: list[str]) -> int | None:
        """Where ``phrase`` starts, if it occurs exactly once."""
        rarest = min(range(len(phrase)), key=lambda n: len(self._places.get(phrase[n], ())))
        starts = [
            place - rarest
            for place in self._places.get(phrase[rarest], ())[: _MOST_PHRASE_STARTS + 1]
        ]
        if len(starts) > _MOST_PHRASE_STARTS:
            return None
        found = [at for at in starts if at >= 0 and self.keys[at : at + len(phrase)] == phrase]
        return found[0] if len(found) == 1 else None


def _pair(
    old: Sequence[StyledToken], new: Sequence[NewToken], phrases: dict[int, int], closed: bool
) -> tuple[list[Pair], dict[int, int]]:
    """Each old token with the new one that keeps or replaces it, in order; and its other parts."""
    parts: dict[int, int] = {}
    # A word of a styled phrase can only be kept as that same word of that phrase.
    styled = set(phrases.values())
    before: list[Hashable] = [i if i in styled else token.key for i, token in enumerate(old)]
    after: list[Hashable] = [phrases.get(j, fold(word.text)) for j, word in enumerate(new)]

    def kept(olds: range, news: range) -> list[Pair]:
        # Spaces are everywhere, and matching them would only pull words apart.
        left, right = [i for i in olds if before[i] != " "], [j for j in news if after[j] != " "]
        shared = common([before[i] for i in left], [after[j] for j in right])
        return [(left[i], right[j]) for i, j in shared]

    def replaced(olds: range, news: range) -> list[Pair]:
        left = [i for i in olds if old[i].is_word and i not in styled]
        right = [j for j in news if new[j].text[0].isalnum() and j not in phrases]
        if len(left) == len(right):
            return list(zip(left, right, strict=True))
        alike = _alike([old[i].text for i in left], [new[j].text for j in right])
        return [(left[i], right[j]) for i, j in alike]

    def edges(olds: range, news: range) -> list[Pair]:
        free = [j for j in news if j not in parts]
        prefix, suffix = shared_ends([before[i] for i in olds], [after[j] for j in free])
        suffix = min(suffix, min(len(olds), len(free)) - prefix)
        return [(olds[n], free[n]) for n in (*range(prefix), *range(-suffix, 0))]

    pairs = _objects(old, new) + ([(len(old) - 1, len(new) - 1)] if closed else [])
    for step in (kept, replaced, replaced, edges):
        for olds, news in list(gaps(pairs, len(old), len(new))):
            if step is edges and news.stop > news.start:
                parts |= _rest_of_word(old, new, olds, news)
            if olds.stop > olds.start and news.stop > news.start:
                pairs += step(range(olds.start, olds.stop), range(news.start, news.stop))
        pairs.sort()
    return pairs, parts


def _objects(old: Sequence[StyledToken], new: Sequence[NewToken]) -> list[Pair]:
    """Where each object stands in the new text, in which only its placeholder's letters show."""
    objects = [i for i, token in enumerate(old) if token.is_object]
    if not objects:
        return []
    names = {old[i].key for i in objects}
    before, after = [token.key for token in old], [fold(word.text) for word in new]
    left = [i for i, key in enumerate(before) if key in names]
    right = [j for j, key in enumerate(after) if key in names]
    if [before[i] for i in left] == [after[j] for j in right]:
        places = dict(zip(left, right, strict=True))
    else:
        places = dict(common(before, after))
    for i in objects:
        if i not in places:
            raise Refused("PROTECTED_OBJECT", name=old[i].text)
    return [(i, places[i]) for i in objects]


def _alike(old: list[str], new: list[str]) -> list[Pair]:
    """Words that resemble each other, the closest first, never crossing."""
    if len(old) * len(new) > _MOST_COMPARISONS:
        return []
    scored = sorted(
        (-fuzz.ratio(before.lower(), after.lower()), i, j)
        for i, before in enumerate(old)
        for j, after in enumerate(new)
    )
    pairs: list[Pair] = []
    for score, i, j in scored:
        if -score >= _RESEMBLANCE and all((i - k) * (j - m) > 0 for k, m in pairs):
            pairs.append((i, j))
    return pairs


def _styles(
    old: Sequence[StyledToken],
    new: Sequence[NewToken],
    pairs: list[Pair],
    phrases: dict[int, int],
    surroundings: Surroundings,
) -> dict[int, Style]:
    """A style for every new token that is in no pair."""
    styles = {j: old[i].style for j, i in phrases.items()}
    moved = set(phrases.values())
    for olds, news in gaps(pairs, len(old), len(new)):
        gone = [old[i] for i in range(olds.start, olds.stop) if i not in moved]
        gone = [token for token in gone if token.text != "\n"]
        free = [j for j in range(news.start, news.stop) if j not in styles]
        if gone and all(token.style == gone[0].style for token in gone):
            if "link" not in gone[0].style or any(token.is_word for token in gone):
                styles |= dict.fromkeys(free, gone[0].style)
        else:
            words = [j for j in free if new[j].text[0].isalnum()]
            styles |= _spread([token.style for token in gone if token.is_word], words)
        left = old[olds.start - 1].pieces[-1] if olds.start else surroundings.left
        right = old[olds.stop].pieces[0] if olds.stop < len(old) else surroundings.right
        _fill(styles, new, news, left, right, surroundings.base)
    return styles


def _rest_of_word(
    old: Sequence[StyledToken], new: Sequence[NewToken], olds: slice, news: slice
) -> dict[int, int]:
    """Old positions by new ones, for the rest of a word that is now several: "web site", "e-mail".

    One part has taken the word's place. Those beside it belong to it if they make it more alike.
    """
    parts: dict[int, int] = {}
    gap = range(news.start, news.stop)
    for i, j, places in ((olds.start - 1, gap.start - 1, gap), (olds.stop, gap.stop, gap[::-1])):
        if not (
            places and 0 <= i < len(old) and old[i].is_word and old[i].key != fold(new[j].text)
        ):
            continue
        word, near = _letters(old[i].text), places[:_MOST_PARTS]
        ends = [j, *(place for place in near if new[place].text[0].isalnum())]
        stretches = [range(min(j, end), max(j, end) + 1) for end in ends]
        best = max(stretches, key=lambda s: fuzz.ratio(word, _letters(*(new[n].text for n in s))))
        parts |= {place: i for place in best if place != j}
    return parts


def _letters(*texts: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", "".join(texts).lower())))


def _spread(styles: list[Style], places: list[int]) -> dict[int, Style]:
    """The old words' styles shared out in proportion, a link going to no more words than it had."""
    if not styles or not places:
        return {}
    sources = [(2 * n + 1) * len(styles) // (2 * len(places)) for n in range(len(places))]
    spread = {place: unlinked(styles[i]) for place, i in zip(places, sources, strict=True)}
    position = 0
    for style, group in groupby(styles):
        count = len(list(group))
        if "link" in style:
            first = position * len(places) // len(styles)
            share = min(count, -(-count * len(places) // len(styles)))
            spread |= dict.fromkeys(places[first : first + share], style)
        position += count
    return spread


def _fill(
    styles: dict[int, Style],
    new: Sequence[NewToken],
    gap: slice,
    left: Piece | None,
    right: Piece | None,
    base: Style,
) -> None:
    """Gives the tokens of a gap that have no style yet the one their neighbours call for."""
    if gap.start == gap.stop:
        return
    if left and is_letter(left.text[-1]) and is_letter(new[gap.start].text[0]):
        styles.setdefault(gap.start, left.style)
    if right and is_letter(right.text[0]) and is_letter(new[gap.stop - 1].text[-1]):
        styles.setdefault(gap.stop - 1, right.style)
    known = [(j, styles[j]) for j in range(gap.start, gap.stop) if j in styles]
    posts = [(gap.start - 1, _text_style(left)), *known, (gap.stop, _text_style(right))]
    for (first, before), (last, after) in pairwise(posts):
        if last > first + 1:
            styles |= dict.fromkeys(range(first + 1, last), between(before, after, base))


def _text_style(piece: Piece | None) -> Style | None:
    return piece.style if piece and piece.layout is None and piece.object_size is None else None


_Step = tuple[Content, Content]


def _steps(
    old: Sequence[StyledToken],
    new: Sequence[NewToken],
    pairs: list[Pair],
    styles: dict[int, Style],
    surroundings: Surroundings,
) -> Iterator[_Step]:
    """All of the old content in order, each part with what it becomes."""
    newlines = _Newlines(old, surroundings)
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (len(old), len(new))]):
        if i >= 0 and old[i].text == "\n":
            yield old[i].pieces, (newlines.end(i),)
        elif i >= 0:
            newlines.note(i)
            yield from _replacing(old[i], new[j])
        if next_i > i + 1 or next_j > j + 1:
            gone = tuple(piece for token in old[i + 1 : next_i] for piece in token.pieces)
            yield (
                gone,
                tuple(
                    newlines.end(i + 1) if new[n].text == "\n" else _dressed(new[n], styles[n])
                    for n in range(j + 1, next_j)
                ),
            )


class _Newlines:
    """Gives each resulting paragraph the layout of the old one that it begins with."""

    def __init__(self, old: Sequence[StyledToken], surroundings: Surroundings) -> None:
        self._ends = [surroundings.newline] * (len(old) + 1)
        for place in reversed(range(len(old))):
            is_newline = old[place].text == "\n"
            self._ends[place] = old[place].pieces[0] if is_newline else self._ends[place + 1]
        self._shape: Layout | None = self._ends[0].layout if surroundings.left else None

    def note(self, place: int) -> None:
        self._shape = self._shape or self._ends[place].layout

    def end(self, place: int) -> Piece:
        self.note(place)
        layout, self._shape = self._shape, None
        return self._ends[place]._replace(layout=layout)


def _dressed(word: NewToken, style: Style) -> Piece:
    return Piece(word.text, word.restyle(style) if word.restyle else style)


def _replacing(token: StyledToken, word: NewToken) -> Iterator[_Step]:
    """One word for another, keeping the graphemes at either end that they share."""
    if word.exact and token.text != word.text:
        yield token.pieces, (_dressed(word, token.style),)
        return
    if token.text == word.text or token.key == fold(word.text):
        yield token.pieces, _redressed(token.pieces, word)
        return
    before, after = graphemes(token.text), graphemes(word.text)
    prefix, suffix = shared_ends([*map(fold, before)], [*map(fold, after)])
    suffix = min(suffix, min(len(before), len(after)) - prefix)
    letters = list(cut(token.pieces, map(len, before)))
    head, tail = letters[:prefix], letters[len(before) - suffix :]
    gone, added = letters[prefix : len(before) - suffix], after[prefix : len(after) - suffix]
    models = gone or head[-1:] or tail
    new = [
        _dressed(
            word._replace(text=text), models[n * len(models) // len(added) if gone else 0][0].style
        )
        for n, text in enumerate(added)
    ]
    yield _flat(head), _redressed(_flat(head), word)
    yield _flat(gone), tuple(new)
    yield _flat(tail), _redressed(_flat(tail), word)


def _flat(letters: list[Content]) -> Content:
    return tuple(piece for letter in letters for piece in letter)


def _redressed(pieces: Content, word: NewToken) -> Content:
    if word.restyle is None or (pieces and pieces[0].object_size is not None):
        return pieces
    return tuple(piece._replace(style=word.restyle(piece.style)) for piece in pieces)


def _splices(steps: Iterator[_Step], surroundings: Surroundings) -> Iterator[Splice]:
    """Joins neighbouring steps of one kind: those that change text, or those that only restyle."""
    index, kept = surroundings.start, surroundings.left
    for kind, group in groupby((step for step in steps if step != ((), ())), key=_kind):
        parts = list(group)
        old = [piece for step in parts for piece in step[0]]
        if kind != "keep":
            new = compact(piece for step in parts for piece in step[1])
            joins = kept and is_letter(kept.text[-1]) and is_letter((old or new)[0].text[0])
            beside = _text_style(kept) if joins and not (old and new) else None
            yield Splice(surroundings.segment, index, compact(old), new, beside)
        index += size_of(old)
        kept = old[-1] if kind == "keep" else None


def _kind(step: _Step) -> str:
    old, new = step
    if old is new or old == new:
        return "keep"
    return (
        "restyle" if [piece.text for piece in old] == [piece.text for piece in new] else "replace"
    )
