"""Erasing a person, and keeping work that is still running from storing anything of theirs after.

Work takes the person's permit when it starts, and each of its transactions commits only if that
very permit still stands. Erasure removes it, and someone who comes back is given another.
"""

from sqlalchemy import Column, Connection, Engine, String, Table, event, select

from docmile.errors import Unauthenticated
from docmile.store.base import metadata, new_id, unhurried, upsert
from docmile.store.database import schema

_PERMIT = "docmile_permit"

permits = Table(
    "permits",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("permit", String, nullable=False),
)


def until_erased(db: Engine, user_id: str) -> Engine:
    """The database for work on a person's behalf. Once they are erased, it commits nothing."""
    with _unguarded(db).begin() as connection:
        permit = connection.scalar(select(permits.c.permit).where(permits.c.user_id == user_id))
        permit = permit or connection.scalar(
            upsert(connection, permits)
            .values(user_id=user_id, permit=new_id())
            .on_conflict_do_update(index_elements=["user_id"], set_={"user_id": user_id})
            .returning(permits.c.permit)
        )
    return db.execution_options(**{_PERMIT: (user_id, permit)})


def erase_user(db: Engine, user_id: str) -> None:
    """Delete the person's rows from every table that has a ``user_id``."""
    db = unhurried(_unguarded(db))
    # Apart and first: it waits for commits under way, whose rows the next transaction then sees.
    with db.begin() as connection:
        connection.execute(permits.delete().where(permits.c.user_id == user_id))
    with db.begin() as connection:
        for table in reversed(schema().sorted_tables):
            if "user_id" in table.c:
                connection.execute(table.delete().where(table.c.user_id == user_id))


def _unguarded(db: Engine) -> Engine:
    return db.execution_options(**{_PERMIT: None})


@event.listens_for(Engine, "commit")
def _check_permit(connection: Connection) -> None:
    if not (held := connection.get_execution_options().get(_PERMIT)):
        return
    user_id, permit = held
    current = select(permits.c.permit).where(permits.c.user_id == user_id)
    if connection.scalar(current.with_for_update(read=True)) != permit:
        connection.connection.rollback()
        raise Unauthenticated("DATA_ERASED")
