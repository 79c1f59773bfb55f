"""One revision of a Google Doc, as immutable paragraphs in reading order."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from docmile.document.code import CodeBlock, all_monospaced, find_code_blocks
from docmile.document.outline import Section, find_sections
from docmile.document.paragraph import Paragraph, Segment, Span
from docmile.document.runs import Json

_START = attrgetter("start")
_UNNUMBERED = (None, "GLYPH_TYPE_UNSPECIFIED", "NONE")

Table = Sequence[Sequence[Sequence[Paragraph]]]
"""Rows of cells, each cell its own paragraphs, without those of a table nested in it."""


class Tab(NamedTuple):
    id: str | None
    title: str
    parent_id: str | None
    raw: Json
    """Google's ``DocumentTab``, or the whole document in the older shape."""


class Anchor(NamedTuple):
    """The indexes that a comment or a named range holds on to; one may have several."""

    name: str
    """The comment's id or the range's name."""
    segment: Segment
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Document:
    id: str
    title: str
    revision_id: str | None
    """Google gives one only to people who may edit."""
    tabs: tuple[Tab, ...] = field(repr=False)
    paragraphs: tuple[Paragraph, ...] = field(repr=False)
    """Tab by tab: the body, then headers, footers and footnotes. Ids count from 1."""
    segments: Mapping[Segment, tuple[Paragraph, ...]] = field(repr=False)
    raw: Json = field(repr=False)

    def paragraph(self, paragraph_id: int) -> Paragraph | None:
        known = 1 <= paragraph_id <= len(self.paragraphs)
        return self.paragraphs[paragraph_id - 1] if known else None

    def __getitem__(self, paragraph_id: int) -> Paragraph:
        """The paragraph of an id that has been checked already."""
        if paragraph := self.paragraph(paragraph_id):
            return paragraph
        raise KeyError(paragraph_id)

    def text_of(self, span: Span) -> str:
        return self[span.paragraph_id].text[span.start : span.end]

    def place_of(self, span: Span) -> Json:
        """A span with its text, and all that an editor needs to find it."""
        paragraph = self[span.paragraph_id]
        container = paragraph.container
        where = {"region": container.region, "path": [*container.path, paragraph.position]}
        return span._asdict() | container.segment._asdict() | where | {"text": self.text_of(span)}

    def paragraph_at(self, segment: Segment, index: int) -> Paragraph | None:
        """The paragraph that holds an index; None for a table's or a section's own markers."""
        paragraphs = self.segments.get(segment, ())
        place = bisect_right(paragraphs, index, key=_START) - 1
        return paragraphs[place] if place >= 0 and index < paragraphs[place].end else None

    @property
    def suggestions_inline(self) -> bool:
        """Whether pending suggestions are shown in place, without which indexes are not valid."""
        return not self.raw.get("suggestionsViewMode", "").startswith("PREVIEW")

    @cached_property
    def characters(self) -> int:
        return sum(len(paragraph.text) for paragraph in self.paragraphs)

    @cached_property
    def outline(self) -> tuple[Section, ...]:
        bodies = (paragraphs for key, paragraphs in self.segments.items() if not key.segment_id)
        return tuple(section for body in bodies for section in find_sections(body))

    @cached_property
    def code_blocks(self) -> tuple[CodeBlock, ...]:
        return tuple(find_code_blocks(self.paragraphs, self.tables))

    @cached_property
    def code_ids(self) -> frozenset[int]:
        """The ids of the paragraphs in code blocks."""
        return frozenset(line.id for block in self.code_blocks for line in block.paragraphs)

    def is_code(self, paragraph: Paragraph) -> bool:
        """Whether it is in ``code_ids``, which most paragraphs can deny without finding those."""
        return bool(paragraph.cell or all_monospaced(paragraph)) and paragraph.id in self.code_ids

    @cached_property
    def tables(self) -> Mapping[int, Table]:
        """Tables by their ``Cell.table`` number."""
        tables: dict[int, dict[int, dict[int, list[Paragraph]]]] = {}
        for paragraph in self.paragraphs:
            if cell := paragraph.container.cell:
                row = tables.setdefault(cell.table, {}).setdefault(cell.row, {})
                row.setdefault(cell.column, []).append(paragraph)
        return {
            number: [list(row.values()) for row in rows.values()] for number, rows in tables.items()
        }

    def list_level(self, paragraph: Paragraph) -> Json:
        """Google's ``NestingLevel`` for a list item: its glyph and indents. Empty for others."""
        bullet = paragraph.bullet or {}
        lists = self._tabs_by_id[paragraph.segment.tab_id].raw.get("lists", {})
        properties = lists.get(bullet.get("listId"), {}).get("listProperties", {})
        levels, depth = properties.get("nestingLevels", ()), bullet.get("nestingLevel", 0)
        return levels[depth] if depth < len(levels) else {}

    @cached_property
    def item_numbers(self) -> Mapping[int, int]:
        """The number that each item of a numbered list shows, by paragraph id."""
        numbers = {}
        counts: dict[tuple[str | None, str], dict[int, int]] = {}
        for paragraph in self.paragraphs:
            if (bullet := paragraph.bullet) is None:
                continue
            key, depth = (
                (paragraph.segment.tab_id, bullet.get("listId", "")),
                bullet.get("nestingLevel", 0),
            )
            seen = counts[key] = {d: n for d, n in counts.get(key, {}).items() if d <= depth}
            seen[depth] = seen.get(depth, 0) + 1
            level = self.list_level(paragraph)
            if level.get("glyphType") not in _UNNUMBERED:
                numbers[paragraph.id] = level.get("startNumber", 1) + seen[depth] - 1
        return numbers

    @cached_property
    def comments(self) -> tuple[Anchor, ...]:
        """Where open comments are attached. Empty if the document was read without them."""
        threads = {
            thread.get("anchorId"): thread.get("commentId", "")
            for thread in self.raw.get("comments", ())
            if thread.get("status") != "RESOLVED"
        }
        return tuple(
            anchor
            for tab in self.tabs
            for anchor_id, held in tab.raw.get("commentAnchors", {}).items()
            if anchor_id in threads
            for anchor in anchors_of(threads[anchor_id], held, tab)
        )

    @cached_property
    def named_ranges(self) -> tuple[Anchor, ...]:
        return tuple(
            anchor
            for tab in self.tabs
            for name, group in tab.raw.get("namedRanges", {}).items()
            for held in group.get("namedRanges", ())
            for anchor in anchors_of(name, held, tab)
        )

    @cached_property
    def _tabs_by_id(self) -> Mapping[str | None, Tab]:
        return {tab.id: tab for tab in self.tabs}


def anchors_of(name: str, held: Json, tab: Tab) -> Iterator[Anchor]:
    """The ranges of one of Google's comment anchors or named ranges."""
    for part in held.get("ranges", ()):
        # A range read from a later tab may lack its tabId, so the tab it was found in is used.
        segment = Segment(tab.id, part.get("segmentId") or None)
        yield Anchor(name, segment, part.get("startIndex", 0), part.get("endIndex", 0))
