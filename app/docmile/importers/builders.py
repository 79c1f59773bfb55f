"""Builds Docs JSON from runs, paragraphs and tables, whichever format they were read from."""

import re
import secrets
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy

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
        if text and last and text | {"content": ""} == last | {"content": ""}:
            last["content"] += text["content"]
        elif not text or text["content"]:
            joined.append(element)
    last = joined[-1].get("textRun") if joined else None
    # As in the editor, the newline looks like the text when all of it looks the same.
    last = last if last and last.keys() == {"content", "textStyle"} else None
    if last and (not last["textStyle"] or (len(joined) == 1 and "link" not in last["textStyle"])):
        last["content"] = last["content"].removesuffix("\n") + "\n"
    else:
        joined.append(run("\n", {}))
    paragraph_style = defaults.NORMAL_PARAGRAPH | (style or {})
    return {"paragraph": {"elements": joined, "paragraphStyle": paragraph_style, **fields}}


def table(
    rows: list[list[list[JsonDict]]], spans: Mapping[tuple[int, int], Sequence[int]] | None = None
) -> JsonDict:
    """A table, given the paragraphs of each cell, and the rows and columns that some span."""

    def cell(row: int, column: int) -> JsonDict:
        height, width = (spans or {}).get((row, column), (1, 1))
        style = {"rowSpan": height, "columnSpan": width}
        return {"content": rows[row][column], "tableCellStyle": style}

    built = [
        {"tableCells": [cell(number, column) for column in range(len(row))], "tableRowStyle": {}}
        for number, row in enumerate(rows)
    ]
    return {"table": {"rows": len(rows), "columns": len(rows[0]), "tableRows": built}}


def define(tab: JsonDict, group: str, definition: JsonDict) -> str:
    """Adds a definition to a tab's ``lists``, ``footnotes`` or the like, and gives its id."""
    definitions = tab.setdefault(group, {})
    name = f"kix.{group.lower()}{len(definitions) + 1}"
    definitions[name] = definition
    return name


def document(title: str, elements: Iterable[JsonDict], tab: JsonDict) -> JsonDict:
    """A document with those paragraphs and tables, and the definitions in ``tab``.

    Runs may share one style object, so a caller that alters styles copies the result first.
    """
    content: list[JsonDict] = [{"sectionBreak": deepcopy(defaults.SECTION_BREAK)}]
    for element in elements:
        # A table has a paragraph on each side.
        if "table" in element and "paragraph" not in content[-1]:
            content.append(paragraph([]))
        content.append(element)
    if "paragraph" not in content[-1]:
        content.append(paragraph([]))
    _index(content, 0)
    for group in ("headers", "footers", "footnotes"):
        for segment in tab.get(group, {}).values():
            _index(segment["content"], 0)
    styles = {"documentStyle": defaults.DOCUMENT_STYLE, "namedStyles": defaults.NAMED_STYLES}
    properties = {"tabId": "t.0", "title": "Tab 1", "index": 0}
    body = {"body": {"content": content}}
    return {
        "title": title,
        "tabs": [{"tabProperties": properties, "documentTab": body | deepcopy(styles) | tab}],
        "documentId": "1" + secrets.token_urlsafe(32),
        "revisionId": "1",
        "suggestionsViewMode": "SUGGESTIONS_INLINE",
    }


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
        elif "tableOfContents" in part:
            index = _index(part["tableOfContents"]["content"], index + 1) + 1
        else:
            # A row, a cell, a break or an object takes one index, before whatever it holds.
            index = _index(part.get("tableCells") or part.get("content", []), index + 1)
        part["endIndex"] = index
    return index
