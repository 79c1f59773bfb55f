"""The ``batchUpdate`` requests that Docmile sends, each addressed to one segment."""

from collections.abc import Iterable, Set
from functools import lru_cache

from docmile.document import Json, Segment, Style
from docmile.edits.change import ReplaceAll
from docmile.edits.step import Request

TEXT_FIELDS = frozenset(
    {
        "backgroundColor",
        "baselineOffset",
        "bold",
        "fontSize",
        "foregroundColor",
        "italic",
        "link",
        "smallCaps",
        "strikethrough",
        "underline",
        "weightedFontFamily",
    }
)
_TEXT_MASK = ",".join(sorted(TEXT_FIELDS))


class Requests:
    """Collects the requests for one segment."""

    def __init__(self, segment: Segment) -> None:
        self.all: list[Request] = []
        self._address = _address(segment)

    def insert(self, index: int, text: str) -> None:
        self._add("insertText", location={**self._address, "index": index}, text=text)

    def delete(self, start: int, end: int) -> None:
        self._add("deleteContentRange", range=self._range(start, end))

    def style_text(
        self, start: int, end: int, style: Style, fields: Set[str] = TEXT_FIELDS
    ) -> None:
        """Sets every one of ``fields``: those that ``style`` lacks are reset."""
        self._add(
            "updateTextStyle",
            range=self._range(start, end),
            textStyle={name: value for name, value in style.items() if name in fields},
            fields=_TEXT_MASK if fields is TEXT_FIELDS else ",".join(sorted(fields)),
        )

    def style_paragraph(self, start: int, end: int, style: Style, fields: Iterable[str]) -> None:
        names = sorted(fields)
        self._add(
            "updateParagraphStyle",
            range=self._range(start, end),
            paragraphStyle={name: style[name] for name in names if name in style},
            fields=",".join(names),
        )

    def add_bullets(self, start: int, end: int, preset: str) -> None:
        self._add("createParagraphBullets", range=self._range(start, end), bulletPreset=preset)

    def remove_bullets(self, start: int, end: int) -> None:
        self._add("deleteParagraphBullets", range=self._range(start, end))

    def comment(self, start: int, end: int, text: str) -> None:
        self._add("insertComment", range=self._range(start, end), content=text)

    def footnote(self, index: int) -> None:
        self._add("createFootnote", location={**self._address, "index": index})

    def _range(self, start: int, end: int) -> Request:
        return {**self._address, "startIndex": start, "endIndex": end}

    def _add(self, kind: str, **body: object) -> None:
        self.all.append({kind: body})


@lru_cache(maxsize=64)
def _address(segment: Segment) -> Json:
    names = {"tabId": segment.tab_id, "segmentId": segment.segment_id}
    return {name: value for name, value in names.items() if value}


def replace_all(wanted: ReplaceAll) -> Request:
    body = {"containsText": {"text": wanted.find, "matchCase": True}, "replaceText": wanted.replace}
    tabs = {"tabsCriteria": {"tabIds": list(wanted.tab_ids)}} if wanted.tab_ids else {}
    return {"replaceAllText": {**body, **tabs}}


def withdraw(suggestion_id: str) -> Request:
    return {"deleteSuggestion": {"suggestionId": suggestion_id}}
