"""Makes the body of a section read like some Markdown, touching only what differs.

Markdown cannot say everything that a body holds. Its tables, pictures and Docs code blocks stay
even when the Markdown leaves them out, and so do the blank lines between paragraphs that stay.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import Indel

from docmile.document import Document, Paragraph
from docmile.edits import (
    Block,
    Change,
    Inline,
    insert_blocks,
    remove_paragraphs,
    replace_paragraphs,
)
from docmile.edits.content import sibling
from docmile.edits.tables import PlacedTable
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.tools.code.listing import Listing, block_at
from docmile.tools.shared.grids import insert_items, until_table, update_table
from docmile.tools.shared.markdown import Fence, Grid, MarkdownItem, as_blocks
from docmile.tools.shared.passage import TextEdit, together

Builder = Callable[[], Change]

# Markdown never yields a NUL, so no text equals these.
_TABLE, _CODE = "\0table", "\0code"


@dataclass
class _Unit:
    """A paragraph, a table or a code block of the old body, and what is to become of it."""

    paragraphs: Sequence[Paragraph]
    key: str
    kind: Literal["text", "code", "blank", "fixture"]
    match: MarkdownItem | None = None
    """The item that is this unit again."""
    new: list[MarkdownItem] = field(default_factory=list)
    """The items that come after it or, for a text without a match, in its place."""

    @property
    def is_dropped(self) -> bool:
        return not self.match and (self.kind == "code" or (self.kind == "text" and not self.new))


def replace_body(
    document: Document, heading: Paragraph, body: range, items: Sequence[MarkdownItem]
) -> Change:
    units = [_Unit([heading], "", "fixture"), *_units(document, body, set(map(_key, items)))]
    _assign(units, items)
    change = together(_builders(document, units))
    dropped = any(unit.is_dropped for unit in units)
    kept = sum(unit.kind == "fixture" and unit.match is None for unit in units[1:])
    return replace(
        change,
        needs_confirmation=change.needs_confirmation or dropped,
        warnings=(*change.warnings, *([Notice("SECTION_PARTS_KEPT", count=kept)] if kept else [])),
    )


def _units(document: Document, body: range, keys: set[str]) -> Iterator[_Unit]:
    def owner(paragraph: Paragraph) -> object:
        block = block_at(document, paragraph.id)
        return paragraph.container.path[:1] or (block.paragraphs[0] if block else paragraph).id

    for _, group in groupby((document[n] for n in body), owner):
        paragraphs = list(group)
        first = paragraphs[0]
        retyped = len(paragraphs) == 1 and first.text.strip() in keys
        if first.container.path:
            yield _Unit(paragraphs, _TABLE if first.editable else "\0contents", "fixture")
        elif (block := block_at(document, first.id)) and not retyped:
            yield _Unit(paragraphs, _CODE, "fixture" if block.kind == "native" else "code")
        elif any(run.text.strip() for run in first.runs if not run.is_object):
            yield _Unit(paragraphs, first.text.strip(), "text")
        else:
            yield _Unit(
                paragraphs, first.text.strip(), "fixture" if first.text.strip() else "blank"
            )


def _key(item: MarkdownItem) -> str:
    if isinstance(item, Block):
        return item.text.strip()
    return _TABLE if isinstance(item, Grid) else _CODE


def _assign(units: Sequence[_Unit], items: Sequence[MarkdownItem]) -> None:
    """Match what is unchanged, and deal out the items between matches to the texts there."""
    previous, *old = [unit for unit in units if unit.kind != "blank"]
    done_old = done_new = 0
    steps = Indel.editops([unit.key for unit in old], [_key(item) for item in items])
    for same in steps.as_matching_blocks():
        texts = [unit for unit in old[done_old : same.a] if unit.kind == "text"] or [previous]
        prose, rest = until_table(items[done_new : same.b])
        for place, item in enumerate(prose):
            texts[min(place, len(texts) - 1)].new.append(item)
        texts[-1].new += rest
        done_old, done_new = same.a + same.size, same.b + same.size
        for previous, item in zip(old[same.a : done_old], items[same.b : done_new], strict=True):
            previous.match = item


def _builders(document: Document, units: Sequence[_Unit]) -> Iterator[Builder]:
    """A change for each fixture or code block, and one for each stretch between them."""
    anchor = units[0].paragraphs[-1]
    paragraphs: list[Paragraph] = []
    blocks: list[Block] = []
    dropped = False
    for unit in units:
        apart = unit.kind in ("fixture", "code")
        # A section break stands between two paragraphs without being one.
        if apart or (paragraphs and not sibling(document, unit.paragraphs[0], -1)):
            yield partial(_rewrite_stretch, document, anchor, paragraphs, blocks)
            anchor, paragraphs, blocks = unit.paragraphs[-1], [], []
        if apart:
            yield from _update_apart(document, unit)
        else:
            paragraphs += unit.paragraphs
            spare = dropped and not (blocks and blocks[-1].runs)
            if isinstance(unit.match, Block):
                blocks.append(_unchanged(unit.paragraphs[0], unit.match))
            elif unit.kind == "blank" and not spare:
                blocks.append(Block.of(unit.paragraphs[0].text))
        prose, rest = until_table(unit.new)
        blocks += as_blocks(prose)
        if rest:
            yield partial(_rewrite_stretch, document, anchor, paragraphs, blocks)
            follows_text = bool(blocks) or not anchor.container.path
            yield partial(_insert_tables, document, units, unit, rest, follows_text=follows_text)
            anchor, paragraphs, blocks = unit.paragraphs[-1], [], []
        dropped = unit.is_dropped
    yield partial(_rewrite_stretch, document, anchor, paragraphs, blocks)


def _insert_tables(
    document: Document,
    units: Sequence[_Unit],
    after: _Unit,
    items: Sequence[MarkdownItem],
    *,
    follows_text: bool,
) -> Change:
    """Items that start with a table, which needs a paragraph that stays on each side."""
    last = after.paragraphs[-1]
    below = document.paragraph(last.id + 1)
    goes = any(unit.is_dropped and unit.paragraphs[0] is below for unit in units)
    blank = [Block.of("", "paragraph")]
    items = [*blank * (not follows_text), *items, *blank * (goes and isinstance(items[-1], Grid))]
    if last.container.path:
        return insert_items(document, document[last.id + 1], items, before=True)
    return insert_items(document, last, items)


def _unchanged(paragraph: Paragraph, block: Block) -> Block:
    """The block, with what Markdown cannot say: spaces at the ends and a title's style."""
    lead, _, trail = paragraph.text.partition(paragraph.text.strip())
    runs = tuple(run for run in (Inline(lead), *block.runs, Inline(trail)) if run.text)
    titled = block.kind == "paragraph" and paragraph.kind in ("title", "subtitle")
    return block._replace(runs=runs, kind="same" if titled else block.kind)


def _rewrite_stretch(
    document: Document, anchor: Paragraph, paragraphs: Sequence[Paragraph], blocks: Sequence[Block]
) -> Change:
    if paragraphs:
        if blocks:
            return replace_paragraphs(document, paragraphs, blocks)
        return remove_paragraphs(document, paragraphs)
    if not blocks:
        raise Refused("NO_CHANGE")
    if anchor.container.path:
        return insert_blocks(document, document[anchor.id + 1], blocks, before=True)
    return insert_blocks(document, anchor, blocks)


def _update_apart(document: Document, unit: _Unit) -> Iterator[Builder]:
    first = unit.paragraphs[0]
    if unit.is_dropped:
        yield partial(remove_paragraphs, document, unit.paragraphs)
    elif isinstance(unit.match, Fence) and (block := block_at(document, first.id)):
        listing = Listing(document, block)
        yield partial(
            listing.change, [TextEdit(0, len(listing.text.rstrip("\n")), unit.match.code)]
        )
    elif isinstance(unit.match, Grid) and first.cell:
        yield from update_table(PlacedTable(document, first.cell), unit.match.rows)
