"""The step that replaces whole paragraphs and tables. Its operations are in ``kinds/``."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, ClassVar

from docmile.document import Container, Document, Json, Paragraph, Segment
from docmile.edits.content import (
    Content,
    Piece,
    compact,
    piece_from_json,
    piece_to_json,
    size_of,
    whole_paragraph,
)
from docmile.edits.protection import has_positioned_objects, has_suggested_layout, refuse_damage
from docmile.edits.splice import Splice
from docmile.edits.step import Replacement
from docmile.edits.table_line import emptying
from docmile.edits.tables import PlacedTable, TableValue
from docmile.errors import Refused

Blocks = tuple[Piece | TableValue, ...]
"""The pieces of whole paragraphs, with tables between them."""


@dataclass(frozen=True)
class BlockSplice:
    """At index ``start``, ``old`` gives way to ``new``. It is a splice that can hold tables."""

    kind: ClassVar[str] = "block_splice"

    segment: Segment
    start: int
    old: Blocks
    new: Blocks
    rank: int = 0

    @cached_property
    def flat(self) -> Splice:
        """The step as a snapshot sees it."""
        return Splice(self.segment, self.start, _flat(self.old), _flat(self.new), rank=self.rank)

    @property
    def old_text(self) -> str:
        return text_of_blocks(self.old)

    @property
    def new_text(self) -> str:
        return text_of_blocks(self.new)

    @property
    def replacements(self) -> tuple[Replacement]:
        return (self.flat.replacements[0]._replace(adds_tables=not self.old),)

    def paragraphs(self, document: Document) -> Sequence[Paragraph]:
        """Those that it removes."""
        every = document.segments[self.segment]
        return [p for p in every if self.start <= p.start < self.flat.end]

    def lost(self, document: Document) -> Iterator[Splice]:
        """What it removes, as splices, for the checks that are written for those."""
        for start, part in parts(self.old, self.start):
            if isinstance(part, TableValue):
                table = PlacedTable.at(document, self.segment, start)
                for row in range(table.count("row")):
                    yield from emptying(table, "row", row)
            else:
                yield Splice(self.segment, start, part, ())

    def refuse_damage(self, document: Document) -> None:
        """Raises ``Refused`` unless it can be written and undone."""
        container, position = boundary(document, self.segment, self.start)
        has_table = not all(isinstance(block, Piece) for block in self.new)
        if has_table and (container.in_contents or container.region == "footnote"):
            raise Refused("NOT_EDITABLE.table")
        for splice in self.lost(document):
            refuse_damage(document, splice)
        before = container.content[position - 1] if position else {}
        after = next((b for b in container.content if b.get("startIndex", 0) == self.flat.end), {})
        inner = (isinstance(block, Piece) for block in self.new)
        is_text = ["paragraph" in before, *inner, "paragraph" in after]
        if not all(map(any, pairwise(is_text))):
            raise Refused("NOT_EDITABLE.beside_table")
        # A table is made by splitting the paragraph above it.
        if above := document.paragraph_at(self.segment, self.start - 1):
            if has_suggested_layout(above):
                raise Refused("PENDING_SUGGESTION")
            if has_positioned_objects(above) and not above.text:
                raise Refused("PROTECTED_OBJECT.positioned")


def _flat(blocks: Blocks) -> Content:
    return tuple(
        p for block in blocks for p in ([block] if isinstance(block, Piece) else block.flat)
    )


def parts(blocks: Blocks, start: int) -> Iterator[tuple[int, Content | TableValue]]:
    """Each table and each run of paragraphs, with its index."""
    for _, group in groupby(blocks, key=lambda block: isinstance(block, Piece) or id(block)):
        run = tuple(group)
        yield start, run[0] if isinstance(run[0], TableValue) else compact(_flat(run))
        start += size_of(_flat(run))


def boundary(document: Document, segment: Segment, index: int) -> tuple[Container, int]:
    """The container that has two blocks meet at an index, and the position of the second."""
    if (after := document.paragraph_at(segment, index)) and after.start == index:
        return after.container, after.position
    if (before := document.paragraph_at(segment, index - 1)) and before.end == index:
        return before.container, before.position + 1
    raise Refused("STALE")


def read_blocks(document: Document, segment: Segment, start: int, end: int) -> Blocks:
    """The paragraphs and tables between two indexes. Raises ``Refused`` for anything else."""
    container, position = boundary(document, segment, start)
    blocks: list[Piece | TableValue] = []
    for node in container.content[position:]:
        if (index := node.get("startIndex", 0)) >= end:
            break
        if "table" in node:
            blocks.append(PlacedTable.at(document, segment, index).value())
        elif paragraph := document.paragraph_at(segment, index):
            blocks += whole_paragraph(document, paragraph)
        else:
            raise Refused("PROTECTED_OBJECT.break")
    return tuple(blocks)


def with_room_for_tables(document: Document, step: BlockSplice, blank: Content) -> BlockSplice:
    """An insertion, with a ``blank`` paragraph wherever a table would have none beside it."""
    above, below = (document.paragraph_at(step.segment, step.start - back) for back in (1, 0))
    blocks: list[Piece | TableValue] = []
    follows_text = above is not None
    for block in step.new:
        blocks += [block] if follows_text or isinstance(block, Piece) else [*blank, block]
        follows_text = isinstance(block, Piece)
    return replace(step, new=(*blocks, *(() if follows_text or below else blank)))


def text_of_blocks(blocks: Blocks) -> str:
    return "".join(block.text for block in blocks)


def blocks_to_json(blocks: Blocks) -> list[Json]:
    return [piece_to_json(b) if isinstance(b, Piece) else b.to_json() for b in blocks]


def blocks_from_json(data: list[dict[str, Any]]) -> Blocks:
    return tuple(TableValue.from_json(b) if "rows" in b else piece_from_json(b) for b in data)
