"""Operations on the steps of one write, whatever their kinds.

Kinds take turns: each sees the document as the ones before it leave it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from docmile.document import Document, Segment
from docmile.document.rebuild import move_anchors
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.snapshot import Snapshot, snapshot_after
from docmile.edits.step import Range, Request, Step, StepKind, by_kind, replacement_order, step_kind


def apply_steps(document: Document, steps: Sequence[Step]) -> Document:
    """The document as writing the steps would leave it, made in memory. It has no revision."""
    turns = list(_turns(document, fit(document, [steps])[0]))
    return _apply(*turns[-1]) if turns else document


def requests_for(
    document: Document, steps: Sequence[Step], *, suggest: bool = False
) -> list[Request]:
    """The requests of one batch. The steps must be fitted, and must not overlap."""
    return [
        request
        for current, kind, own in _turns(document, steps)
        for request in kind.requests(current, own, suggest=suggest)
    ]


def _turns(
    document: Document, steps: Sequence[Step]
) -> Iterator[tuple[Document, StepKind[Any], list[Step]]]:
    while steps:
        turns = [(step_kind(step.kind).turn(step), step.kind) for step in steps]
        first = min(turns, key=lambda turn: turn[0])
        kind, own = (
            step_kind(first[1]),
            [s for s, t in zip(steps, turns, strict=True) if t == first],
        )
        yield document, kind, own
        if steps := [step for step, turn in zip(steps, turns, strict=True) if turn != first]:
            document, steps = _apply(document, kind, own), [*map(Advance({}, own).step, steps)]


def _apply(document: Document, kind: StepKind[Any], steps: Sequence[Step]) -> Document:
    past = Advance({}, steps)
    return move_anchors(kind.apply(document, steps), lambda *at: past.range(Range(*at))[1:])


def fit(document: Document, groups: Sequence[Sequence[Step]]) -> list[tuple[Step, ...]]:
    """Each change's steps as they will turn out in one batch. Some may be left with none."""
    split = [by_kind(group) for group in groups]
    for kind in {kind for each in split for kind in each}:
        fitted = kind.fit(document, [each.get(kind, []) for each in split])
        for each, steps in zip(split, fitted, strict=True):
            each[kind] = list(steps)
    return [tuple(step for steps in each.values() for step in steps) for each in split]


def refuse_unsuggestable(document: Document, steps: Sequence[Step]) -> None:
    for kind, own in by_kind(steps).items():
        kind.refuse_unsuggestable(document, own)


def as_suggested(document: Document, steps: Sequence[Step]) -> list[Step]:
    """The steps as suggestions show them."""
    return [s for kind, own in by_kind(steps).items() for s in kind.as_suggested(document, own)]


def undo_parts(document: Document, steps: Sequence[Step]) -> Sequence[Sequence[Step]]:
    """A change's steps in groups that are undone whole. Different kinds stay together."""
    kind, *others = by_kind(steps)
    return [steps] if others else kind.undo_parts(document, steps)


def invert(steps: Sequence[Step]) -> list[Step]:
    """For each of the steps of one write, the step that undoes it, in the same order."""
    shifts: dict[Segment, int] = {}
    starts: list[list[int]] = [[] for _ in steps]
    ranks: dict[int, int] = {}
    owned = [(each, owner) for owner, step in enumerate(steps) for each in step.replacements]
    for rank, (each, owner) in enumerate(
        sorted(owned, key=lambda pair: replacement_order(pair[0]))
    ):
        shift = shifts.get(each.segment, 0)
        starts[owner].append(each.start + shift)
        ranks.setdefault(owner, rank)
        shifts[each.segment] = shift + len(each.text) - (each.end - each.start)
    if len(ranks) < len(steps):
        # What replaces nothing has no start to be given, and is moved like any other place.
        past = Advance({}, steps)
        steps = [step if n in ranks else past.step(step) for n, step in enumerate(steps)]
    return [step_kind(s.kind).invert(s, starts[n], ranks.get(n, 0)) for n, s in enumerate(steps)]


def only_discuss(steps: Iterable[Step]) -> bool:
    """Whether the steps change nothing but comments."""
    return all(step_kind(step.kind).discusses for step in steps)


def were_written(before: Snapshot, steps: Sequence[Step], document: Document) -> list[bool | None]:
    """What the document shows of each step: True if written, False if not, None if unclear."""
    unmade, made = Rebase(before, document), Rebase(snapshot_after(before, steps), document)
    found = []
    for step, inverse in zip(steps, invert(steps), strict=True):
        was = step_kind(step.kind).is_unwritten(step, unmade)
        now = step_kind(inverse.kind).is_unwritten(inverse, made)
        found.append(None if was == now else now)
    return found
