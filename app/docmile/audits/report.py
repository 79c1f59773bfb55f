"""What an audit found, and a way into each document with its fixes ready."""

from collections import defaultdict
from collections.abc import Sequence

from docmile.audits.findings import FindingRecord, Recorder, track
from docmile.audits.manage import count_dismissals, find
from docmile.audits.rule_findings import rule_findings
from docmile.audits.views import (
    DocumentReport,
    FindingView,
    RelatedPlace,
    Report,
    Totals,
    audit_view,
    message,
    run_command,
    run_view,
)
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.replies import save_reply
from docmile.service.schemas.results import Highlight, Message, Result
from docmile.service.style import effective_style
from docmile.service.views import highlights_of
from docmile.store import audit_documents, audits, journal
from docmile.store.base import Record
from docmile.text.excerpts import whole_words
from docmile.workspace.ids import document_id, document_url

_TREND_RUNS = 52
_NO_RUN = "none"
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
    count_dismissals(caller, [audit])
    stored = audits.find_runs(caller.db, _TREND_RUNS, audit_id=audit_id)
    edits = journal.written_by(caller.db, caller.user_id, [run_command(run.id) for run in stored])
    runs = [run_view(caller, run, len(edits[run_command(run.id)])) for run in stored]
    shown = audit_documents.run_with_results(caller.db, audit_id)
    run_id = shown.id if shown else _NO_RUN
    rows = audit_documents.worst_first(caller.db, run_id, offset, limit)
    warning = runs[0].warning if runs else None
    if runs and runs[0].finished_at is None:
        warning = Message.of(Notice("RUN_INCOMPLETE.running"), caller.language)
    return Report(
        audit=audit_view(caller, audit),
        runs=runs,
        warning=warning,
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
    """A document's findings, checked again so that no fix is for text that has changed since."""
    checks = find(caller, audit_id).definition["checks"]
    rows = audit_documents.load_findings(caller.db, audit_id, [document_id(doc)])
    earlier = [FindingRecord.from_row(row._mapping) for row in rows if not row.resolved_run_id]
    document, style = caller.read(document_id(doc)), effective_style(caller)
    recorder = Recorder(document)
    by_rules = rule_findings(caller, recorder, style.undismissed, checks).records
    by_model = recorder.still_standing(r for r in earlier if r.finding.check == "model")
    dismissed = frozenset(style.dismissed)
    fixable = (r for r in by_rules + by_model if r.key not in dismissed and not r.suggested)
    found = sorted(fixable, key=lambda f: f.span)
    current = track(earlier, found, "")[: len(found)]
    findings = [record.finding for record in current]
    return OpenedFindings(
        reply_id=save_reply(caller, document, findings=findings),
        revision_id=document.revision_id,
        highlights=highlights_of(document, findings, caller.language),
        focus=next((n for n, finding in enumerate(current, 1) if finding.id == finding_id), None),
    )


def _documents(
    caller: Caller, audit_id: str, run_id: str, rows: Sequence[Record]
) -> list[DocumentReport]:
    # What was found in a document that can no longer be read is kept, but not shown.
    readable = [row.document_id for row in rows if row.seen_at]
    found: dict[tuple[str, str | None], list[FindingRecord]] = defaultdict(list)
    for row in audit_documents.load_findings(caller.db, audit_id, readable):
        if not row.dismissed:
            found[row.document_id, row.resolved_run_id].append(FindingRecord.from_row(row._mapping))

    def views(findings: list[FindingRecord]) -> list[FindingView]:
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
            seen_at=row.seen_at,
        )
        for row in rows
    ]


def _view(caller: Caller, run_id: str, record: FindingRecord) -> FindingView:
    finding, is_new = record.finding, record.first_run_id == run_id
    before, after = whole_words(record.before, record.after)
    related = zip(finding.related, record.related_texts, strict=True)
    return FindingView(
        id=record.id,
        key=finding.key or "",
        state="resolved" if record.resolved_run_id else "new" if is_new else "open",
        severity=finding.severity,
        kind=finding.kind,
        rule=finding.rule,
        paragraph_id=finding.span.paragraph_id,
        text_to_highlight=record.text,
        replacement=finding.replacement,
        comment=finding.notice.text(caller.language),
        before=before,
        after=after,
        related=[RelatedPlace(**span._asdict(), text=text) for span, text in related],
        fix_state=None if record.resolved_run_id else record.fix_state,
    )
