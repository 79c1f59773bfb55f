"""The turns of conversations, so that an instruction can follow up on the last ones."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Column, Engine, Index, Integer, Row, String, Table, Text

from docmile.store.base import Moment, metadata, now

turns = Table(
    "turns",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("user_id", String, nullable=False),
    Column("conversation_id", String, nullable=False),
    Column("document_id", String, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
    Column("version", String, nullable=False),
    Column("task", String, nullable=False),
    Column("instruction", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("scope", JSON, nullable=False),
    Index(None, "user_id", "conversation_id"),
)


def add_turn(db: Engine, user_id: str, conversation_id: str, document_id: str, **turn: Any) -> None:
    """``turn`` gives the other columns."""
    keys = {"user_id": user_id, "conversation_id": conversation_id, "document_id": document_id}
    texts = {name: _storable(turn[name]) for name in ("instruction", "reply")}
    with db.begin() as connection:
        connection.execute(turns.insert(), turn | texts | keys | {"created_at": now()})


def last_turns(
    db: Engine, user_id: str, conversation_id: str, document_id: str, count: int
) -> Sequence[Row[Any]]:
    """Oldest first. Another user's conversation, or another document's, has none."""
    query = turns.select().where(
        turns.c.user_id == user_id,
        turns.c.conversation_id == conversation_id,
        turns.c.document_id == document_id,
    )
    with db.connect() as connection:
        return connection.execute(query.order_by(turns.c.id.desc()).limit(count)).all()[::-1]


def expire(db: Engine, before: datetime) -> None:
    with db.begin() as connection:
        connection.execute(turns.delete().where(turns.c.created_at < before))


def _storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no database takes half a surrogate pair."""
    return text.replace("\0", "").encode(errors="replace").decode()
