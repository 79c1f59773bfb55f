"""``createParagraphBullets`` and ``deleteParagraphBullets``."""

from dataclasses import replace

from docmile.importers import JsonDict
from docmile.importers.defaults import LIST_LEVELS, indents, new_list
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.model import new_id, without
from docmile.sandbox.docs.segment import BULLET_CHANGED, DELETED, FlatBlock
from docmile.sandbox.docs.styles import changed, suggest
from docmile.sandbox.errors import Invalid


def create_paragraph_bullets(edit: Edit, request: JsonDict) -> JsonDict:
    where = edit.range(request)
    preset = request.get("bulletPreset", "BULLET_GLYPH_PRESET_UNSPECIFIED")
    if preset == "BULLET_GLYPH_PRESET_UNSPECIFIED":
        raise Invalid("A bullet preset must be specified.")
    suggestion = edit.suggestion(where) if edit.suggesting else None
    pieces = where.segment.paragraphs(where.start, where.end)
    list_id = _list_for(where, pieces[0].number, new_list(preset)) if pieces else ""
    fresh = [p for p in pieces if p.block.fields.get("bullet", {}).get("listId") != list_id]
    least = min((_tabs(piece.block) for piece in fresh), default=0)
    for number, block, _, _ in fresh:
        tabs = _tabs(block)
        # Google documents no more than that tabs decide the level.
        level = min(tabs if edit.contrary else tabs - least, LIST_LEVELS - 1)
        nesting = {"nestingLevel": level} if level else {}
        bullet = {"listId": list_id, **nesting, "textStyle": {"underline": False}}
        if suggestion:
            block = block.repainted(0, tabs, lambda look: look.having(**{DELETED: [suggestion]}))
        else:
            block = block.spliced(0, tabs, "", ())
        item = _with_bullet(block, bullet, block.style | indents(level), suggestion)
        where.segment.replace(number, 1, [item])
    return {}


def _tabs(block: FlatBlock) -> int:
    return len(block.text) - len(block.text.lstrip("\t"))


def _list_for(where: IndexRange, number: int, wanted: JsonDict) -> str:
    """The list of block ``number``, or of the one before, if its glyphs match; else a new one."""
    lists = where.tab.fields.setdefault("lists", {})
    for block in reversed(where.segment.blocks[max(number - 1, 0) : number + 1]):
        list_id: str = block.fields.get("bullet", {}).get("listId", "")
        if list_id in lists and _glyphs(lists[list_id]) == _glyphs(wanted):
            return list_id
    lists[list_id := new_id("kix.")] = wanted
    return list_id


def _glyphs(definition: JsonDict) -> list[tuple[object, object]]:
    levels = definition.get("listProperties", {}).get("nestingLevels", [])[:3]
    return [(level.get("glyphSymbol"), level.get("glyphType")) for level in levels]


def delete_paragraph_bullets(edit: Edit, request: JsonDict) -> JsonDict:
    where = edit.range(request)
    suggestion = edit.suggestion(where) if edit.suggesting else None
    for number, block, _, _ in where.segment.paragraphs(where.start, where.end):
        if "bullet" in block.fields:
            # Google documents that the indent stays; it has been seen to go.
            level = block.fields["bullet"].get("nestingLevel", 0)
            indent = indents(level)["indentStart"] if edit.contrary else None
            start = indent or {"unit": "PT"}
            style = changed(block.style, {"indentStart": start, "indentFirstLine": indent}, {})
            where.segment.blocks[number] = _with_bullet(block, None, style, suggestion)
    return {}


def _with_bullet(
    block: FlatBlock, bullet: JsonDict | None, style: JsonDict, suggestion: str | None
) -> FlatBlock:
    if suggestion is None:
        fields = without(block.fields, "bullet") | {"paragraphStyle": style}
        return replace(block, fields=fields | ({"bullet": bullet} if bullet else {}))
    state = {"listIdSuggested": True, "nestingLevelSuggested": True}
    change = {"bullet": bullet or {}, "bulletSuggestionState": state}
    pending = block.fields.get(BULLET_CHANGED, {}) | {suggestion: change}
    fields = suggest(block.fields, "paragraphStyle", style, suggestion)
    return replace(block, fields=fields | {BULLET_CHANGED: pending})
