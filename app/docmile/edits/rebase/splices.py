"""Moves splices from the revision they were made for to the one there is now."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from docmile.document import Document, Segment, Span
from docmile.edits.change import Change
from docmile.edits.content import offsets_in
from docmile.edits.protection import refuse_damage
from docmile.edits.rebase.align import Alignment, align
from docmile.edits.rebase.restyling import as_it_stands
from docmile.edits.rebase.snapshot import Snapshot, indexed, segment_text, spliced
from docmile.edits.splice import Range, Splice, by_segment
from docmile.edits.warnings import emptied_anchors
from docmile.edits.words import is_letter
from docmile.errors import Refused

_CONTEXT = 40
_SENTENCE_ENDS = (".", "!", "?", "…")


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
        # Someone may have commented on the text since.
        warnings = dict.fromkeys((*change.warnings, *emptied_anchors(self.document, splices)))
        span = first_span(self.document, splices)
        return replace(
            change, splices=splices, span=span, warnings=tuple(warnings), replace_all=None
        )

    def splice(self, splice: Splice) -> Splice:
        moved = splice.at(_known(self.start_of(splice)))
        if not moved.paragraphs(self.document):
            raise Refused("STALE")
        moved = as_it_stands(self.document, moved)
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
            is_due = left is not None and left == right and not _is_made(alignment, splice, left)
            return left if is_due else None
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


def _is_made(alignment: Alignment, splice: Splice, index: int) -> bool:
    """Whether an insertion is there already, though its neighbours still seem to be side by side.

    Putting ``. More`` before a full stop gives the same as putting `` More.`` after it.
    """
    old, start = alignment.old, splice.start
    before = old[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    made = before + indexed(splice.new) + old[start : start + _CONTEXT].partition("\n")[0]
    was, now = (
        made in text[max(at - len(made), 0) : at + len(made)]
        for text, at in ((old, start), (alignment.new, index))
    )
    return now and not was


def _between_words(
    alignment: Alignment, splice: Splice, left: int | None, right: int | None
) -> int | None:
    """An insertion with one neighbour changed goes by the other, unless it is part of that word."""
    old, text = alignment.old, indexed(splice.new)
    if left is not None and right is not None:
        # Someone wrote just here. Unless it was paragraphs or sentences, the order is a guess.
        if _starts_line(old, splice.start) and _starts_line(alignment.new, right):
            return right
        if old[splice.start] != "\n":
            return None
        follows_sentence = old.endswith(_SENTENCE_ENDS, 0, splice.start) and text[0] in " \n"
        is_news = follows_sentence and text.strip() not in alignment.new[left:right]
        return left if is_news or alignment.new.startswith("\n", left) else None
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
