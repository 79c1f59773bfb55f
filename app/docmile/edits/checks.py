"""What a change may not touch, and what a person should know before it is written."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from docmile.document import Anchor, Document, Paragraph, Segment
from docmile.edits.change import Change, Footprint
from docmile.edits.content import Piece, Shape, offsets_in, shape_of, sibling
from docmile.edits.lists import level_of
from docmile.edits.splice import Splice, by_segment
from docmile.edits.widening import whole_words
from docmile.errors import Refused
from docmile.messages import Notice

_anchors: WeakKeyDictionary[Document, dict[Segment, list[Anchor]]] = WeakKeyDictionary()


def checked(document: Document, change: Change, *, whole: bool = False) -> Change:
    """The change with its warnings and footprint, or ``Refused``.

    With ``whole``, no other change may touch what this one quotes.
    """
    if not document[change.paragraph_id].editable:
        raise Refused("NOT_EDITABLE")
    if not change.splices:
        raise Refused("NO_CHANGE")
    for splice in change.splices:
        refuse_damage(document, splice)
    parts = [_footprint(document, splice) for splice in change.splices]
    if whole:
        parts += [Footprint(r.segment, 3 * r.start + 1, 3 * r.end + 1) for r in change.quoted]
    warnings = (*change.warnings, *_warnings(document, change.splices))
    return replace(change, footprint=_united(parts), warnings=tuple(dict.fromkeys(warnings)))


def refuse_damage(document: Document, splice: Splice) -> None:
    """Raises ``Refused`` if the splice would harm what cannot be put back, or is not ours."""
    for piece in splice.old:
        if piece.object_size is not None:
            raise Refused("PROTECTED_OBJECT", name=piece.text)
    for paragraph in splice.paragraphs(document):
        if not paragraph.editable:
            raise Refused("NOT_EDITABLE")
        if splice.adds_paragraphs and splice.start in (paragraph.start, paragraph.end):
            continue
        start, end = offsets_in(paragraph, splice.start, splice.end)
        # Text that is typed at a suggestion's edge could join it.
        reach = 0 if splice.old else 1
        refuse_suggestions(paragraph, max(start - reach, 0), end + reach)
        if splice.end >= paragraph.end or splice.is_structural:
            _refuse_reshaping(
                paragraph, deleted=splice.end >= paragraph.end and not splice.only_restyles
            )


def refuse_suggestions(paragraph: Paragraph, start: int, end: int) -> None:
    if any(run.suggestion for run in paragraph.runs_in(start, end)):
        raise Refused("PENDING_SUGGESTION")


def _refuse_reshaping(paragraph: Paragraph, deleted: bool) -> None:
    if has_suggested_shape(paragraph):
        raise Refused("PENDING_SUGGESTION")
    if deleted and paragraph.raw.get("positionedObjectIds"):
        raise Refused("PROTECTED_OBJECT.positioned")


def has_suggested_shape(paragraph: Paragraph) -> bool:
    """Whether a suggestion is pending on the paragraph's newline, style or bullet."""
    pending = any(key.startswith("suggested") and value for key, value in paragraph.raw.items())
    return pending or paragraph.newline.suggestion is not None


def anchors_in(document: Document, segment: Segment, start: int, end: int) -> Sequence[Anchor]:
    """The comments and named ranges that begin between two indexes, both included."""
    if document not in _anchors:
        grouped: dict[Segment, list[Anchor]] = {}
        for anchor in sorted(document.comments + document.named_ranges, key=_start):
            grouped.setdefault(anchor.segment, []).append(anchor)
        _anchors[document] = grouped
    anchors = _anchors[document].get(segment, [])
    return anchors[bisect_left(anchors, start, key=_start) : bisect_right(anchors, end, key=_start)]


def _start(anchor: Anchor) -> int:
    return anchor.start


def _footprint(document: Document, splice: Splice) -> Footprint:
    if splice.adds_paragraphs and _at_paragraph_edge(document, splice):
        return Footprint(splice.segment, 3 * splice.start, 3 * splice.start)
    start, end = whole_words(document, splice)
    if start == end:
        return Footprint(splice.segment, 3 * start + 1, 3 * start + 1)
    if splice.only_restyles or not splice.is_structural:
        return Footprint(splice.segment, 3 * start + 2, 3 * end - 1)
    # After a merge there is no place between the two paragraphs for another to go.
    merges = not _at_paragraph_edge(document, splice)
    return Footprint(splice.segment, 3 * start + 1, 3 * end - 1 + merges)


def _at_paragraph_edge(document: Document, splice: Splice) -> bool:
    first = splice.paragraphs(document)[0]
    return splice.start in (first.start, first.end)


def _united(parts: list[Footprint]) -> tuple[Footprint, ...]:
    united: list[Footprint] = []
    for part in sorted(parts, key=lambda part: part.first):
        if united and part.first <= united[-1].last:
            united[-1] = united[-1]._replace(last=max(part.last, united[-1].last))
        else:
            united.append(part)
    return tuple(united)


def _warnings(document: Document, splices: Sequence[Splice]) -> Iterator[Notice]:
    for segment, ordered in by_segment(splices).items():
        for start, end in _deleted(ordered):
            for anchor in anchors_in(document, segment, start, end):
                if anchor.start < anchor.end <= end:
                    is_comment = anchor in document.comments
                    yield (
                        Notice("COMMENT_TEXT_REMOVED")
                        if is_comment
                        else Notice("NAMED_RANGE_REMOVED", name=anchor.name)
                    )
    yield from _lost_links(document, splices)
    for splice in splices:
        if splice.is_structural:
            yield from _inexact(document, splice)


def _deleted(splices: Sequence[Splice]) -> list[tuple[int, int]]:
    ranges: list[tuple[int, int]] = []
    for splice in splices:
        if splice.old and not splice.only_restyles:
            start = ranges.pop()[0] if ranges and ranges[-1][1] == splice.start else splice.start
            ranges.append((start, splice.end))
    return ranges


def _lost_links(document: Document, splices: Sequence[Splice]) -> Iterator[Notice]:
    added = {repr(piece.style.get("link")) for splice in splices for piece in splice.new}
    for splice in splices:
        for piece in splice.old:
            link = piece.style.get("link")
            if link and repr(link) not in added and link not in _links_beside(document, splice):
                yield Notice("LINK_REMOVED", text=piece.text.strip()[:60])


def _links_beside(document: Document, splice: Splice) -> Iterator[object]:
    for paragraph in splice.paragraphs(document):
        start, end = offsets_in(paragraph, splice.start, splice.end)
        for offset in (start - 1, end):
            yield from (run.style.get("link") for run in paragraph.runs_in(offset, offset + 1))


def _inexact(document: Document, splice: Splice) -> Iterator[Notice]:
    """What an undo could not bring back as it was, because no request sets it."""
    paragraphs = splice.paragraphs(document)
    first, last = paragraphs[0], paragraphs[-1]
    old, new = _shapes(splice.old), _shapes(splice.new)
    previous, following = sibling(document, first, -1), sibling(document, last, 1)
    if splice.only_restyles:
        lost = [
            was._replace(
                style=was.style if not now.named_style.startswith("HEADING") else {},
                bullet=was.bullet if level_of(was.bullet) != level_of(now.bullet) else None,
            )
            for was, now in zip(old, new, strict=True)
        ]
    elif not _at_paragraph_edge(document, splice) or not all(
        content[-1].shape for content in (splice.old, splice.new) if content
    ):
        # A split or a merge. Which part's ids outlast a merge is not documented.
        lost = _unlike(
            [
                shape_of(document, p)
                for p in [
                    *paragraphs,
                    *filter(None, [following if splice.end >= last.end else None]),
                ]
            ]
            + new
        )
    elif splice.old:
        around = [shape_of(document, p) for p in (previous, following) if p]
        levels = {level_of(shape.bullet) for shape in around}
        copied = len({level_of(shape.bullet) for shape in old}) == 1
        lost = [
            s._replace(bullet=None) if copied and level_of(s.bullet) in levels else s for s in old
        ]
        if not following and previous:
            lost += _unlike([around[0], old[-1]])
    else:
        lost = _unlike([shape_of(document, first), new[-1]]) if splice.start == first.end else []
    if any("headingId" in shape.style for shape in lost):
        yield Notice("UNDO_INEXACT.heading")
    if any(shape.bullet and shape.bullet.list_id for shape in lost):
        yield Notice("UNDO_INEXACT.list")
    if any(shape.style.get("tabStops") for shape in lost):
        yield Notice("UNDO_INEXACT.tab_stops")


def _shapes(pieces: Sequence[Piece]) -> list[Shape]:
    return [piece.shape for piece in pieces if piece.shape]


def _unlike(shapes: list[Shape]) -> list[Shape]:
    """The shapes, without their bullet if all share it: a merge of them then cannot lose it."""
    if len({level_of(shape.bullet) for shape in shapes}) > 1:
        return shapes
    return [shape._replace(bullet=None) for shape in shapes]
