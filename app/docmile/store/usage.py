"""What was asked and how it went, for ``docmile stats`` and the token limit. It holds no text."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import (
    JSON,
    Column,
    Engine,
    Float,
    Index,
    Integer,
    String,
    Table,
    func,
    select,
)

from docmile.store.base import Moment, Record, metadata, now

asks = Table(
    "asks",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", String, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("task", String, nullable=False),
    Column("model", String, nullable=False),
    Column("input_tokens", Integer, nullable=False),
    Column("output_tokens", Integer, nullable=False),
    Column("rating", String),
    Index(None, "user_id", "created_at"),
)

attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user_id", String, nullable=False, index=True),
    Column("created_at", Moment, nullable=False),
    Column("tool", String, nullable=False),
    Column("outcome", String, nullable=False),
    Column("code", String),
    Column("recovery", JSON, nullable=False),
    Column("seconds", Float, nullable=False),
)


class Attempt(NamedTuple):
    """How one change fared on its way to being a proposal."""

    tool: str
    """``find_replace``, ``rewrite``, or the name of a structural tool."""
    outcome: str
    """``accepted``, ``warned`` or ``rejected``."""
    code: str | None = None
    recovery: Sequence[str] = ()
    seconds: float = 0.0


def record_ask(
    db: Engine, user_id: str, reply_id: str, task: str, model: str, tokens: tuple[int, int]
) -> None:
    """Records an instruction. ``tokens`` are those sent and those received."""
    row = {"id": reply_id, "user_id": user_id, "created_at": now(), "task": task, "model": model}
    with db.begin() as connection:
        connection.execute(
            asks.insert(), row | {"input_tokens": tokens[0], "output_tokens": tokens[1]}
        )


def record_attempts(db: Engine, user_id: str, made: Sequence[Attempt]) -> None:
    if made:
        common = {"user_id": user_id, "created_at": now()}
        with db.begin() as connection:
            connection.execute(attempts.insert(), [common | attempt._asdict() for attempt in made])


def rate(db: Engine, user_id: str, reply_id: str, rating: str | None) -> bool:
    """Rates a reply. False if the user has no such reply."""
    own = (asks.c.id == reply_id) & (asks.c.user_id == user_id)
    with db.begin() as connection:
        return connection.execute(asks.update().where(own).values(rating=rating)).rowcount == 1


def ratings(db: Engine, user_id: str, reply_ids: Sequence[str]) -> dict[str, str | None]:
    query = select(asks.c.id, asks.c.rating).where(asks.c.user_id == user_id)
    with db.connect() as connection:
        return dict(connection.execute(query.where(asks.c.id.in_(reply_ids))).all())


def tokens_since(db: Engine, user_id: str, since: datetime) -> int:
    total = select(func.sum(asks.c.input_tokens + asks.c.output_tokens))
    with db.connect() as connection:
        return (
            connection.scalar(total.where(asks.c.user_id == user_id, asks.c.created_at >= since))
            or 0
        )


def ask_totals(db: Engine, since: datetime) -> Sequence[Record]:
    """Asks and tokens for each task and rating."""
    query = select(
        asks.c.task,
        asks.c.rating,
        func.count().label("asks"),
        func.sum(asks.c.input_tokens).label("input_tokens"),
        func.sum(asks.c.output_tokens).label("output_tokens"),
    )
    with db.connect() as connection:
        grouped = query.where(asks.c.created_at >= since).group_by(asks.c.task, asks.c.rating)
        return connection.execute(grouped).all()


def attempt_totals(db: Engine, since: datetime) -> Sequence[Record]:
    """Changes, those that needed recovery, and seconds, for each tool, outcome and code."""
    keys = attempts.c.tool, attempts.c.outcome, attempts.c.code
    query = select(
        *keys,
        func.count().label("changes"),
        func.count().filter(func.json_array_length(attempts.c.recovery) > 0).label("recovered"),
        func.sum(attempts.c.seconds).label("seconds"),
    )
    with db.connect() as connection:
        return connection.execute(query.where(attempts.c.created_at >= since).group_by(*keys)).all()
