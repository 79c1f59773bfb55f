"""Audits and their runs. Deleting an audit deletes all that it found."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Connection,
    Engine,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    select,
)

from docmile.store.base import Moment, Record, metadata, now, put

audits = Table(
    "audits",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", String, nullable=False, index=True),
    Column("email", String),
    Column("definition", JSON, nullable=False),
    Column("paused", Boolean, nullable=False, default=False),
    Column("pause_reason", JSON),
    Column("created_at", Moment, nullable=False, default=now),
)

runs = Table(
    "audit_runs",
    metadata,
    Column("id", String, primary_key=True),
    Column("audit_id", ForeignKey(audits.c.id, ondelete="CASCADE"), nullable=False),
    Column("status", String, nullable=False, index=True),
    Column("foreground", Boolean, nullable=False),
    Column("started_at", Moment, nullable=False, default=now),
    Column("finished_at", Moment),
    Column("listed", Boolean, nullable=False, default=False),
    Column("tokens", Integer, nullable=False, default=0),
    Column("totals", JSON),
    Column("error", JSON),
    Index(None, "audit_id", "started_at"),
)

UNFINISHED = ("queued", "running")


def save(db: Engine, audit_id: str, **columns: Any) -> None:
    put(db, audits, {"id": audit_id, **columns})


def update(db: Engine, audit_id: str, **columns: Any) -> None:
    with db.begin() as connection:
        connection.execute(audits.update().where(audits.c.id == audit_id).values(columns))


def delete(db: Engine, audit_id: str) -> None:
    with db.begin() as connection:
        connection.execute(audits.delete().where(audits.c.id == audit_id))


def find(db: Engine, **columns: object) -> Sequence[Record]:
    query = select(audits).filter_by(**columns).order_by(audits.c.created_at.desc())
    with db.connect() as connection:
        return connection.execute(query).all()


def open_run(
    db: Engine, audit_id: str, run_id: str, *, foreground: bool, stalled: datetime
) -> str | None:
    """Open a run, or name the one under way. None if the audit is gone.

    A run that began before ``stalled``, or in a command that may since have been killed, is
    cancelled instead of waited for; and a command never waits.
    """
    with db.begin() as connection:
        if not _hold(connection, audit_id):
            return None
        if connection.scalar(select(runs.c.id).where(runs.c.id == run_id)):
            return run_id
        unfinished = (runs.c.audit_id == audit_id) & runs.c.status.in_(UNFINISHED)
        alive = select(runs.c.id).where(unfinished, ~runs.c.foreground, runs.c.started_at > stalled)
        if not foreground and (current := connection.scalar(alive)):
            return str(current)
        connection.execute(
            runs.update().where(unfinished).values(status="cancelled", finished_at=now())
        )
        # Workers pick up what is queued, and a command's run is not for them.
        status = "running" if foreground else "queued"
        row = {"id": run_id, "audit_id": audit_id, "status": status, "foreground": foreground}
        connection.execute(runs.insert(), row)
    return run_id


def hold_run(connection: Connection, audit_id: str, run_id: str) -> bool:
    """Keep a run from ending until this transaction does. False if it has ended already."""
    unfinished = (runs.c.id == run_id) & runs.c.status.in_(UNFINISHED)
    held = runs.update().where(unfinished).values(status=runs.c.status)
    return _hold(connection, audit_id) and connection.execute(held).rowcount == 1


def _hold(connection: Connection, audit_id: str) -> bool:
    """Locks an audit until the transaction ends, by writing, which works on both databases."""
    held = audits.update().where(audits.c.id == audit_id).values(paused=audits.c.paused)
    return connection.execute(held).rowcount == 1


def update_run(db: Engine, run_id: str, **columns: Any) -> bool:
    """Update a run. False if it has ended, so that only one caller ever ends it."""
    unfinished = (runs.c.id == run_id) & runs.c.status.in_(UNFINISHED)
    with db.begin() as connection:
        return connection.execute(runs.update().where(unfinished).values(columns)).rowcount == 1


def find_runs(db: Engine, most: int | None = None, **columns: object) -> Sequence[Record]:
    """The runs that match, newest first."""
    query = select(runs).filter_by(**columns).order_by(runs.c.started_at.desc()).limit(most)
    with db.connect() as connection:
        return connection.execute(query).all()


def add_tokens(db: Engine, run_id: str, tokens: int) -> int:
    """Count tokens against a run, or give some back. Returns the new total."""
    added = runs.update().where(runs.c.id == run_id).values(tokens=runs.c.tokens + tokens)
    with db.begin() as connection:
        return connection.scalar(added.returning(runs.c.tokens)) or 0
