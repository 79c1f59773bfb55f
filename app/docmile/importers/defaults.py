"""What a new document, list or link looks like."""

from typing import Any

JsonDict = dict[str, Any]


def points(magnitude: float) -> JsonDict:
    return {"magnitude": magnitude, "unit": "PT"} if magnitude else {"unit": "PT"}


NORMAL_PARAGRAPH = {"namedStyleType": "NORMAL_TEXT", "direction": "LEFT_TO_RIGHT"}
LINK_STYLE = {
    "underline": True,
    "foregroundColor": {
        "color": {"rgbColor": {"red": 0.06666667, "green": 0.33333334, "blue": 0.8}}
    },
}
TEXT_STYLE = {
    **dict.fromkeys(("bold", "italic", "underline", "strikethrough", "smallCaps"), False),
    "backgroundColor": {},
    "foregroundColor": {"color": {"rgbColor": {}}},
    "fontSize": points(11),
    "weightedFontFamily": {"fontFamily": "Arial", "weight": 400},
    "baselineOffset": "NONE",
}
SECTION_BREAK = {
    "sectionStyle": {
        "columnSeparatorStyle": "NONE",
        "contentDirection": "LEFT_TO_RIGHT",
        "sectionType": "CONTINUOUS",
    }
}
DOCUMENT_STYLE = {
    "pageSize": {"height": points(842), "width": points(595)},
    **{f"margin{side}": points(72) for side in ("Top", "Bottom", "Left", "Right")},
}

_FONT_SIZES = {"TITLE": 26, "SUBTITLE": 15} | {
    f"HEADING_{level}": size for level, size in enumerate((20, 16, 14, 12, 11, 11), 1)
}
NAMED_STYLES = {
    "styles": [
        {
            "namedStyleType": "NORMAL_TEXT",
            "textStyle": TEXT_STYLE,
            "paragraphStyle": NORMAL_PARAGRAPH | {"alignment": "START", "lineSpacing": 115},
        },
        *(
            {
                "namedStyleType": name,
                "textStyle": {"fontSize": points(size)},
                "paragraphStyle": NORMAL_PARAGRAPH | {"keepWithNext": True},
            }
            for name, size in _FONT_SIZES.items()
        ),
    ]
}

LIST_LEVELS = 9
_GLYPHS = {
    "DISC": "●",
    "CIRCLE": "○",
    "SQUARE": "■",
    "DIAMOND": "◆",
    "DIAMONDX": "❖",
    "HOLLOWDIAMOND": "◇",
    "ARROW": "➔",
    "ARROW3D": "➢",
    "STAR": "★",
    "LEFTTRIANGLE": "◄",
}
_NUMERALS = {
    "UPPERALPHA": "UPPER_ALPHA",
    "UPPERROMAN": "UPPER_ROMAN",
    "ZERODECIMAL": "ZERO_DECIMAL",
}


def indents(level: int) -> JsonDict:
    return {"indentFirstLine": points(36 * level + 18), "indentStart": points(36 * level + 36)}


def new_list(preset: str) -> JsonDict:
    """A list whose glyphs are those that the preset's name spells out."""
    levels = [
        {"bulletAlignment": "START", "textStyle": {"underline": False}, "startNumber": 1}
        | _glyph(preset, level)
        | indents(level)
        for level in range(LIST_LEVELS)
    ]
    return {"listProperties": {"nestingLevels": levels}}


def _glyph(preset: str, level: int) -> JsonDict:
    if preset == "BULLET_CHECKBOX":
        return {"glyphType": "GLYPH_TYPE_UNSPECIFIED", "glyphFormat": f"%{level}"}
    if preset == "NUMBERED_DECIMAL_NESTED":
        return {"glyphType": "DECIMAL", "glyphFormat": "".join(f"%{n}." for n in range(level + 1))}
    family, *names = preset.split("_")
    name = names[level % 3]
    if family == "BULLET":
        return {"glyphSymbol": _GLYPHS[name], "glyphFormat": f"%{level}"}
    closing = ")" if "PARENS" in names else "."
    return {"glyphType": _NUMERALS.get(name, name), "glyphFormat": f"%{level}{closing}"}


def empty_paragraph(
    text: str = "\n", style: JsonDict | None = None, **paragraph_style: object
) -> JsonDict:
    run = {"textRun": {"content": text, "textStyle": style or {}}}
    return {"paragraph": {"elements": [run], "paragraphStyle": NORMAL_PARAGRAPH | paragraph_style}}


def empty_body() -> JsonDict:
    return {"content": [{"sectionBreak": SECTION_BREAK}, empty_paragraph()]}
