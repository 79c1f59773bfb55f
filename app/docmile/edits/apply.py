"""Applies splices to a document in memory."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import Any

from docmile.document import Document, Json, Paragraph, Segment, Style, utf16
from docmile.document.rebuild import replace_nodes
from docmile.edits.content import Layout, Piece, sibling
from docmile.edits.lists import Bullet, level_of, list_json, read_bullet
from docmile.edits.plan.draft import draft, lines
from docmile.edits.splice import Splice
from docmile.edits.word_diff import stretches

_Element = tuple[Json, Json | None]
"""One of Google's elements and, if it ends a paragraph, that paragraph."""


def apply_splices(document: Document, splices: Sequence[Splice]) -> Document:
    """The document after fitted splices. A new list gets an id of Docmile's own.

    A heading that is written anew, or merged, has no id: a later step must not link to it.
    """
    nodes: dict[Segment, dict[tuple[int, ...], Sequence[Json]]] = {}
    lists: dict[str | None, dict[str, Json]] = {}
    taken = {list_id for tab in document.tabs for list_id in tab.raw.get("lists", ())}
    ids = (list_id for n in count() if (list_id := f"new.{n}") not in taken)
    for paragraphs, group in stretches(document, splices):
        segment = paragraphs[0].segment
        blocks = list(_blocks(_elements(paragraphs, group)))
        # The draft may go on to the paragraph below.
        for block, bullet in zip(blocks, _bullets(document, paragraphs, group, ids), strict=False):
            if bullet and bullet.list_id:
                own = block["paragraph"]
                own["bullet"] = own["bullet"] | {"listId": bullet.list_id}
                if bullet.list_id not in taken:
                    lists.setdefault(segment.tab_id, {})[bullet.list_id] = list_json(bullet.preset)
        for paragraph in paragraphs:
            path = (*paragraph.container.path, paragraph.position)
            nodes.setdefault(segment, {})[path] = blocks if paragraph is paragraphs[0] else ()
    return replace_nodes(document, nodes, lists)


def _bullets(
    document: Document, paragraphs: list[Paragraph], splices: list[Splice], ids: Iterator[str]
) -> list[Bullet | None]:
    """Each resulting paragraph's bullet, in the list that the planned requests will put it in."""
    start, pieces = draft(document, paragraphs, splices, suggest=False)
    previous = sibling(document, paragraphs[0], -1)
    above, bullets = previous and read_bullet(document, previous), []
    before, last = {id(piece): other for other, piece in pairwise(pieces)}, None
    for line in lines(pieces):
        if (newline := before.get(id(line.atoms[0]))) and newline is not last:
            # A paragraph that is deleted still stands above when bullets are made.
            above = newline.piece.layout.bullet if newline.piece.layout else None
        bullet, last = line.wanted.bullet, line.atoms[-1]
        if bullet and level_of(line.current.bullet) != level_of(bullet):
            # Google puts a new item in the list just above it, if that has the same preset.
            joined = above.list_id if above and above.preset == bullet.preset else None
            bullet = bullet._replace(list_id=joined or next(ids))
        above = bullet
        bullets += [bullet] if line.atoms[-1].new else []
    return bullets[1:] if start < paragraphs[0].start else bullets


def _elements(paragraphs: list[Paragraph], splices: list[Splice]) -> Iterator[_Element]:
    source = [
        (element, paragraph.raw if element["endIndex"] == paragraph.end else None)
        for paragraph in reversed(paragraphs)
        for element in reversed(paragraph.raw["elements"])
    ]
    for splice in splices:
        yield from _take(source, splice.start)
        index = splice.start
        for number, piece in enumerate(splice.new, 1):
            if splice.only_restyles:
                index += piece.size
                yield from (_styled(piece, *each) for each in _take(source, index))
            else:
                text = {"endIndex": piece.size, "textRun": {"content": piece.text}}
                kept = splice.old[-1].layout if splice.old and number == len(splice.new) else None
                yield _styled(piece, text, {"paragraphStyle": kept.style} if kept else {})
        _take(source, splice.end)
    yield from reversed(source)


def _take(source: list[_Element], index: int) -> list[_Element]:
    """Removes what comes before an index from elements that are held last to first."""
    taken = []
    while source and (start := source[-1][0].get("startIndex", 0)) < index:
        element, paragraph = source.pop()
        if element["endIndex"] > index:
            run = element["textRun"]
            head, tail = utf16.split(run["content"], index - start)
            rest = {**element, "startIndex": index, "textRun": {**run, "content": tail}}
            source.append((rest, paragraph))
            element = {**element, "endIndex": index, "textRun": {**run, "content": head}}
            paragraph = None
        taken.append((element, paragraph))
    return taken


def _styled(piece: Piece, element: Json, paragraph: Json | None) -> _Element:
    style = {"textStyle": dict(piece.style)}
    element = {k: v | style if isinstance(v, dict) else v for k, v in element.items()}
    if piece.layout is None:
        return element, None
    layout = _with_lasting_id(piece.layout, (paragraph or {}).get("paragraphStyle", {}))
    new: dict[str, Any] = {**(paragraph or {}), "paragraphStyle": layout}
    new.pop("bullet", None)
    if bullet := piece.layout.bullet:
        new["bullet"] = {"listId": bullet.list_id, "textStyle": dict(bullet.style)}
        new["bullet"] |= {"nestingLevel": bullet.depth} if bullet.depth else {}
    return element, new


def _with_lasting_id(layout: Layout, was: Style) -> Style:
    """A paragraph's new style, with a heading id only if it had that one and keeps it."""
    style = dict(layout.style)
    demoted = layout.named_style == "NORMAL_TEXT" != was.get("namedStyleType", "NORMAL_TEXT")
    if demoted or style.get("headingId") != was.get("headingId"):
        style.pop("headingId", None)
    return style


def _blocks(elements: Iterator[_Element]) -> Iterator[Json]:
    own: list[Json] = []
    index = 0
    for element, paragraph in elements:
        end = index + element["endIndex"] - element.get("startIndex", 0)
        own.append({**element, "startIndex": index, "endIndex": end})
        index = end
        if paragraph is not None:
            yield {"endIndex": end, "paragraph": {**paragraph, "elements": own}}
            own, index = [], 0
