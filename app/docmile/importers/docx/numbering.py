"""Word's automatic numbering, as Docs lists that show the same numbers.

Word counts across all the lists that share a definition, and any of them may restart a level. A
Docs list has one start for each level. So both counts are kept, and a new list begins wherever
they would part.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from xml.etree.ElementTree import Element

from docmile.importers import defaults
from docmile.importers.builders import define
from docmile.importers.defaults import JsonDict
from docmile.importers.docx.styles import W, WordStyles, is_on, value

_GLYPHS = {
    "lowerLetter": "ALPHA",
    "upperLetter": "UPPER_ALPHA",
    "lowerRoman": "ROMAN",
    "upperRoman": "UPPER_ROMAN",
    "decimalZero": "ZERO_DECIMAL",
    "none": "NONE",
}
_DEPTHS = range(defaults.LIST_LEVELS)


@dataclass
class _Count:
    """The number that each level has reached."""

    numbers: dict[int, int] = field(default_factory=dict)

    def next(self, depth: int, starts: list[int]) -> list[int]:
        """The numbers of a new item and of the levels above it."""
        above = {level: self.numbers.get(level, starts[level]) for level in range(depth)}
        self.numbers = above | {depth: self.numbers.get(depth, starts[depth] - 1) + 1}
        return list(self.numbers.values())


@dataclass
class _DocsList:
    id: str
    glyphs: list[JsonDict]
    starts: list[int]
    count: _Count = field(default_factory=_Count)


class WordNumbering:
    """Gives each numbered paragraph its bullet. Ask in reading order."""

    def __init__(self, root: Element, styles: WordStyles, tab: JsonDict) -> None:
        self._styles, self._tab = styles, tab
        self._uses = {use.get(f"{W}numId"): use for use in root.iterfind(f"{W}num")}
        self._definitions = {
            each.get(f"{W}abstractNumId"): each for each in root.iterfind(f"{W}abstractNum")
        }
        self._counts: dict[Element, _Count] = {}
        self._lists: dict[Element, _DocsList] = {}
        self._restarted: set[tuple[Element, int]] = set()
        self._levels = cache(_levels)

    def bullet(self, paragraph: Element) -> JsonDict | None:
        use = self._uses.get(self._styles.of_paragraph(paragraph, "numPr/numId") or "")
        if use is None or (definition := self._definition(use)) is None:
            return None
        depth = int(self._styles.of_paragraph(paragraph, "numPr/ilvl") or 0)
        depth = max(0, min(depth, _DEPTHS[-1]))
        levels, glyphs, starts = self._levels(use, definition)
        if glyphs[depth].get("glyphType") == "NONE" and not glyphs[depth]["glyphFormat"]:
            return None
        if is_on(value(levels[depth], "isLgl")):
            glyphs = [glyph | {"glyphType": "DECIMAL"} for glyph in glyphs[:depth]] + glyphs[depth:]
        numbers = self._count(use, definition, depth, starts)
        shown = self._lists.get(definition)
        if not shown or shown.glyphs != glyphs or shown.count.next(depth, shown.starts) != numbers:
            shown = self._lists[definition] = self._new_list(glyphs, numbers + starts[depth + 1 :])
            shown.count.next(depth, shown.starts)
        return {"listId": shown.id, "textStyle": {}} | ({"nestingLevel": depth} if depth else {})

    def _definition(self, use: Element) -> Element | None:
        definition = self._definitions.get(value(use, "abstractNumId"))
        # A list style keeps its levels in another definition.
        if linked := value(definition, "numStyleLink"):
            named = (d for d in self._definitions.values() if value(d, "styleLink") == linked)
            return next(named, definition)
        return definition

    def _count(self, use: Element, definition: Element, depth: int, starts: list[int]) -> list[int]:
        count = self._counts.setdefault(definition, _Count())
        restart = value(use.find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride")
        if restart is not None and (use, depth) not in self._restarted:
            self._restarted.add((use, depth))
            count.numbers[depth] = int(restart) - 1
        return count.next(depth, starts)

    def _new_list(self, glyphs: list[JsonDict], starts: list[int]) -> _DocsList:
        levels = [glyphs[d] | defaults.indents(d) | {"startNumber": starts[d]} for d in _DEPTHS]
        list_id = define(self._tab, "lists", {"listProperties": {"nestingLevels": levels}})
        return _DocsList(list_id, glyphs, starts)


def _levels(
    use: Element, definition: Element
) -> tuple[list[Element | None], list[JsonDict], list[int]]:
    """A list's levels, with the glyph and the first number of each."""
    levels = [_level(use, definition, depth) for depth in _DEPTHS]
    glyphs = [_glyph(level, depth) for depth, level in enumerate(levels)]
    return levels, glyphs, [int(value(level, "start") or 0) for level in levels]


def _level(use: Element, definition: Element, depth: int) -> Element | None:
    path = f"{W}lvl[@{W}ilvl='{depth}']"
    own = use.find(f"{W}lvlOverride/{path}")
    return definition.find(path) if own is None else own


def _glyph(level: Element | None, depth: int) -> JsonDict:
    """How a level is marked. Forms that Docs lacks, such as ordinals in words, become figures."""
    form = value(level, "numFmt") or "decimal"
    if form == "bullet":
        return {"glyphSymbol": "●", "glyphFormat": f"%{depth}"}
    # Word counts levels from 1, and Docs from 0.
    text = re.sub(r"%([1-9])", lambda found: f"%{int(found[1]) - 1}", value(level, "lvlText") or "")
    return {"glyphType": _GLYPHS.get(form, "DECIMAL") if text else "NONE", "glyphFormat": text}
