"""Documents for the language checks, written as lines. With no indexes, they cannot be edited."""

import re
from itertools import groupby

from docmile.document import read_document

INLINE = re.compile(r"(\*\*.+?\*\*|`.+?`|~~.+?~~|⟨.+?⟩)")
MARKED = {
    "**": {"textStyle": {"bold": True}},
    "`": {"textStyle": {"weightedFontFamily": {"fontFamily": "Courier New"}}},
    "~~": {"suggestedDeletionIds": ["suggest.1"]},
}


def prose(*lines, title="Untitled"):
    """``! title``, ``## heading``, ``- item``, ``|a|b|`` and ``> contents``, with ``**bold**``,
    ```code```, ``~~suggested deletion~~``, ``⟨image⟩`` and ``⟨A Person⟩`` inside."""
    return read_document(prose_json(*lines, title=title))


def prose_json(*lines, title="Untitled"):
    content = []
    for mark, group in groupby(lines, key=lambda line: line[:1]):
        if mark == "|":
            content.append({"table": {"tableRows": [row(line) for line in group]}})
        elif mark == ">":
            content.append({"tableOfContents": {"content": [block(line[2:]) for line in group]}})
        else:
            content += map(block, group)
    return {"documentId": "prose", "title": title, "body": {"content": content}}


def row(line):
    return {"tableCells": [{"content": [block(cell)]} for cell in line[1:-1].split("|")]}


def block(line):
    mark, text = re.fullmatch(r"(?:(#+|!|-) )?(.*)", line, re.DOTALL).groups("")
    style = f"HEADING_{len(mark)}" if "#" in mark else "TITLE" if mark == "!" else "NORMAL_TEXT"
    elements = [element(part) for part in (*INLINE.split(text), "\n") if part]
    paragraph = {"elements": elements, "paragraphStyle": {"namedStyleType": style}}
    return {"paragraph": paragraph | ({"bullet": {"listId": "list"}} if mark == "-" else {})}


def element(part):
    if part == "⟨image⟩":
        return {"inlineObjectElement": {}}
    if INLINE.fullmatch(part) is None:
        return {"textRun": {"content": part}}
    if part.startswith("⟨"):
        return {"person": {"personProperties": {"name": part[1:-1]}}}
    mark = next(mark for mark in MARKED if part.startswith(mark))
    return {"textRun": {"content": part[len(mark) : -len(mark)], **MARKED[mark]}}
