"""A change is what a person accepts or rejects: steps that go together, and what to say."""

from bisect import bisect_left, insort
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any, NamedTuple

from docmile.document import Segment, Span
from docmile.edits.splice import Splice
from docmile.edits.step import Range, Step
from docmile.errors import Refused
from docmile.messages import Notice

HELD_CODES = ("MEANING_CHANGED", "MEANING_UNCHECKED")


class ReplaceAll(NamedTuple):
    """A case-sensitive ``replaceAllText`` that is proved to do just what a change's steps do."""

    find: str
    replace: str
    tab_ids: tuple[str, ...]
    """Empty for every tab."""
    occurrences: int


class Footprint(NamedTuple):
    """What a change keeps to itself, in thirds of an index with both ends included.

    Three things can stand at one index without colliding: new paragraphs (``3i``), inserted text
    (``3i + 1``) and the character that is there (``3i + 2``).
    """

    segment: Segment
    first: int
    last: int
    shared: bool = False
    """Whether other changes may have the very same one."""


@dataclass(frozen=True, kw_only=True)
class Change:
    tool: str
    """``find_replace``, ``rewrite``, or the name of a structural tool."""
    span: Span
    """The place that stands for the change when it is listed or revealed."""
    steps: tuple[Step, ...]
    quoted: tuple[Range, ...] = ()
    """The change's own text, beyond what it replaces. If that is edited, the change is stale."""
    footprint: tuple[Footprint, ...] = ()
    warnings: tuple[Notice, ...] = ()
    needs_confirmation: bool = False
    reason: str | None = None
    recovery: tuple[str, ...] = ()
    find: str | None = None
    replace: str | None = None
    original_text: str | None = None
    new_text: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)
    """A structural tool's own fields, as they were given."""
    replace_all: ReplaceAll | None = None
    indivisible: bool = False
    """Whether it is undone whole or not at all, as a move must be."""
    is_move: bool = False
    """Whether it deletes text only to write it again elsewhere, and is shown so."""
    group_size: int = 1
    """How many changes stand or fall with it, itself included. A proposal has one group at most."""

    @property
    def paragraph_id(self) -> int:
        return self.span.paragraph_id

    @property
    def held(self) -> bool:
        """Whether it may alter the meaning, so that only a person who picks it out can write it."""
        return any(warning.code in HELD_CODES for warning in self.warnings)

    def with_fields(self, **fields: object) -> "Change":
        """As ``dataclasses.replace``, which would take a tenth of the time to plan a fix."""
        copy = object.__new__(Change)
        vars(copy).update(vars(self), **fields)
        return copy

    def with_warnings(self, warnings: Sequence[Notice]) -> "Change":
        return replace(self, warnings=(*self.warnings, *warnings))

    @property
    def splices(self) -> tuple[Splice, ...]:
        """Those of its steps that edit text, for the checks that are about text."""
        return tuple([step for step in self.steps if isinstance(step, Splice)])

    @property
    def removed(self) -> str:
        return "".join(step.old_text for step in self.steps if step.old_text != step.new_text)

    @property
    def added(self) -> str:
        return "".join(step.new_text for step in self.steps if step.old_text != step.new_text)


def without_overlaps(changes: Sequence[Change]) -> tuple[list[Change], list[int]]:
    """The changes that collide with no earlier one, and the positions of the others."""
    taken: dict[Segment, list[tuple[int, int]]] = {}
    kept, refused = [], []
    for position, change in enumerate(changes):
        if any(_collides(part, taken.get(part.segment, [])) for part in change.footprint):
            refused.append(position)
            continue
        kept.append(change)
        for part in change.footprint:
            insort(taken.setdefault(part.segment, []), (part.first, part.last))
    return kept, refused


def _collides(part: Footprint, taken: list[tuple[int, int]]) -> bool:
    place = bisect_left(taken, (part.last + 1,))
    if not place or taken[place - 1][1] < part.first:
        return False
    # Any number of changes may add paragraphs at one place; they come out in order.
    shared = part.shared or (part.first == part.last and part.last % 3 == 0)
    return not (shared and taken[place - 1] == (part.first, part.last))


def combine(changes: Sequence[Change]) -> Change:
    """Several changes as one, under the first one's tool and place."""
    if not changes:
        raise Refused("NO_CHANGE")
    if without_overlaps(changes)[1]:
        raise Refused("OVERLAP")
    return replace(
        changes[0],
        steps=tuple(chain.from_iterable(change.steps for change in changes)),
        quoted=tuple(chain.from_iterable(change.quoted for change in changes)),
        footprint=tuple(chain.from_iterable(change.footprint for change in changes)),
        warnings=tuple(dict.fromkeys(chain.from_iterable(change.warnings for change in changes))),
        needs_confirmation=any(change.needs_confirmation for change in changes),
        indivisible=any(change.indivisible for change in changes),
    )
