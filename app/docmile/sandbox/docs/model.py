"""A document in memory. A batch changes a copy, which shares every block it does not touch."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from docmile.importers import JsonDict
from docmile.sandbox.docs.segment import SegmentState

SEGMENT_GROUPS = {"headers": "headerId", "footers": "footerId", "footnotes": "footnoteId"}


def new_id(prefix: str) -> str:
    return prefix + secrets.token_hex(6)


def without(fields: JsonDict, *names: str) -> JsonDict:
    return {name: value for name, value in fields.items() if name not in names}


@dataclass(slots=True)
class TabState:
    properties: JsonDict
    segments: dict[str, SegmentState]
    """By id. The body's is the empty string."""
    fields: JsonDict
    """The rest of the tab as Google sends it: styles, lists, objects."""
    range_names: dict[str, str] = field(default_factory=dict)
    """The name of each named range, by its id."""

    @property
    def id(self) -> str:
        return str(self.properties["tabId"])

    def copy(self) -> "TabState":
        segments = {name: segment.copy() for name, segment in self.segments.items()}
        fields = {k: dict(v) if isinstance(v, dict) else v for k, v in self.fields.items()}
        return TabState(self.properties, segments, fields, dict(self.range_names))


@dataclass(frozen=True, slots=True)
class Thread:
    """A comment or a suggestion. One that came with a loaded document has no known author."""

    author: str | None
    fields: JsonDict
    repliers: dict[str, str] = field(default_factory=dict)
    """The author of each reply, by its id."""


@dataclass(slots=True)
class DocState:
    fields: JsonDict
    """The title, and whatever else stands beside the tabs."""
    tabs: list[TabState]
    """Siblings are in order, and a child comes after its parent."""
    comments: dict[str, Thread] = field(default_factory=dict)
    suggestions: dict[str, Thread] = field(default_factory=dict)

    def copy(self) -> "DocState":
        return replace(
            self,
            tabs=[tab.copy() for tab in self.tabs],
            comments=dict(self.comments),
            suggestions=dict(self.suggestions),
        )

    def segments(self) -> Iterator[tuple[TabState, SegmentState]]:
        for tab in self.tabs:
            for segment in tab.segments.values():
                yield tab, segment

    def pending_suggestions(self) -> set[str]:
        blocks = (block for _, segment in self.segments() for block in segment.blocks)
        return {each for block in blocks for each in block.suggestion_ids}
