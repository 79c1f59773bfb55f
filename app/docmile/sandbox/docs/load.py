"""Reads the reply of a ``documents.get``, with or without tabs."""

from collections.abc import Iterator
from itertools import count

from docmile.sandbox.discovery import properties
from docmile.sandbox.docs.model import SEGMENT_GROUPS, Document, Tab, Thread, without
from docmile.sandbox.docs.segment import OBJECT, Block, Look, Segment, to_units
from docmile.sandbox.errors import Json

_LARGEST_OBJECT = 1_000_000
_INDEXES = ("startIndex", "endIndex")
_PER_REPLY = ("documentId", "revisionId", "suggestionsViewMode", "commentsViewMode")

new_seam = count(1).__next__


def load(source: Json) -> Document:
    """The document keeps parts of ``source``, which must not change afterwards."""
    tab_fields = properties("DocumentTab")
    only_tab = {
        "tabProperties": {"tabId": "t.0", "title": "Tab 1", "index": 0},
        "documentTab": {name: value for name, value in source.items() if name in tab_fields},
    }
    fields = without(source, "tabs", "comments", "suggestions", *_PER_REPLY, *tab_fields)
    return Document(
        fields,
        list(_tabs(source.get("tabs") or [only_tab], None)),
        {each["commentId"]: Thread(None, each) for each in source.get("comments", ())},
        {each["suggestionId"]: Thread(None, each) for each in source.get("suggestions", ())},
    )


def _tabs(sources: list[Json], parent: str | None) -> Iterator[Tab]:
    for source in sources:
        family = {"parentTabId": parent} if parent else {}
        tab = load_tab(source["tabProperties"] | family, source["documentTab"])
        yield tab
        yield from _tabs(source.get("childTabs", []), tab.id)


def load_tab(tab_properties: Json, source: Json) -> Tab:
    segments = {"": load_segment(source["body"])}
    for group, key in SEGMENT_GROUPS.items():
        for name, segment in source.get(group, {}).items():
            segments[name] = load_segment({key: name} | segment)
    fields = without(source, "body", "namedRanges", "commentAnchors", *SEGMENT_GROUPS)
    tab = Tab(tab_properties, segments, fields)
    for name, namesakes in source.get("namedRanges", {}).items():
        for named in namesakes["namedRanges"]:
            tab.range_names[named["namedRangeId"]] = name
            _anchor(tab, named["namedRangeId"], named["ranges"])
    for anchor_id, anchor in source.get("commentAnchors", {}).items():
        _anchor(tab, anchor_id, anchor.get("ranges", []))
    return tab


def _anchor(tab: Tab, anchor_id: str, ranges: list[Json]) -> None:
    for each in ranges:
        segment = tab.segments[each.get("segmentId", "")]
        tie(segment, each.get("startIndex", 0), each["endIndex"], anchor_id)


def tie(segment: Segment, start: int, end: int, anchor_id: str) -> None:
    segment.repaint(start, end, lambda look: look._replace(anchors=look.anchors | {anchor_id}))


def load_segment(source: Json) -> Segment:
    return Segment(_blocks(source["content"]), without(source, "content"))


def _blocks(content: list[Json]) -> Iterator[Block]:
    for element in content:
        kind, fields = _variant(element)
        if kind == "paragraph":
            yield _paragraph(fields)
        elif kind == "table":
            yield from _table(fields)
        elif kind == "tableOfContents":
            yield Block(kind, without(fields, "content"))
            yield from _blocks(fields["content"])
            yield Block("end")
        else:
            size = _size(element)
            yield Block(kind, fields, OBJECT * size, Block.looks * size)


def _table(table: Json) -> Iterator[Block]:
    yield Block("table", without(table, "tableRows"))
    for row in table["tableRows"]:
        yield Block("row", without(row, "tableCells", *_INDEXES))
        for cell in row["tableCells"]:
            yield Block("cell", without(cell, "content", *_INDEXES))
            yield from _blocks(cell["content"])
    yield Block("end")


def _paragraph(paragraph: Json) -> Block:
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
    return Block("paragraph", without(paragraph, "elements"), "".join(texts), tuple(looks))


def _variant(element: Json) -> tuple[str, Json]:
    for name, value in element.items():
        if name not in _INDEXES:
            return name, value
    raise ValueError("An element has nothing but indexes.")


def _size(element: Json) -> int:
    size = int(element["endIndex"] - element.get("startIndex", 0)) if "endIndex" in element else 1
    if not 0 <= size <= _LARGEST_OBJECT:
        raise ValueError("An element's indexes cannot be right.")
    return size
