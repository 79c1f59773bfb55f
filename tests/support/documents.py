"""Small ``documents.get`` replies, written inline.

A block is a string (a paragraph), a ``para(…)`` or a list of rows (a table). A cell is a block or
a tuple of blocks.
"""

from docmile.document import read_document

IMAGE = {"inlineObjectElement": {"inlineObjectId": "i"}}
MONO = {"weightedFontFamily": {"fontFamily": "Roboto Mono"}}


def run(text, style=None, **more):
    return {"textRun": {"content": text, "textStyle": style or {}, **more}}


def para(*parts, style="NORMAL_TEXT", **more):
    elements = [run(part) if isinstance(part, str) else dict(part) for part in (*parts, "\n")]
    return {
        "paragraph": {"elements": elements, "paragraphStyle": {"namedStyleType": style}, **more}
    }


def content(*blocks, at=0):
    """Structural elements with their indexes, as Google counts them."""
    laid_out = []
    for block in blocks:
        element, end = _lay_out(para(block) if isinstance(block, str) else block, at)
        laid_out.append(_ranged(element, at, end))
        at = end
    return laid_out


def body(*blocks):
    return {"body": {"content": [{"endIndex": 1, "sectionBreak": {}}, *content(*blocks, at=1)]}}


def tab(tab_id, held, *children):
    properties = {"tabId": tab_id, "title": tab_id.upper()}
    return {"tabProperties": properties, "documentTab": held, "childTabs": list(children)}


def docs_json(*blocks, **more):
    """A whole reply with one tab. ``more`` goes beside its body: headers, lists and the like."""
    return {"tabs": [tab("t.0", body(*blocks) | more)]}


def document(*blocks, **more):
    return read_document(docs_json(*blocks, **more))


def _ranged(element, start, end):
    return element | {"endIndex": end} | ({"startIndex": start} if start else {})


def _lay_out(block, at):
    if isinstance(block, list):
        return _table(block, at)
    if "paragraph" not in block:
        return block, at + 1
    elements = []
    for element in block["paragraph"]["elements"]:
        text = element.get("textRun", {}).get("content", "?")
        size = element.get("size") or len(text.encode("utf-16-le")) // 2
        elements.append(_ranged(element, at, at + size))
        at += size
    return {"paragraph": block["paragraph"] | {"elements": elements}}, at


def _table(rows, at):
    at += 1
    laid_out = []
    for row in rows:
        at += 1
        cells = []
        for cell in row:
            cells.append(
                {"content": content(*(cell if isinstance(cell, tuple) else [cell]), at=at + 1)}
            )
            at = cells[-1]["content"][-1]["endIndex"]
        laid_out.append({"tableCells": cells})
    return {"table": {"tableRows": laid_out}}, at + 1
