"""Paragraphs as they stand in the middle of a batch: the new text is in, the old not yet out.

A batch inserts, then styles, then deletes. By the time two paragraphs merge they already look
alike, so it does not matter whose style Google keeps. And since nothing is deleted until the end,
the same requests serve as suggestions, in which deleted text keeps its indexes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from docmile.document import Document, Paragraph, utf16
from docmile.edits.anchors import anchors_over
from docmile.edits.content import (
    Layout,
    Piece,
    inline_pieces,
    newline_of,
    offsets_in,
    sibling,
)
from docmile.edits.lists import level_of
from docmile.edits.protection import has_positioned_objects, has_suggested_layout
from docmile.edits.splice import Splice
from docmile.edits.word_diff import whole_words
from docmile.edits.words import cut, graphemes, is_letter, side_by_side


@dataclass(slots=True)
class DraftPiece:
    """Content that is inserted (no ``old``), deleted (no ``new``), restyled or kept."""

    old: Piece | None
    new: Piece | None
    index: int = 0
    """Where it starts once everything is inserted."""

    @property
    def piece(self) -> Piece:
        piece = self.new or self.old
        assert piece is not None
        return piece

    @property
    def end(self) -> int:
        return self.index + self.piece.size


@dataclass(frozen=True, slots=True)
class DraftParagraph:
    """One paragraph of the draft."""

    atoms: list[DraftPiece]
    current: Layout
    wanted: Layout
    """That of the paragraph it ends up in."""

    @property
    def start(self) -> int:
        return self.atoms[0].index

    @property
    def end(self) -> int:
        return self.atoms[-1].end

    @property
    def is_new(self) -> bool:
        """Whether all of it is inserted, its newline too."""
        return not any(atom.old for atom in self.atoms)


def draft(
    document: Document, paragraphs: list[Paragraph], splices: Sequence[Splice], *, suggest: bool
) -> tuple[int, list[DraftPiece]]:
    """The index of a run of neighbouring paragraphs, and their atoms in order."""
    previous = sibling(document, paragraphs[0], -1)
    if previous and any(splice.is_structural for splice in splices):
        # Its newline may have to stand in for one that cannot be deleted, or lend its bullet.
        paragraphs = [previous, *paragraphs]
    if not suggest and (lender := _lender_below(document, paragraphs[-1], splices)):
        paragraphs = [*paragraphs, lender]
    source = _Source(document, paragraphs)
    atoms: list[DraftPiece] = []
    for splice in splices:
        atoms += source.until(splice.start)
        atoms += _atoms(splice, entry_point(document, splice, suggest))
        source.skip_to(splice.end)
    atoms += source.until(paragraphs[-1].end)
    if any(splice.is_structural for splice in splices):
        if not any(has_suggested_layout(p) or has_positioned_objects(p) for p in paragraphs):
            atoms = atoms if suggest else _beside_their_list(atoms)
            _copy_from_above(atoms)
        if paragraphs[-1].newline_protected or atoms[-1].old is None:
            _spare_last_newline(atoms)
    return paragraphs[0].start, [atom for atom in atoms if atom.old or atom.new]


def _lender_below(
    document: Document, last: Paragraph, splices: Sequence[Splice]
) -> Paragraph | None:
    """The item that a new one of its list will stand above, once ``last`` is deleted."""
    if splices[-1].new or splices[-1].end != last.end:
        return None
    below = sibling(document, last, 1)
    if below is None or below.bullet is None or has_suggested_layout(below):
        return None
    added = (_inherited(piece) for splice in splices for piece in splice.new if piece.layout)
    return below if _inherited(newline_of(document, below)) in added else None


class _Source:
    """Hands out the paragraphs' present content from left to right."""

    def __init__(self, document: Document, paragraphs: list[Paragraph]) -> None:
        self._document, self._paragraphs = document, paragraphs
        self._place, self._index = 0, paragraphs[0].start

    def skip_to(self, index: int) -> None:
        self._index = index

    def until(self, index: int) -> Iterator[DraftPiece]:
        while self._index < index:
            while self._paragraphs[self._place].end <= self._index:
                self._place += 1
            paragraph = self._paragraphs[self._place]
            pieces = list(inline_pieces(paragraph, *offsets_in(paragraph, self._index, index)))
            if index >= paragraph.end:
                pieces.append(newline_of(self._document, paragraph))
            self._index = min(index, paragraph.end)
            yield from (DraftPiece(piece, piece) for piece in pieces)


def _atoms(splice: Splice, entry: int) -> list[DraftPiece]:
    """``entry`` is how many code points of the old text come before the new."""
    old, new = splice.old, splice.new
    if splice.only_restyles:
        return [DraftPiece(was, now) for was, now in side_by_side(old, new)]
    last = []
    if old and new and old[-1].layout and new[-1].layout:
        old, new, last = old[:-1], new[:-1], [DraftPiece(old[-1], new[-1])]
    length = sum(len(piece.text) for piece in old)
    before, after = cut(old, (min(entry, length), length - min(entry, length)))
    return [
        *(DraftPiece(piece, None) for piece in before),
        *(DraftPiece(None, piece) for piece in new),
        *(DraftPiece(piece, None) for piece in after),
        *last,
    ]


def entry_point(document: Document, splice: Splice, suggest: bool) -> int:
    """Where the new text goes in the old: inside whatever comment or named range holds it.

    An anchor grows only with what is inserted strictly inside it, so text put beside a word that
    is then deleted would leave its comment behind.
    """
    text = splice.old_text
    if not text or not splice.new or splice.is_structural:
        return len(text)
    edges = [anchor[2:] for anchor in anchors_over(document, splice.range)]
    if document.raw.get("commentsViewMode") == "COMMENTS_VIEW_MODE_OMITTED" and not suggest:
        edges.append(whole_words(document, splice))
    if not edges:
        # In case of a comment that is not known: the side on which the word goes on is inside it.
        paragraph = splice.paragraphs(document)[0]
        offset = paragraph.offset_at(splice.start)
        return 0 if not suggest and offset and is_letter(paragraph.text[offset - 1]) else len(text)
    inner = list(accumulate(map(len, graphemes(text))))
    indexes = accumulate((utf16.size(g) for g in graphemes(text)), initial=splice.start)
    places = dict(zip([0, *inner], indexes, strict=True))
    return max(
        (len(text), 0, *inner),
        key=lambda entry: sum(start < places[entry] < end for start, end in edges),
    )


def _beside_their_list(atoms: list[DraftPiece]) -> list[DraftPiece]:
    """Moves new items past deleted paragraphs that part them from the item they must split."""
    ends = [place + 1 for place, atom in enumerate(atoms) if atom.piece.layout]
    rows = [atoms[start:end] for start, end in pairwise([0, *ends])]

    def comes_or_goes(number: int) -> bool:
        return not (any(a.old for a in rows[number]) and any(a.new for a in rows[number]))

    def is_item_of(number: int, wanted: list[object]) -> bool:
        newline = rows[number][-1].old if 0 <= number < len(rows) else None
        return newline is not None and _inherited(newline) in wanted

    ordered: list[DraftPiece] = []
    for whole, group in groupby(range(len(rows)), key=comes_or_goes):
        numbers = list(group)
        run = [atom for number in numbers for atom in rows[number]]
        items = [_inherited(a.new) for a in run if a.new and a.new.layout and a.new.layout.bullet]
        if whole and is_item_of(numbers[-1] + 1, items):
            run.sort(key=lambda atom: atom.old is None)
        elif whole and is_item_of(numbers[0] - 1, items):
            run.sort(key=lambda atom: atom.new is None)
        ordered += run
    return ordered + atoms[len(ordered) :]


def _copy_from_above(atoms: list[DraftPiece]) -> None:
    """Makes new paragraphs by splitting the one above them, where that one has their bullet."""
    newlines = [place for place, atom in enumerate(atoms) if atom.piece.layout]
    done = -1
    for number, above in enumerate(newlines):
        model = atoms[above].old
        if model is None or atoms[above].new is None or above <= done:
            continue
        if _keeps_heading(atoms[above]):
            continue
        added, below = _added_after(atoms, newlines, number)
        if not added or (below and _inherited(below) == _inherited(model)):
            continue
        if alike := [p for p in added if _inherited(atoms[p].piece) == _inherited(model)]:
            atoms[alike[-1]].old, atoms[above].old = model, None
            done = alike[-1]


def _keeps_heading(newline: DraftPiece) -> bool:
    """Which half of a split heading keeps its id is not documented."""
    sides = newline.old, newline.new
    return all(side and side.layout and "headingId" in side.layout.style for side in sides)


def _added_after(
    atoms: list[DraftPiece], newlines: list[int], number: int
) -> tuple[list[int], Piece | None]:
    """The newlines of wholly new paragraphs after one, and the next newline that exists now."""
    added: list[int] = []
    whole = True
    for following in range(number + 1, len(newlines)):
        first, place = newlines[following - 1] + 1, newlines[following]
        if atoms[place].old:
            return added, atoms[place].old
        whole = whole and all(atom.old is None for atom in atoms[first:place])
        added += [place] if whole else []
    return added, None


def _inherited(newline: Piece) -> object:
    """The parts of a layout that no request can set."""
    assert newline.layout is not None
    return level_of(newline.layout.bullet), newline.layout.style.get("tabStops")


def _spare_last_newline(atoms: list[DraftPiece]) -> None:
    """Google neither deletes the newline that closes a cell or a segment, nor inserts after it."""
    closing = next(atom for atom in reversed(atoms) if atom.old)
    surviving = next(atom for atom in reversed(atoms) if atom.new)
    if closing is not atoms[-1]:
        atoms[-1].old, closing.old = closing.old, None
    elif surviving is not closing:
        closing.new, surviving.new = surviving.new, None


def lines(atoms: list[DraftPiece]) -> list[DraftParagraph]:
    """The draft's paragraphs, but for those that are deleted whole."""
    found: list[DraftParagraph] = []
    current = wanted = None
    ends = [place for place, atom in enumerate(atoms) if atom.piece.layout]
    for before, end in reversed(list(pairwise([-1, *ends]))):
        newline, members = atoms[end], atoms[before + 1 : end + 1]
        current = newline.old.layout if newline.old else current
        wanted = newline.new.layout if newline.new else wanted
        if current and wanted and any(atom.new for atom in members):
            found.append(DraftParagraph(members, current, wanted))
    return found[::-1]
