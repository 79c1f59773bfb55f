"""The one type that describes a finding, whether a rule, a search or a model made it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from docmile.document import Span
from docmile.messages import Notice

CheckName = Literal["proofreading", "style", "structure", "consistency", "model"]
OFFLINE_CHECKS: tuple[CheckName, ...] = ("proofreading", "style", "structure", "consistency")
"""Those that need no model. Each is a folder of ``checks``."""

FindingKind = Literal[
    "typo",
    "accent",
    "grammar",
    "diacritic",
    "style",
    "structure",
    "consistency",
    "model",
    "mention",
]
Severity = Literal["error", "suggestion", "info"]

_GRAVITY = ("consistency", "model", "proofreading", "style", "structure", None)

SURE = 0.8
"""The confidence from which a proofreading finding is an error rather than a suggestion."""

LIKELY, DOUBTFUL = 0.9, 0.5
"""The usual confidence of an error and of a suggestion."""


class Mend(NamedTuple):
    """One way to end a disagreement: new text for one of its places."""

    span: Span
    replacement: str


@dataclass(frozen=True, slots=True)
class Finding:
    """Something to point out at a place in a document. It proposes, and never edits."""

    rule: str
    kind: FindingKind
    span: Span
    notice: Notice
    replacement: str | None = None
    severity: Severity = "suggestion"
    related: tuple[Span, ...] = ()
    """The other places that it is about."""
    confidence: float = DOUBTFUL
    """Decides between proofreading findings on the same words."""
    identity: tuple[str, ...] = ()
    """What makes two findings of a rule the same fault, if the words at ``span`` do not."""
    key: str | None = None
    """A digest that names the fault wherever its text moves, so one dismissal silences repeats.

    ``review`` sets it. A mention has none.
    """
    mends: tuple[Mend, ...] = ()
    """In place of a ``replacement``, where only a person can tell which side is right."""

    @property
    def check(self) -> CheckName | None:
        """None for a mention, which is no fault."""
        if self.kind in ("typo", "accent", "grammar", "diacritic"):
            return "proofreading"
        return None if self.kind == "mention" else self.kind

    @property
    def sure(self) -> bool:
        return self.severity == "error"

    @property
    def safe_fix(self) -> str | None:
        """The replacement, if it may be made without a person choosing it."""
        return self.replacement if self.sure else None

    @property
    def offsets(self) -> range:
        return range(self.span.start, self.span.end)

    def text_in(self, paragraph_text: str) -> str:
        return paragraph_text[self.span.start : self.span.end]


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    """By check, those of substance first; within one, errors first and otherwise as given."""
    return sorted(findings, key=lambda f: (_GRAVITY.index(f.check), not f.sure))


def without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    """One paragraph's findings in order. In an overlap a sure one wins, then the longer."""
    taken: set[int] = set()
    kept = []
    for finding in sorted(findings, key=lambda f: (not f.sure, -len(f.offsets), -f.confidence)):
        if taken.isdisjoint(finding.offsets):
            taken.update(finding.offsets)
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.span.start)
