"""The resource keys of the files that a person has reached by link. A key is a right of access."""

from collections.abc import Mapping

from sqlalchemy import Column, Engine, String, Table, select

from docmile.store.base import metadata, put

resource_keys = Table(
    "resource_keys",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("file_id", String, primary_key=True),
    Column("key", String, nullable=False),
)


def save(db: Engine, user_id: str, keys: Mapping[str, str]) -> None:
    rows = [{"user_id": user_id, "file_id": id_, "key": key} for id_, key in sorted(keys.items())]
    put(db, resource_keys, *rows)


def find(db: Engine, user_id: str, file_id: str) -> str | None:
    which = (resource_keys.c.user_id == user_id) & (resource_keys.c.file_id == file_id)
    with db.connect() as connection:
        key: str | None = connection.scalar(select(resource_keys.c.key).where(which))
    return key
