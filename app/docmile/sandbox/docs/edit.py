"""One batch in progress: its copy of the document, its author, and what its requests address."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from html import escape
from typing import NamedTuple

from docmile.importers import JsonDict
from docmile.sandbox.docs.model import DocState, TabState, Thread, new_id
from docmile.sandbox.docs.segment import DELETED, INSERTED, SegmentState
from docmile.sandbox.errors import Invalid


class IndexRange(NamedTuple):
    tab: TabState
    segment: SegmentState
    start: int
    end: int


@dataclass(slots=True)
class Edit:
    document: DocState
    author: str
    contrary: bool = False
    suggesting: bool = False
    may_edit: bool = True
    affected: dict[str, list[str]] = field(default_factory=dict)
    """The current request's ``SuggestionResponse``."""
    pending: set[str] | None = None
    """The suggestions left to settle, once a request has asked."""
    deleted_style: tuple[SegmentState, int, JsonDict] | None = None
    """Where the latest deletion was, and the style of the first character it took."""

    def tab(self, tab_id: str | None) -> TabState:
        for tab in self.document.tabs:
            if not tab_id or tab.id == tab_id:
                return tab
        raise Invalid("Cannot apply request to an invalid tab ID.")

    def tabs(self, request: JsonDict) -> list[TabState]:
        """The tabs that a request's ``tabsCriteria`` names, or all."""
        named = request.get("tabsCriteria", {}).get("tabIds", [])
        return [self.tab(each) for each in dict.fromkeys(named)] or self.document.tabs

    def _segment(self, address: JsonDict) -> tuple[TabState, SegmentState]:
        tab, name = self.tab(address.get("tabId")), address.get("segmentId", "")
        if name not in tab.segments:
            raise Invalid(f"Segment with ID {name} was not found.")
        return tab, tab.segments[name]

    def location(self, request: JsonDict) -> IndexRange:
        """The empty range at a request's ``location`` or ``endOfSegmentLocation``."""
        if ("location" in request) == ("endOfSegmentLocation" in request):
            raise Invalid("Exactly one insertion location must be specified.")
        if "endOfSegmentLocation" in request:
            tab, segment = self._segment(request["endOfSegmentLocation"])
            return IndexRange(tab, segment, segment.length - 1, segment.length - 1)
        tab, segment = self._segment(request["location"])
        index = request["location"].get("index", 0)
        _check_index(index, segment, segment.length - 1)
        return IndexRange(tab, segment, index, index)

    def range(self, request: JsonDict) -> IndexRange:
        address = request.get("range", {})
        if "startIndex" not in address or "endIndex" not in address:
            raise Invalid("Invalid range: must contain a start and end index")
        tab, segment = self._segment(address)
        start, end = address["startIndex"], address["endIndex"]
        _check_index(start, segment, segment.length)
        _check_index(end, segment, segment.length)
        if start >= end:
            raise Invalid("The range should not be empty.")
        if start == 0 and segment.blocks[0].kind == "sectionBreak":
            raise Invalid("Cannot operate on the first section break in the document.")
        return IndexRange(tab, segment, start, end)

    def suggestion(self, where: IndexRange) -> str:
        """The suggestion that a change belongs to: a new one, or its author's own beside it."""
        if not self.contrary and (neighbour := self._suggestion_beside(where)):
            self.report("updatedSummary", neighbour)
            return neighbour
        suggestion_id = new_id("suggest.")
        fields = {"suggestionId": suggestion_id, "headPost": self.post(""), "status": "OPEN"}
        self.document.suggestions[suggestion_id] = Thread(self.author, fields)
        self.report("created", suggestion_id)
        return suggestion_id

    def _suggestion_beside(self, where: IndexRange) -> str | None:
        for index in (where.start, where.start - 1, where.end):
            if 0 <= index < where.segment.length:
                fields = where.segment.look_at(index).fields
                for each in (*fields.get(INSERTED, ()), *fields.get(DELETED, ())):
                    thread = self.document.suggestions.get(each)
                    if thread and thread.author == self.author:
                        return str(each)
        return None

    def report(self, outcome: str, suggestion_id: str) -> None:
        self.affected.setdefault(f"{outcome}SuggestionIds", []).append(suggestion_id)

    def post(self, content: str) -> JsonDict:
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        text = {"content": content, "contentHtml": escape(content)} if content else {}
        author = {"displayName": self.author.partition("@")[0].title()}
        return {
            "postId": new_id("p"),
            "author": author,
            "createTime": now,
            "updateTime": now,
        } | text


def _check_index(index: int, segment: SegmentState, highest: int) -> None:
    if index < 0:
        raise Invalid("Index must be greater than or equal to 0.")
    if index > highest:
        raise Invalid(
            f"Index {index} must be less than the end index of the referenced segment, "
            f"{segment.length}."
        )
