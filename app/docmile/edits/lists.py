"""Bullets. No request names a list, so one can only be copied, or asked for by its preset."""

from typing import NamedTuple

from docmile.document import PLAIN, Document, Json, Paragraph, Style

BULLETED = "BULLET_DISC_CIRCLE_SQUARE"
NUMBERED = "NUMBERED_DECIMAL_ALPHA_ROMAN"
DEEPEST = 8

# A preset is known by the glyphs of its first two levels.
_PRESETS = {
    ("❖", "➢"): "BULLET_DIAMONDX_ARROW3D_SQUARE",
    ("❖", "◇"): "BULLET_DIAMONDX_HOLLOWDIAMOND_SQUARE",
    ("➔", "◆"): "BULLET_ARROW_DIAMOND_DISC",
    ("★", "○"): "BULLET_STAR_CIRCLE_SQUARE",
    ("➢", "○"): "BULLET_ARROW3D_CIRCLE_SQUARE",
    ("◄", "◆"): "BULLET_LEFTTRIANGLE_DIAMOND_DISC",
    ("◆", "○"): "BULLET_DIAMOND_CIRCLE_SQUARE",
    ("", ""): "BULLET_CHECKBOX",
    ("DECIMAL", "DECIMAL"): "NUMBERED_DECIMAL_NESTED",
    ("UPPER_ALPHA", "ALPHA"): "NUMBERED_UPPERALPHA_ALPHA_ROMAN",
    ("UPPER_ROMAN", "UPPER_ALPHA"): "NUMBERED_UPPERROMAN_UPPERALPHA_DECIMAL",
    ("ZERO_DECIMAL", "ALPHA"): "NUMBERED_ZERODECIMAL_ALPHA_ROMAN",
}


class Bullet(NamedTuple):
    list_id: str | None
    """None for a list that is yet to be made."""
    depth: int
    preset: str
    """The nearest of Google's presets, for when the list has to be made again."""
    style: Style = PLAIN

    @property
    def numbered(self) -> bool:
        return self.preset.startswith("NUMBERED")


def level_of(bullet: Bullet | None) -> tuple[str | None, int] | None:
    """What two items share when one can be made by splitting the other."""
    return bullet and (bullet.list_id, bullet.depth)


def indents(depth: int) -> Style:
    """The indents that Docs gives a list item."""
    start = 36 * (depth + 1)
    return {
        "indentFirstLine": {"magnitude": start - 18, "unit": "PT"},
        "indentStart": {"magnitude": start, "unit": "PT"},
    }


def read_bullet(document: Document, paragraph: Paragraph) -> Bullet | None:
    if (raw := paragraph.bullet) is None:
        return None
    tab = next(tab for tab in document.tabs if tab.id == paragraph.segment.tab_id)
    listed = tab.raw.get("lists", PLAIN).get(raw.get("listId"), PLAIN)
    levels = listed.get("listProperties", PLAIN).get("nestingLevels", ())
    preset = _preset(*levels[:2]) if len(levels) > 1 else BULLETED
    depth, style = raw.get("nestingLevel", 0), raw.get("textStyle", PLAIN)
    return Bullet(raw.get("listId", ""), depth, preset, style)


def list_json(preset: str) -> Json:
    """Google's ``List`` for a preset, as far as ``read_bullet`` and item numbers look at it."""
    numbered = preset.startswith("NUMBERED")
    usual = ("DECIMAL", "ALPHA", "ROMAN") if numbered else ("●", "○", "■")
    glyphs = next((glyphs for glyphs, name in _PRESETS.items() if name == preset), usual)
    key, end = "glyphType" if numbered else "glyphSymbol", ")" if "PARENS" in preset else "."
    levels = [
        {key: glyphs[depth % len(glyphs)], "glyphFormat": f"%{depth}{end * numbered}"}
        for depth in range(DEEPEST + 1)
    ]
    return {"listProperties": {"nestingLevels": levels}}


def _preset(first: Json, second: Json) -> str:
    if known := _PRESETS.get((_glyph(first), _glyph(second))):
        return known
    if "glyphSymbol" in first or _glyph(first) in ("", "NONE"):
        return BULLETED
    return f"{NUMBERED}_PARENS" if first.get("glyphFormat", "").endswith(")") else NUMBERED


def _glyph(level: Json) -> str:
    glyph: str = level.get("glyphSymbol") or level.get("glyphType", "")
    return glyph.removeprefix("GLYPH_TYPE_UNSPECIFIED")
