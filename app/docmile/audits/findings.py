"""A finding, and how it keeps its identity from one run to the next. Pure."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from docmile.checks.review import Remark
from docmile.document import Document, Span
from docmile.messages import Language, Notice
from docmile.service.schemas.results import Highlight, Severity

MODEL_RULE = "model"

_CONTEXT = 60
_COLUMNS = ("id", "key", "severity", "first_run_id", "resolved_run_id")


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


@dataclass(frozen=True, kw_only=True)
class Finding:
    key: str
    """Shared by every occurrence of one fault in a document; dismissals go by it."""
    rule: str
    kind: str
    severity: Severity
    message: Notice
    replacement: str | None
    paragraph_id: int
    start: int
    end: int
    text: str
    before: str
    after: str
    paragraph_digest: str
    id: str = ""
    """Of this one occurrence, for as long as it stands."""
    first_run_id: str = ""
    resolved_run_id: str | None = None

    @property
    def span(self) -> Span:
        return Span(self.paragraph_id, self.start, self.end)

    def comment(self, language: Language) -> str:
        return self.message.text(language)

    def to_row(self) -> dict[str, Any]:
        detail = asdict(self) | {"message": self.message.to_json()}
        return {name: detail.pop(name) for name in _COLUMNS} | {"detail": detail}

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> Self:
        message = Notice.from_json(row["detail"]["message"])
        return cls(**{name: row[name] for name in _COLUMNS} | row["detail"] | {"message": message})


class Finder:
    """Makes the findings of one revision."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.digests = {paragraph.id: digest(paragraph.text) for paragraph in document.paragraphs}

    def from_rule(self, remark: Remark) -> Finding:
        found = remark.finding
        return Finding(
            key=remark.key,
            rule=found.rule,
            kind=found.kind,
            severity="error" if found.sure else "suggestion",
            message=found.message,
            replacement=found.replacement,
            **self._place(remark.span),
        )

    def from_model(self, highlight: Highlight) -> Finding:
        """A model is never sure enough for a fix that nobody has looked at."""
        span = Span(highlight.paragraph_id, highlight.start, highlight.end)
        return Finding(
            key=highlight.key or digest(self.document.id, MODEL_RULE, highlight.text_to_highlight),
            rule=MODEL_RULE,
            kind=MODEL_RULE,
            severity="suggestion",
            message=Notice("MODEL_FINDING", comment=highlight.comment),
            replacement=highlight.replacement,
            **self._place(span),
        )

    def still_standing(self, earlier: Iterable[Finding]) -> list[Finding]:
        """Those findings whose paragraph has not changed, each where the paragraph is now."""
        homes = defaultdict(list)
        for paragraph_id, paragraph_digest in self.digests.items():
            homes[paragraph_digest].append(paragraph_id)
        distinct = {(f.paragraph_digest, f.key, f.start, f.end): f for f in earlier}
        return [
            replace(finding, paragraph_id=home)
            for finding in distinct.values()
            for home in homes[finding.paragraph_digest]
        ]

    def _place(self, span: Span) -> dict[str, Any]:
        paragraph = self.document[span.paragraph_id]
        return span._asdict() | {
            "text": paragraph.text[span.start : span.end],
            "before": paragraph.text[max(span.start - _CONTEXT, 0) : span.start],
            "after": paragraph.text[span.end : span.end + _CONTEXT],
            "paragraph_digest": self.digests[paragraph.id],
        }


# From the surest sign that two findings are one to the weakest.
_SAMENESS: tuple[Callable[[Finding], Hashable], ...] = (
    lambda finding: (finding.key, finding.paragraph_digest),
    lambda finding: (finding.key, *finding.after.split()[:2]),
    lambda finding: (finding.key, *finding.before.split()[-2:]),
    lambda finding: finding.key,
)


def track(earlier: Sequence[Finding], current: Sequence[Finding], run_id: str) -> list[Finding]:
    """``current``, with the identities that they had; then the rest of ``earlier``, resolved."""
    left = {finding.id: finding for finding in earlier}
    known: dict[int, Finding] = {}
    for sameness in _SAMENESS:
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        for finding in sorted(left.values(), key=lambda finding: finding.span):
            waiting[sameness(finding)].append(finding.id)
        for place, finding in enumerate(current):
            if place not in known and (same := waiting.get(sameness(finding))):
                known[place] = left.pop(same.popleft())
    name = _namer({finding.id for finding in earlier})
    return [
        replace(finding, id=known[place].id, first_run_id=known[place].first_run_id)
        if place in known
        else replace(finding, id=name(finding), first_run_id=run_id)
        for place, finding in enumerate(current)
    ] + [replace(finding, resolved_run_id=run_id) for finding in left.values()]


def _namer(taken: set[str]) -> Callable[[Finding], str]:
    """Ids come from the text, so a step that is repeated names its comments and fixes the same."""
    seen: Counter[str] = Counter()

    def name(finding: Finding) -> str:
        stem = digest(finding.key, finding.paragraph_digest)
        while True:
            seen[stem] += 1
            if (candidate := f"{stem}-{seen[stem]}") not in taken:
                return candidate

    return name
