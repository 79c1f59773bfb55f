"""What a person should know before a change is written: what it loses, and undo cannot restore."""

from collections.abc import Iterable, Iterator, Sequence

from docmile.document import Document, Paragraph
from docmile.edits.anchors import anchors_over
from docmile.edits.content import Content, Layout, layout_of, offsets_in, sibling
from docmile.edits.lists import level_of
from docmile.edits.splice import Splice, by_segment
from docmile.edits.step import Range
from docmile.messages import Notice

_QUOTED = 60


def warnings_for(document: Document, splices: Sequence[Splice]) -> list[Notice]:
    lost = [*emptied_anchors(document, splices), *_lost_links(document, splices)]
    at_risk = [s for splice in splices if splice.is_structural for s in _at_risk(document, splice)]
    if not at_risk:
        return lost
    inexact = {
        "heading": any(s.named_style != "NORMAL_TEXT" or "headingId" in s.style for s in at_risk),
        "list": any(layout.bullet and layout.bullet.list_id for layout in at_risk),
        "tab_stops": any(layout.style.get("tabStops") for layout in at_risk),
    }
    return lost + [Notice(f"UNDO_INEXACT.{part}") for part, risked in inexact.items() if risked]


def emptied_anchors(document: Document, splices: Sequence[Splice]) -> Iterator[Notice]:
    for deleted in _deleted(splices) if document.comments or document.named_ranges else ():
        for anchor in anchors_over(document, deleted):
            if deleted.start <= anchor.start and anchor.end <= deleted.end:
                if anchor in document.comments:
                    yield Notice("COMMENT_TEXT_REMOVED")
                else:
                    yield Notice("NAMED_RANGE_REMOVED", name=anchor.name)


def _deleted(splices: Sequence[Splice]) -> list[Range]:
    ranges: list[Range] = []
    for segment, ordered in by_segment(splices).items():
        for splice in ordered:
            if splice.old and not splice.only_restyles:
                joins = ranges and ranges[-1].segment == segment and ranges[-1].end == splice.start
                ranges.append(
                    Range(segment, ranges.pop().start if joins else splice.start, splice.end)
                )
    return ranges


def _lost_links(document: Document, splices: Sequence[Splice]) -> Iterator[Notice]:
    gone = [(s, p) for s in splices if not s.only_restyles for p in s.old if p.style.get("link")]
    added = {repr(p.style.get("link")) for s in splices for p in s.new} if gone else ()
    for splice, piece in gone:
        link = piece.style["link"]
        if repr(link) not in added and link not in _links_beside(document, splice):
            yield Notice("LINK_REMOVED", text=piece.text.strip()[:_QUOTED])


def _links_beside(document: Document, splice: Splice) -> Iterator[object]:
    for paragraph in splice.paragraphs(document):
        start, end = offsets_in(paragraph, splice.start, splice.end)
        for offset in (start - 1, end):
            yield from (run.style.get("link") for run in paragraph.runs_in(offset, offset + 1))


def _at_risk(document: Document, splice: Splice) -> list[Layout]:
    """The layouts whose heading id, list or tab stops the splice or its undo may not keep."""
    paragraphs = splice.paragraphs(document)
    previous, following = sibling(document, paragraphs[0], -1), sibling(document, paragraphs[-1], 1)
    old, new = _layouts(splice.old), _layouts(splice.new)
    if splice.only_restyles:
        return [_left_behind(was, now) for was, now in zip(old, new, strict=True)]
    if not splice.is_whole_paragraphs(document):
        return _merged(_layouts_of(document, paragraphs) + new)
    if not old:
        # Paragraphs added after the last are taken back by a merge with it.
        at_end = splice.start == paragraphs[0].end
        return _merged([*_layouts_of(document, paragraphs), new[-1]]) if at_end else []
    around = _layouts_of(document, [previous, following])
    closing = _merged([*around, old[-1]]) if following is None else []
    return closing + _removed(old, around)


def _left_behind(was: Layout, now: Layout) -> Layout:
    keeps_id = "headingId" in was.style and "NORMAL_TEXT" not in (was.named_style, now.named_style)
    style = {} if keeps_id else {k: v for k, v in was.style.items() if k != "tabStops"}
    same_list = level_of(was.bullet) == level_of(now.bullet)
    return Layout(style, None if same_list else was.bullet)


def _merged(layouts: list[Layout]) -> list[Layout]:
    """Which paragraph's ids outlast a merge is not documented, so only what all share is safe."""
    if len({level_of(layout.bullet) for layout in layouts}) > 1:
        return layouts
    return [layout._replace(bullet=None) for layout in layouts]


def _removed(layouts: list[Layout], around: list[Layout]) -> list[Layout]:
    """Items of one level come back into their list if a neighbour of that level can be split."""
    levels = {level_of(layout.bullet) for layout in layouts}
    if len(levels) == 1 and levels <= {level_of(layout.bullet) for layout in around}:
        return [layout._replace(bullet=None) for layout in layouts]
    return layouts


def _layouts(content: Content) -> list[Layout]:
    return [piece.layout for piece in content if piece.layout]


def _layouts_of(document: Document, paragraphs: Iterable[Paragraph | None]) -> list[Layout]:
    return [layout_of(document, paragraph) for paragraph in paragraphs if paragraph]
