"""A process's share of audit work, and the chores that keep DBOS in step with Docmile's tables.

Audits and requests to run them are rows, written in the same transaction as the rest. Workers pass
them on to DBOS, so the web app never needs it and a restored backup has its schedules back.
"""

import logging
import time
from contextlib import ExitStack
from datetime import timedelta
from threading import Thread
from typing import Self

from dbos import DBOS
from sqlalchemy import Engine

from docmile.audits import engine, workflows
from docmile.audits.runs import RunSteps
from docmile.service.retention import expire_if_due
from docmile.settings import Settings
from docmile.store import audits, workers
from docmile.store.base import new_id, now

log = logging.getLogger(__name__)

_TICK_SECONDS = 0.2
_BEATS_PER_LEASE = 6
_RECORDS_KEPT = timedelta(days=7)
_PRUNED_AT_ONCE = 500


class Worker:
    """A process's audit worker, which runs in the background while its ``with`` block lasts."""

    def __init__(self, settings: Settings, db: Engine) -> None:
        self.id = new_id()
        self._db = db
        self._settings = settings
        self._steps = RunSteps(settings, db)
        self._dispatched: set[str] = set()
        self._exit = ExitStack()

    def __enter__(self) -> Self:
        shared = self._settings.database_url is not None
        records = self._db.url if shared else self._settings.home.expanduser() / "workflows.sqlite"
        with ExitStack() as stack:
            self._heartbeat()
            # On leaving, say so, and the others take over at once.
            stack.callback(lambda: workers.beat(self._db, self.id, now()))
            stack.enter_context(engine.running(self._steps, self.id, records))
            chores = Thread(target=self._do_chores, name="audit-chores", daemon=True)
            chores.start()
            stack.callback(chores.join)
            stack.callback(self._steps.stopping.set)
            self._exit = stack.pop_all()
        log.info("worker started", extra={"worker": self.id})
        return self

    def __exit__(self, *_exception: object) -> None:
        self._exit.close()

    def _do_chores(self) -> None:
        periodic = (
            self._heartbeat,
            self._take_over,
            self._revive,
            self._mirror_schedules,
            self._prune,
        )
        due = 0.0
        while not self._steps.stopping.wait(_TICK_SECONDS):
            chores = [self._dispatch]
            if time.monotonic() >= due:
                due = time.monotonic() + self._settings.worker_timeout / _BEATS_PER_LEASE
                chores += periodic
            for chore in chores:
                try:
                    chore()
                except Exception:
                    log.exception("worker chore failed", extra={"chore": chore.__name__})
                    self._steps.stopping.wait(1)

    def _dispatch(self) -> None:
        queued = [run.id for run in reversed(audits.find_runs(self._db, status="queued"))]
        for run_id in queued:
            if run_id not in self._dispatched:
                engine.dispatch(run_id)
        self._dispatched = set(queued)

    def _revive(self) -> None:
        for status in audits.UNFINISHED:
            for run in audits.find_runs(self._db, status=status, foreground=False):
                engine.dispatch(run.id)

    def _heartbeat(self) -> None:
        workers.beat(self._db, self.id, now() + timedelta(seconds=self._settings.worker_timeout))

    def _take_over(self) -> None:
        """DBOS leaves a dead worker's workflows pending until somebody names it."""
        # In this order, because a worker beats before it takes any work.
        pending = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        alive = workers.alive(self._db, now())
        if dead := {w.executor_id for w in pending if w.executor_id} - {self.id, *alive}:
            log.warning("taking over from dead workers", extra={"workers": sorted(dead)})
            DBOS.recover_workflows(sorted(dead))
        workers.bury(self._db, now())

    def _mirror_schedules(self) -> None:
        known = {
            s["schedule_name"]: (s["schedule"], s["cron_timezone"]) for s in DBOS.list_schedules()
        }
        wanted = {
            audit.id: (audit.definition["cron"], audit.definition["timezone"])
            for audit in audits.find(self._db, paused=False)
            if audit.definition["cron"]
        }
        for name in known.keys() - wanted.keys():
            DBOS.delete_schedule(name)
        for name, (cron, timezone) in wanted.items() - known.items():
            DBOS.apply_schedules(
                [
                    {
                        "schedule_name": name,
                        "workflow_fn": workflows.on_schedule,
                        "schedule": cron,
                        "cron_timezone": timezone,
                        "context": name,
                    }
                ]
            )

    def _prune(self) -> None:
        expire_if_due(self._db, self._settings)
        old = DBOS.list_workflows(
            completed_before=(now() - _RECORDS_KEPT).isoformat(),
            limit=_PRUNED_AT_ONCE,
            load_input=False,
            load_output=False,
        )
        if old:
            DBOS.delete_workflows([workflow.workflow_id for workflow in old])
