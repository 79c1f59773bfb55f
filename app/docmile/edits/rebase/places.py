"""Moves changes and places from the revision they were made for to a later one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from docmile.document import Document, Segment, Span
from docmile.edits.change import Change
from docmile.edits.content import offsets_in
from docmile.edits.rebase.align import Alignment, align
from docmile.edits.rebase.known_write import KnownWrite
from docmile.edits.rebase.restyling import refuse_merging_away
from docmile.edits.rebase.snapshot import Snapshot, segment_text
from docmile.edits.step import Range, Step, step_kind
from docmile.edits.warnings import emptied_anchors
from docmile.errors import Refused

Trail = Callable[[Segment], Sequence[KnownWrite]]
"""Docmile's own writes to a segment since a snapshot, oldest first."""


class Rebase:
    """Moves places from a snapshot to a document. What is not certain is ``Refused``."""

    def __init__(self, base: Snapshot, document: Document, trail: Trail | None = None) -> None:
        self.base, self.document, self._trail = base, document, trail
        self._alignments: dict[Segment, Alignment] = {}

    def change(self, change: Change) -> Change:
        for quoted in change.quoted:
            if quoted.start < quoted.end:
                known(self.alignment(quoted.segment).span(quoted.start, quoted.end))
        moved = replace(change, steps=tuple(map(self.step, change.steps)), replace_all=None)
        refuse_merging_away(self.document, change.splices, moved.splices)
        _refuse_moving_old_look(change.steps, moved.steps)
        # Someone may have commented on the text since.
        warnings = dict.fromkeys((*change.warnings, *emptied_anchors(self.document, moved.splices)))
        span = step_kind(moved.steps[0].kind).spans(self.document, moved.steps[0])[0]
        return replace(moved, span=span, warnings=tuple(warnings))

    def step(self, step: Step) -> Step:
        moved: Step = step_kind(step.kind).rebase(step, self)
        return moved

    def span(self, place: Range) -> Span | None:
        """Where some text of one paragraph is now, even if it has been edited."""
        found = self.alignment(place.segment).vicinity(place.start, place.end)
        paragraph = found and self.document.paragraph_at(place.segment, found[0])
        return Span(paragraph.id, *offsets_in(paragraph, *found)) if found and paragraph else None

    def exact_span(self, place: Range) -> Span:
        """Where some text of one paragraph is now, unchanged."""
        start = known(self.alignment(place.segment).span(place.start, place.end))
        if paragraph := self.document.paragraph_at(place.segment, start):
            return Span(
                paragraph.id, *offsets_in(paragraph, start, start + place.end - place.start)
            )
        raise Refused("STALE")

    def alignment(self, segment: Segment) -> Alignment:
        if segment not in self._alignments:
            was, now = self.base[segment], segment_text(self.document, segment)
            writes = self._trail(segment) if self._trail and was != now else ()
            self._alignments[segment] = align(was, now, writes)
        return self._alignments[segment]


def _refuse_moving_old_look(was: Sequence[Step], now: Sequence[Step]) -> None:
    """A move writes its paragraphs again as they were read, which would undo a restyling."""
    arrives = any(each.start == each.end for step in was for each in step.replacements)
    pairs = zip(was, now, strict=True)
    if arrives and any(step_kind(old.kind).removes_restyled(old, new) for old, new in pairs):
        raise Refused("STALE")


def known(index: int | None) -> int:
    if index is None:
        raise Refused("STALE")
    return index
