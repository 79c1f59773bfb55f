"""Requests counted for each user, in the database so that every process sees one count."""

from datetime import timedelta

from sqlalchemy import Column, Engine, Integer, String, Table, case, literal

from docmile.store.base import Moment, metadata, now, upsert

WINDOW = timedelta(minutes=1)

rates = Table(
    "rates",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("ends_at", Moment, nullable=False),
    Column("requests", Integer, nullable=False),
)


def count_request(db: Engine, user_id: str, limit: int) -> timedelta | None:
    """Count one request. If it is past the limit, how long until the user's minute is over."""
    moment = now()
    running = rates.c.ends_at > moment
    counted = {
        "ends_at": case((running, rates.c.ends_at), else_=literal(moment + WINDOW, Moment)),
        "requests": case((running, rates.c.requests + 1), else_=1),
    }
    with db.begin() as connection:
        ends_at, requests = connection.execute(
            upsert(connection, rates)
            .values(user_id=user_id, ends_at=moment + WINDOW, requests=1)
            .on_conflict_do_update(index_elements=["user_id"], set_=counted)
            .returning(rates.c.ends_at, rates.c.requests)
        ).one()
    return ends_at - moment if requests > limit else None
