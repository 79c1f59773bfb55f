"""``updateTextStyle`` and ``updateParagraphStyle``."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from docmile.importers import JsonDict
from docmile.importers.defaults import LINK_STYLE, TEXT_STYLE
from docmile.sandbox.discovery import properties
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.model import TabState, new_id, without
from docmile.sandbox.docs.segment import PARAGRAPH_RESTYLED, RESTYLED, BlockPart, FlatBlock, Look
from docmile.sandbox.errors import Invalid

_READ_ONLY = ("headingId", "tabStops")
_ALWAYS_SHOWN = ("namedStyleType", "direction")


def update_text_style(edit: Edit, request: JsonDict) -> JsonDict:
    where = edit.range(request)
    values = _without_zeros(request.get("textStyle", {}))
    changes = {name: values.get(name) for name in _mask(request, "TextStyle")}
    _check_text_style(edit, changes)
    painter = _Painter(edit, where, changes, edit.suggestion(where) if edit.suggesting else None)
    if changes.get("link"):
        painter = replace(painter, changes=LINK_STYLE | changes)
    elif "link" in changes:
        painter = _unlinking(painter)
    for piece in where.segment.paragraphs(where.start, where.end):
        where.segment.blocks[piece.number] = painter.paint(piece)
    return {}


def masked_values(request: JsonDict, key: str) -> JsonDict:
    """The new value of each field that a request names, or ``None`` to reset it."""
    values = _without_zeros(request.get(key, {}))
    return {name: values.get(name) for name in _mask(request, key[0].upper() + key[1:])}


def _mask(request: JsonDict, schema: str) -> list[str]:
    names = [name.strip() for name in request.get("fields", "").split(",") if name.strip()]
    if not names:
        raise Invalid("At least one field must be listed in 'fields'.")
    if names == ["*"]:
        return [name for name in properties(schema) if name not in _READ_ONLY]
    roots = [name.partition(".")[0] for name in names]
    for name in roots:
        if name in _READ_ONLY or name not in properties(schema):
            raise Invalid(f"Unallowed field: {name}")
    return roots


def _without_zeros(value: Any) -> Any:
    """Google's replies leave out a number that is zero."""
    if not isinstance(value, dict):
        return value
    return {k: _without_zeros(v) for k, v in value.items() if v != 0 or isinstance(v, bool)}


def _check_text_style(edit: Edit, changes: JsonDict) -> None:
    if (font := changes.get("weightedFontFamily")) is not None:
        if not font.get("fontFamily"):
            raise Invalid("The font family must not be empty.")
        changes["weightedFontFamily"] = {"weight": 400} | font
    if (link := changes.get("link")) is None:
        return
    if len(link) != 1 or not all(link.values()):
        raise Invalid("Links must include exactly one type.")
    if heading := link.get("headingId") or link.get("heading", {}).get("id"):
        holders = (
            tab.id
            for tab, segment in edit.document.segments()
            for block in segment.blocks
            if block.style.get("headingId") == heading
        )
        if (tab_id := next(holders, None)) is None:
            raise Invalid("Cannot link to an invalid heading ID.")
        if "headingId" in link and not edit.contrary:
            changes["link"] = {"heading": {"id": heading, "tabId": tab_id}}


@dataclass(frozen=True, slots=True)
class _Painter:
    """Applies one ``updateTextStyle`` to each paragraph that it covers."""

    edit: Edit
    where: IndexRange
    changes: JsonDict
    """The new value of each field, or ``None`` to reset it."""
    suggestion: str | None
    unlinked: JsonDict | None = None
    """The style that text falls back to when it loses its link."""

    def paint(self, piece: BlockPart) -> FlatBlock:
        _, block, start, end = piece
        newline = len(block.text) - 1
        inherited = inherited_style(self.where.tab, block, "textStyle")
        if start == 0 and end == newline and not self.edit.contrary:
            end += 1
        if self.changes.get("link"):
            block = self._retarget(block, start, min(end, newline))
        block = block.repainted(start, min(end, newline), partial(self._look, inherited))
        if end <= newline:
            return block
        ending = replace(self, changes=self._changes_to_newline())
        block = block.repainted(newline, end, partial(ending._look, inherited))
        if start == 0 and "bullet" in block.fields and not self.suggestion:
            bullet = block.fields["bullet"]
            style = changed(bullet.get("textStyle", {}), ending.changes, inherited)
            block = block.having(bullet=bullet | {"textStyle": style})
        return block

    def _changes_to_newline(self) -> JsonDict:
        if not self.changes.get("link"):
            return self.changes
        implied = [name for name, value in LINK_STYLE.items() if self.changes[name] is value]
        return without(self.changes, "link", *implied)

    def _look(self, inherited: JsonDict, look: Look) -> Look:
        if look.kind == "equation":
            return look
        falls_back = self.unlinked is not None and "link" in look.style
        style = changed(
            (self.unlinked or {}) if falls_back else look.style, self.changes, inherited
        )
        if self.suggestion:
            return look._replace(fields=suggest(look.fields, "textStyle", style, self.suggestion))
        return look.having(textStyle=style)

    def _retarget(self, block: FlatBlock, start: int, end: int) -> FlatBlock:
        """Point the whole of any link that the range overlaps at the new address."""
        if start >= end:
            return block
        relink = replace(self, changes={"link": self.changes["link"]})
        left, right = _link_edge(block, start, -1), _link_edge(block, end - 1, 1)
        return block.repainted(left, right + 1, partial(relink._look, {}))


def _link_edge(block: FlatBlock, offset: int, step: int) -> int:
    """The last offset in one direction that has the link found at ``offset``."""
    link = block.looks[offset].style.get("link")
    while link and 0 <= offset + step < len(block.looks):
        if block.looks[offset + step].style.get("link") != link:
            break
        offset += step
    return offset


def _unlinking(painter: _Painter) -> _Painter:
    """Text that loses its link looks like the text before it, unless styles are given too."""
    segment, start = painter.where.segment, painter.where.start
    contrary = painter.edit.contrary
    if not contrary and "link" not in segment.look_at(start).style:
        return replace(painter, changes=without(painter.changes, "link"))
    if not contrary and len(painter.changes) > 1:
        return painter
    preceding = segment.look_at(start - 1).style if start else {}
    return replace(painter, unlinked={} if "link" in preceding else preceding)


def changed(style: JsonDict, changes: JsonDict, inherited: JsonDict) -> JsonDict:
    """``style`` after ``changes``. A value that would be inherited anyway is left unset."""
    unset = [name for name, value in changes.items() if value in (None, inherited.get(name))]
    return without(style | changes, *unset)


def inherited_style(tab: TabState, paragraph: FlatBlock, kind: str) -> JsonDict:
    """The ``textStyle`` or ``paragraphStyle`` that a paragraph gets from its named style."""
    named = tab.fields.get("namedStyles", {}).get("styles", ())
    styles = {each["namedStyleType"]: each.get(kind, {}) for each in named}
    own: JsonDict = styles.get(paragraph.style.get("namedStyleType"), {})
    normal: JsonDict = styles.get("NORMAL_TEXT", {})
    return (TEXT_STYLE if kind == "textStyle" else {}) | normal | own


def suggest(fields: JsonDict, kind: str, style: JsonDict, suggestion_id: str) -> JsonDict:
    """``fields`` with a change of their ``textStyle`` or ``paragraphStyle`` pending."""
    mark = RESTYLED if kind == "textStyle" else PARAGRAPH_RESTYLED
    old, pending = fields.get(kind, {}), fields.get(mark, {})
    differences = {
        name: style.get(name) for name in old | style if old.get(name) != style.get(name)
    }
    if not differences:
        return fields
    earlier = pending.get(suggestion_id, {})
    state = earlier.get(f"{kind}SuggestionState", {}) | _flags(differences)
    change = {
        kind: changed(earlier.get(kind, old), differences, {}),
        f"{kind}SuggestionState": state,
    }
    return fields | {mark: pending | {suggestion_id: change}}


def _flags(names: Iterable[str]) -> JsonDict:
    return {f"{name}Suggested": True for name in names}


def update_paragraph_style(edit: Edit, request: JsonDict) -> JsonDict:
    where = edit.range(request)
    values = _without_zeros(request.get("paragraphStyle", {}))
    changes = {name: values.get(name) for name in _mask(request, "ParagraphStyle")}
    if changes.get("namedStyleType", "") in (None, "NAMED_STYLE_TYPE_UNSPECIFIED"):
        raise Invalid("Named style property is not inherited and cannot be cleared.")
    suggestion = edit.suggestion(where) if edit.suggesting else None
    for number, block, _, _ in where.segment.paragraphs(where.start, where.end):
        style = _paragraph_style(where.tab, block, changes)
        if suggestion:
            block = replace(
                block, fields=suggest(block.fields, "paragraphStyle", style, suggestion)
            )
        else:
            block = block.having(paragraphStyle=style)
            if "namedStyleType" in changes and not edit.contrary:
                block = block.repainted(0, len(block.text), _wiped)
        where.segment.blocks[number] = block
    return {}


def _paragraph_style(tab: TabState, block: FlatBlock, changes: JsonDict) -> JsonDict:
    style = block.style
    if name := changes.get("namedStyleType"):
        heading = None if name == "NORMAL_TEXT" else style.get("headingId") or new_id("h.")
        style = changed(style, {"namedStyleType": name, "headingId": heading}, {})
    inherited = inherited_style(tab, block.having(paragraphStyle=style), "paragraphStyle")
    if changes.get("direction", "") is None:
        changes = changes | {"direction": inherited.get("direction", "LEFT_TO_RIGHT")}
    # A list item's indents come from its list, so the named style's say nothing about them.
    indents = ("indentStart", "indentFirstLine") if "bullet" in block.fields else ()
    return changed(style, changes, without(inherited, *_ALWAYS_SHOWN, *indents))


def _wiped(look: Look) -> Look:
    if not look.style:
        return look
    kept = ("link", *LINK_STYLE) if "link" in look.style else ()
    return look.having(textStyle={name: look.style[name] for name in kept if name in look.style})
