"""Starts and stops DBOS in this process."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from dbos import DBOS, DBOSConfig, DBOSPortableJSONSerializer, SetWorkflowID, error
from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError

from docmile.audits import workflows
from docmile.audits.runs import RunSteps
from docmile.store.database import prepare_sqlite

_POLL_SECONDS = 0.5
"""How soon work from another process is noticed. A process wakes its queues for its own."""
_IDLE_POLL_SECONDS = 0.05
_DRAIN_SECONDS = 8
_LISTINGS_AT_ONCE = 4
_SCHEDULE_POLL_SECONDS = 2
_SPARE_CONNECTIONS = 4
_MOST_STARTS = 3
_GOING = ["ENQUEUED", "DELAYED", "PENDING"]


@contextmanager
def running(steps: RunSteps, executor_id: str, records: URL | Path) -> Iterator[None]:
    """Execute workflows, whose ``records`` are in a PostgreSQL database or an SQLite file."""
    workflows.Process.steps = steps
    concurrency = steps.settings.audit_concurrency
    # With a handler in place DBOS adds none, so its records go through the process's own logging.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
    config: DBOSConfig = {
        "name": "docmile",
        "system_database_url": _address(records),
        "sys_db_pool_size": concurrency + _SPARE_CONNECTIONS,
        # Left alone, DBOS names every process alike and derives a version from the source code.
        "executor_id": executor_id,
        "application_version": workflows.VERSION,
        "serializer": DBOSPortableJSONSerializer(),
        "scheduler_polling_interval_sec": _SCHEDULE_POLL_SECONDS,
        "log_level": "WARNING",
    }
    DBOS(config=config)
    try:
        DBOS.launch()
        DBOS.set_latest_application_version(workflows.VERSION)
        common: dict[str, Any] = {"polling_interval_sec": _POLL_SECONDS}
        DBOS.register_queue(workflows.RUNS, worker_concurrency=_LISTINGS_AT_ONCE, **common)
        DBOS.register_queue(
            workflows.BATCHES,
            worker_concurrency=concurrency,
            # One user's batches may all be waiting for quota, so they never get every thread.
            partition_worker_concurrency=max(1, concurrency - 1),
            **common,
        )
        yield
    finally:
        steps.stopping.set()
        _wait_until_idle(executor_id)


def dispatch(run_id: str) -> None:
    """See that DBOS is at work on an unfinished run. However many workers ask, it starts once.

    A run with no workflow going is started again and carries on where it stopped: its records
    were left out of a backup, or the database was away for longer than a step's retries.
    """
    # A workflow's children have ids that begin with its own, and are enqueued before it ends.
    own = partial(
        DBOS.list_workflows, workflow_id_prefix=run_id, load_input=False, load_output=False
    )
    if own(status=_GOING, limit=1):
        return
    # Judged again on one listing, so that workers who ask together choose the same id.
    known = own()
    if any(workflow.status in _GOING for workflow in known):
        return
    starts = sum(workflow.parent_workflow_id is None for workflow in known)
    if starts >= _MOST_STARTS:
        workflows.Process.steps.give_up(run_id)
        return
    with SetWorkflowID(f"{run_id}.{starts}"):
        DBOS.enqueue_workflow(workflows.RUNS, workflows.run, run_id)
    DBOS.wake_queue(workflows.RUNS)


def _wait_until_idle(executor_id: str) -> None:
    """Let the documents in hand be finished. DBOS's own wait takes a second even when idle."""
    deadline = time.monotonic() + _DRAIN_SECONDS
    with suppress(error.DBOSException, SQLAlchemyError):
        while time.monotonic() < deadline and DBOS.list_workflows(
            status="PENDING", executor_id=executor_id, limit=1
        ):
            time.sleep(_IDLE_POLL_SECONDS)
    DBOS.destroy()


def _address(records: URL | Path) -> str:
    if isinstance(records, URL):
        return records.render_as_string(hide_password=False)
    with closing(sqlite3.connect(records)) as connection:
        prepare_sqlite(connection)
    return f"sqlite:///{records}"
