"""Turns a ``documents.get`` reply into a ``Document``."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from docmile import limits
from docmile.document.model import Document, Tab
from docmile.document.paragraph import Cell, Container, Paragraph, Region, Segment
from docmile.document.runs import OPEN, PLAIN, Json, read_text
from docmile.errors import BadInput, TooLarge

_OTHER_REGIONS: tuple[Region, ...] = ("header", "footer", "footnote")
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


def read_document(reply: Json) -> Document:
    """Read a reply with tabs or in the older shape. It is wrapped, not copied: do not change it."""
    try:
        return _read(reply)
    except (AttributeError, KeyError, TypeError) as error:
        raise BadInput("BAD_DOCUMENT") from error


def _read(reply: Json) -> Document:
    if "tabs" in reply:
        tabs = tuple(_tabs(reply["tabs"], None, 1))
    elif "body" in reply:
        tabs = (Tab(None, "", None, reply),)
    else:
        raise BadInput("BAD_DOCUMENT")
    walk = _Walk()
    segments: dict[Segment, tuple[Paragraph, ...]] = {}
    for tab in tabs:
        for container in _segments(tab, segments):
            first = len(walk.paragraphs)
            walk.through(container)
            segments[container.segment] = tuple(walk.paragraphs[first:])
    return Document(
        id=reply.get("documentId", ""),
        title=_UNSTORABLE.sub("", reply.get("title", "")),
        revision_id=reply.get("revisionId"),
        tabs=tabs,
        paragraphs=tuple(walk.paragraphs),
        segments=segments,
        raw=reply,
    )


def _tabs(tabs: Sequence[Json], parent_id: str | None, depth: int) -> Iterator[Tab]:
    for tab in tabs:
        _check_depth(depth)
        properties = tab.get("tabProperties", PLAIN)
        tab_id = properties.get("tabId")
        yield Tab(tab_id, properties.get("title", ""), parent_id, tab.get("documentTab", PLAIN))
        yield from _tabs(tab.get("childTabs", ()), tab_id, depth + 1)


def _segments(tab: Tab, read: Mapping[Segment, Sequence[Paragraph]]) -> Iterator[Container]:
    """The body comes first, and must be in ``read`` before the rest are asked for."""
    yield Container(Segment(tab.id), "body", tab.raw.get("body", PLAIN).get("content", ()))
    for region in _OTHER_REGIONS:
        held = tab.raw.get(f"{region}s", PLAIN)
        # Google's maps come in no fixed order, and ids must not change between two reads.
        order = _footnote_order(read[Segment(tab.id)]) if region == "footnote" and held else {}
        for segment_id in sorted(held, key=lambda key: (order.get(key, len(order)), key)):
            content = held[segment_id].get("content", ())
            yield Container(Segment(tab.id, segment_id), region, content)


def _footnote_order(body: Sequence[Paragraph]) -> dict[str, int]:
    references = (
        element["footnoteReference"].get("footnoteId", "")
        for paragraph in body
        if OPEN in paragraph.text
        for element in paragraph.raw["elements"]
        if "footnoteReference" in element
    )
    return {footnote_id: place for place, footnote_id in enumerate(references)}


class _Walk:
    """Numbers paragraphs and tables in reading order. Blocks of unknown kinds are passed over."""

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self._tables = count()

    def through(self, container: Container, depth: int = 0) -> None:
        paragraphs = self.paragraphs
        for position, block in enumerate(container.content):
            if "paragraph" in block:
                text = read_text(block["paragraph"].get("elements", []))
                paragraphs.append(Paragraph(len(paragraphs) + 1, text, container, position))
            elif "table" in block:
                self._table(block["table"], container, position, depth + 1)
            elif "tableOfContents" in block:
                _check_depth(depth + 1)
                content = block["tableOfContents"].get("content", ())
                path = (*container.path, position)
                inner = replace(container, content=content, path=path, in_contents=True)
                self.through(inner, depth + 1)

    def _table(self, table: Json, outer: Container, position: int, depth: int) -> None:
        _check_depth(depth)
        number = next(self._tables)
        for row, cells in enumerate(table.get("tableRows", ())):
            for column, raw in enumerate(cells.get("tableCells", ())):
                style = raw.get("tableCellStyle", PLAIN)
                spans = style.get("rowSpan", 1), style.get("columnSpan", 1)
                cell = Cell(number, row, column, *spans, outer.cell)
                path = (*outer.path, position, row, column)
                content = raw.get("content", ())
                self.through(
                    Container(outer.segment, outer.region, content, path, cell, outer.in_contents),
                    depth,
                )


def _check_depth(depth: int) -> None:
    if depth > limits.NESTING:
        raise TooLarge("TOO_DEEP.document", limit=limits.NESTING)
