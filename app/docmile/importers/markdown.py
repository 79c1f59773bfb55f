"""Reads Markdown as a document."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docmile.importers import defaults
from docmile.importers.builders import UNTITLED, define, document, paragraph, run, table
from docmile.importers.defaults import JsonDict

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

_MONOSPACED = {"weightedFontFamily": {"fontFamily": "Roboto Mono", "weight": 400}}
_EMPHASIS = {"strong": {"bold": True}, "em": {"italic": True}, "s": {"strikethrough": True}}
_BREAKS = {"softbreak": " ", "hardbreak": "\v"}
_NO_BREAK_AFTER_MARK = re.compile(r"^( *(?:#{1,6}|[-*+]|\d+[.)]))\xa0", re.MULTILINE)
"""Pasted from a page, or typed with the Option key still down, it would hide a heading or list."""
_PRESETS = {
    "bullet_list": "BULLET_DISC_CIRCLE_SQUARE",
    "ordered_list": "NUMBERED_DECIMAL_ALPHA_ROMAN",
}


def markdown_document(text: str, title: str = UNTITLED) -> JsonDict:
    """A document with the headings, emphasis, links, lists, tables, images and code of ``text``."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    converter = _Converter()
    content = list(
        converter.blocks(SyntaxTreeNode(parser.parse(_NO_BREAK_AFTER_MARK.sub(r"\1 ", text))))
    )
    return document(title, content, converter.tab)


class _Converter:
    def __init__(self) -> None:
        self.tab: JsonDict = {}
        self._headings = 0

    def blocks(self, parent: "Node") -> Iterator[JsonDict]:
        for node in parent.children:
            yield from self._block(node)

    def _block(self, node: "Node") -> Iterator[JsonDict]:
        if node.type == "paragraph":
            yield paragraph(self._inline(node, {}))
        elif node.type == "heading":
            self._headings += 1
            style = {"namedStyleType": f"HEADING_{node.tag[1]}", "headingId": f"h.{self._headings}"}
            yield paragraph(self._inline(node, {}), style)
        elif node.type in _PRESETS:
            yield from self._list(node, 0, None)
        elif node.type in ("fence", "code_block"):
            for line in node.content.removesuffix("\n").split("\n"):
                yield paragraph([run(line + "\n", _MONOSPACED)])
        elif node.type == "table":
            rows = (row for section in node.children for row in section.children)
            yield table(
                [[[paragraph(self._inline(cell, {}))] for cell in row.children] for row in rows]
            )
        elif node.type == "hr":
            yield paragraph([{"horizontalRule": {"textStyle": {}}}])
        else:
            yield from self.blocks(node)

    def _list(self, node: "Node", level: int, list_id: str | None) -> Iterator[JsonDict]:
        level = min(level, defaults.LIST_LEVELS - 1)
        # A list that running text interrupts goes on as a new one, from the number typed.
        if list_id is None or "start" in node.attrs:
            definition = defaults.new_list(_PRESETS[node.type])
            glyphs = definition["listProperties"]["nestingLevels"][level]
            glyphs["startNumber"] = node.attrs.get("start", 1)
            list_id = define(self.tab, "lists", definition)
        bullet = {"listId": list_id, "textStyle": {}} | ({"nestingLevel": level} if level else {})
        for item in node.children:
            for number, child in enumerate(item.children):
                if child.type in _PRESETS:
                    yield from self._list(
                        child, level + 1, list_id if child.type == node.type else None
                    )
                elif number == 0 and child.type == "paragraph":
                    elements = self._inline(child, {})
                    yield paragraph(elements, defaults.indents(level), bullet=bullet)
                else:
                    yield from self._block(child)

    def _inline(self, parent: "Node", style: JsonDict) -> Iterator[JsonDict]:
        for node in parent.children:
            if node.type == "image":
                yield self._image(node)
            elif node.type == "link" and node.attrs["href"]:
                link = {"link": {"url": node.attrs["href"]}}
                yield from self._inline(node, style | defaults.LINK_STYLE | link)
            elif node.type == "code_inline":
                yield run(node.content, style | _MONOSPACED)
            elif node.type == "text" or node.type in _BREAKS:
                yield run(_BREAKS.get(node.type) or node.content.replace("\n", " "), style)
            else:
                yield from self._inline(node, style | _EMPHASIS.get(node.type, {}))

    def _image(self, node: "Node") -> JsonDict:
        image = {"description": node.content, "imageProperties": {"sourceUri": node.attrs["src"]}}
        definition: JsonDict = {"inlineObjectProperties": {"embeddedObject": image}}
        definition["objectId"] = object_id = define(self.tab, "inlineObjects", definition)
        return {"inlineObjectElement": {"inlineObjectId": object_id, "textStyle": {}}}
