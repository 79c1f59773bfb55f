"""Applies splices to a document in memory."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from docmile.document import Document, Json, Paragraph, Segment, utf16
from docmile.document.rebuild import replace_nodes
from docmile.edits.content import Piece
from docmile.edits.lists import list_json
from docmile.edits.splice import Splice
from docmile.edits.word_diff import stretches

_Element = tuple[Json, Json | None]
"""One of Google's elements and, if it ends a paragraph, that paragraph."""


def apply_splices(document: Document, splices: Sequence[Splice]) -> Document:
    """The document after fitted splices. A new list gets an id of Docmile's own."""
    nodes: dict[Segment, dict[tuple[int, ...], Sequence[Json]]] = {}
    lists: dict[str | None, dict[str, Json]] = {}
    taken = {list_id for tab in document.tabs for list_id in tab.raw.get("lists", ())}
    ids = (list_id for n in count() if (list_id := f"new.{n}") not in taken)
    for paragraphs, group in stretches(document, splices):
        segment = paragraphs[0].segment
        blocks = list(_blocks(_elements(paragraphs, group)))
        above = None
        for bullet in (block["paragraph"].get("bullet", {}) for block in blocks):
            # Neighbouring new items of one preset are one list.
            if (preset := bullet.get("preset")) and preset != above:
                lists.setdefault(segment.tab_id, {})[list_id := next(ids)] = list_json(preset)
            if above := preset:
                bullet["listId"] = list_id
                del bullet["preset"]
        for paragraph in paragraphs:
            path = (*paragraph.container.path, paragraph.position)
            nodes.setdefault(segment, {})[path] = blocks if paragraph is paragraphs[0] else ()
    return replace_nodes(document, nodes, lists)


def _elements(paragraphs: list[Paragraph], splices: list[Splice]) -> Iterator[_Element]:
    source = [
        (element, paragraph.raw if element["endIndex"] == paragraph.end else None)
        for paragraph in reversed(paragraphs)
        for element in reversed(paragraph.raw["elements"])
    ]
    for splice in splices:
        yield from _take(source, splice.start)
        index = splice.start
        for piece in splice.new:
            if splice.only_restyles:
                index += piece.size
                yield from (_styled(piece, *each) for each in _take(source, index))
            else:
                text = {"endIndex": piece.size, "textRun": {"content": piece.text}}
                yield _styled(piece, text, {})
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
    new: dict[str, Any] = {**(paragraph or {}), "paragraphStyle": dict(piece.layout.style)}
    new.pop("bullet", None)
    if bullet := piece.layout.bullet:
        new["bullet"] = {"listId": bullet.list_id, "textStyle": dict(bullet.style)}
        new["bullet"] |= {"nestingLevel": bullet.depth} if bullet.depth else {}
        new["bullet"] |= {"preset": bullet.preset} if bullet.list_id is None else {}
    return element, new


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
