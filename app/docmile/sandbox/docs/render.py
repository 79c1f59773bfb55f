"""Writes a document as ``documents.get`` returns it. The result shares parts with the document."""

from collections import defaultdict

from docmile.importers import JsonDict
from docmile.sandbox.docs.model import SEGMENT_GROUPS, DocState, TabState, Thread
from docmile.sandbox.docs.segment import FlatBlock, Look, SegmentState, from_units


def render(document: DocState, *, tabs: bool = True, comments: bool = False) -> JsonDict:
    if not tabs:
        return document.fields | _tab(document.tabs[0], set())
    threads = document.comments.values() if comments else ()
    anchors = {thread.fields.get("anchorId", "") for thread in threads}
    top: list[JsonDict] = []
    by_id: dict[str, JsonDict] = {}
    for tab in document.tabs:
        by_id[tab.id] = {"tabProperties": tab.properties, "documentTab": _tab(tab, anchors)}
        parent = tab.properties.get("parentTabId")
        (by_id[parent].setdefault("childTabs", []) if parent else top).append(by_id[tab.id])
    return document.fields | {"tabs": top}


def render_threads(document: DocState, reader: str | None) -> JsonDict:
    """The comments and suggestions. A suggestion whose text was deleted is gone."""
    pending = document.pending_suggestions() if document.suggestions else set()
    suggestions = [
        thread
        for suggestion_id, thread in document.suggestions.items()
        if suggestion_id in pending or thread.fields.get("status") != "OPEN"
    ]
    groups = {"comments": list(document.comments.values()), "suggestions": suggestions}
    return {
        name: [render_thread(thread, reader) for thread in threads]
        for name, threads in groups.items()
        if threads
    }


def render_thread(thread: Thread, reader: str | None) -> JsonDict:
    def seen(post: JsonDict, author: str | None) -> JsonDict:
        own = author is not None and author == reader
        return post | {"author": post["author"] | {"me": True}} if own else post

    fields = dict(thread.fields)
    if "headPost" in fields:
        fields["headPost"] = seen(fields["headPost"], thread.author)
    if replies := fields.pop("replies", None):
        fields["replies"] = [
            seen(post, thread.repliers.get(post.get("postId"))) for post in replies
        ]
    return fields


def _tab(tab: TabState, comment_anchors: set[str]) -> JsonDict:
    fields: JsonDict = {"body": _segment(tab.segments[""])}
    for name, segment in tab.segments.items():
        for group, key in SEGMENT_GROUPS.items():
            if key in segment.fields:
                fields.setdefault(group, {})[name] = _segment(segment)
    fields |= tab.fields
    ranges = _anchored_ranges(tab) if tab.range_names or comment_anchors else {}
    for anchor_id, covered in ranges.items():
        if anchor_id in comment_anchors:
            anchor = {"anchorId": anchor_id, "ranges": covered}
            fields.setdefault("commentAnchors", {})[anchor_id] = anchor
    for range_id, name in tab.range_names.items():
        if range_id in ranges:
            names = fields.setdefault("namedRanges", {})
            namesakes = names.setdefault(name, {"name": name, "namedRanges": []})["namedRanges"]
            namesakes.append({"namedRangeId": range_id, "name": name, "ranges": ranges[range_id]})
    return fields


def _anchored_ranges(tab: TabState) -> dict[str, list[JsonDict]]:
    ranges = defaultdict[str, list[JsonDict]](list)
    for name, segment in tab.segments.items():
        where = {"segmentId": name} if name else {}
        latest: dict[str, JsonDict] = {}
        for start, end, look in segment.runs():
            for anchor_id in sorted(look.anchors):
                if anchor_id in latest and latest[anchor_id]["endIndex"] == start:
                    latest[anchor_id]["endIndex"] = end
                else:
                    latest[anchor_id] = _span(start, end) | where
                    ranges[anchor_id].append(latest[anchor_id])
    return ranges


def _segment(segment: SegmentState) -> JsonDict:
    return segment.fields | {"content": _Writer(segment.blocks).content()}


def _span(start: int, end: int) -> JsonDict:
    return {"startIndex": start, "endIndex": end} if start else {"endIndex": end}


class _Writer:
    """Nests flat blocks again, counting their indexes."""

    def __init__(self, blocks: list[FlatBlock]) -> None:
        self._left = blocks[::-1]
        self._index = 0

    def content(self) -> list[JsonDict]:
        content = []
        while self._left and self._left[-1].kind not in ("row", "cell", "end"):
            start, block = self._take()
            fields = block.fields
            if block.is_paragraph:
                fields = {"elements": _elements(block, start)} | fields
            elif block.kind == "table":
                fields = fields | {"tableRows": self._parts("row")}
                self._take()
            elif block.kind == "tableOfContents":
                fields = fields | {"content": self.content()}
                self._take()
            content.append(_span(start, self._index) | {block.kind: fields})
        return content

    def _parts(self, kind: str) -> list[JsonDict]:
        parts = []
        while self._left[-1].kind == kind:
            start, block = self._take()
            if kind == "row":
                inside = {"tableCells": self._parts("cell")}
            else:
                inside = {"content": self.content()}
            parts.append(_span(start, self._index) | inside | block.fields)
        return parts

    def _take(self) -> tuple[int, FlatBlock]:
        start, block = self._index, self._left.pop()
        self._index += len(block.text)
        return start, block


def _elements(block: FlatBlock, index: int) -> list[JsonDict]:
    elements = []
    for start, end, look in _visible_runs(block):
        fields = look.fields
        if look.kind == "textRun":
            text = block.text[start:end]
            fields = {"content": text if text.isascii() else from_units(text), **fields}
        element = _span(index + start, index + end)
        element[look.kind] = fields
        elements.append(element)
    return elements


def _visible_runs(block: FlatBlock) -> list[tuple[int, int, Look]]:
    """The block's runs, joined again where only an anchor parts them."""
    runs: list[tuple[int, int, Look]] = []
    for start, end, look in block.runs:
        if runs and (last := runs[-1][2]).seam == look.seam and last.fields == look.fields:
            start = runs.pop()[0]
        runs.append((start, end, look))
    return runs
