"""When each periodic chore was last done, so that one process does it for all."""

from datetime import timedelta

from sqlalchemy import Column, Engine, String, Table, select

from docmile.store.base import Moment, metadata, now, upsert

chores = Table(
    "chores",
    metadata,
    Column("name", String, primary_key=True),
    Column("done_at", Moment, nullable=False),
)


def claim(db: Engine, name: str, every: timedelta) -> bool:
    """Claims a chore. True for one caller in each period."""
    recent = chores.c.done_at > now() - every
    with db.begin() as connection:
        # Nearly always the answer is no, and reading alone takes no lock.
        if connection.scalar(select(chores.c.name).where(chores.c.name == name, recent)):
            return False
        claimed = (
            upsert(connection, chores)
            .values(name=name, done_at=now())
            .on_conflict_do_update(index_elements=["name"], set_={"done_at": now()}, where=~recent)
            .returning(chores.c.name)
        )
        return connection.scalar(claimed) is not None
