"""What each audit last saw of each document, and what it found there."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Engine,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    String,
    Table,
    bindparam,
    case,
    func,
    select,
)

from docmile.store.audits import UNFINISHED, audits, hold_run, runs
from docmile.store.base import Moment, Record, metadata, now, upsert

documents = Table(
    "audit_documents",
    metadata,
    Column("audit_id", ForeignKey(audits.c.id, ondelete="CASCADE"), primary_key=True),
    Column("document_id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("run_id", String, nullable=False),
    Column("listed_at", Moment, nullable=False),
    Column("status", String, nullable=False),
    Column("error", JSON),
    Column("batch", Integer),
    # A stamp names a Drive version together with the checks: as last listed, and as last checked.
    Column("listed_stamp", String),
    Column("checked_stamp", String),
    Column("reviewed", JSON),
    # When its findings were last known to hold. Without it they are kept, but not shown.
    Column("seen_at", Moment),
    Index(None, "run_id", "status", "batch"),
)

findings = Table(
    "audit_findings",
    metadata,
    Column("audit_id", String, primary_key=True),
    Column("document_id", String, primary_key=True),
    Column("id", String, primary_key=True),
    Column("key", String, nullable=False),
    Column("severity", String, nullable=False),
    Column("first_run_id", String, nullable=False),
    Column("resolved_run_id", String),
    Column("dismissed", Boolean, nullable=False),
    Column("detail", JSON, nullable=False),
    ForeignKeyConstraint(
        ["audit_id", "document_id"],
        [documents.c.audit_id, documents.c.document_id],
        ondelete="CASCADE",
    ),
)

_OPEN = findings.c.resolved_run_id.is_(None) & ~findings.c.dismissed
_SHOWN = documents.c.seen_at.is_not(None)
_CARRIED = -1
"""The batch of a document that a run has from the last one, and has not listed yet."""


def carry_into_run(db: Engine, audit_id: str, run_id: str) -> None:
    """Begin a run with the last results, so that they stand until something replaces them."""
    shown = (documents.c.audit_id == audit_id) & _SHOWN
    carried = documents.update().where(shown, documents.c.run_id != run_id)
    with db.begin() as connection:
        if hold_run(connection, audit_id, run_id):
            connection.execute(carried.values(run_id=run_id, status="pending", batch=_CARRIED))


def settle_unlisted(db: Engine, audit_id: str, run_id: str, error: object | None) -> None:
    """Fail the carried documents that a listing did not find, or with no ``error`` drop them."""
    unlisted = (documents.c.run_id == run_id) & (documents.c.batch == _CARRIED)
    failed = {"status": "failed", "error": error, "checked_stamp": None}
    outcome = failed if error else {"run_id": "", "seen_at": None}
    with db.begin() as connection:
        if hold_run(connection, audit_id, run_id):
            connection.execute(documents.update().where(unlisted).values(batch=None, **outcome))


def add_to_run(db: Engine, audit_id: str, run_id: str, listed: Sequence[Mapping[str, Any]]) -> bool:
    """Put documents in a run. One whose stamp is the one last checked is unchanged.

    False, and nothing done, if the run has ended: the rows may be another run's or owner's by now.
    """
    common = {"audit_id": audit_id, "run_id": run_id, "listed_at": now(), "batch": None}
    with db.begin() as connection:
        if not hold_run(connection, audit_id, run_id):
            return False
        insert = upsert(connection, documents)
        given = insert.excluded
        changes: dict[str, Any] = {name: given[name] for name in (*common, "listed_stamp")}
        changes["title"] = case((given.title == "", documents.c.title), else_=given.title)
        same = given.listed_stamp == documents.c.checked_stamp
        changes["error"] = case((same, documents.c.error), else_=given.error)
        changes["status"] = case((same, "unchanged"), else_=given.status)
        # Or it would next pass for unchanged, and keep this error.
        changes["checked_stamp"] = case((given.status != "failed", documents.c.checked_stamp))
        changes["seen_at"] = case((same, given.listed_at), else_=documents.c.seen_at)
        connection.execute(
            insert.on_conflict_do_update(index_elements=documents.primary_key, set_=changes),
            [common | dict(entry) for entry in listed],
        )
    return True


def hide(db: Engine, audit_id: str, document_ids: Collection[str]) -> None:
    """Stop showing what was found in documents that the owner may no longer read."""
    own = (documents.c.audit_id == audit_id) & documents.c.document_id.in_(document_ids)
    with db.begin() as connection:
        connection.execute(documents.update().where(own).values(seen_at=None))


def assign_batches(db: Engine, audit_id: str, run_id: str, *, least: int, largest: int) -> int:
    """Deal the pending documents into ``least`` batches or more, and say how many there are."""
    pending = (documents.c.run_id == run_id) & (documents.c.status == "pending")
    with db.begin() as connection:
        ids = connection.scalars(select(documents.c.document_id).where(pending)).all()
        batches = max(min(least, len(ids)), -(-len(ids) // largest))
        if ids:
            each = documents.update().where(_document(audit_id, bindparam("which")), pending)
            dealt = [{"which": id_, "batch": place % batches} for place, id_ in enumerate(ids)]
            connection.execute(each, dealt)
    return batches


def next_pending(db: Engine, run_id: str, batch: int | None = None) -> Record | None:
    """The next document to check, unless the run has ended."""
    query = (
        select(documents)
        .join(runs, runs.c.id == documents.c.run_id)
        .where(runs.c.id == run_id, runs.c.status.in_(UNFINISHED), documents.c.status == "pending")
    )
    if batch is not None:
        query = query.where(documents.c.batch == batch)
    with db.connect() as connection:
        return connection.execute(query.limit(1)).first()


def backlog(db: Engine) -> int:
    """How many documents wait for a worker, in every run."""
    waiting = documents.join(runs, runs.c.id == documents.c.run_id)
    unfinished = runs.c.status.in_(UNFINISHED) & (documents.c.status == "pending")
    count = select(func.count()).select_from(waiting).where(unfinished, ~runs.c.foreground)
    with db.connect() as connection:
        return connection.scalar(count) or 0


def save_result(
    db: Engine, entry: Record, found: Sequence[Mapping[str, Any]] | None, **columns: Any
) -> None:
    """Record a pending document's outcome and replace its findings, unless another worker has."""
    ids = {"audit_id": entry.audit_id, "document_id": entry.document_id}
    unsettled = (
        _document(**ids) & (documents.c.run_id == entry.run_id) & (documents.c.status == "pending")
    )
    with db.begin() as connection:
        settled = connection.execute(documents.update().where(unsettled).values(columns)).rowcount
        if settled and found is not None:
            connection.execute(findings.delete().filter_by(**ids))
            if found:
                connection.execute(findings.insert(), [ids | dict(finding) for finding in found])


def load_findings(db: Engine, audit_id: str, document_ids: Collection[str]) -> Sequence[Record]:
    own = (findings.c.audit_id == audit_id) & findings.c.document_id.in_(document_ids)
    with db.connect() as connection:
        return connection.execute(select(findings).where(own)).all()


def mark_dismissed(db: Engine, audit_id: str, keys: Collection[str]) -> None:
    """Bring findings, and the totals of the run that holds them, into line with dismissals."""
    own = findings.c.audit_id == audit_id
    marks = select(findings.c.key, findings.c.dismissed).where(own).distinct()
    with db.connect() as connection:
        stored = connection.execute(marks if keys else marks.where(findings.c.dismissed))
        wrong = [
            {"which": key, "dismissed": not was} for key, was in stored if was != (key in keys)
        ]
    if not wrong:
        return
    with db.begin() as connection:
        connection.execute(
            findings.update().where(own, findings.c.key == bindparam("which")), wrong
        )
    if run := run_with_results(db, audit_id):
        recounted = runs.update().where(runs.c.id == run.id).values(totals=totals(db, run.id))
        with db.begin() as connection:
            connection.execute(recounted)


def run_with_results(db: Engine, audit_id: str) -> Record | None:
    """The newest run that has any documents, or has found that there are none."""
    has_documents = select(documents.c.run_id).where(documents.c.run_id == runs.c.id).exists()
    query = select(runs).where(runs.c.audit_id == audit_id, runs.c.listed | has_documents)
    with db.connect() as connection:
        return connection.execute(query.order_by(runs.c.started_at.desc()).limit(1)).first()


def has_used_drive(db: Engine, audit_id: str) -> bool:
    stamped = (documents.c.audit_id == audit_id) & documents.c.listed_stamp.is_not(None)
    with db.connect() as connection:
        return bool(connection.scalar(select(documents.c.audit_id).where(stamped).limit(1)))


def titles(db: Engine, audit_id: str, document_ids: Collection[str]) -> dict[str, str]:
    own = (documents.c.audit_id == audit_id) & documents.c.document_id.in_(document_ids)
    query = select(documents.c.document_id, documents.c.title).where(own)
    with db.connect() as connection:
        return dict(connection.execute(query).all())


def totals(db: Engine, run_id: str) -> Counter[str]:
    """A run's documents by status; and its findings that are open, new, errors or resolved."""
    in_run = documents.c.run_id == run_id
    statuses = select(documents.c.status, func.count()).where(in_run).group_by(documents.c.status)
    counts = select(*_counts(run_id)).select_from(documents.join(findings)).where(in_run, _SHOWN)
    with db.connect() as connection:
        by_status = dict(connection.execute(statuses).all())
        return Counter(by_status | dict(connection.execute(counts).mappings().one()))


def worst_first(db: Engine, run_id: str, offset: int, limit: int | None) -> Sequence[Record]:
    """A run's documents: those that failed, then by errors, then by open findings."""
    open_, _, errors, _ = _counts(run_id)
    shown = documents.c["document_id", "title", "status", "seen_at"]
    query = (
        select(*shown, documents.c.error)
        .select_from(documents.outerjoin(findings))
        .where(documents.c.run_id == run_id)
        .group_by(documents.c.audit_id, *shown)
        .order_by(
            documents.c.status != "failed",
            errors.desc(),
            open_.desc(),
            documents.c.title,
            documents.c.document_id,
        )
    )
    with db.connect() as connection:
        return connection.execute(query.offset(offset).limit(limit)).all()


def forget(db: Engine, audit_id: str) -> None:
    with db.begin() as connection:
        connection.execute(documents.delete().where(documents.c.audit_id == audit_id))


def expire(db: Engine, before: datetime) -> None:
    """Erase the titles and findings of documents that no run has listed since."""
    with db.begin() as connection:
        connection.execute(documents.delete().where(documents.c.listed_at < before))


def _document(audit_id: object, document_id: object) -> ColumnElement[bool]:
    return (documents.c.audit_id == audit_id) & (documents.c.document_id == document_id)


def _counts(run_id: str) -> list[ColumnElement[int]]:
    conditions = {
        "open": _OPEN,
        "new": _OPEN & (findings.c.first_run_id == run_id),
        "errors": _OPEN & (findings.c.severity == "error"),
        "resolved": ~findings.c.dismissed & (findings.c.resolved_run_id == run_id),
    }
    return [func.count(findings.c.id).filter(met).label(name) for name, met in conditions.items()]
