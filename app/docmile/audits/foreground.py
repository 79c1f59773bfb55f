"""Runs one audit in this process and waits for it, as ``docmile audit run`` does."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from google.auth.credentials import Credentials

from docmile.audits import engine
from docmile.audits.manage import open_run
from docmile.audits.runs import RunSteps
from docmile.audits.views import RunView, run_view
from docmile.errors import Conflict, DocmileError, NotFound
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.store import audits
from docmile.store.base import new_id, now

_WATCH_SECONDS = 0.1


def run_now(
    caller: Caller, credentials: Credentials, audit_id: str, watch: Callable[[RunView], None]
) -> None:
    """Run an audit, telling ``watch`` the progress. An interrupted run's work is not repeated."""
    run_id = open_run(caller.db, audit_id, foreground=True)
    steps = RunSteps(caller.settings, caller.db, credentials)
    # Only this process has these credentials, so no other worker may see its workflows.
    with (
        TemporaryDirectory(prefix="docmile-audit-") as folder,
        engine.running(steps, new_id(), Path(folder, "workflows.sqlite")),
    ):
        try:
            while (found := audits.find_runs(caller.db, id=run_id)) and not found[0].finished_at:
                engine.dispatch(run_id)
                watch(run_view(caller, found[0]))
                time.sleep(_WATCH_SECONDS)
        finally:
            audits.update_run(caller.db, run_id, status="cancelled", finished_at=now())
    if not found:
        raise NotFound("NOT_FOUND.audit")
    if found[0].error:
        raise DocmileError.of(Notice.from_json(found[0].error))
    if found[0].status == "cancelled":
        raise Conflict("RUN_CANCELLED")
