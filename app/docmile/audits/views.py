"""Audits, runs and findings as the API and ``--json`` give them."""

from datetime import datetime
from typing import Any, Literal

from docmile.audits.definition import Definition
from docmile.audits.findings import FixState
from docmile.checks.finding import Severity
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.schemas.results import Message, Result
from docmile.store import audit_documents, audits
from docmile.store.base import Record, now
from docmile.workspace.ids import target

DocumentStatus = Literal["checked", "unchanged", "failed", "pending"]


class Totals(Result):
    """Documents by status, then findings: the open ones, and of those the new and the errors.

    A document that the run did not read counts with what was last found in it.
    """

    checked: int = 0
    unchanged: int = 0
    failed: int = 0
    pending: int = 0
    open: int = 0
    new: int = 0
    errors: int = 0
    resolved: int = 0

    @property
    def documents(self) -> int:
        return self.checked + self.unchanged + self.failed + self.pending


class RunView(Result):
    id: str
    status: Literal["queued", "running", "finished", "failed", "cancelled"]
    started_at: datetime
    finished_at: datetime | None
    listed: bool
    """Whether every document has been found, so that the totals are of the whole."""
    totals: Totals
    tokens: int
    error: Message | None
    warning: Message | None = None
    """Set if it ended without reading every document. Its totals are then no all-clear."""
    measured: bool = False
    """Whether it ended having read something, so that it has a place in a trend."""
    edits: int = 0
    """How many it wrote. Counted in a report's ``runs`` only."""


class AuditView(Result):
    id: str
    definition: Definition
    owner: str | None
    """An address; null for an audit made with a token or a service account at a terminal."""
    own: bool
    paused: bool
    pause_reason: Message | None
    """Set when Docmile paused the schedule itself, because it needs its owner."""
    next_run: datetime | None
    last_run: RunView | None
    uses_drive: bool = False
    """Whether signing in again should ask for Drive too."""


class AuditList(Result):
    audits: list[AuditView]
    workers: int
    """How many are running. With none, runs stay queued."""
    can_send_digest: bool = False
    can_use_service_account: bool = False


class RelatedPlace(Result):
    paragraph_id: int
    start: int
    end: int
    text: str


class FindingView(Result):
    id: str
    key: str
    """Dismissing this key hides the finding for good."""
    state: Literal["new", "open", "resolved"]
    severity: Severity
    kind: str
    rule: str
    paragraph_id: int
    """As of the last time that the document was read."""
    text_to_highlight: str
    replacement: str | None
    comment: str
    before: str
    after: str
    related: list[RelatedPlace]
    """The other places that it is about."""
    fix_state: FixState | None = None
    """Why it is still open although a fix was written or suggested."""


class DocumentReport(Result):
    id: str
    title: str
    url: str
    status: DocumentStatus
    error: Message | None
    """Why it failed; or, for one that was checked, what was left undone."""
    findings: list[FindingView]
    """Those still open, in reading order."""
    resolved: list[FindingView]
    seen_at: datetime | None = None
    """When its findings were last known to hold: in an earlier run, if this one did not read it."""


class Report(Result):
    audit: AuditView
    runs: list[RunView]
    """The newest first."""
    totals: Totals
    documents: list[DocumentReport]
    """Of the newest run that got as far as listing: those that failed, then the worst."""
    warning: Message | None = None
    """Why these are not the whole results of the newest run, if they are not."""


def run_command(run_id: str) -> str:
    """What the journal knows a run's edits by."""
    return f"audit {run_id}"


def message(caller: Caller, stored: dict[str, Any] | None) -> Message | None:
    return Message.of(Notice.from_json(stored), caller.language) if stored else None


def run_view(caller: Caller, run: Record, edits: int = 0) -> RunView:
    counts = run.totals if run.finished_at else None
    totals = Totals.model_validate(counts or audit_documents.totals(caller.db, run.id))
    shortfall = _shortfall(run.status, totals)
    shown = {
        "totals": totals,
        "error": message(caller, run.error),
        "warning": shortfall and Message.of(shortfall, caller.language),
        "measured": run.status == "finished" and totals.checked + totals.unchanged > 0,
        "edits": edits,
    }
    return RunView.model_validate(run._asdict() | shown)


def _shortfall(status: str, totals: Totals) -> Notice | None:
    if status in ("cancelled", "failed"):
        return Notice(f"RUN_INCOMPLETE.{status}")
    if status != "finished":
        return None
    if totals.documents == totals.failed:
        return Notice("RUN_INCOMPLETE.unread" if totals.failed else "RUN_INCOMPLETE.empty")
    return Notice("RUN_INCOMPLETE", count=totals.failed) if totals.failed else None


def audit_view(caller: Caller, audit: Record) -> AuditView:
    definition = Definition.model_validate(audit.definition)
    runs = audits.find_runs(caller.db, 1, audit_id=audit.id)
    return AuditView(
        id=audit.id,
        definition=definition,
        owner=audit.email,
        own=audit.user_id == caller.user_id,
        paused=audit.paused,
        pause_reason=message(caller, audit.pause_reason),
        next_run=None if audit.paused else definition.next_run(now()),
        last_run=run_view(caller, runs[0]) if runs else None,
        uses_drive=any(target(address).kind == "folder" for address in definition.targets)
        or audit_documents.has_used_drive(caller.db, audit.id),
    )
