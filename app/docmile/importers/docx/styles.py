"""Word's properties, which a paragraph or a run has itself or inherits through its styles."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from docmile.importers.defaults import JsonDict

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_MARKS = {"b": "bold", "i": "italic", "u": "underline", "strike": "strikethrough"}
_BASELINES = {"superscript": "SUPERSCRIPT", "subscript": "SUBSCRIPT"}
_ALIGNMENTS = {"center": "CENTER", "right": "END", "end": "END", "both": "JUSTIFIED"}
_OFF = ("0", "false", "off", "none")
_BODY_TEXT = 9
"""The outline level of what is no heading."""


def value(element: Element | None, path: str, attribute: str = "val") -> str | None:
    """The value of the property at a path such as ``numPr/ilvl``. A bare switch is "1"."""
    found = None if element is None else element.find(W + path.replace("/", f"/{W}"))
    return None if found is None else found.get(W + attribute, "1")


def is_on(switch: str | None) -> bool:
    return switch is not None and switch not in _OFF


class WordStyles:
    """The styles of one file."""

    def __init__(self, root: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in root.iter(f"{W}style")}

    def lineage(self, style_id: str | None) -> Iterator[Element]:
        """A style, then those that it is based on."""
        seen = set()
        while style_id and style_id in self._styles and style_id not in seen:
            seen.add(style_id)
            yield self._styles[style_id]
            style_id = value(self._styles[style_id], "basedOn")

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        holders = (paragraph, *self.lineage(value(paragraph, "pPr/pStyle")))
        return next(filter(None, (value(holder, f"pPr/{path}") for holder in holders)), None)

    def name(self, paragraph: Element) -> str:
        """The name of its style, which for a built-in one is in English in every language."""
        style = next(self.lineage(value(paragraph, "pPr/pStyle")), None)
        return (value(style, "name") or "").lower()

    def paragraph_style(self, paragraph: Element) -> JsonDict:
        name, style = self.name(paragraph), {}
        numbered = re.fullmatch(r"heading ([1-9])", name)
        outline = self.of_paragraph(paragraph, "outlineLvl") or _BODY_TEXT
        level = int(numbered[1]) - 1 if numbered else int(outline)
        if name in ("title", "subtitle"):
            style["namedStyleType"] = name.upper()
        elif 0 <= level < _BODY_TEXT:
            style["namedStyleType"] = f"HEADING_{min(level + 1, 6)}"
        if alignment := _ALIGNMENTS.get(self.of_paragraph(paragraph, "jc") or ""):
            style["alignment"] = alignment
        return style

    def text_style(self, run: Element) -> JsonDict | None:
        """A run's emphasis. None for hidden text."""
        holders = (*reversed([*self.lineage(value(run, "rPr/rStyle"))]), run)
        set_ = {
            each.tag.removeprefix(W): each.get(f"{W}val", "1")
            for holder in holders
            for each in holder.iterfind(f"{W}rPr/*")
        }
        if is_on(set_.get("vanish")):
            return None
        style: JsonDict = {mark: True for tag, mark in _MARKS.items() if is_on(set_.get(tag))}
        if baseline := _BASELINES.get(set_.get("vertAlign", "")):
            style["baselineOffset"] = baseline
        return style
