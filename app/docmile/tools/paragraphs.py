"""Tools that add, remove or restyle one paragraph."""

import re
from dataclasses import replace

from docmile import edits
from docmile.document import Document, Paragraph, Selection
from docmile.edits import Block, Change
from docmile.edits.build.blocks import Kind
from docmile.edits.content import sibling
from docmile.messages import Notice
from docmile.tools.shapes import DeleteParagraph, InsertParagraph, SetHeadingLevel
from docmile.tools.targets import check_unchanged, paragraph_in

_TYPED_BULLET = re.compile(r"^\s*[-*•]\s+")


def insert_paragraph(document: Document, shape: InsertParagraph, scope: Selection | None) -> Change:
    paragraph = paragraph_in(document, shape.paragraph_id, scope)
    lines = re.split(r"\r?\n", shape.text.strip("\r\n"))
    depth = _depth(paragraph)
    if shape.kind in ("bullet", "number") or (shape.kind is None and depth is not None):
        lines = [_TYPED_BULLET.sub("", line) for line in lines]
    if shape.kind is not None:
        level = 0 if shape.kind == "paragraph" else depth or 0
        blocks = [Block.of(line, shape.kind, level) for line in lines]
    elif paragraph.kind in ("title", "subtitle", "heading"):
        blocks = [Block.of(line, "paragraph") for line in lines]
    else:
        blocks = [Block.of(line) for line in lines]
    if shape.before or shape.kind or (last := _last_descendant(document, paragraph)) is paragraph:
        return edits.insert_blocks(document, paragraph, blocks, before=shape.before)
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


def delete_paragraph(document: Document, shape: DeleteParagraph, scope: Selection | None) -> Change:
    paragraph = paragraph_in(document, shape.paragraph_id, scope)
    check_unchanged(paragraph, shape.original_text)
    change = edits.remove_paragraphs(document, [paragraph])
    stays = [Notice("CELL_STAYS")] if paragraph.cell and not change.splices[0].is_structural else []
    return replace(change, needs_confirmation=True, warnings=(*change.warnings, *stays))


def set_heading_level(
    document: Document, shape: SetHeadingLevel, scope: Selection | None
) -> Change:
    paragraph = paragraph_in(document, shape.paragraph_id, scope)
    return edits.set_heading_level(document, paragraph, shape.level)
