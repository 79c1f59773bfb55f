"""What every check returns. A finding points and proposes; it never edits."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from docmile.messages import Notice

Kind = Literal["typo", "accent", "grammar", "diacritic", "style", "structure"]

SURE = 0.8
"""The confidence from which a finding is an error, to be fixed, rather than a suggestion."""

LIKELY, DOUBTFUL = 0.9, 0.5
"""The usual confidence of an error and of a suggestion."""


@dataclass(frozen=True, slots=True)
class Finding:
    """A problem at ``text[start:end]``, counted in code points."""

    start: int
    end: int
    kind: Kind
    rule: str
    message: Notice
    replacement: str | None = None
    confidence: float = DOUBTFUL

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE


def without_overlaps(findings: Iterable[Finding]) -> list[Finding]:
    """In reading order. Of two that overlap, a sure one wins, then the longer, then the surer."""
    taken: set[int] = set()
    kept = []
    for finding in sorted(findings, key=lambda f: (not f.sure, f.start - f.end, -f.confidence)):
        span = range(finding.start, finding.end)
        if taken.isdisjoint(span):
            taken.update(span)
            kept.append(finding)
    return sorted(kept, key=lambda finding: finding.start)


def corrected(text: str, findings: Iterable[Finding]) -> str:
    """The text with its sure findings fixed. They must be in order and must not overlap."""
    pieces: list[str] = []
    position = 0
    for finding in findings:
        if finding.sure and finding.replacement is not None:
            pieces += text[position : finding.start], finding.replacement
            position = finding.end
    return "".join(pieces) + text[position:]
