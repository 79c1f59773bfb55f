"""Adds a paragraph or list item beside another."""

import re
from typing import Literal

from docmile import edits
from docmile.document import Document, Paragraph
from docmile.edits import Block, Change
from docmile.edits.build.blocks import Kind
from docmile.edits.content import sibling
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Arguments, Number, Options, Text, tool

_TYPED_BULLET = re.compile(r"^\s*[-*•]\s+")


class InsertParagraph(Arguments):
    """Adds a paragraph after that one, or `before` it. Beside a list item it is another item,
    unless `kind` says otherwise."""

    tool: Literal["insert_paragraph"]
    paragraph_id: Number
    text: Text
    before: bool = False
    kind: Literal["paragraph", "bullet", "number"] | None = None


@tool(InsertParagraph, rank=50, topic="new_paragraph", adds_beside=True)
def insert_paragraph(document: Document, given: InsertParagraph, options: Options) -> Change:
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    lines = re.split(r"\r?\n", given.text.strip("\r\n"))
    depth = _depth(paragraph)
    if given.kind in ("bullet", "number") or (given.kind is None and depth is not None):
        lines = [_TYPED_BULLET.sub("", line) for line in lines]
    if given.kind is not None:
        level = 0 if given.kind == "paragraph" else depth or 0
        blocks = [Block.of(line, given.kind, level) for line in lines]
    elif paragraph.kind in ("title", "subtitle", "heading"):
        blocks = [Block.of(line, "paragraph") for line in lines]
    else:
        blocks = [Block.of(line) for line in lines]
    if given.before or given.kind or (last := _last_descendant(document, paragraph)) is paragraph:
        return edits.insert_blocks(document, paragraph, blocks, before=given.before)
    # Straight after an item with sub-items, the new item would take them over.
    kind: Kind = "number" if paragraph.id in document.item_numbers else "bullet"
    return edits.insert_blocks(document, last, [Block.of(line, kind, depth or 0) for line in lines])


def _depth(paragraph: Paragraph) -> int | None:
    return None if paragraph.bullet is None else int(paragraph.bullet.get("nestingLevel", 0))


def _last_descendant(document: Document, item: Paragraph) -> Paragraph:
    depth, last = _depth(item), item
    while depth is not None and (following := sibling(document, last, 1)):
        if (_depth(following) or 0) <= depth:
            break
        last = following
    return last
