"""Real worker processes, on SQLite and on PostgreSQL."""

import re
import sqlite3
import threading
from contextlib import closing

import requests

from docmile.audits import manage
from docmile.store import audits
from tests.support.audits import CLEAN, TYPO, create, running_worker
from tests.support.processes import free_port, wait_for


def finished(caller, audit):
    last = manage.get(caller, audit).last_run
    return last if last and last.finished_at else None


def workflow_records(caller):
    """The rows of each table in which DBOS keeps what it ran."""
    tables = ("workflow_status", "workflow_input", "workflow_output", "operation_outputs")
    if caller.settings.database_url:
        with caller.db.connect() as connection:
            return [connection.exec_driver_sql(f"SELECT * FROM dbos.{t}").all() for t in tables]
    with closing(sqlite3.connect(caller.settings.home / "workflows.sqlite")) as connection:
        return [connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables]


def test_two_workers_fire_once_and_one_takes_over_when_the_other_is_killed(either_owner, google):
    owner, folder = either_owner, google.add_folder("Secret plans")
    docs = [google.add_text(TYPO, title="Secret plan", parent=folder) for _ in range(12)]
    killed = create(owner, folder, action="comment")
    # Users cannot ask for seconds, which keeps a minute's wait out of this test only.
    ticking = create(owner, google.add_text(CLEAN), cron="* * * * *")
    every_second = manage.get(owner, ticking).definition.model_dump() | {"cron": "* * * * * *"}
    quick = {"worker_timeout": 3, "audit_concurrency": 3}

    with running_worker(owner.settings, **quick) as doomed:
        # It dies with a comment posted and not yet recorded, the worst moment there is.
        dead = threading.Event()
        google.faults.after("write", lambda: (doomed.kill(), doomed.wait(), dead.set()))
        manage.start(owner, killed)
        assert dead.wait(90)
    assert not finished(owner, killed)

    with (
        running_worker(owner.settings, **quick) as one,
        running_worker(owner.settings, **quick) as two,
    ):
        totals = wait_for(lambda: finished(owner, killed)).totals
        wait_for(lambda: manage.list_audits(owner).workers == 2)
        audits.update(owner.db, ticking, definition=every_second)
        wait_for(lambda: len(audits.find_runs(owner.db, audit_id=ticking, status="finished")) >= 3)
    assert (one.returncode, two.returncode) == (0, 0)

    assert (totals.checked, totals.open) == (12, 12)
    assert [len(google.document(doc, comments=True)["comments"]) for doc in docs] == [1] * 12
    records = workflow_records(owner)
    stored = repr(records)
    due = [re.search(r"\d\d:\d\d:\d\d", row[1])[0] for row in records[1] if ticking in row[1]]
    assert len(set(due)) == len(due) >= len(audits.find_runs(owner.db, audit_id=ticking))
    assert not any(secret in stored for secret in ("Secret", "recieve", "sandbox-"))


def test_a_large_audit_does_not_starve_a_small_one(make_owner, google):
    large, small = make_owner(), make_owner("colleague@example.com")
    folder = google.add_folder("Archive")
    for _ in range(200):
        google.add_text(CLEAN, parent=folder)
    long, short = create(large, folder), create(small, google.add_text(TYPO))
    google.faults.latency = 0.2
    port = free_port()
    with running_worker(large.settings, f"--metrics-port={port}", audit_concurrency=2):
        manage.start(large, long)
        wait_for(lambda: google.reads)
        manage.start(small, short)
        assert wait_for(lambda: finished(small, short)).totals.open == 1
        assert manage.get(large, long).last_run.totals.pending > 100
        metrics = requests.get(f"http://127.0.0.1:{port}/metrics", timeout=30).text
        assert 'docmile_stage_seconds_count{stage="read"}' in metrics
