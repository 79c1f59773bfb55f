"""Makes Docs JSON from Markdown or plain text."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docmile.sandbox.docs import defaults
from docmile.sandbox.docs.load import load
from docmile.sandbox.docs.render import render
from docmile.sandbox.errors import Json
from docmile.sandbox.files import new_file_id

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

UNTITLED = "Untitled document"

_MONOSPACED = {"weightedFontFamily": {"fontFamily": "Roboto Mono", "weight": 400}}
_EMPHASIS = {"strong": {"bold": True}, "em": {"italic": True}, "s": {"strikethrough": True}}
_BREAKS = {"softbreak": " ", "hardbreak": "\v"}
_PRESETS = {
    "bullet_list": "BULLET_DISC_CIRCLE_SQUARE",
    "ordered_list": "NUMBERED_DECIMAL_ALPHA_ROMAN",
}
_CONTROL = re.compile("[\x00-\x08\x0c-\x1f]")


def text_document(text: str, title: str = UNTITLED) -> Json:
    """A document with one plain paragraph for each line."""
    lines = re.split(r"\r\n?|\n", text)
    if len(lines) > 1 and not lines[-1]:
        lines.pop()
    return _document(title, [_paragraph([_run(line, {})]) for line in lines], {})


def markdown_document(text: str, title: str = UNTITLED) -> Json:
    """A document with the headings, emphasis, links, lists, tables, images and code of ``text``."""
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    converter = _Converter()
    content = list(converter.blocks(SyntaxTreeNode(parser.parse(text))))
    return _document(title, content, converter.tab)


def _document(title: str, elements: list[Json], tab: Json) -> Json:
    content: list[Json] = [{"sectionBreak": defaults.SECTION_BREAK}]
    for element in elements:
        # A table has a paragraph on each side.
        if "table" in element and "paragraph" not in content[-1]:
            content.append(_paragraph([]))
        content.append(element)
    if "paragraph" not in content[-1]:
        content.append(_paragraph([]))
    styles = {"documentStyle": defaults.DOCUMENT_STYLE, "namedStyles": defaults.NAMED_STYLES}
    indexed = render(load({"title": title, "body": {"content": content}} | styles | tab))
    reply = {
        "documentId": new_file_id(),
        "revisionId": "1",
        "suggestionsViewMode": "SUGGESTIONS_INLINE",
    }
    unshared: Json = json.loads(json.dumps(indexed | reply))
    return unshared


def _run(text: str, style: Json) -> Json:
    return {"textRun": {"content": _CONTROL.sub("", text), "textStyle": style}}


def _paragraph(elements: list[Json], style: Json | None = None, **fields: object) -> Json:
    """A paragraph of ``elements``, its equal neighbouring runs joined, ending in a newline."""
    joined: list[Json] = []
    for element in elements:
        run, last = element.get("textRun"), joined[-1].get("textRun") if joined else None
        if run and last and run["textStyle"] == last["textStyle"]:
            last["content"] += run["content"]
        elif not run or run["content"]:
            joined.append(element)
    last = joined[-1].get("textRun") if joined else None
    # As in the editor, the newline looks like the text when all of it looks the same.
    if last and (not last["textStyle"] or (len(joined) == 1 and "link" not in last["textStyle"])):
        last["content"] += "\n"
    else:
        joined.append(_run("\n", {}))
    paragraph_style = defaults.NORMAL_PARAGRAPH | (style or {})
    return {"paragraph": {"elements": joined, "paragraphStyle": paragraph_style, **fields}}


class _Converter:
    def __init__(self) -> None:
        self.tab: Json = {}
        self._headings = 0

    def blocks(self, parent: "Node") -> Iterator[Json]:
        for node in parent.children:
            yield from self._block(node)

    def _block(self, node: "Node") -> Iterator[Json]:
        if node.type == "paragraph":
            yield _paragraph(list(self._inline(node, {})))
        elif node.type == "heading":
            self._headings += 1
            style = {"namedStyleType": f"HEADING_{node.tag[1]}", "headingId": f"h.{self._headings}"}
            yield _paragraph(list(self._inline(node, {})), style)
        elif node.type in _PRESETS:
            yield from self._list(node, 0, None)
        elif node.type in ("fence", "code_block"):
            for line in node.content.removesuffix("\n").split("\n"):
                yield defaults.empty_paragraph(_CONTROL.sub("", line) + "\n", _MONOSPACED)
        elif node.type == "table":
            yield self._table(node)
        elif node.type == "hr":
            yield _paragraph([{"horizontalRule": {"textStyle": {}}}])
        else:
            yield from self.blocks(node)

    def _list(self, node: "Node", level: int, list_id: str | None) -> Iterator[Json]:
        list_id = list_id or self._add("lists", defaults.new_list(_PRESETS[node.type]))
        level = min(level, defaults.LIST_LEVELS - 1)
        bullet = {"listId": list_id, "textStyle": {}} | ({"nestingLevel": level} if level else {})
        for item in node.children:
            for number, child in enumerate(item.children):
                if child.type in _PRESETS:
                    yield from self._list(
                        child, level + 1, list_id if child.type == node.type else None
                    )
                elif number == 0 and child.type == "paragraph":
                    elements = list(self._inline(child, {}))
                    yield _paragraph(elements, defaults.indents(level), bullet=bullet)
                else:
                    yield from self._block(child)

    def _table(self, node: "Node") -> Json:
        rows = [
            {"tableCells": [self._cell(cell) for cell in row.children], "tableRowStyle": {}}
            for section in node.children
            for row in section.children
        ]
        columns = len(rows[0]["tableCells"])
        return {"table": {"rows": len(rows), "columns": columns, "tableRows": rows}}

    def _cell(self, node: "Node") -> Json:
        content = [_paragraph(list(self._inline(node, {})))]
        return {"content": content, "tableCellStyle": {"rowSpan": 1, "columnSpan": 1}}

    def _inline(self, parent: "Node", style: Json) -> Iterator[Json]:
        for node in parent.children:
            if node.type == "image":
                yield self._image(node)
            elif node.type == "link" and node.attrs["href"]:
                link = {"link": {"url": node.attrs["href"]}}
                yield from self._inline(node, style | defaults.LINK_STYLE | link)
            elif node.type == "code_inline":
                yield _run(node.content, style | _MONOSPACED)
            elif node.type == "text" or node.type in _BREAKS:
                yield _run(_BREAKS.get(node.type) or node.content.replace("\n", " "), style)
            else:
                yield from self._inline(node, style | _EMPHASIS.get(node.type, {}))

    def _image(self, node: "Node") -> Json:
        image = {"description": node.content, "imageProperties": {"sourceUri": node.attrs["src"]}}
        definition: Json = {"inlineObjectProperties": {"embeddedObject": image}}
        definition["objectId"] = object_id = self._add("inlineObjects", definition)
        return {"inlineObjectElement": {"inlineObjectId": object_id, "textStyle": {}}}

    def _add(self, group: str, definition: Json) -> str:
        definitions = self.tab.setdefault(group, {})
        name = f"kix.{group.lower()}{len(definitions) + 1}"
        definitions[name] = definition
        return name
