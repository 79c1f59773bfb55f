"""A paragraph and the places it can stand in."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from types import MappingProxyType
from typing import Literal, NamedTuple

from docmile.document.folding import Folded
from docmile.document.runs import OPEN, PLAIN, Json, Run, Style, pending_suggestion, read_runs
from docmile.document.utf16 import Ruler

Region = Literal["body", "header", "footer", "footnote"]

_OFFSET, _END = attrgetter("offset"), attrgetter("end")
_HEADING_LEVELS = {f"HEADING_{level}": level for level in range(1, 7)}
_NAMED_KINDS = {"TITLE": "title", "SUBTITLE": "subtitle"} | dict.fromkeys(
    _HEADING_LEVELS, "heading"
)


class Segment(NamedTuple):
    """A stretch of text with its own indexes: a tab's body, a header, a footer or a footnote."""

    tab_id: str | None
    """None in the older shape of document, which has no tabs."""
    segment_id: str | None = None
    """None for the body."""


class Span(NamedTuple):
    """Part of one paragraph's text, in offsets; ``end`` is excluded."""

    paragraph_id: int
    start: int
    end: int


class Cell(NamedTuple):
    """Where a table cell is. Tables are numbered from 0 through the document, as they open."""

    table: int
    row: int
    column: int
    row_span: int = 1
    column_span: int = 1
    parent: "Cell | None" = None
    """The cell that holds this one's table."""


@dataclass(frozen=True, eq=False)
class Container:
    """What directly holds paragraphs: a segment, a table cell or a table of contents.

    Paragraphs are siblings when their container is the same object.
    """

    segment: Segment
    region: Region
    content: Sequence[Json] = field(repr=False)
    path: tuple[int, ...] = ()
    """Positions from the segment down: of a table, its row and its cell, or of a contents list."""
    cell: Cell | None = None
    in_contents: bool = False


@dataclass(frozen=True, eq=False, init=False)
class Paragraph:
    """One paragraph of one revision. Whatever is costly is read from Google's JSON on first use."""

    id: int
    text: str
    """Without the final newline; each object is a placeholder such as ``⟨image⟩``."""
    container: Container = field(repr=False)
    position: int = field(repr=False)
    """Its place in ``container.content``."""
    start: int = field(repr=False)
    """The index of the first character."""
    end: int = field(repr=False)
    """The index just after the newline."""
    _is_even: bool = field(repr=False)
    """Whether every character takes one index, as in most paragraphs."""

    def __init__(self, id: int, text: str, container: Container, position: int) -> None:
        # A frozen dataclass's own initialiser would take a third of the time to read a document.
        block, own = container.content[position], self.__dict__
        own["id"], own["text"], own["container"], own["position"] = id, text, container, position
        own["start"] = start = block.get("startIndex", 0)
        own["end"] = end = block.get("endIndex", 0)
        own["_is_even"] = len(text) == end - start - 1 and OPEN not in text

    @property
    def raw(self) -> Json:
        """Google's ``Paragraph``."""
        paragraph: Json = self.container.content[self.position]["paragraph"]
        return paragraph

    @property
    def segment(self) -> Segment:
        return self.container.segment

    @property
    def cell(self) -> Cell | None:
        return self.container.cell

    @property
    def editable(self) -> bool:
        """False in a table of contents, which Google writes by itself."""
        return not self.container.in_contents

    @property
    def span(self) -> Span:
        return Span(self.id, 0, len(self.text))

    @property
    def style(self) -> Style:
        return MappingProxyType(self.raw.get("paragraphStyle", PLAIN))

    @property
    def bullet(self) -> Json | None:
        return self.raw.get("bullet")

    @property
    def heading_level(self) -> int | None:
        """1 to 6 for a heading. A title is not one."""
        return _HEADING_LEVELS.get(self.raw.get("paragraphStyle", PLAIN).get("namedStyleType", ""))

    @property
    def kind(self) -> str:
        """``title``, ``subtitle``, ``heading``, ``paragraph``, ``list_item``, ``table_cell``,
        ``table_of_contents``, ``header``, ``footer`` or ``footnote``."""
        if self.container.in_contents:
            return "table_of_contents"
        if self.container.region != "body":
            return self.container.region
        if named := _NAMED_KINDS.get(self.style.get("namedStyleType", "")):
            return named
        if self.cell:
            return "table_cell"
        return "list_item" if self.bullet is not None else "paragraph"

    @property
    def newline(self) -> Run:
        """The newline that ends the paragraph, which has a text style of its own."""
        detail = (self.raw.get("elements") or [PLAIN])[-1].get("textRun", PLAIN)
        style = MappingProxyType(detail.get("textStyle", PLAIN))
        return Run("\n", style, "text", len(self.text), 1, *pending_suggestion(detail))

    @property
    def newline_protected(self) -> bool:
        """Whether Google refuses to delete the newline: no paragraph follows in the container."""
        content, following = self.container.content, self.position + 1
        return following == len(content) or "paragraph" not in content[following]

    @cached_property
    def runs(self) -> tuple[Run, ...]:
        """Runs that tile ``text``. Neighbours may have equal styles."""
        return read_runs(self.raw.get("elements", []), has_objects=OPEN in self.text)

    def runs_in(self, start: int, end: int) -> tuple[Run, ...]:
        """The runs that overlap two offsets, uncut. For an empty span, the run around it."""
        runs = self.runs
        return runs[bisect_right(runs, start, key=_END) : bisect_left(runs, end, key=_OFFSET)]

    def inside_object(self, offset: int) -> bool:
        """Whether ``offset`` falls between two characters of a placeholder."""
        return any(run.is_object for run in self.runs_in(offset, offset))

    def index_at(self, offset: int) -> int:
        return self.start + offset if self._is_even else self._ruler.index(offset)

    def offset_at(self, index: int) -> int:
        return index - self.start if self._is_even else self._ruler.offset(index)

    @cached_property
    def _ruler(self) -> Ruler:
        return Ruler(self.start, ((r.text, r.size if r.is_object else None) for r in self.runs))

    @cached_property
    def folded(self) -> Folded:
        return Folded(self.text)
