"""A run's steps as DBOS workflows.

Released workflows must keep their names and their order of steps, since a run in progress is
resumed by whichever version of Docmile comes next. To change either, raise ``VERSION``.
"""

from datetime import datetime
from typing import Any, ClassVar

from dbos import DBOS, SetEnqueueOptions

from docmile.audits.runs import RunSteps

VERSION = "1"
RUNS, BATCHES = "audit-runs", "audit-batches"

_HANDOVER_SECONDS = 2
"""So that a worker that is stopping does not take back the batch that it has just left."""

_RETRIES: dict[str, Any] = {"retries_allowed": True, "max_attempts": 8}


class Process:
    """What workflows need of this process: DBOS gives them recorded arguments only."""

    steps: ClassVar[RunSteps]


@DBOS.workflow(name="audit_schedule")
def on_schedule(due: datetime | str, audit_id: str) -> None:
    _open(audit_id, str(due))


@DBOS.workflow(name="audit_run")
def run(run_id: str) -> None:
    lane, batches = _list(run_id)
    for batch in range(batches):
        _enqueue(run_id, lane, batch)
    DBOS.wake_queue(BATCHES)
    if not batches:
        _finish(run_id)


@DBOS.workflow(name="audit_batch")
def check_batch(run_id: str, lane: str, batch: int) -> None:
    # Whichever batch ends last finishes the run, so that no thread sits waiting for the others.
    if _check(run_id, batch):
        _finish(run_id)
    else:
        _enqueue(run_id, lane, batch, delay_seconds=_HANDOVER_SECONDS)
    DBOS.wake_queue(BATCHES)


def _enqueue(run_id: str, lane: str, batch: int, delay_seconds: float | None = None) -> None:
    # Each user's lane is a partition, and a free thread goes to any of them alike.
    with SetEnqueueOptions(queue_partition_key=lane, delay_seconds=delay_seconds):
        DBOS.enqueue_workflow(BATCHES, check_batch, run_id, lane, batch)


@DBOS.step(name="open", **_RETRIES)
def _open(audit_id: str, due: str) -> None:
    Process.steps.open_scheduled(audit_id, datetime.fromisoformat(due))


@DBOS.step(name="list", **_RETRIES)
def _list(run_id: str) -> tuple[str, int]:
    return Process.steps.list_documents(run_id)


@DBOS.step(name="check", **_RETRIES)
def _check(run_id: str, batch: int) -> bool:
    return Process.steps.check_batch(run_id, batch)


@DBOS.step(name="finish", **_RETRIES)
def _finish(run_id: str) -> None:
    Process.steps.finish_if_done(run_id)
