"""Tracks findings from one run of an audit to the next. Pure."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from docmile.checks.finding import Finding
from docmile.document import Document, Span
from docmile.messages import Notice, excerpt
from docmile.text.excerpts import text_around

_COLUMNS = ("id", "first_run_id", "resolved_run_id")
_SURROUNDINGS = ("text", "before", "after", "paragraph_digest")

FixState = Literal["suggested", "undone", "rejected", "withdrawn"]
"""Why a finding is still open although its fix was written."""


def digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=10).hexdigest()


@dataclass(frozen=True)
class FindingRecord:
    """A finding as an audit stores it: with the text around it, and the runs that saw it."""

    finding: Finding
    text: str
    before: str
    after: str
    paragraph_digest: str
    id: str = ""
    """Of this one occurrence, for as long as it stands."""
    first_run_id: str = ""
    resolved_run_id: str | None = None
    related_texts: tuple[str, ...] = ()
    suggested: bool = False
    """Whether a suggestion that would change its words is waiting in the document."""
    taken_back: FixState | None = None
    """Remembered here, since the journal forgets where an edit was once its text expires."""

    @property
    def fix_state(self) -> FixState | None:
        return "suggested" if self.suggested else self.taken_back

    @property
    def key(self) -> str | None:
        return self.finding.key

    @property
    def span(self) -> Span:
        return self.finding.span

    def to_row(self) -> dict[str, Any]:
        found = self.finding
        detail = {
            "rule": found.rule,
            "kind": found.kind,
            "message": found.notice.to_json(),
            "replacement": found.replacement,
            **found.span._asdict(),
            **{name: getattr(self, name) for name in _SURROUNDINGS},
            "related": list(zip(found.related, self.related_texts, strict=True)),
            "suggested": self.suggested,
            "taken_back": self.taken_back,
        }
        columns = {name: getattr(self, name) for name in _COLUMNS}
        return columns | {"key": found.key, "severity": found.severity, "detail": detail}

    @classmethod
    def from_row(cls, row: Mapping[Any, Any]) -> Self:
        detail = row["detail"]
        span = Span(detail["paragraph_id"], detail["start"], detail["end"])
        notice, fix = Notice.from_json(detail["message"]), detail["replacement"]
        related = detail.get("related", ())
        places = tuple(Span(*place) for place, _ in related)
        rule, kind, severity = detail["rule"], detail["kind"], row["severity"]
        return cls(
            Finding(rule, kind, span, notice, fix, severity, places, key=row["key"]),
            **{name: detail[name] for name in _SURROUNDINGS},
            **{name: row[name] for name in _COLUMNS},
            related_texts=tuple(text for _, text in related),
            suggested=detail.get("suggested", False),
            taken_back=detail.get("taken_back"),
        )


class Recorder:
    """Makes the records of findings in one revision of a document."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.digests = {paragraph.id: digest(paragraph.text) for paragraph in document.paragraphs}

    def record(self, finding: Finding, text: str | None = None) -> FindingRecord:
        """``text`` is what the finding's offsets count in, if not its paragraph as it stands."""
        id_, start, end = finding.span
        mark = self.digests[id_] if text is None else digest(text)
        text = self.document[id_].text if text is None else text
        before, after = text_around(text, start, end)
        related = tuple(excerpt(self.document.text_of(span)) for span in finding.related)
        return FindingRecord(finding, text[start:end], before, after, mark, related_texts=related)

    def still_standing(self, earlier: Iterable[FindingRecord]) -> list[FindingRecord]:
        """Those records whose paragraph has not changed, each where the paragraph is now."""
        homes = defaultdict(list)
        for paragraph_id, paragraph_digest in self.digests.items():
            homes[paragraph_digest].append(paragraph_id)
        distinct = {(r.paragraph_digest, r.key, r.span.start, r.span.end): r for r in earlier}
        return [
            replace(r, finding=replace(r.finding, span=r.span._replace(paragraph_id=home)))
            for r in distinct.values()
            for home in homes[r.paragraph_digest]
        ]


# From the surest sign that two findings are one to the weakest.
_SAMENESS: tuple[Callable[[FindingRecord], Hashable], ...] = (
    lambda record: (record.key, record.paragraph_digest),
    lambda record: (record.key, *record.after.split()[:2]),
    lambda record: (record.key, *record.before.split()[-2:]),
    lambda record: record.key,
)


def track(
    earlier: Sequence[FindingRecord], current: Sequence[FindingRecord], run_id: str
) -> list[FindingRecord]:
    """``current``, with the identities that they had; then the rest of ``earlier``, resolved."""
    left = {record.id: record for record in earlier}
    known: dict[int, FindingRecord] = {}
    for sameness in _SAMENESS:
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        for record in sorted(left.values(), key=lambda record: record.span):
            waiting[sameness(record)].append(record.id)
        for place, record in enumerate(current):
            if place not in known and (same := waiting.get(sameness(record))):
                known[place] = left.pop(same.popleft())
    name = _id_maker({record.id for record in earlier})
    return [
        replace(record, id=was.id, first_run_id=was.first_run_id, taken_back=was.taken_back)
        if (was := known.get(place))
        else replace(record, id=name(record), first_run_id=run_id)
        for place, record in enumerate(current)
    ] + [replace(record, resolved_run_id=run_id) for record in left.values()]


def _id_maker(taken: set[str]) -> Callable[[FindingRecord], str]:
    """Ids come from the text, so a step that is repeated names its comments and fixes the same."""
    seen: Counter[str] = Counter()

    def name(record: FindingRecord) -> str:
        stem = digest(record.key, record.paragraph_digest)
        while True:
            seen[stem] += 1
            if (candidate := f"{stem}-{seen[stem]}") not in taken:
                return candidate

    return name
