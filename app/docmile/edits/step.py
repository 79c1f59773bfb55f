"""A step is one operation on a document. Each kind of step is one module in ``edits/kinds``."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Protocol, TypeVar

from docmile.document import Document, Json, Segment, Span
from docmile.errors import Refused
from docmile.messages import Notice

if TYPE_CHECKING:
    from docmile.edits.rebase.advance import Advance
    from docmile.edits.rebase.places import Rebase

Request = dict[str, Any]
DiffText = tuple[Literal["keep", "delete", "insert"], str]


class Range(NamedTuple):
    """Indexes in one segment; ``end`` is excluded."""

    segment: Segment
    start: int
    end: int


class Replacement(NamedTuple):
    """What a step does to a range of indexes. Every other place is moved by these alone."""

    segment: Segment
    start: int
    end: int
    text: str
    """What then stands there in a snapshot: one character for each index."""
    rank: int = 0
    adds_paragraphs: bool = False
    adds_tables: bool = False
    only_restyles: bool = False


class Created(NamedTuple):
    """A tab or a document that a step has made."""

    document_id: str | None
    """None for the one that was written to."""
    tab_id: str | None


class Step(Protocol):
    """An immutable value that says what to do. The steps of a batch are all for one revision."""

    kind: ClassVar[str]
    """The name of its module in ``edits/kinds``, and its tag in stored JSON."""

    @property
    def segment(self) -> Segment:
        """Where it acts, and so the text that is kept to find its place again."""

    @property
    def old_text(self) -> str: ...

    @property
    def new_text(self) -> str: ...

    @property
    def replacements(self) -> Sequence[Replacement]:
        """Empty if it moves no index, as with a comment."""


class _Added(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def removes(self) -> bool: ...


class Addition:
    """A base for steps that add something with a ``text`` or, if ``removes``, take it away."""

    @property
    def old_text(self: _Added) -> str:
        return self.text if self.removes else ""

    @property
    def new_text(self: _Added) -> str:
        return "" if self.removes else self.text

    @property
    def replacements(self) -> Sequence[Replacement]:
        return ()


S = TypeVar("S", bound=Step)


class StepKind(ABC, Generic[S]):
    """The operations on steps of one kind. Those that take several get all that a batch has."""

    needs_finishing: ClassVar[bool] = False
    """Whether ``finish`` must run once the batch is written."""
    discusses: ClassVar[bool] = False
    """Whether it changes only comments. A commenter may, and Google saves those apart."""

    @abstractmethod
    def apply(self, document: Document, steps: Sequence[S]) -> Document:
        """The document with the steps made, in memory. The caller moves comments and ranges."""

    @abstractmethod
    def invert(self, step: S, starts: Sequence[int], rank: int) -> Step:
        """The step that undoes it, given where its replacements start after the whole batch."""

    @abstractmethod
    def advance(self, step: S, past: "Advance") -> S:
        """The step moved past others that were made for its revision."""

    @abstractmethod
    def rebase(self, step: S, onto: "Rebase") -> S:
        """The step moved to a revision that anyone may have edited. Raises ``Refused``."""

    @abstractmethod
    def is_unwritten(self, step: S, rebase: "Rebase") -> bool:
        """Whether ``rebase.document`` plainly still has what the step would change."""

    @abstractmethod
    def requests(self, document: Document, steps: Sequence[S], *, suggest: bool) -> list[Request]:
        """The ``batchUpdate`` requests that make the steps, and no other change."""

    @abstractmethod
    def spans(self, document: Document, step: S) -> list[Span]:
        """The text that it touches or stands beside: one span at least."""

    @abstractmethod
    def to_json(self, step: S) -> dict[str, Any]: ...

    @abstractmethod
    def from_json(self, data: Json) -> S: ...

    def turn(self, step: S) -> int:
        """In a batch, steps with a lower turn are written first."""
        return 0

    def diff(self, document: Document, steps: Sequence[S]) -> list[DiffText]:
        """The words that a preview shows as deleted and inserted."""
        return [part for s in steps for part in (("delete", s.old_text), ("insert", s.new_text))]

    def describe(self, document: Document, steps: Sequence[S]) -> list[Notice]:
        """What a preview says because the diff cannot show it."""
        return []

    def fit(self, document: Document, groups: Sequence[Sequence[S]]) -> Sequence[Sequence[S]]:
        """Each change's steps as Google will really make them, when all are in one batch."""
        return groups

    def removes_restyled(self, step: S, rebased: S) -> bool:
        """Whether it removes paragraphs that have been restyled since it was made."""
        return False

    def undo_parts(self, document: Document, steps: Sequence[S]) -> Sequence[Sequence[S]]:
        """One change's steps, in groups that can be undone without each other."""
        return [steps]

    def refuse_unsuggestable(self, document: Document, steps: Sequence[S]) -> None:
        """Raises ``Refused`` for steps that can be written, but not as suggestions."""
        raise Refused("CANNOT_SUGGEST")

    def as_suggested(self, document: Document, steps: Sequence[S]) -> Sequence[S]:
        """The steps as a suggestion shows them."""
        return steps

    def finish(self, step: S, rebase: "Rebase", reply: Json | None) -> tuple[S, list[Request]]:
        """A written step with the ids that Google gave it, and the requests that it still needs.

        It is called on a fresh read until it needs none. After a crash there is no ``reply``.
        """
        return step, []

    def created(self, step: S) -> Created | None:
        """What a finished step has made that can be opened."""
        return None


@cache
def step_kind(name: str) -> StepKind[Any]:
    kind: StepKind[Any] = import_module(f"docmile.edits.kinds.{name}").KIND
    return kind


def by_kind(steps: Iterable[Step]) -> dict[StepKind[Any], list[Step]]:
    groups: dict[StepKind[Any], list[Step]] = {}
    for step in steps:
        groups.setdefault(step_kind(step.kind), []).append(step)
    return groups


def replacement_order(replacement: Replacement) -> tuple[int, bool, int, bool, bool]:
    """The sort key in a segment. At one index, paragraphs come first, then tables, then text."""
    _, start, end, _, rank, adds_paragraphs, adds_tables, _ = replacement
    return start, end > start, rank, not adds_paragraphs, adds_tables


def replacements_of(steps: Iterable[Step]) -> dict[Segment, list[Replacement]]:
    """Each segment's replacements in reading order; those that tie stay in the order given."""
    groups: dict[Segment, list[Replacement]] = {}
    for each in sorted((r for step in steps for r in step.replacements), key=replacement_order):
        groups.setdefault(each.segment, []).append(each)
    return groups
