"""Makes a changed copy of a document in memory. It shares whatever JSON did not change."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from docmile.document.model import Anchor, Document
from docmile.document.paragraph import Segment
from docmile.document.reader import read_document
from docmile.document.runs import Json

Nodes = Mapping[tuple[int, ...], Sequence[Json]]
"""What replaces each block, row or cell, by its path: ``(*container.path, position)``."""

_CHILDREN = ("elements", "tableRows", "tableCells", "content")
_WRAPPERS = ("paragraph", "table", "tableOfContents")


def replace_nodes(
    document: Document, nodes: Mapping[Segment, Nodes], lists: Mapping[str | None, Json]
) -> Document:
    """The document with nodes replaced, ``lists`` added by tab, and every later index moved.

    The indexes inside a new node may count from anywhere.
    """

    def change(tab_id: str | None, tab: Json) -> Json:
        new = {**tab, "lists": {**tab.get("lists", {}), **lists.get(tab_id, {})}}
        for segment in (segment for segment in nodes if segment.tab_id == tab_id):
            holder, key = new, segment.segment_id or "body"
            if segment.segment_id:
                region = f"{document.segments[segment][0].container.region}s"
                holder = new[region] = dict(new[region])
            content = _shifted(holder[key]["content"], 0, (), nodes[segment])[0]
            holder[key] = {**holder[key], "content": content}
        return new

    return _with_tabs(document, change)


def with_footnotes(
    document: Document, tab_id: str | None, footnotes: Mapping[str, Json | None]
) -> Document:
    """The document with some of a tab's footnotes set, or with None removed."""

    def change(own_id: str | None, tab: Json) -> Json:
        held = {**tab.get("footnotes", {}), **(footnotes if own_id == tab_id else {})}
        return {**tab, "footnotes": {key: note for key, note in held.items() if note}}

    return _with_tabs(document, change)


def with_threads(
    document: Document, comments: Sequence[Json], anchors: Sequence[Anchor] = ()
) -> Document:
    """The document with just these comments, and with some more anchors for them."""

    def change(tab_id: str | None, tab: Json) -> Json:
        added = {
            name: {"ranges": [{"segmentId": at.segment_id, "startIndex": start, "endIndex": end}]}
            for name, at, start, end in anchors
            if at.tab_id == tab_id
        }
        return {**tab, "commentAnchors": {**tab.get("commentAnchors", {}), **added}}

    return read_document({**_with_tabs(document, change).raw, "comments": comments})


def move_anchors(
    document: Document, move: Callable[[Segment, int, int], tuple[int, int]]
) -> Document:
    """The document with the ranges of its comments and names moved. Emptied ones are dropped."""

    def moved(tab_id: str | None, held: Json) -> Json:
        ranges = []
        for part in held.get("ranges", ()):
            segment = Segment(tab_id, part.get("segmentId") or None)
            start, end = move(segment, part.get("startIndex", 0), part.get("endIndex", 0))
            ranges += [{**part, "startIndex": start, "endIndex": end}] if start < end else []
        return {**held, "ranges": ranges}

    def change(tab_id: str | None, tab: Json) -> Json:
        comments = {key: moved(tab_id, held) for key, held in tab.get("commentAnchors", {}).items()}
        names = {
            name: {**group, "namedRanges": [moved(tab_id, h) for h in group.get("namedRanges", ())]}
            for name, group in tab.get("namedRanges", {}).items()
        }
        return {**tab, "commentAnchors": comments, "namedRanges": names}

    return _with_tabs(document, change) if document.comments or document.named_ranges else document


def _with_tabs(document: Document, change: Callable[[str | None, Json], Json]) -> Document:
    def changed(tab: Json) -> Json:
        own = change(tab.get("tabProperties", {}).get("tabId"), tab.get("documentTab", {}))
        return {**tab, "documentTab": own, "childTabs": [*map(changed, tab.get("childTabs", ()))]}

    raw = document.raw
    raw = {**raw, "tabs": [*map(changed, raw["tabs"])]} if "tabs" in raw else change(None, raw)
    return read_document({**raw, "revisionId": None})


def laid_out(nodes: Iterable[Json], start: int) -> list[Json]:
    """The nodes one after another from an index, wherever their own indexes count from."""
    result: list[Json] = []
    for node in nodes:
        result += _shifted([node], start - node.get("startIndex", 0), (), {})[0]
        start = result[-1]["endIndex"]
    return result


def _shifted(
    nodes: Sequence[Json], shift: int, path: tuple[int, ...], replaced: Nodes
) -> tuple[list[Json], int]:
    """The nodes moved by ``shift``, and the shift of what follows them."""
    result: list[Json] = []
    for position, node in enumerate(nodes):
        here, start = (*path, position), node.get("startIndex", 0) + shift
        if here in replaced:
            result += (new := laid_out(replaced[here], start))
            shift = (new[-1]["endIndex"] if new else start) - node["endIndex"]
        elif not shift and "paragraph" in node:
            result.append(node)
        else:
            copy: dict[str, Any] = {**node, "startIndex": start}
            holder = copy
            for name in node.keys() & _WRAPPERS:
                holder = copy[name] = dict(node[name])
            for name in holder.keys() & _CHILDREN:
                holder[name], shift = _shifted(holder[name], shift, here, replaced)
            copy["endIndex"] = node.get("endIndex", 0) + shift
            result.append(copy)
    return result, shift
