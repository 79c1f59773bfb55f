"""What an audit found, and a way into each document with its fixes ready."""

from collections import defaultdict
from collections.abc import Sequence

from docmile.audits.check import rule_findings
from docmile.audits.findings import MODEL_RULE, Finder, Finding, track
from docmile.audits.manage import find
from docmile.audits.views import (
    DocumentReport,
    FindingView,
    Report,
    Totals,
    audit_view,
    message,
    run_view,
)
from docmile.service.caller import Caller
from docmile.service.replies import save_reply
from docmile.service.schemas.results import Highlight, Place, Result
from docmile.service.style import effective_style
from docmile.store import audit_documents, audits
from docmile.store.base import Record
from docmile.workspace.ids import document_id, document_url

_TREND_RUNS = 52
_DOCUMENTS_AT_ONCE = 500


class OpenedFindings(Result):
    """An audit's findings in one document as it is now, as a reply with highlights to fix."""

    reply_id: str
    revision_id: str | None
    highlights: list[Highlight]
    focus: int | None
    """The number of the finding asked for; null if it has been resolved."""


def report(caller: Caller, audit_id: str, offset: int = 0, limit: int | None = None) -> Report:
    audit = find(caller, audit_id)
    audit_documents.mark_dismissed(
        caller.db, audit_id, frozenset(effective_style(caller).dismissed)
    )
    runs = audits.find_runs(caller.db, _TREND_RUNS, audit_id=audit_id)
    entered = audit_documents.latest_run(caller.db, audit_id)
    run_id = next((run.id for run in runs if run.listed or run.id == entered), entered)
    rows = audit_documents.worst_first(caller.db, run_id, offset, limit)
    return Report(
        audit=audit_view(caller, audit),
        runs=[run_view(caller, run) for run in runs],
        totals=Totals.model_validate(audit_documents.totals(caller.db, run_id)),
        documents=[
            document
            for start in range(0, len(rows), _DOCUMENTS_AT_ONCE)
            for document in _documents(
                caller, audit_id, run_id, rows[start : start + _DOCUMENTS_AT_ONCE]
            )
        ],
    )


def open_findings(
    caller: Caller, audit_id: str, doc: str, finding_id: str | None = None
) -> OpenedFindings:
    """The rules look again, so that a fix is never for text that has changed since the run."""
    checks = find(caller, audit_id).definition["checks"]
    rows = audit_documents.load_findings(caller.db, audit_id, [document_id(doc)])
    earlier = [Finding.from_row(row._mapping) for row in rows if not row.resolved_run_id]
    document, style = caller.read(document_id(doc)), effective_style(caller)
    finder = Finder(document)
    by_rules, _ = rule_findings(caller, finder, style, checks)
    by_model = [f for f in earlier if f.rule == MODEL_RULE and f.key not in style.dismissed]
    found = sorted(by_rules + finder.still_standing(by_model), key=lambda f: f.span)
    current = track(earlier, found, "")[: len(found)]
    highlights = [
        Highlight(
            number=number,
            **finding.span._asdict(),
            text_to_highlight=finding.text,
            severity=finding.severity,
            comment=finding.comment(caller.language),
            replacement=finding.replacement,
            key=finding.key,
            place=Place.of(document, finding.span),
        )
        for number, finding in enumerate(current, 1)
    ]
    return OpenedFindings(
        reply_id=save_reply(caller, document, highlights=highlights),
        revision_id=document.revision_id,
        highlights=highlights,
        focus=next((n for n, finding in enumerate(current, 1) if finding.id == finding_id), None),
    )


def _documents(
    caller: Caller, audit_id: str, run_id: str, rows: Sequence[Record]
) -> list[DocumentReport]:
    # What was found in a document that can no longer be read is kept, but not shown.
    readable = [row.document_id for row in rows if row.status in ("checked", "unchanged")]
    found: dict[tuple[str, str | None], list[Finding]] = defaultdict(list)
    for row in audit_documents.load_findings(caller.db, audit_id, readable):
        if not row.dismissed:
            found[row.document_id, row.resolved_run_id].append(Finding.from_row(row._mapping))

    def views(findings: list[Finding]) -> list[FindingView]:
        return [_view(caller, run_id, f) for f in sorted(findings, key=lambda f: f.span)]

    return [
        DocumentReport(
            id=row.document_id,
            title=row.title,
            url=document_url(row.document_id),
            status=row.status,
            error=message(caller, row.error),
            findings=views(found[row.document_id, None]),
            resolved=views(found[row.document_id, run_id]),
        )
        for row in rows
    ]


def _view(caller: Caller, run_id: str, finding: Finding) -> FindingView:
    still = "new" if finding.first_run_id == run_id else "open"
    return FindingView.model_validate(
        vars(finding)
        | {
            "state": "resolved" if finding.resolved_run_id else still,
            "text_to_highlight": finding.text,
            "comment": finding.comment(caller.language),
        }
    )
