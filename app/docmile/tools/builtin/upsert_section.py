"""Finds a section by its heading, and either rewrites its body or adds it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from docmile.document import Document, Paragraph, Section, Segment, Selection
from docmile.edits import Block, Change, insert_blocks, replace_paragraphs
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.bodies import replace_body
from docmile.tools.shared.grids import insert_items
from docmile.tools.shared.markdown import Grid, MarkdownItem, as_blocks, read_markdown
from docmile.tools.shared.sections import find_section, heading_text
from docmile.tools.shared.targets import LabelIndex, known_paragraph
from docmile.tools.tool import Arguments, Fit, Name, Number, Options, Text, in_prose, tool

_LOWEST_LEVEL = 6


class UpsertSection(Arguments):
    """Replaces the text under `heading` with `markdown`, which must repeat what is to stay. If
    there is no such heading, adds the section after the one named in `after`, or at the end."""

    tool: Literal["upsert_section"]
    heading: Name
    markdown: Text
    after: Text | None = None
    paragraph_id: Number | None = None


def _fit(document: Document, target: Sequence[Paragraph]) -> Fit:
    is_section = len(target) > 1 and target[0].kind == "heading"
    return in_prose(document, target) and (Fit.BEST if is_section else Fit.POSSIBLE)


@tool(UpsertSection, rank=30, fit=_fit, topic="section", quotes=("heading", "after"))
def upsert_section(document: Document, given: UpsertSection, options: Options) -> Change:
    """Markdown without headings replaces only the section's own text, not its subsections."""
    heading = heading_text(given.heading)
    items = read_markdown(given.markdown)
    if items and _is_heading(items[0]) and LabelIndex(items[:1], _text)[heading]:
        del items[0]
    if section := find_section(document, heading, given.paragraph_id, options.scope):
        body = section.body if any(map(_is_heading, items)) else _own_body(document, section)
        return replace_body(document, section.heading, body, _below(section.level, items))
    if given.after and given.after.strip():
        sibling = find_section(document, given.after, given.paragraph_id, options.scope)
        if sibling is None:
            raise Refused("UNKNOWN_TARGET.section", heading=excerpt(given.after))
        level, ids = sibling.level, range(sibling.heading.id, sibling.body.stop)
        paragraphs: Sequence[Paragraph] = [document[n] for n in ids]
    else:
        segment = _body_in_view(document, given.paragraph_id, options.scope)
        level, paragraphs = _main_level(document, segment), document.segments[segment]
    return _append(
        document, paragraphs, [Block.of(heading, "heading", level), *_below(level, items)]
    )


def _is_heading(item: MarkdownItem) -> bool:
    return isinstance(item, Block) and item.kind == "heading"


def _text(item: MarkdownItem) -> str:
    return item.text if isinstance(item, Block) else ""


def _own_body(document: Document, section: Section) -> range:
    outline = document.outline
    place = bisect_right(outline, section.heading.id, key=lambda other: other.heading.id)
    inner = (other.heading.id for other in outline[place : place + 1])
    return range(section.body.start, min([*inner, section.body.stop]))


def _below(level: int, items: Sequence[MarkdownItem]) -> list[MarkdownItem]:
    """The items with their headings lowered, if need be, to stay inside a section of ``level``."""
    levels = [item.level for item in items if isinstance(item, Block) and item.kind == "heading"]
    shift = max(level + 1 - min(levels, default=level + 1), 0)
    return [
        item._replace(level=min(item.level + shift, _LOWEST_LEVEL))
        if isinstance(item, Block) and item.kind == "heading"
        else item
        for item in items
    ]


def _body_in_view(document: Document, paragraph_id: int | None, scope: Selection | None) -> Segment:
    """The body of the tab that the change or the selection points into, or of the first."""
    pointed = known_paragraph(document, paragraph_id or (scope[0].paragraph_id if scope else 1))
    return Segment(pointed.segment.tab_id)


def _main_level(document: Document, segment: Segment) -> int:
    """The level of a tab's main sections. A lone heading above all the others is its title."""
    sections = [section for section in document.outline if section.heading.segment == segment]
    counts = Counter(section.level for section in sections)
    top, *lower = sorted(counts) or [1]
    is_title = counts[top] == 1 and sections[0].level == top and lower and counts[lower[0]] > 1
    return lower[0] if is_title else top


def _append(
    document: Document, paragraphs: Sequence[Paragraph], items: Sequence[MarkdownItem]
) -> Change:
    """Add items at the end of some paragraphs of a body, but before its closing blank lines."""
    last, has_table = paragraphs[-1], any(isinstance(item, Grid) for item in items)
    if last is document.segments[last.segment][-1]:
        written = (p for p in reversed(paragraphs) if p.text.strip() or p.container.path)
        if (last_written := next(written, None)) is None:
            if has_table:
                return insert_items(document, paragraphs[0], items, before=True)
            return replace_paragraphs(document, paragraphs[:1], list(as_blocks(items)))
        last = last_written
    near, before = (document[last.id + 1], True) if last.container.path else (last, False)
    if has_table:
        return insert_items(document, near, items, before=before)
    return insert_blocks(document, near, list(as_blocks(items)), before=before)
