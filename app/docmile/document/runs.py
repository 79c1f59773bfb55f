"""The inside of a paragraph: styled text, and a placeholder for everything that is not text."""

import re
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from docmile.document import utf16

Json = Mapping[str, Any]
Style = Mapping[str, Any]
"""A ``textStyle`` or ``paragraphStyle`` as Google sent it. Shared, so never changed."""

PLAIN: Style = MappingProxyType({})

OPEN, CLOSE = "⟨", "⟩"
HIDDEN = "\ue907"
"""Stands in a text run for an element that the API does not show, such as a code block's ends."""

# Google drops private-use characters from inserted text, so once deleted none can be put back.
_PRIVATE_USE = re.compile("([\ue000-\uf8ff])")
_NOT_IN_LABELS = re.compile(rf"[\s\x00-\x1f\ue000-\uf8ff{OPEN}{CLOSE}]+")
_MONOSPACED = re.compile(r"\b(mono|code|courier|consolas|inconsolata|menlo|monaco|cousine)\b", re.I)

_KINDS = {
    "autoText": "page number",
    "columnBreak": "column break",
    "dateElement": "date",
    "dropdown": "dropdown",
    "equation": "equation",
    "footnoteReference": "footnote",
    "horizontalRule": "rule",
    "inlineObjectElement": "image",
    "pageBreak": "page break",
    "person": "person",
    "richLink": "link",
}
_PLAIN_RUN = {"content", "textStyle"}
_CHIP_NAMES = ("name", "title", "displayText", "displayValue", "email", "uri")


class Run(NamedTuple):
    """Text in one style, or one object. The paragraph's newline is in no run."""

    text: str
    style: Style
    kind: str
    """``text``, or what the object is: ``image``, ``person``, ``footnote``, ``hidden``…"""
    offset: int
    size: int
    suggestion: str | None = None
    """``insertion``, ``deletion`` or ``style`` while someone's suggestion on it is pending."""
    suggestion_ids: tuple[str, ...] = ()

    @property
    def end(self) -> int:
        """The offset just after the run."""
        return self.offset + len(self.text)

    @property
    def is_object(self) -> bool:
        return self.kind != "text"

    @property
    def monospaced(self) -> bool:
        return is_monospaced(self.style)


def is_monospaced(style: Style) -> bool:
    font = style.get("weightedFontFamily")
    return font is not None and _MONOSPACED.search(font.get("fontFamily", "")) is not None


def read_text(elements: list[Json]) -> str:
    """The text that ``read_runs`` gives, without the cost of making runs."""
    text = ""
    for element in elements:
        run = element.get("textRun")
        text += _object(element)[0] if run is None else run.get("content", "")
    if not text.isascii() and _has_private_use(text):
        text = _PRIVATE_USE.sub(lambda found: _placeholder(_symbol_kind(found[0])), text)
    return text.removesuffix("\n")


def _has_private_use(text: str) -> bool:
    """In UTF-8 all start with one of two bytes, which are found far sooner than a pattern."""
    data = text.encode(errors="surrogatepass")
    return 0xEE in data or 0xEF in data


def read_runs(elements: list[Json], *, has_objects: bool) -> tuple[Run, ...]:
    """Without objects, as in most paragraphs, no text need be searched for one."""
    runs, offset, last = [], 0, elements[-1] if elements else None
    for element in elements:
        detail = element.get("textRun") or _content(element)[1]
        style = MappingProxyType(detail.get("textStyle", PLAIN))
        suggestion, ids = pending_suggestion(detail)
        content = detail.get("content", "")
        content = content.removesuffix("\n") if element is last else content
        plain = [(content, "text", utf16.size(content))] if content else []
        for text, kind, size in _parts(element, content) if has_objects else plain:
            runs.append(Run(text, style, kind, offset, size, suggestion, ids))
            offset += len(text)
    return tuple(runs)


def pending_suggestion(detail: Json) -> tuple[str | None, tuple[str, ...]]:
    """The kind of suggestion pending on an element, a deletion first, and every id on it."""
    if detail.keys() <= _PLAIN_RUN:
        return None, ()
    deleted = detail.get("suggestedDeletionIds", ())
    inserted = detail.get("suggestedInsertionIds", ())
    restyled = detail.get("suggestedTextStyleChanges", ())
    kind = "deletion" if deleted else "insertion" if inserted else "style" if restyled else None
    return kind, (*deleted, *inserted, *restyled)


def _content(element: Json) -> tuple[str, Json]:
    """The one member of Google's union that is set, known to us or not."""
    for name, detail in element.items():
        if isinstance(detail, dict):
            return name, detail
    return "", PLAIN


def _parts(element: Json, content: str) -> Iterator[tuple[str, str, int]]:
    if "textRun" not in element:
        yield *_object(element), element.get("endIndex", 0) - element.get("startIndex", 0)
        return
    for place, part in enumerate(_PRIVATE_USE.split(content)):
        if place % 2:
            yield _placeholder(_symbol_kind(part)), _symbol_kind(part), 1
        elif part:
            yield part, "text", utf16.size(part)


def _object(element: Json) -> tuple[str, str]:
    """Its placeholder and its kind."""
    name, detail = _content(element)
    kind = _KINDS.get(name, "object")
    return _placeholder(_label(name, detail) or kind), kind


def _symbol_kind(character: str) -> str:
    return "hidden" if character == HIDDEN else "symbol"


def _label(name: str, detail: Json) -> str:
    if "footnoteNumber" in detail:
        return f"footnote {detail['footnoteNumber']}"
    properties = detail.get(f"{name}Properties", PLAIN)
    label = next((properties[key] for key in _CHIP_NAMES if properties.get(key)), "")
    return _NOT_IN_LABELS.sub(" ", str(label)).strip()


def _placeholder(label: str) -> str:
    return f"{OPEN}{label}{CLOSE}"
