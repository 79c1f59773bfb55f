"""Reads the reply of a ``documents.get``, with or without tabs."""

from collections.abc import Iterator
from itertools import count

from docmile.importers import JsonDict
from docmile.sandbox.discovery import properties
from docmile.sandbox.docs.model import SEGMENT_GROUPS, DocState, TabState, Thread, without
from docmile.sandbox.docs.segment import OBJECT, FlatBlock, Look, SegmentState, to_units

_LARGEST_OBJECT = 1_000_000
_INDEXES = ("startIndex", "endIndex")
_PER_REPLY = ("documentId", "revisionId", "suggestionsViewMode", "commentsViewMode")

new_seam = count(1).__next__


def load(source: JsonDict) -> DocState:
    """The document keeps parts of ``source``, which must not change afterwards."""
    tab_fields = properties("DocumentTab")
    only_tab = {
        "tabProperties": {"tabId": "t.0", "title": "Tab 1", "index": 0},
        "documentTab": {name: value for name, value in source.items() if name in tab_fields},
    }
    fields = without(source, "tabs", "comments", "suggestions", *_PER_REPLY, *tab_fields)
    return DocState(
        fields,
        list(_tabs(source.get("tabs") or [only_tab], None)),
        {each["commentId"]: Thread(None, each) for each in source.get("comments", ())},
        {each["suggestionId"]: Thread(None, each) for each in source.get("suggestions", ())},
    )


def _tabs(sources: list[JsonDict], parent: str | None) -> Iterator[TabState]:
    for source in sources:
        family = {"parentTabId": parent} if parent else {}
        tab = load_tab(source["tabProperties"] | family, source["documentTab"])
        yield tab
        yield from _tabs(source.get("childTabs", []), tab.id)


def load_tab(tab_properties: JsonDict, source: JsonDict) -> TabState:
    segments = {"": load_segment(source["body"])}
    for group, key in SEGMENT_GROUPS.items():
        for name, segment in source.get(group, {}).items():
            segments[name] = load_segment({key: name} | segment)
    fields = without(source, "body", "namedRanges", "commentAnchors", *SEGMENT_GROUPS)
    tab = TabState(tab_properties, segments, fields)
    for name, namesakes in source.get("namedRanges", {}).items():
        for named in namesakes["namedRanges"]:
            tab.range_names[named["namedRangeId"]] = name
            _anchor(tab, named["namedRangeId"], named["ranges"])
    for anchor_id, anchor in source.get("commentAnchors", {}).items():
        _anchor(tab, anchor_id, anchor.get("ranges", []))
    return tab


def _anchor(tab: TabState, anchor_id: str, ranges: list[JsonDict]) -> None:
    for each in ranges:
        segment = tab.segments[each.get("segmentId", "")]
        tie(segment, each.get("startIndex", 0), each["endIndex"], anchor_id)


def tie(segment: SegmentState, start: int, end: int, anchor_id: str) -> None:
    segment.repaint(start, end, lambda look: look._replace(anchors=look.anchors | {anchor_id}))


def load_segment(source: JsonDict) -> SegmentState:
    return SegmentState(_blocks(source["content"]), without(source, "content"))


def _blocks(content: list[JsonDict]) -> Iterator[FlatBlock]:
    for element in content:
        kind, fields = _variant(element)
        if kind == "paragraph":
            yield _paragraph(fields)
        elif kind == "table":
            yield from _table(fields)
        elif kind == "tableOfContents":
            yield FlatBlock(kind, without(fields, "content"))
            yield from _blocks(fields["content"])
            yield FlatBlock("end")
        else:
            size = _size(element)
            yield FlatBlock(kind, fields, OBJECT * size, FlatBlock.looks * size)


def _table(table: JsonDict) -> Iterator[FlatBlock]:
    yield FlatBlock("table", without(table, "tableRows"))
    for row in table["tableRows"]:
        yield FlatBlock("row", without(row, "tableCells", *_INDEXES))
        for cell in row["tableCells"]:
            yield FlatBlock("cell", without(cell, "content", *_INDEXES))
            yield from _blocks(cell["content"])
    yield FlatBlock("end")


def _paragraph(paragraph: JsonDict) -> FlatBlock:
    texts: list[str] = []
    looks: list[Look] = []
    for element in paragraph["elements"]:
        kind, fields = _variant(element)
        if kind == "textRun":
            texts.append(to_units(fields["content"]))
            look = Look(kind, without(fields, "content"))
            if looks and looks[-1].fields == look.fields:
                look = look._replace(seam=new_seam())
        else:
            texts.append(OBJECT * _size(element))
            look = Look(kind, fields, seam=new_seam())
        looks += [look] * len(texts[-1])
    return FlatBlock("paragraph", without(paragraph, "elements"), "".join(texts), tuple(looks))


def _variant(element: JsonDict) -> tuple[str, JsonDict]:
    for name, value in element.items():
        if name not in _INDEXES:
            return name, value
    raise ValueError("An element has nothing but indexes.")


def _size(element: JsonDict) -> int:
    size = int(element["endIndex"] - element.get("startIndex", 0)) if "endIndex" in element else 1
    if not 0 <= size <= _LARGEST_OBJECT:
        raise ValueError("An element's indexes cannot be right.")
    return size
