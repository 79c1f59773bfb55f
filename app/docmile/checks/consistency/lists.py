"""Counts the list that a colon announces, in the paragraphs after it or in running text."""

import re

from docmile.checks.consistency.shared import COMMON
from docmile.checks.registry import CheckInput
from docmile.document import Paragraph
from docmile.text.folding import fold

_ASIDE = re.compile(r"\([^()]*\)|«[^«»]*»|“[^“”]*”")
_COMMA = re.compile(r",(?!\d)")
_LONGEST_ITEM = 7
_DASHES = ("- ", "– ", "— ", "• ", "* ", "· ")


def items_after(given: CheckInput, paragraph_id: int) -> list[int]:
    """The ids of the top-level items that come right after a paragraph: bullets, or a series."""
    document = given.document
    first = _next_written(given, paragraph_id)
    if first is None or first.heading_level:
        return []
    items = [first.id]
    if clause := given.clauses.at(first.id):
        if clause.previous:
            return []
        while (after := _next_written(given, clause.last_id)) and (
            (following := given.clauses.at(after.id)) and following.previous is clause
        ):
            clause = following
            items.append(after.id)
        return items
    if (depth := _depth(first)) is None or depth == _depth(document[paragraph_id]):
        return []
    item: Paragraph | None = first
    while item and (item := _next_written(given, item.id)):
        if (own := _depth(item)) is None or own < depth:
            break
        items += [item.id] * (own == depth)
    return items


def _depth(paragraph: Paragraph) -> int | None:
    if paragraph.bullet is not None:
        return int(paragraph.bullet.get("nestingLevel", 0))
    return 0 if paragraph.text.lstrip().startswith(_DASHES) else None


def _next_written(given: CheckInput, paragraph_id: int) -> Paragraph | None:
    container = given.document[paragraph_id].container
    while (after := given.document.paragraph(paragraph_id + 1)) and after.container is container:
        if given.texts[after.id].strip():
            return after
        paragraph_id += 1
    return None


def inline_items(text: str) -> range:
    """How many things a list in running text may have: "R and D" may be one or two."""
    text = fold(_ASIDE.sub("", text))
    parts = text.split(";") if ";" in text else _COMMA.split(text)
    pieces = [piece for part in parts for piece in COMMON.and_.split(part) if piece.strip()]
    is_closed = ";" in text or COMMON.and_.search(parts[-1])
    if not is_closed or any(len(piece.split()) > _LONGEST_ITEM for piece in pieces):
        return range(0)
    last_is_two = ";" not in text and not COMMON.and_.match(parts[-1].strip())
    return range(len(parts) + last_is_two, len(pieces) + 1)
