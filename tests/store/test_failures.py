"""A database that is frozen, locked or full is an ordinary error, which says what was written."""

import os
import signal
import sqlite3
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from docmile.store import database, postgres
from docmile.store.base import unhurried
from docmile.web import monitoring
from tests.support.snapshots import texts


@contextmanager
def frozen(db):
    """Stops the server process behind the pool's one connection, leaving its socket open."""
    with db.connect() as connection:
        pid = connection.scalar(select(func.pg_backend_pid()))
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_health_gives_up_on_a_frozen_server_and_recovers(make_web, postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "STATEMENT_SECONDS", 1)
    web = make_web(database_url=postgres_url)
    with frozen(web.db):
        with monkeypatch.context() as patch:
            patch.setattr(monitoring, "_HEALTH_SECONDS", 0.1)
            assert web.anonymous().get("/health").status_code == 503
        assert web.anonymous().get("/health").status_code == 200


def test_only_unhurried_work_may_take_long(make_web, postgres_url, monkeypatch):
    db = make_web(database_url=postgres_url).db
    monkeypatch.setattr(postgres, "STATEMENT_SECONDS", 0.3)
    with unhurried(db).begin() as connection:
        connection.execute(select(func.pg_sleep(0.5)))
    with pytest.raises(OperationalError), db.begin() as connection:
        connection.execute(select(func.pg_sleep(5)))


@pytest.mark.parametrize("written", [False, True])
def test_a_locked_database_says_whether_the_edit_was_written(
    docmile, google, tmp_path, monkeypatch, written
):
    monkeypatch.setattr(database, "_LOCK_SECONDS", 0.05)
    doc, change = google.add_text("One."), '[{"paragraph_id": 1, "new_text": "Two."}]'
    docmile("history", doc)
    path = tmp_path / "home" / "docmile.sqlite"
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        google.faults.after(
            "write" if written else "read", lambda: other.execute("BEGIN IMMEDIATE")
        )
        error = docmile.json("apply", doc, "-", input=change, status=1)["error"]
    assert error["code"] == "DATABASE_UNAVAILABLE"
    assert ("edit was written" if written else "nothing was written") in error["message"]
    assert texts(google.document(doc)) == ["Two." if written else "One."]
    statuses = [edit["status"] for edit in docmile.json("history", doc)["edits"]]
    assert statuses == ["applied"] * written
