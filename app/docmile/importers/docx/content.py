"""The paragraphs, tables and notes of a Word file."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, fromstring

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import OpcPackage, Unmarshaller
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.opc.pkgreader import PackageReader

from docmile.importers import defaults
from docmile.importers.builders import define, document, paragraph, run, table
from docmile.importers.defaults import JsonDict
from docmile.importers.docx.numbering import WordNumbering
from docmile.importers.docx.styles import W, WordStyles, value

_R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_CHARACTERS = {"tab": "\t", "br": "\v", "cr": "\v", "noBreakHyphen": "‑", "softHyphen": "\xad"}
_TRACKED = {
    "ins": "suggestedInsertionIds",
    "moveTo": "suggestedInsertionIds",
    "del": "suggestedDeletionIds",
    "moveFrom": "suggestedDeletionIds",
}
_WRAPPERS = {"sdt", "sdtContent", "customXml", "smartTag", "fldSimple"}
_MOST_COLUMNS = 63
"""Word's own limit. A wider span would let a few bytes ask for any number of cells."""


def docx_document(file: BinaryIO, title: str, most_paragraphs: int) -> JsonDict:
    """A Word file as a document.

    Raises ``ValueError``, ``KeyError`` or ``SyntaxError`` if the archive is no Word file, and
    ``OverflowError`` if it has more paragraphs than that, or more table cells.
    """
    main = _main_part(file)
    if (body := _xml(main).find(f"{W}body")) is None:
        raise ValueError("The main part has no body")
    converter = _Converter(main, most_paragraphs)
    content = converter.content(body, main)
    for region in ("header", "footer"):
        for part in _related(main, region):
            converter.add_segment(region, _xml(part), part)
    return document(title, content, converter.tab)


def _main_part(file: BinaryIO) -> Part:
    """The part with the text, unparsed. ``docx.Document`` would build a second tree of each."""

    def unparsed(name: PackURI, kind: str, _link: str, blob: bytes, package: Any) -> Part:
        return Part(name, kind, blob, package)

    package = OpcPackage()
    Unmarshaller.unmarshal(PackageReader.from_file(file), package, unparsed)  # type: ignore[no-untyped-call]
    return package.part_related_by(RELATIONSHIP_TYPE.OFFICE_DOCUMENT)


def _related(main: Part, kind: str) -> list[Part]:
    links = (link for link in main.rels.values() if link.reltype.endswith(f"/{kind}"))
    return [link.target_part for link in links if not link.is_external]


def _xml(part: Part) -> Element:
    return fromstring(part.blob)


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _children(parent: Element | None) -> Iterator[Element]:
    """An element's children, without the wrappers of form fields and the like."""
    for child in () if parent is None else parent:
        yield from _children(child) if _tag(child) in _WRAPPERS else [child]


def _in_contents_box(parent: Element | None) -> set[Element]:
    """What Word and LibreOffice mark as a table of contents, whatever its styles are called."""
    mark = f"{W}sdtPr/{W}docPartObj/{W}docPartGallery[@{W}val='Table of Contents']"
    boxes = () if parent is None else parent.iterfind(f"{W}sdt")
    return {block for box in boxes if box.find(mark) is not None for block in _children(box)}


class _Converter:
    def __init__(self, main: Part, most: int) -> None:
        def root(kind: str) -> Element:
            return next(map(_xml, _related(main, kind)), Element(kind))

        self.tab: JsonDict = {}
        self._styles = WordStyles(root("styles"))
        self._numbering = WordNumbering(root("numbering"), self._styles, self.tab)
        self._notes = {
            (kind, note.get(f"{W}id")): (note, part)
            for kind in ("footnote", "endnote")
            for part in _related(main, f"{kind}s")
            for note in _xml(part)
        }
        self._headings = 0
        self._left = {"paragraphs": most, "cells": most}
        self._text_boxes: list[Element] = []

    def content(self, parent: Element | None, part: Part) -> list[JsonDict]:
        content: list[JsonDict] = []
        listed = _in_contents_box(parent)
        for in_contents, blocks in groupby(
            _children(parent), lambda block: block in listed or self._is_contents(block)
        ):
            read = [each for block in blocks for each in self._block(block, part)]
            content += [{"tableOfContents": {"content": read}}] if in_contents else read
        return content

    def add_segment(self, region: str, source: Element, part: Part) -> str:
        content = self.content(source, part) or [paragraph([])]
        segment: JsonDict = {"content": content}
        segment[f"{region}Id"] = segment_id = define(self.tab, f"{region}s", segment)
        return segment_id

    def _spend(self, what: str, count: int) -> None:
        self._left[what] -= count
        if self._left[what] < 0:
            raise OverflowError(f"Too many {what}")

    def _is_contents(self, block: Element) -> bool:
        return self._styles.name(block).rstrip("0123456789 ") in ("toc", "contents")

    def _block(self, block: Element, part: Part) -> Iterator[JsonDict]:
        if _tag(block) == "p":
            yield self._paragraph(block, part)
            # Docs has no text boxes, and what they say must not go unread.
            boxes, self._text_boxes = self._text_boxes, []
            for box in boxes:
                yield from self.content(box, part)
        elif _tag(block) == "tbl":
            yield from self._table(block, part)

    def _paragraph(self, source: Element, part: Part) -> JsonDict:
        self._spend("paragraphs", 1)
        style = self._styles.paragraph_style(source)
        if "namedStyleType" in style:
            self._headings += 1
            style["headingId"] = f"h.{self._headings}"
        bullet = self._numbering.bullet(source)
        elements = list(self._inline(source, part, {}, {}))
        return paragraph(elements, style, **({"bullet": bullet} if bullet else {}))

    def _inline(
        self, parent: Element, part: Part, style: JsonDict, tracked: JsonDict
    ) -> Iterator[JsonDict]:
        for child in _children(parent):
            tag = _tag(child)
            if tag == "r" and (own := self._styles.text_style(child)) is not None:
                for element in self._run(child, style | own):
                    yield {kind: detail | tracked for kind, detail in element.items()}
            elif tag == "hyperlink":
                link = part.rels.get(child.get(f"{_R}id", ""))
                linked = defaults.LINK_STYLE | {"link": {"url": link.target_ref}} if link else {}
                yield from self._inline(child, part, style | linked, tracked)
            elif tag in _TRACKED:
                change = {_TRACKED[tag]: [f"suggest.{child.get(f'{W}id')}"]}
                yield from self._inline(child, part, style, tracked | change)
            elif tag in ("oMath", "oMathPara"):
                yield {"equation": {}}

    def _run(self, source: Element, style: JsonDict) -> Iterator[JsonDict]:
        for child in source:
            tag = _tag(child)
            if tag in ("t", "delText"):
                yield run((child.text or "").replace("\n", " "), style)
            elif tag == "br" and child.get(f"{W}type") in ("page", "column"):
                continue
            elif tag in _CHARACTERS:
                yield run(_CHARACTERS[tag], style)
            elif tag in ("footnoteReference", "endnoteReference"):
                yield from self._note(tag.removesuffix("Reference"), child.get(f"{W}id"))
            elif tag in ("drawing", "pict", "object", "AlternateContent"):
                # The alternatives after the first repeat it for older programs.
                shape = child[0] if tag == "AlternateContent" and len(child) else child
                boxes = list(shape.iter(f"{W}txbxContent"))
                self._text_boxes += boxes
                yield from () if boxes else [self._picture()]

    def _note(self, kind: str, note_id: str | None) -> Iterator[JsonDict]:
        if note := self._notes.pop((kind, note_id), None):
            footnote_id = self.add_segment("footnote", *note)
            number = str(len(self.tab["footnotes"]))
            yield {"footnoteReference": {"footnoteId": footnote_id, "footnoteNumber": number}}

    def _picture(self) -> JsonDict:
        definition: JsonDict = {"inlineObjectProperties": {"embeddedObject": {}}}
        definition["objectId"] = object_id = define(self.tab, "inlineObjects", definition)
        return {"inlineObjectElement": {"inlineObjectId": object_id, "textStyle": {}}}

    def _table(self, source: Element, part: Part) -> Iterator[JsonDict]:
        """A table. Word leaves out the cells that a merge covers, and Docs keeps them, empty."""
        rows: list[list[list[JsonDict]]] = []
        spans: dict[tuple[int, int], list[int]] = {}
        merging: dict[int, list[int]] = {}
        for row in (each for each in _children(source) if _tag(each) == "tr"):
            cells: list[list[JsonDict]] = [[]] * _width(value(row, "trPr/gridBefore") or 0)
            for cell in (each for each in _children(row) if _tag(each) == "tc"):
                width, column = max(_width(value(cell, "tcPr/gridSpan") or 1), 1), len(cells)
                if value(cell, "tcPr/vMerge") not in (None, "restart") and column in merging:
                    merging[column][0] += 1
                else:
                    merging[column] = spans[len(rows), column] = [1, width]
                cells += [self.content(cell, part), *[[]] * (width - 1)]
            rows.append(cells)
        if columns := _width(max(map(len, rows), default=0)):
            self._spend("cells", len(rows) * columns)
            full = [(row + [[]] * columns)[:columns] for row in rows]
            yield table([[cell or [paragraph([])] for cell in row] for row in full], spans)


def _width(columns: str | int) -> int:
    if not 0 <= int(columns) <= _MOST_COLUMNS:
        raise ValueError("A table is wider than Word allows")
    return int(columns)
