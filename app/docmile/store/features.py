"""The features that Google was found not to offer a Cloud project, so that they are not retried."""

from datetime import datetime

from sqlalchemy import Column, Engine, String, Table, select

from docmile.store.base import Moment, metadata, now, put

unavailable = Table(
    "unavailable_features",
    metadata,
    Column("project", String, primary_key=True),
    Column("feature", String, primary_key=True),
    Column("noticed_at", Moment, nullable=False),
)


def note_unavailable(db: Engine, project: str, feature: str) -> None:
    put(db, unavailable, {"project": project, "feature": feature, "noticed_at": now()})


def is_unavailable(db: Engine, project: str, feature: str, since: datetime) -> bool:
    which = (unavailable.c.project == project) & (unavailable.c.feature == feature)
    which &= unavailable.c.noticed_at >= since
    with db.connect() as connection:
        return connection.scalar(select(unavailable.c.feature).where(which)) is not None


def expire(db: Engine, before: datetime) -> None:
    with db.begin() as connection:
        connection.execute(unavailable.delete().where(unavailable.c.noticed_at < before))
