"""The operations of a splice that holds tables, as a kind of step."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from docmile.document import Document, Json, Segment, Span
from docmile.document.rebuild import replace_nodes
from docmile.edits.apply import apply_splices
from docmile.edits.block_splice import (
    BlockSplice,
    blocks_from_json,
    blocks_to_json,
    boundary,
    parts,
    read_blocks,
)
from docmile.edits.content import indexed
from docmile.edits.plan.planner import plan
from docmile.edits.plan.requests import TEXT_FIELDS, Requests
from docmile.edits.plan.tables import TableRequests, fill_lines
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase, known
from docmile.edits.rebase.restyling import was_restyled
from docmile.edits.rebase.snapshot import TABLE
from docmile.edits.rebase.splices import start_of
from docmile.edits.splice import Splice
from docmile.edits.step import Request, StepKind, replacement_order
from docmile.edits.tables import PlacedTable, TableValue, table_node
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

Steps = Sequence[BlockSplice]


class BlockSpliceKind(StepKind[BlockSplice]):
    def turn(self, step: BlockSplice) -> int:
        """Paragraphs are edited best with no table beside them."""
        return 2 if step.new else -1

    def apply(self, document: Document, steps: Steps) -> Document:
        return _write(document, steps)[0]

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        return _write(document, steps)[1]

    def invert(self, step: BlockSplice, starts: Sequence[int], rank: int) -> BlockSplice:
        return BlockSplice(step.segment, starts[0], step.new, step.old, rank)

    def advance(self, step: BlockSplice, past: Advance) -> BlockSplice:
        return replace(step, start=past.start(step.replacements[0]))

    def rebase(self, step: BlockSplice, onto: Rebase) -> BlockSplice:
        start = known(_start(onto, step))
        end = start + step.flat.end - step.start
        moved = replace(step, start=start, old=read_blocks(onto.document, step.segment, start, end))
        if moved.flat.old_text != step.flat.old_text:
            raise Refused("STALE")
        moved.refuse_damage(onto.document)
        return moved

    def is_unwritten(self, step: BlockSplice, rebase: Rebase) -> bool:
        return _start(rebase, step, strict=True) is not None

    def removes_restyled(self, step: BlockSplice, rebased: BlockSplice) -> bool:
        return _shading(step) != _shading(rebased) or was_restyled(step.flat.old, rebased.flat.old)

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.table")

    def spans(self, document: Document, step: BlockSplice) -> list[Span]:
        if step.old:
            return [paragraph.span for paragraph in step.paragraphs(document)]
        return [Span(p.id, 0, 0) for p in step.flat.paragraphs(document)]

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        """A table that only moves is no news."""
        old, new = ([b for s in steps for b in getattr(s, side)] for side in ("old", "new"))
        return [
            Notice(key, rows=len(block.rows), labels=excerpt(block.rows[0].text))
            for key, blocks, others in (("TABLE.removed", old, new), ("TABLE.added", new, old))
            for block in blocks
            if isinstance(block, TableValue) and block not in others
        ]

    def to_json(self, step: BlockSplice) -> dict[str, Any]:
        sides = {"old": blocks_to_json(step.old), "new": blocks_to_json(step.new)}
        return {"segment": step.segment, "start": step.start, "rank": step.rank} | sides

    def from_json(self, data: Json) -> BlockSplice:
        old, new = blocks_from_json(data["old"]), blocks_from_json(data["new"])
        return BlockSplice(Segment(*data["segment"]), data["start"], old, new, data["rank"])


KIND = BlockSpliceKind()


def _shading(step: BlockSplice) -> list[object]:
    rows = (row for block in step.old if isinstance(block, TableValue) for row in block.rows)
    return [cell.style.get("backgroundColor") or None for row in rows for cell in row.cells]


def _start(rebase: Rebase, step: BlockSplice, *, strict: bool = False) -> int | None:
    start = start_of(rebase, step.flat, strict=strict)
    if start is None and step.old:
        # An edit beside a table can put its edges in doubt, though it stands there whole.
        alignment, text = rebase.alignment(step.segment), indexed(step.flat.old)
        if alignment.old.count(text) == alignment.new.count(text) == 1:
            found = alignment.new.index(text)
            # Unless it is another table, which has been given this one's text.
            tables = (each.start() for each in re.finditer(TABLE, text))
            if all(alignment.before(step.start + at) == found + at for at in tables):
                return found
    return start


def _write(document: Document, steps: Steps) -> tuple[Document, list[Request]]:
    """The document after the steps, and their requests.

    Tables go first and come last, so that in between paragraphs are edited as by any splice.
    """
    removed, splices, added = _taken_apart(steps)
    requests: list[Request] = []
    for step in reversed(removed):
        out = Requests(step.segment)
        out.delete(step.start, step.flat.end)
        requests += out.all
        path = PlacedTable.at(document, step.segment, step.start).path
        document = replace_nodes(document, {step.segment: {path: []}}, {})
    past = Advance({}, removed)
    splices = [splice.at(past.start(*splice.replacements)) for splice in splices]
    added = [KIND.advance(KIND.advance(step, past), Advance({}, splices)) for step in added]
    if splices:
        requests += plan(document, splices)
        document = apply_splices(document, splices)
    for step in reversed(added):
        document, own = _add_table(document, step)
        requests += own
    return document, requests


def _taken_apart(steps: Steps) -> tuple[list[BlockSplice], list[Splice], list[BlockSplice]]:
    """The single tables that go, the splices of paragraphs, and the single tables that come."""
    removed: list[BlockSplice] = []
    splices: list[Splice] = []
    added: list[BlockSplice] = []
    for step in sorted(steps, key=lambda step: replacement_order(*step.replacements)):
        for _, part in parts(step.new, step.start):
            rank = len(splices) + len(added)
            if isinstance(part, TableValue):
                added.append(BlockSplice(step.segment, step.start, (), (part,), rank))
            else:
                splices.append(Splice(step.segment, step.start, (), part, rank=rank))
        for start, part in parts(step.old, step.start):
            if isinstance(part, TableValue):
                removed.append(BlockSplice(step.segment, start, (part,), ()))
            else:
                splices.append(Splice(step.segment, start, part, ()))
    return removed, splices, added


def _add_table(document: Document, step: BlockSplice) -> tuple[Document, list[Request]]:
    (value,), above = step.new, document.paragraph_at(step.segment, step.start - 1)
    container, position = boundary(document, step.segment, step.start)
    if not (above and document.paragraph_at(step.segment, step.start)):
        raise Refused("NOT_EDITABLE.beside_table")
    assert isinstance(value, TableValue)
    node = table_node([row.blank_row() for row in value.rows], value.columns)
    nodes = {(*container.path, position): [node, container.content[position]]}
    document = replace_nodes(document, {step.segment: nodes}, {})
    table, out = (
        PlacedTable.at(document, step.segment, step.start),
        TableRequests(step.segment, step.start),
    )
    out.insert_table(len(value.rows), len(value.columns))
    out.delete(table.end, table.end + 1)
    if above.runs and above.runs[-1].style != above.newline.style:
        out.style_text(step.start - 1, step.start, above.newline.style, TEXT_FIELDS - {"link"})
    for number, column in enumerate(value.columns):
        out.style_line("column", number, column)
    rows = dict(enumerate(value.rows))
    return fill_lines(out, table, "row", rows, bulleted=above.bullet is not None)
