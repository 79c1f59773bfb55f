"""Moves changes and places past other steps that were made for their revision."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

from docmile.document import Segment
from docmile.edits.change import Change
from docmile.edits.rebase.snapshot import Snapshot, snapshot_after
from docmile.edits.step import (
    Range,
    Replacement,
    Step,
    replacement_order,
    replacements_of,
    step_kind,
)

_START, _END = attrgetter("start"), attrgetter("end")


class Advance:
    """Moves places past steps of the same revision, which needs no guessing."""

    def __init__(self, base: Snapshot, steps: Sequence[Step]) -> None:
        self._base, self.steps = base, steps
        self._replacements = replacements_of(steps)
        self._shifts = {
            segment: list(accumulate((len(r.text) - (r.end - r.start) for r in ordered), initial=0))
            for segment, ordered in self._replacements.items()
        }

    @cached_property
    def snapshot(self) -> Snapshot:
        return snapshot_after(self._base, self.steps)

    def change(self, change: Change) -> Change:
        """A change that overlaps none of the steps."""
        steps, quoted = map(self.step, change.steps), map(self.range, change.quoted)
        return replace(change, steps=tuple(steps), quoted=tuple(quoted))

    def step(self, step: Step) -> Step:
        moved: Step = step_kind(step.kind).advance(step, self)
        return moved

    def range(self, place: Range) -> Range:
        """What has become of a range, with whatever text replaced a part of it."""
        segment = place.segment
        ordered = self._replacements.get(segment, [])
        first = bisect_right(ordered, place.start, key=_END)
        start = place.start
        if first < len(ordered) and not ordered[first].only_restyles:
            start = min(start, ordered[first].start)
        last = bisect_right(ordered, place.end - 1, key=_START)
        end = place.end
        if last and not ordered[last - 1].only_restyles:
            end = max(end, ordered[last - 1].end)
        shifts = self._shifts.get(segment, [0])
        return Range(segment, start + shifts[first], max(end + shifts[last], start + shifts[first]))

    def start(self, other: Replacement) -> int:
        """Where another step's replacement starts, in its rank among those at the same index."""
        ordered = self._replacements.get(other.segment, [])
        place = bisect_right(ordered, replacement_order(other), key=replacement_order)
        return other.start + self._shifts.get(other.segment, [0])[place]

    def index(self, segment: Segment, index: int, *, after: bool) -> int:
        """What has become of an index. With ``after``, it follows text inserted just there."""
        ordered = self._replacements.get(segment, [])
        place = bisect_right(ordered, index, key=_END)
        while (
            not after
            and place
            and ordered[place - 1].start == index
            and not ordered[place - 1].adds_paragraphs
        ):
            place -= 1
        return index + self._shifts.get(segment, [0])[place]
