"""What is left of an engine's proposal once it has been checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from docmile.checks.finding import Finding
from docmile.messages import Notice

if TYPE_CHECKING:
    from docmile.edits import Change


@dataclass(frozen=True)
class Verdict:
    """How one proposed change fared. It has either a ``change`` or a ``refusal``."""

    raw: object
    tool: str
    paragraph_id: int | None
    change: "Change | None" = None
    refusal: Notice | None = None
    recovery: tuple[str, ...] = ()
    seconds: float = 0
    suggestion: Finding | None = None
    """What a fix that may not be made becomes."""

    @property
    def outcome(self) -> Literal["accepted", "warned", "rejected"]:
        if self.change is None:
            return "rejected"
        return "warned" if self.change.warnings else "accepted"

    @property
    def code(self) -> str | None:
        notices = self.change.warnings if self.change else (self.refusal,)
        return next((notice.code for notice in notices if notice), None)


@dataclass(frozen=True)
class JobResult:
    answer: str
    verdicts: Sequence[Verdict] = ()
    marks: Sequence[Finding] = ()
    warnings: Sequence[Notice] = ()
    read_all: bool = False
    """Whether every paragraph of the document was read."""

    @property
    def changes(self) -> "list[Change]":
        return [verdict.change for verdict in self.verdicts if verdict.change]
