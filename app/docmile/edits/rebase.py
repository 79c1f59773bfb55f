"""Moves splices from the revision they were made for to the one there is now."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from docmile.document import Document, Segment, Span, Style
from docmile.edits.align import Alignment, align
from docmile.edits.change import Change
from docmile.edits.checks import refuse_damage
from docmile.edits.content import (
    Content,
    Piece,
    Shape,
    inline_pieces,
    offsets_in,
    read_content,
    text_of,
)
from docmile.edits.snapshot import Snapshot, indexed, segment_text, spliced
from docmile.edits.splice import Range, Splice, by_segment
from docmile.edits.styles import following
from docmile.edits.words import is_letter
from docmile.errors import Refused


class Rebase:
    """From a snapshot to a document. Whatever cannot be moved with certainty is ``Refused``."""

    def __init__(self, base: Snapshot, document: Document) -> None:
        self.base, self.document = base, document
        self._alignments: dict[Segment, Alignment] = {}

    def change(self, change: Change) -> Change:
        for quoted in change.quoted:
            if quoted.start < quoted.end:
                _known(self._alignment(quoted.segment).span(quoted.start, quoted.end))
        splices = tuple(map(self.splice, change.splices))
        return replace(
            change, splices=splices, span=first_span(self.document, splices), replace_all=None
        )

    def splice(self, splice: Splice) -> Splice:
        moved = splice.at(_known(self.start_of(splice)))
        if not moved.paragraphs(self.document):
            raise Refused("STALE")
        moved = _as_it_stands(self.document, moved)
        refuse_damage(self.document, moved)
        return moved

    def start_of(self, splice: Splice, *, strict: bool = False) -> int | None:
        """Where the splice goes now. If ``strict``, an insertion needs both its neighbours."""
        alignment = self._alignment(splice.segment)
        whole = _starts_line(alignment.old, splice.start) and all(
            side[-1].shape for side in (splice.old, splice.new) if side
        )
        if splice.old:
            start = alignment.span(splice.start, splice.end)
            cuts_in = start is not None and whole and not _starts_line(alignment.new, start)
            return None if cuts_in and not splice.only_restyles else start
        left, right = alignment.after(splice.start), alignment.before(splice.start)
        if left == right or strict:
            return left if left == right else None
        choose = _between_paragraphs if whole else _between_words
        return choose(alignment, splice, left, right)

    def span(self, place: Range) -> Span | None:
        """Where some text of one paragraph is now, even if it has been edited."""
        found = self._alignment(place.segment).vicinity(place.start, place.end)
        paragraph = found and self.document.paragraph_at(place.segment, found[0])
        return Span(paragraph.id, *offsets_in(paragraph, *found)) if found and paragraph else None

    def exact_span(self, place: Range) -> Span:
        """Where some text of one paragraph is now, unchanged."""
        start = _known(self._alignment(place.segment).span(place.start, place.end))
        if paragraph := self.document.paragraph_at(place.segment, start):
            return Span(
                paragraph.id, *offsets_in(paragraph, start, start + place.end - place.start)
            )
        raise Refused("STALE")

    def _alignment(self, segment: Segment) -> Alignment:
        if segment not in self._alignments:
            now = segment_text(self.document, segment)
            self._alignments[segment] = align(self.base[segment], now)
        return self._alignments[segment]


def _known(index: int | None) -> int:
    if index is None:
        raise Refused("STALE")
    return index


def _starts_line(text: str, index: int) -> bool:
    return index == 0 or text[index - 1] == "\n"


def _between_words(
    alignment: Alignment, splice: Splice, left: int | None, right: int | None
) -> int | None:
    """An insertion with one neighbour changed goes by the other, unless it is part of that word."""
    old, text = alignment.old, indexed(splice.new)
    if left is not None and right is not None:
        # Someone wrote just here. Unless it was whole paragraphs, the order is a guess.
        if _starts_line(old, splice.start) and _starts_line(alignment.new, right):
            return right
        return left if old[splice.start] == alignment.new[left : left + 1] == "\n" else None
    needs_left = is_letter(old[splice.start - 1 : splice.start]) and is_letter(text[0])
    needs_right = is_letter(old[splice.start : splice.start + 1]) and is_letter(text[-1])
    if left is not None and right is None and not needs_right:
        return None if alignment.new.startswith(text, left) else left
    if right is not None and left is None and not needs_left:
        return None if alignment.new.endswith(text, 0, right) else right
    return None


def _between_paragraphs(
    alignment: Alignment, splice: Splice, left: int | None, right: int | None
) -> int | None:
    """New paragraphs follow the one before them, or else precede the one after."""
    new, text = alignment.new, indexed(splice.new)
    line = alignment.old.rfind("\n", 0, max(splice.start - 1, 0)) + 1
    if left is None and (above := alignment.vicinity(line, splice.start - 1)):
        left = new.find("\n", above[1]) + 1
    if right is not None:
        right = new.rfind("\n", 0, right) + 1
    start = right if left is None else left
    if start is None:
        return None
    written_since = new[start:right] if right is not None and right > start else ""
    there = new.startswith(text, start) or new.endswith(text, 0, start) or text in written_since
    return None if there else start


def _as_it_stands(document: Document, splice: Splice) -> Splice:
    """The splice with the styles that its text has now, which its new text then follows."""
    old = read_content(document, splice.segment, splice.start, splice.end)
    if text_of(old) != splice.old_text:
        raise Refused("STALE")
    if splice.only_restyles and _look(old) != _look(splice.old):
        raise Refused("STALE")
    new, beside = splice.new, None if splice.beside is None else _style_before(document, splice)
    if old and new and old[-1].shape and new[-1].shape:
        new = (*new[:-1], _reshaped(new[-1], splice.old[-1], old[-1]))
    elif not splice.is_structural:
        was, now = (splice.old[0].style, old[0].style) if old else (splice.beside, beside)
        if was is not None and now is not None and was != now:
            new = tuple(piece._replace(style=following(piece.style, was, now)) for piece in new)
    return replace(splice, old=old, new=new, beside=beside)


def _style_before(document: Document, splice: Splice) -> Style | None:
    paragraph = splice.paragraphs(document)[0]
    offset = offsets_in(paragraph, splice.start, splice.start)[0]
    return next(
        (piece.style for piece in inline_pieces(paragraph, max(offset - 1, 0), offset)), None
    )


def _reshaped(newline: Piece, was: Piece, now: Piece) -> Piece:
    """A new newline, with whatever others have changed in the paragraph's shape and it does not."""
    if not (newline.shape and was.shape and now.shape):
        return newline
    bullet = now.shape.bullet if newline.shape.bullet == was.shape.bullet else newline.shape.bullet
    # A value that is missing now need not be anyone's doing: Google drops what is inherited anyway.
    layout = following(newline.shape.style, was.shape.style, {**was.shape.style, **now.shape.style})
    style = following(newline.style, was.style, {**was.style, **now.style})
    return Piece("\n", style, Shape(layout, bullet))


def _look(content: Content) -> list[object]:
    """What a person would have had to change on purpose."""
    return [(p.shape.named_style, p.shape.bullet is None) for p in content if p.shape]


def first_span(document: Document, splices: Sequence[Splice]) -> Span:
    paragraph = splices[0].paragraphs(document)[0]
    return Span(paragraph.id, *offsets_in(paragraph, splices[0].start, splices[0].end))


class Advance:
    """Moves places past splices of the same revision, which needs no guessing."""

    def __init__(self, base: Snapshot, splices: Sequence[Splice]) -> None:
        self.snapshot = spliced(base, splices)
        self._splices = by_segment(splices)
        self._shifts = {
            segment: list(accumulate((splice.growth for splice in ordered), initial=0))
            for segment, ordered in self._splices.items()
        }

    def change(self, change: Change) -> Change:
        """A change that overlaps none of the splices."""
        return replace(
            change,
            splices=tuple(
                s.at(self._index(s.segment, s.start, after=not s.adds_paragraphs))
                for s in change.splices
            ),
            quoted=tuple(map(self.range, change.quoted)),
        )

    def range(self, place: Range) -> Range:
        """What has become of a range, with whatever replaced a part of it."""
        segment = place.segment
        ordered = self._splices.get(segment, [])
        first = bisect_right(ordered, place.start, key=_end)
        start = place.start
        if first < len(ordered):
            start = min(start, ordered[first].start)
        last = bisect_right(ordered, place.end - 1, key=_start)
        end = max(place.end, ordered[last - 1].end) if last else place.end
        shifts = self._shifts.get(segment, [0])
        return Range(segment, start + shifts[first], max(end + shifts[last], start + shifts[first]))

    def _index(self, segment: Segment, index: int, *, after: bool) -> int:
        ordered = self._splices.get(segment, [])
        place = bisect_right(ordered, index, key=_end)
        while (
            not after
            and place
            and ordered[place - 1].start == index
            and not ordered[place - 1].adds_paragraphs
        ):
            place -= 1
        return index + self._shifts.get(segment, [0])[place]


def _start(splice: Splice) -> int:
    return splice.start


def _end(splice: Splice) -> int:
    return splice.end
