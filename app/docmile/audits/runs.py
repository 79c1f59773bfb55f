"""The steps of a run: list the documents, check them in batches, finish.

Progress is kept in Docmile's own tables, so a step that is repeated carries on where it stopped.
Steps take and return only numbers and the ids of audits and runs, which is all that DBOS gets to
record: nothing there names a person once they have erased their data.
"""

import logging
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from threading import Event
from typing import Any
from zoneinfo import ZoneInfo

from google.auth.credentials import Credentials
from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError

from docmile.audits import digests
from docmile.audits.auditor import Auditor
from docmile.audits.check import check_document
from docmile.audits.definition import Definition
from docmile.audits.findings import FindingRecord, digest
from docmile.audits.manage import open_run
from docmile.errors import DocmileError, NotFound, Unauthenticated
from docmile.messages import Notice
from docmile.settings import Settings
from docmile.store import audit_documents, audits
from docmile.store.base import Record, now
from docmile.store.erasure import until_erased
from docmile.workspace.discovery import Listed, discover

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 200
_LARGEST_BATCH = 10
"""Short enough for users to take turns, long enough for the workflow's own cost not to show."""

_ACCESS_LOST = ("NO_ACCESS", "NOT_FOUND")
"""After any other failure, what was last found in a document stays on show."""

_NEEDS_THE_OWNER = (
    "GRANT_REVOKED",
    "NOT_ALLOWED",
    "NOT_ADMIN",
    "NO_SERVICE_ACCOUNT",
    "BAD_SERVICE_ACCOUNT",
)


@dataclass(frozen=True)
class RunSteps:
    settings: Settings
    db: Engine
    lent: Credentials | None = None
    stopping: Event = field(default_factory=Event)

    def open_scheduled(self, audit_id: str, due: datetime) -> None:
        for audit in audits.find(self.db, id=audit_id, paused=False):
            # Named by the time on the wall, so the hour that repeats in autumn brings one run.
            wall = due.astimezone(ZoneInfo(audit.definition["timezone"])).replace(tzinfo=None)
            with suppress(NotFound):
                open_run(self.db, audit_id, digest(audit_id, wall.isoformat()))

    def list_documents(self, run_id: str) -> tuple[str, int]:
        """List a run's documents. Returns its owner's lane, and how many batches it has."""
        auditor = self._auditor(run_id)
        if auditor is None or not audits.update_run(self.db, run_id, status="running"):
            return "", 0
        try:
            if not audits.find_runs(self.db, id=run_id, listed=True):
                self._list(auditor, run_id)
        except Exception as error:
            self._abandon(auditor, run_id, _notice(error))
            return "", 0
        least = 2 * self.settings.audit_concurrency
        batches = audit_documents.assign_batches(
            self.db, auditor.audit_id, run_id, least=least, largest=_LARGEST_BATCH
        )
        audits.update_run(self.db, run_id, listed=True)
        # A user's runs share the lane of their oldest audit.
        own = audits.find(self.db, user_id=auditor.user_id)
        return own[-1].id if own else auditor.audit_id, batches

    def check_batch(self, run_id: str, batch: int) -> bool:
        """Check a batch. False if this worker is stopping and has left part of it to another."""
        auditor = self._auditor(run_id)
        while auditor and (entry := audit_documents.next_pending(self.db, run_id, batch)):
            if self.stopping.is_set():
                return False
            try:
                self._check(auditor, entry)
            except Exception as error:
                notice = _notice(error)
                if isinstance(error, Unauthenticated) or notice.code in _NEEDS_THE_OWNER:
                    self._abandon(auditor, run_id, notice)
                else:
                    self._fail(entry, notice)
        return True

    def finish_if_done(self, run_id: str) -> None:
        if audit_documents.next_pending(self.db, run_id) or not (auditor := self._auditor(run_id)):
            return
        audit_documents.mark_dismissed(self.db, auditor.audit_id, auditor.dismissed)
        if self._end(run_id, "finished") and auditor.definition.digest:
            digests.send_summary(auditor)

    def give_up(self, run_id: str) -> None:
        self._end(run_id, "failed", error=Notice("INTERNAL_ERROR.audit").to_json())

    def _list(self, auditor: Auditor, run_id: str) -> None:
        audit_id, failure = auditor.audit_id, None
        audit_documents.carry_into_run(self.db, audit_id, run_id)
        found = discover(auditor.drive, auditor.definition.targets)
        while some := {listed.id: listed for listed in islice(found, _ROWS_AT_ONCE)}:
            entries = [_entry(listed, auditor) for listed in some.values()]
            if not audit_documents.add_to_run(self.db, audit_id, run_id, entries):
                return
            auditor.caller.keep_keys(some)
            errors = {id_: listed.error for id_, listed in some.items() if listed.error}
            if lost := [id_ for id_, error in errors.items() if error.code in _ACCESS_LOST]:
                audit_documents.hide(self.db, audit_id, [id_ for id_ in lost if some[id_].failed])
            if len(errors) > len(lost):
                failure = Notice("NOT_LISTED").to_json()
        audit_documents.settle_unlisted(self.db, audit_id, run_id, failure)

    def _check(self, auditor: Auditor, entry: Record) -> None:
        rows = audit_documents.load_findings(self.db, entry.audit_id, [entry.document_id])
        earlier = [FindingRecord.from_row(row._mapping) for row in rows if not row.resolved_run_id]
        outcome = check_document(auditor, entry.document_id, earlier, entry.reviewed or ())
        audit_documents.save_result(
            self.db,
            entry,
            [f.to_row() | {"dismissed": f.key in auditor.dismissed} for f in outcome.findings],
            status="checked",
            title=outcome.title,
            seen_at=now(),
            checked_stamp=entry.listed_stamp if outcome.complete else None,
            reviewed=outcome.reviewed,
            error=outcome.warning and outcome.warning.to_json(),
        )

    def _fail(self, entry: Record, reason: Notice) -> None:
        # What is no document may be a folder, and then Drive's refusal is the one to mend.
        error = (reason.code == "NOT_A_DOCUMENT" and entry.error) or reason.to_json()
        seen_at = None if reason.code in _ACCESS_LOST else entry.seen_at
        audit_documents.save_result(
            self.db, entry, None, status="failed", error=error, checked_stamp=None, seen_at=seen_at
        )

    def _abandon(self, auditor: Auditor, run_id: str, reason: Notice) -> None:
        pause = reason.code in _NEEDS_THE_OWNER and auditor.definition.cron and not self.lent
        if pause:
            audits.update(self.db, auditor.audit_id, paused=True, pause_reason=reason.to_json())
        if not self._end(run_id, "failed", error=reason.to_json()):
            return
        if pause:
            digests.send_pause_notice(auditor, reason)
        elif auditor.definition.digest:
            digests.send_summary(auditor)

    def _end(self, run_id: str, status: str, **columns: Any) -> bool:
        totals = audit_documents.totals(self.db, run_id)
        ended = audits.update_run(
            self.db, run_id, status=status, finished_at=now(), totals=totals, **columns
        )
        if ended:
            log.info("audit run ended", extra={"run_id": run_id, "status": status, **totals})
        return ended

    def _auditor(self, run_id: str) -> Auditor | None:
        """None if the audit has been deleted."""
        for run in audits.find_runs(self.db, id=run_id):
            for audit in audits.find(self.db, id=run.audit_id):
                definition = Definition.model_validate(audit.definition)
                return Auditor(
                    self.settings,
                    until_erased(self.db, audit.user_id),
                    audit.id,
                    audit.user_id,
                    audit.email,
                    definition,
                    self.lent,
                    run_id,
                )
        return None


def _entry(listed: Listed, auditor: Auditor) -> dict[str, Any]:
    return {
        "document_id": listed.id,
        "title": listed.title,
        "listed_stamp": listed.version and digest(listed.version, auditor.fingerprint),
        "status": "failed" if listed.failed else "pending",
        "error": listed.error and listed.error.to_json(),
    }


def _notice(error: Exception) -> Notice:
    """What to record of a failure. One of the database is left for the step's retries."""
    if isinstance(error, OperationalError):
        raise error
    if isinstance(error, DocmileError):
        if error.code == "DATABASE_UNAVAILABLE":
            raise error
        return error.notice
    log.error("audit step failed", exc_info=error)
    return Notice("INTERNAL_ERROR.audit")
