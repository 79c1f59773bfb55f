"""The turns of conversations, to follow up on and to show again, and what was discarded of them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Engine,
    Index,
    Integer,
    Row,
    String,
    Table,
    Text,
    bindparam,
    func,
    select,
)

from docmile.store.base import Moment, Record, metadata, now, upsert
from docmile.store.packed import Packed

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
    # The selection and the whole reply. Null in a turn of release 1.0, which kept only its gist.
    Column("shown", Packed),
    Index(None, "user_id", "conversation_id"),
)

discards = Table(
    "discards",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("reply_id", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("created_at", Moment, nullable=False),
)


def add_turn(db: Engine, user_id: str, conversation_id: str, document_id: str, **turn: Any) -> None:
    """Adds a turn to a conversation. ``turn`` gives the other columns."""
    keys = {"user_id": user_id, "conversation_id": conversation_id, "document_id": document_id}
    texts = {name: _storable(turn[name]) for name in ("instruction", "reply")}
    with db.begin() as connection:
        connection.execute(turns.insert(), turn | texts | keys | {"created_at": now()})


def last_turns(
    db: Engine, user_id: str, conversation_id: str, document_id: str, count: int
) -> Sequence[Row[Any]]:
    """The last turns, oldest first. Another user's conversation, or document's, has none."""
    conversation_id = _storable(conversation_id)
    query = turns.select().where(
        turns.c.user_id == user_id,
        turns.c.conversation_id == conversation_id,
        turns.c.document_id == document_id,
    )
    with db.connect() as connection:
        return connection.execute(query.order_by(turns.c.id.desc()).limit(count)).all()[::-1]


def summaries(db: Engine, user_id: str, document_id: str, count: int) -> Sequence[Record]:
    """A document's conversations, the last used first, each with its first instruction."""
    grouped = (
        select(
            func.min(turns.c.id).label("first"),
            func.max(turns.c.id).label("last"),
            func.max(turns.c.created_at).label("updated_at"),
            func.count().label("turns"),
        )
        .where(turns.c.user_id == user_id, turns.c.document_id == document_id)
        .group_by(turns.c.conversation_id)
        .subquery()
    )
    query = select(
        turns.c.conversation_id, turns.c.instruction, grouped.c.updated_at, grouped.c.turns
    ).join(grouped, grouped.c.first == turns.c.id)
    with db.connect() as connection:
        return connection.execute(query.order_by(grouped.c.last.desc()).limit(count)).all()


def set_discarded(
    db: Engine, user_id: str, reply_id: str, items: Collection[tuple[str, int]], discarded: bool
) -> None:
    """Marks items of a reply as discarded, or unmarks them.

    ``items`` are pairs of a kind (``change``, ``highlight``, ``occurrence/N``) and a number.
    """
    if not items:
        return
    own = {"user_id": user_id, "reply_id": reply_id}
    with db.begin() as connection:
        if discarded:
            rows = [own | {"kind": k, "number": n, "created_at": now()} for k, n in items]
            connection.execute(upsert(connection, discards).on_conflict_do_nothing(), rows)
        else:
            same = discards.delete().filter_by(**own, kind=bindparam("k"), number=bindparam("n"))
            connection.execute(same, [{"k": k, "n": n} for k, n in items])


def discarded(db: Engine, user_id: str, reply_id: str) -> defaultdict[str, set[int]]:
    """The numbers of a reply's discarded items, by kind."""
    found = defaultdict(set)
    query = select(discards.c.kind, discards.c.number).filter_by(user_id=user_id, reply_id=reply_id)
    with db.connect() as connection:
        for kind, number in connection.execute(query):
            found[kind].add(number)
    return found


def expire(db: Engine, before: datetime) -> None:
    with db.begin() as connection:
        connection.execute(turns.delete().where(turns.c.created_at < before))
        connection.execute(discards.delete().where(discards.c.created_at < before))


def _storable(text: str) -> str:
    """The text without NUL, which PostgreSQL refuses, or half a surrogate pair, which both do."""
    return text.replace("\0", "").encode(errors="replace").decode()
