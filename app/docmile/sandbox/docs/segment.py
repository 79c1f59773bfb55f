"""A body, header, footer or footnote as a flat list of blocks, in the order of their indexes.

Text is held as UTF-16 code units, one to a Python character, so an offset is an index. Every unit
has its own ``Look``, which makes styles, suggestions and anchors follow edits with no arithmetic.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from docmile.importers import JsonDict

OBJECT = "\x00"
"""Stands in the text for whatever is not text. Google lets nobody insert it."""

INSERTED, DELETED = "suggestedInsertionIds", "suggestedDeletionIds"
RESTYLED = "suggestedTextStyleChanges"
PARAGRAPH_RESTYLED, BULLET_CHANGED = "suggestedParagraphStyleChanges", "suggestedBulletChanges"

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def to_units(text: str) -> str:
    return _ASTRAL.sub(_surrogates, text)


def _surrogates(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)


def from_units(units: str) -> str:
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


class Look(NamedTuple):
    """All that is known of a code unit but its value. ``fields`` is shared and never changed."""

    kind: str
    """``textRun``, or another key of a paragraph element."""
    fields: JsonDict
    anchors: frozenset[str] = frozenset()
    """The named ranges and comment anchors that cover it."""
    seam: int = 0
    """Keeps apart neighbours that are otherwise equal: two rules, or runs Google did not merge."""

    @property
    def style(self) -> JsonDict:
        style: JsonDict = self.fields.get("textStyle", {})
        return style

    def having(self, **fields: object) -> "Look":
        return self._replace(fields=self.fields | fields)


@dataclass(frozen=True, eq=False)
class FlatBlock:
    """A paragraph, or a marker of one index.

    A marker is a ``sectionBreak``; the start of a ``table``, ``row``, ``cell`` or
    ``tableOfContents``; or the ``end`` of a table or a table of contents.
    """

    kind: str
    fields: JsonDict = field(default_factory=dict)
    text: str = OBJECT
    looks: tuple[Look, ...] = (Look("marker", {}),)

    @property
    def is_paragraph(self) -> bool:
        return self.kind == "paragraph"

    @property
    def style(self) -> JsonDict:
        style: JsonDict = self.fields.get("paragraphStyle", {})
        return style

    @cached_property
    def runs(self) -> list[tuple[int, int, Look]]:
        """Start, end and look of each stretch that looks the same."""
        runs, start = [], 0
        for look, units in groupby(self.looks):
            end = start + len(tuple(units))
            runs.append((start, end, look))
            start = end
        return runs

    @cached_property
    def suggestion_ids(self) -> frozenset[str]:
        ids = {*self.fields.get(PARAGRAPH_RESTYLED, ()), *self.fields.get(BULLET_CHANGED, ())}
        for _, _, look in self.runs:
            for mark in (INSERTED, DELETED, RESTYLED):
                ids.update(look.fields.get(mark, ()))
        return frozenset(ids)

    def having(self, **fields: object) -> "FlatBlock":
        return replace(self, fields=self.fields | fields)

    def spliced(self, start: int, end: int, text: str, looks: tuple[Look, ...]) -> "FlatBlock":
        text = self.text[:start] + text + self.text[end:]
        return FlatBlock(
            self.kind, self.fields, text, self.looks[:start] + looks + self.looks[end:]
        )

    def repainted(self, start: int, end: int, paint: Callable[[Look], Look]) -> "FlatBlock":
        looks: list[Look] = []
        for look, units in groupby(self.looks[start:end]):
            looks += [paint(look)] * len(tuple(units))
        return self.spliced(start, end, self.text[start:end], tuple(looks))


class BlockPart(NamedTuple):
    """The part of one block that a range covers."""

    number: int
    block: FlatBlock
    start: int
    end: int


class SegmentState:
    """Blocks do not know their indexes, so an edit never has to renumber what follows it."""

    def __init__(
        self, blocks: Iterable[FlatBlock], fields: JsonDict, length: int | None = None
    ) -> None:
        self.blocks = list(blocks)
        self.fields = fields
        self.length = sum(len(block.text) for block in self.blocks) if length is None else length
        # A block and its index. Requests come in order, so each search starts from the last.
        self._cursor = (0, 0)

    def copy(self) -> "SegmentState":
        return SegmentState(self.blocks, self.fields, self.length)

    def find(self, index: int) -> tuple[int, int]:
        """The number of the block that holds ``index``, and the offset within it."""
        blocks = self.blocks
        number, start = self._cursor
        while start > index:
            number -= 1
            start -= len(blocks[number].text)
        while start + (size := len(blocks[number].text)) <= index:
            number += 1
            start += size
        self._cursor = (number, start)
        return number, index - start

    def pieces(self, start: int, end: int) -> list[BlockPart]:
        number, offset = self.find(start)
        pieces, left = [], end - start
        while left > 0:
            block = self.blocks[number]
            taken = min(left, len(block.text) - offset)
            pieces.append(BlockPart(number, block, offset, offset + taken))
            number, offset, left = number + 1, 0, left - taken
        return pieces

    def paragraphs(self, start: int, end: int) -> list[BlockPart]:
        return [piece for piece in self.pieces(start, end) if piece.block.is_paragraph]

    def look_at(self, index: int) -> Look:
        number, offset = self.find(index)
        return self.blocks[number].looks[offset]

    def replace(self, number: int, count: int, blocks: Sequence[FlatBlock]) -> None:
        """Put ``blocks`` in place of ``count`` blocks."""
        at, start = self._cursor
        if at > number:
            self._cursor = (number, start - sum(len(each.text) for each in self.blocks[number:at]))
        old = self.blocks[number : number + count]
        self.length += sum(len(each.text) for each in blocks) - sum(len(each.text) for each in old)
        self.blocks[number : number + count] = blocks

    def repaint(self, start: int, end: int, paint: Callable[[Look], Look]) -> None:
        for number, block, first, last in self.pieces(start, end):
            self.blocks[number] = block.repainted(first, last, paint)

    def runs(self) -> Iterator[tuple[int, int, Look]]:
        """Every block's runs, by their indexes in the segment."""
        index = 0
        for block in self.blocks:
            for start, end, look in block.runs:
                yield index + start, index + end, look
            index += len(block.text)
