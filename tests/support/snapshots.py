"""Flattens Docs JSON for exact comparisons. It shares no code with the product or the sandbox.

Two documents with equal snapshots look the same to a reader, however their runs are cut. A value
equal to the inherited one counts as unset, because Google stores it so when it is written.
"""

from typing import NamedTuple

OBJECT = "\ufffc"
EDITOR_DEFAULTS = {
    "textStyle": {
        **dict.fromkeys(["bold", "italic", "underline", "strikethrough", "smallCaps"], False),
        "backgroundColor": {},
        "foregroundColor": {"color": {"rgbColor": {}}},
        "fontSize": {"magnitude": 11, "unit": "PT"},
        "weightedFontFamily": {"fontFamily": "Arial", "weight": 400},
        "baselineOffset": "NONE",
    },
    "paragraphStyle": {"direction": "LEFT_TO_RIGHT"},
}


class Line(NamedTuple):
    """One paragraph."""

    text: str
    """Without the final newline. Each object is U+FFFC."""
    characters: list
    """(character or object, style), the newline included. Pending suggestions are in the style."""
    style: dict
    bullet: dict | None
    path: tuple
    """Where it is: empty, or ("table", row, column) or ("contents",) for each level of nesting."""


def snapshot(document, *, ids=True):
    """The lines of each (tab id, segment id). ``ids=False`` leaves out heading and list ids."""
    return {
        (tab_id, segment_id): [
            _line(paragraph, path, tab, ids) for paragraph, path in _paragraphs(content)
        ]
        for tab_id, tab in _tabs(document)
        for segment_id, content in _segments(tab).items()
    }


def texts(document):
    """The text of every paragraph: each tab's body, then its headers, footers and footnotes."""
    return [line.text for lines in snapshot(document).values() for line in lines]


def anchored(document):
    """The text under each named range, by name, and under each comment, by id."""
    comments = document.get("comments", [])
    found = {comment["commentId"]: "" for comment in comments}
    for _, tab in _tabs(document):
        for name, namesakes in tab.get("namedRanges", {}).items():
            found[name] = "".join(_covered(tab, each) for each in namesakes["namedRanges"])
        for comment in comments:
            if anchor := tab.get("commentAnchors", {}).get(comment.get("anchorId")):
                found[comment["commentId"]] = _covered(tab, anchor)
    return found


def _covered(tab, anchor):
    covered = b""
    for each in anchor.get("ranges", []):
        for paragraph, _ in _paragraphs(_segments(tab)[each.get("segmentId", "")]):
            for element in paragraph["elements"]:
                offset = element.get("startIndex", 0)
                start, end = (max(0, each.get(k, 0) - offset) for k in ("startIndex", "endIndex"))
                text = element.get("textRun", {}).get("content", OBJECT)
                covered += text.encode("utf-16-le")[2 * start : 2 * end]
    return covered.decode("utf-16-le")


def _tabs(parent):
    if "body" in parent:
        yield "t.0", parent
    for tab in parent.get("tabs") or parent.get("childTabs", []):
        yield tab["tabProperties"]["tabId"], tab["documentTab"]
        yield from _tabs(tab)


def _segments(tab):
    others = tab.get("headers", {}) | tab.get("footers", {}) | tab.get("footnotes", {})
    return {name: segment["content"] for name, segment in ({"": tab["body"]} | others).items()}


def _paragraphs(content, path=()):
    for element in content:
        if "paragraph" in element:
            yield element["paragraph"], path
        elif "tableOfContents" in element:
            yield from _paragraphs(element["tableOfContents"]["content"], (*path, "contents"))
        elif "table" in element:
            for r, row in enumerate(element["table"]["tableRows"]):
                for c, cell in enumerate(row["tableCells"]):
                    yield from _paragraphs(cell["content"], (*path, "table", r, c))


def _line(paragraph, path, tab, ids):
    own = paragraph.get("paragraphStyle", {})
    name = own.get("namedStyleType", "NORMAL_TEXT")
    inherited = _inherited(tab, name, "textStyle")
    characters = [pair for each in paragraph["elements"] for pair in _characters(each, inherited)]
    text = "".join(each if isinstance(each, str) else OBJECT for each, _ in characters)
    style = _own(own, _inherited(tab, name, "paragraphStyle")) | {"namedStyleType": name}
    style |= _without(paragraph, "elements", "paragraphStyle", "bullet")
    if bullet := paragraph.get("bullet"):
        bullet = bullet | {"textStyle": _own(bullet.get("textStyle", {}), inherited)}
    if not ids:
        style, bullet = _without(style, "headingId"), bullet and _without(bullet, "listId")
    return Line(text.removesuffix("\n"), characters, style, bullet, path)


def _characters(element, inherited):
    ((kind, fields),) = _without(element, "startIndex", "endIndex").items()
    marks = {name: value for name, value in fields.items() if name.startswith("suggested")}
    style = _own(fields.get("textStyle", {}), inherited) | marks
    if kind == "textRun":
        return [(character, style) for character in fields["content"]]
    return [({kind: _without(fields, "textStyle", *marks)}, style)]


def _inherited(tab, name, kind):
    named = {each["namedStyleType"]: each for each in tab.get("namedStyles", {}).get("styles", [])}
    normal, own = (named.get(each, {}).get(kind, {}) for each in ("NORMAL_TEXT", name))
    return EDITOR_DEFAULTS[kind] | normal | own


def _own(style, inherited):
    return {k: v for k, v in _without_zeros(style).items() if v != inherited.get(k)}


def _without_zeros(value):
    if not isinstance(value, dict):
        return value
    return {k: _without_zeros(v) for k, v in value.items() if v is False or v != 0}


def _without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}
