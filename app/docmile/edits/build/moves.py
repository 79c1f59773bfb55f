"""Changes that move paragraphs and tables.

Google has no request for that, so one text is deleted and written again. Moving some text past
another is also moving that other the opposite way, and whichever loses less is the one rewritten.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from docmile.document import Document, Paragraph, Segment, Span
from docmile.edits.batch import apply_steps
from docmile.edits.block_splice import Blocks, BlockSplice, read_blocks, with_room_for_tables
from docmile.edits.build.blocks import Block, new_paragraphs
from docmile.edits.build.tables import block_change, keeping_neighbours
from docmile.edits.change import Change
from docmile.edits.content import Piece, compact
from docmile.edits.protection import checked
from docmile.edits.splice import Splice
from docmile.edits.tables import TableValue
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

_LOSSES = ("COMMENT_TEXT_REMOVED", "NAMED_RANGE_REMOVED", "HEADING_LINKS_LOST")


class Move(NamedTuple):
    """The whole blocks between two indexes go to a third, of the same container."""

    segment: Segment
    start: int
    end: int
    to: int

    @property
    def opposite(self) -> "Move":
        if self.to > self.end:
            return Move(self.segment, self.end, self.to, self.start)
        return Move(self.segment, self.to, self.start, self.end)

    def paragraphs(self, document: Document) -> list[Paragraph]:
        return [p for p in document.segments[self.segment] if self.start <= p.start < self.end]


def move_blocks(document: Document, move: Move) -> Change:
    """The move or its opposite. Raises ``Refused``, with the reason of the one asked for."""
    if move.start <= move.to <= move.end:
        raise Refused("NO_CHANGE" if move.to in (move.start, move.end) else "CANNOT_MOVE.inside")
    changes, refusals = [], []
    for attempt in (move, move.opposite):
        try:
            changes.append((_moving(document, attempt), attempt))
        except Refused as refusal:
            refusals.append(refusal)
        if changes and not _losses(changes[0][0]):
            break
    if not changes:
        name = dict(refusals[0].notice.details).get("name")
        raise Refused("PROTECTED_OBJECT.move", name=name) if name else refusals[0]
    change, made = min(changes, key=lambda pair: _losses(pair[0]))
    first = move.paragraphs(document)[0]
    told = () if made == move else (Notice("MOVED_OTHER_SIDE", text=excerpt(first.text)),)
    warnings = (*told, *change.warnings)
    return replace(change, span=first.span, warnings=warnings, indivisible=True, is_move=True)


def _losses(change: Change) -> int:
    return sum(warning.code in _LOSSES for warning in change.warnings)


def _moving(document: Document, move: Move) -> Change:
    segment, paragraphs = move.segment, move.paragraphs(document)
    blocks = read_blocks(document, segment, move.start, move.end)
    span = Span(paragraphs[0].id, 0, 0)
    departure = BlockSplice(segment, move.start, blocks, ())
    departure.refuse_damage(document)
    if any(isinstance(block, TableValue) for block in blocks):
        blank = new_paragraphs(document, paragraphs[0], [Block.of("", "paragraph")])
        arrival = BlockSplice(segment, move.to, (), _without_ids(blocks))
        arrival = with_room_for_tables(document, arrival, blank)
        change = block_change(document, span, (departure, arrival))
        change = keeping_neighbours(document, change, arrival)
    else:
        old, copy = (compact(_pieces(each)) for each in (blocks, _without_ids(blocks)))
        splices = Splice(segment, move.start, old, ()), Splice(segment, move.to, (), copy)
        change = checked(document, Change(tool="move", span=span, steps=splices))
    _refuse_restarting_numbers(document, change, paragraphs)
    lost = (
        Notice("HEADING_LINKS_LOST", text=excerpt(p.text)) for p in _linked(document, paragraphs)
    )
    return replace(change, warnings=(*change.warnings, *lost))


def _pieces(blocks: Blocks) -> list[Piece]:
    return [block for block in blocks if isinstance(block, Piece)]


def _without_ids(blocks: Blocks) -> Blocks:
    """Google gives a heading that is written again another id."""

    def anew(piece: Piece) -> Piece:
        if piece.layout is None:
            return piece
        style = {name: value for name, value in piece.layout.style.items() if name != "headingId"}
        return piece._replace(layout=piece.layout._replace(style=style))

    return tuple(anew(block) if isinstance(block, Piece) else block for block in blocks)


def _list_id(paragraph: Paragraph) -> str | None:
    return (paragraph.bullet or {}).get("listId")


def _refuse_restarting_numbers(
    document: Document, change: Change, moved: Sequence[Paragraph]
) -> None:
    """Items that leave part of a numbered list behind must come to be in a list that exists."""
    ids = {paragraph.id for paragraph in moved}
    staying = {_list_id(p) for p in document.segments[moved[0].segment] if p.id not in ids}
    parted = {p.text for p in moved if p.id in document.item_numbers and _list_id(p) in staying}
    for paragraph in apply_steps(document, change.steps).paragraphs if parted else ():
        if paragraph.text in parted and _list_id(paragraph) not in staying:
            raise Refused("CANNOT_MOVE.list", text=excerpt(paragraph.text))


def _linked(document: Document, paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The headings among them that text links to. A table of contents can be refreshed."""
    headings = {p.style["headingId"]: p for p in paragraphs if "headingId" in p.style}
    runs = (run for p in document.paragraphs if headings and p.editable for run in p.runs)
    links = (run.style["link"] for run in runs if "link" in run.style)
    targets = {link.get("headingId") or link.get("heading", {}).get("id") for link in links}
    return [paragraph for id_, paragraph in headings.items() if id_ in targets]
