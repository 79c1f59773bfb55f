"""What audit workers share: their heartbeats, and their turns at Google's quotas."""

import time
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import Column, Double, Engine, String, Table, case, select

from docmile.store.base import Moment, metadata, put, upsert

workers = Table(
    "workers",
    metadata,
    Column("id", String, primary_key=True),
    Column("expires_at", Moment, nullable=False),
)

quotas = Table(
    "quotas",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("taken_until", Double, nullable=False),
)

_BURST_SECONDS = 15
"""Unused turns carry over this long, so any minute has at most a quarter more than the rate."""


def beat(db: Engine, worker_id: str, expires_at: datetime) -> None:
    """Say that a worker is to be taken for dead unless it beats again by then."""
    put(db, workers, {"id": worker_id, "expires_at": expires_at})


def alive(db: Engine, moment: datetime) -> Sequence[str]:
    with db.connect() as connection:
        return connection.scalars(select(workers.c.id).where(workers.c.expires_at > moment)).all()


def bury(db: Engine, moment: datetime) -> None:
    with db.begin() as connection:
        connection.execute(workers.delete().where(workers.c.expires_at <= moment))


def take_turn(db: Engine, user_id: str, kind: str, per_minute: int) -> float:
    """Book the account's next call of a kind, and give the seconds to wait for it."""
    moment, step = time.time(), 60 / per_minute
    earliest, taken = moment - _BURST_SECONDS, quotas.c.taken_until
    booked = {"taken_until": case((taken > earliest, taken), else_=earliest) + step}
    with db.begin() as connection:
        until: float = connection.execute(
            upsert(connection, quotas)
            .values(user_id=user_id, kind=kind, taken_until=earliest + step)
            .on_conflict_do_update(index_elements=["user_id", "kind"], set_=booked)
            .returning(taken)
        ).scalar_one()
    return max(0.0, until - step - moment)
