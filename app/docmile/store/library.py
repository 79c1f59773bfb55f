"""What each user comes back to: recent documents and saved instructions."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import JSON, Column, Engine, String, Table, select

from docmile.store.base import Moment, Record, metadata, now, put

recent_documents = Table(
    "recent_documents",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("document_id", String, primary_key=True),
    Column("title", String, nullable=False),
    Column("opened_at", Moment, nullable=False),
)

saved_instructions = Table(
    "saved_instructions",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("instructions", JSON, nullable=False),
)


def remember_document(db: Engine, user_id: str, document_id: str, title: str) -> None:
    row = {"user_id": user_id, "document_id": document_id, "title": title, "opened_at": now()}
    put(db, recent_documents, row)


def load_recent(db: Engine, user_id: str, most: int) -> Sequence[Record]:
    own = select(recent_documents).where(recent_documents.c.user_id == user_id)
    with db.connect() as connection:
        return connection.execute(
            own.order_by(recent_documents.c.opened_at.desc()).limit(most)
        ).all()


def load_instructions(db: Engine, user_id: str) -> list[str]:
    query = select(saved_instructions.c.instructions).where(saved_instructions.c.user_id == user_id)
    with db.connect() as connection:
        return connection.scalar(query) or []


def save_instructions(db: Engine, user_id: str, instructions: list[str]) -> None:
    put(db, saved_instructions, {"user_id": user_id, "instructions": instructions})


def expire(db: Engine, before: datetime) -> None:
    """Forgets the documents not opened since, because titles are document text too."""
    with db.begin() as connection:
        connection.execute(recent_documents.delete().where(recent_documents.c.opened_at < before))
