"""``insertText``: where text may go, how it looks, and how it splits paragraphs."""

import re
from itertools import pairwise

import regex

from docmile.importers import JsonDict
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.load import new_seam
from docmile.sandbox.docs.model import new_id, without
from docmile.sandbox.docs.segment import INSERTED, FlatBlock, Look, from_units, to_units
from docmile.sandbox.errors import Invalid, internal

_STRIPPED = re.compile("[\x00-\x08\x0c-\x1f\ue000-\uf8ff]")
_NONCHARACTER = re.compile("[\ufdd0-\ufdef]")
_GRAPHEME = regex.compile(r"\X")
_FIRST_COMBINING = "\u0300"
_GRAPHEME_REACH = 256


def insert_text(edit: Edit, request: JsonDict) -> JsonDict:
    if not request.get("text"):
        raise Invalid("Insert text requests must specify text to insert.")
    insert(edit, insertion_point(edit, request), request["text"])
    return {}


def insertion_point(edit: Edit, request: JsonDict) -> IndexRange:
    where = edit.location(request)
    number, offset = where.segment.find(where.start)
    block = where.segment.blocks[number]
    if not block.is_paragraph or splits_object(block, offset):
        raise Invalid(
            "The insertion index must be inside the bounds of an existing paragraph. "
            "You can still create new paragraphs by inserting newlines."
        )
    shift = _grapheme_end(block.text, offset) - offset
    if shift and not edit.contrary:
        raise Invalid("The insertion index cannot be within a grapheme cluster.")
    return where._replace(start=where.start + shift, end=where.end + shift)


def splits_object(block: FlatBlock, offset: int) -> bool:
    """Whether ``offset`` is inside something that takes several indexes, as an equation does."""
    if not 0 < offset < len(block.text):
        return False
    before, after = block.looks[offset - 1 : offset + 1]
    return after.kind != "textRun" and (before.kind, before.seam) == (after.kind, after.seam)


def _grapheme_end(units: str, offset: int) -> int:
    """The first boundary between graphemes at or after ``offset``."""
    if offset == 0 or max(units[offset - 1 : offset + 1]) < _FIRST_COMBINING:
        return offset
    end = offset - 1
    while end > max(0, offset - _GRAPHEME_REACH) and units[end] >= _FIRST_COMBINING:
        end -= 1
    for grapheme in _GRAPHEME.finditer(from_units(units[end : offset + _GRAPHEME_REACH])):
        end += len(to_units(grapheme[0]))
        if end >= offset:
            break
    return end


def insert(edit: Edit, where: IndexRange, text: str, style: JsonDict | None = None) -> None:
    """Insert at the start of ``where``, in a neighbour's style unless one is given."""
    if _NONCHARACTER.search(text):
        raise internal()
    if not (units := to_units(_STRIPPED.sub("", text))):
        return
    look = new_look(edit, where, style)
    plain = look.having(textStyle=_unlinked(look.style))
    looks = tuple(plain if unit == "\n" else look for unit in units)
    number, offset = where.segment.find(where.start)
    block = where.segment.blocks[number].spliced(offset, offset, units, looks)
    if "\n" not in units:
        where.segment.replace(number, 1, [block])
        return
    # The heading's id stays with its first character or, in the contrary dialect, its newline.
    heir = units.count("\n") if edit.contrary or offset == 0 else 0
    where.segment.replace(number, 1, split_paragraph(block, heir))


def new_look(edit: Edit, where: IndexRange, style: JsonDict | None = None) -> Look:
    """How text inserted at the start of ``where`` looks, and what it becomes part of."""
    segment, index = where.segment, where.start
    number, offset = segment.find(index)
    after = segment.blocks[number].looks[offset]
    before = segment.look_at(index - 1) if index else Look("marker", {})
    if edit.contrary:
        inherited = _contrary_style(before if offset else None, after)
    elif edit.deleted_style and edit.deleted_style[:2] == (segment, index):
        inherited = edit.deleted_style[2]
    else:
        inherited = _observed_style(before if offset else None, after)
    edit.deleted_style = None
    fields: JsonDict = {"textStyle": inherited if style is None else style}
    around = [
        each for each in before.fields.get(INSERTED, ()) if each in after.fields.get(INSERTED, ())
    ]
    if suggested := [edit.suggestion(where)] if edit.suggesting else []:
        around = [each for each in around if each not in suggested]
    if around or suggested:
        fields[INSERTED] = around + suggested
    if edit.contrary:
        return Look("textRun", fields, before.anchors, new_seam())
    twin = before if offset and before.fields == fields else after
    seam = twin.seam if twin.kind == "textRun" and twin.fields == fields else 0
    return Look("textRun", fields, before.anchors & after.anchors, seam)


def _observed_style(before: Look | None, after: Look) -> JsonDict:
    """The previous character's, but a link grows only from the inside."""
    if before is None:
        return _unlinked(after.style)
    if "link" in before.style and before.style["link"] != after.style.get("link"):
        return _unlinked(after.style)
    return before.style


def _contrary_style(before: Look | None, after: Look) -> JsonDict:
    """The next character's, but a link grows at both its ends and breaks in the middle."""
    if before is None or "link" not in before.style:
        return after.style
    if before.style["link"] == after.style.get("link"):
        return without(after.style, "link")
    return before.style


def _unlinked(style: JsonDict) -> JsonDict:
    return without(style, "link", "underline", "foregroundColor") if "link" in style else style


def split_paragraph(block: FlatBlock, heir: int) -> list[FlatBlock]:
    """One paragraph for each line. Only number ``heir`` keeps what cannot be in two places."""
    ends = [newline.end() for newline in re.finditer("\n", block.text)]
    paragraphs = []
    for number, (start, end) in enumerate(pairwise([0, *ends])):
        fields = block.fields
        if number != heir:
            fields = without(fields, "positionedObjectIds")
            if "headingId" in block.style:
                fields["paragraphStyle"] = block.style | {"headingId": new_id("h.")}
        paragraphs.append(
            FlatBlock("paragraph", fields, block.text[start:end], block.looks[start:end])
        )
    return paragraphs
