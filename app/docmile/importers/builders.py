"""Builds Docs JSON from runs, paragraphs and tables, whichever format they were read from."""

import json
import re
import secrets
from collections.abc import Iterable

from docmile.importers import defaults
from docmile.importers.defaults import JsonDict

UNTITLED = "Untitled document"
_CONTROL = re.compile("[\x00-\x08\x0c-\x1f]")


def run(text: str, style: JsonDict) -> JsonDict:
    return {"textRun": {"content": _CONTROL.sub("", text), "textStyle": style}}


def paragraph(
    elements: Iterable[JsonDict], style: JsonDict | None = None, **fields: object
) -> JsonDict:
    """A paragraph of ``elements``, its equal neighbouring runs joined, ending in one newline."""
    joined: list[JsonDict] = []
    for element in elements:
        text, last = element.get("textRun"), joined[-1].get("textRun") if joined else None
        if text and last and text["textStyle"] == last["textStyle"]:
            last["content"] += text["content"]
        elif not text or text["content"]:
            joined.append(element)
    last = joined[-1].get("textRun") if joined else None
    # As in the editor, the newline looks like the text when all of it looks the same.
    if last and (not last["textStyle"] or (len(joined) == 1 and "link" not in last["textStyle"])):
        last["content"] = last["content"].removesuffix("\n") + "\n"
    else:
        joined.append(run("\n", {}))
    paragraph_style = defaults.NORMAL_PARAGRAPH | (style or {})
    return {"paragraph": {"elements": joined, "paragraphStyle": paragraph_style, **fields}}


def table(rows: list[list[list[JsonDict]]]) -> JsonDict:
    """A table, given the paragraphs of each cell of each row."""
    style = {"tableCellStyle": {"rowSpan": 1, "columnSpan": 1}}
    built = [
        {"tableCells": [{"content": cell} | style for cell in row], "tableRowStyle": {}}
        for row in rows
    ]
    return {"table": {"rows": len(rows), "columns": len(rows[0]), "tableRows": built}}


def define(tab: JsonDict, group: str, definition: JsonDict) -> str:
    """Adds a definition to a tab's ``lists`` or ``inlineObjects``, and gives its id."""
    definitions = tab.setdefault(group, {})
    name = f"kix.{group.lower()}{len(definitions) + 1}"
    definitions[name] = definition
    return name


def document(title: str, elements: Iterable[JsonDict], tab: JsonDict) -> JsonDict:
    """A document with those paragraphs and tables, and the definitions in ``tab``."""
    content: list[JsonDict] = [{"sectionBreak": defaults.SECTION_BREAK}]
    for element in elements:
        # A table has a paragraph on each side.
        if "table" in element and "paragraph" not in content[-1]:
            content.append(paragraph([]))
        content.append(element)
    if "paragraph" not in content[-1]:
        content.append(paragraph([]))
    _index(content, 0)
    styles = {"documentStyle": defaults.DOCUMENT_STYLE, "namedStyles": defaults.NAMED_STYLES}
    properties = {"tabId": "t.0", "title": "Tab 1", "index": 0}
    body = {"body": {"content": content}}
    fields = {
        "title": title,
        "tabs": [{"tabProperties": properties, "documentTab": body | styles | tab}],
        "documentId": "1" + secrets.token_urlsafe(32),
        "revisionId": "1",
        "suggestionsViewMode": "SUGGESTIONS_INLINE",
    }
    unshared: JsonDict = json.loads(json.dumps(fields))
    return unshared


def text_document(text: str, title: str = UNTITLED) -> JsonDict:
    """A document with one plain paragraph for each line."""
    lines = re.split(r"\r\n?|\n", text)
    if len(lines) > 1 and not lines[-1]:
        lines.pop()
    return document(title, (paragraph([run(line, {})]) for line in lines), {})


def _index(parts: list[JsonDict], index: int) -> int:
    """Gives each part its indexes, in UTF-16 units from ``index``, and returns the last."""
    for part in parts:
        if index:
            part["startIndex"] = index
        if "textRun" in part:
            index += len(part["textRun"]["content"].encode("utf-16-le", "surrogatepass")) // 2
        elif "paragraph" in part:
            index = _index(part["paragraph"]["elements"], index)
        elif "table" in part:
            index = _index(part["table"]["tableRows"], index + 1) + 1
        else:
            # A row, a cell, a break or an object takes one index, before whatever it holds.
            index = _index(part.get("tableCells") or part.get("content", []), index + 1)
        part["endIndex"] = index
    return index
