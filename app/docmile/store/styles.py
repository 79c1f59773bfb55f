"""House styles: the organisation's and each user's own."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from sqlalchemy import JSON, URL, Column, ColumnElement, Engine, String, Table, select

from docmile.checks.style.house_style import HouseStyle
from docmile.store.base import Moment, metadata, now, upsert

ORGANISATION = "*"
"""Stands for the user in the organisation's row. No user's id has this form."""

house_styles = Table(
    "house_styles",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("style", JSON, nullable=False),
    Column("updated_at", Moment, nullable=False),
)


def load(db: Engine, user_id: str) -> tuple[HouseStyle, HouseStyle]:
    """The organisation's style and the user's. Each is parsed once, until it changes."""
    stamps = _of_both(db, user_id, house_styles.c.updated_at)
    organisation, personal = (
        _parsed(_Version(db.url, owner, stamps[owner], db)) if owner in stamps else HouseStyle()
        for owner in (ORGANISATION, user_id)
    )
    return organisation, personal


def load_notes(db: Engine, user_id: str) -> list[str]:
    """The organisation's notes and the user's, without the cost of their terms."""
    notes = _of_both(db, user_id, house_styles.c.style["notes"].as_string())
    return [notes.get(owner) or "" for owner in (ORGANISATION, user_id)]


def _of_both(db: Engine, user_id: str, column: ColumnElement[Any]) -> dict[str, Any]:
    owner = house_styles.c.user_id
    with db.connect() as connection:
        rows = connection.execute(select(owner, column).where(owner.in_((ORGANISATION, user_id))))
        return dict(rows.all())


@dataclass(frozen=True)
class _Version:
    url: URL
    owner: str
    updated_at: datetime
    db: Engine = field(compare=False)
    """No part of the key, since each caller has their own view of the one database."""


@lru_cache(maxsize=16)
def _parsed(version: _Version) -> HouseStyle:
    query = select(house_styles.c.style).where(house_styles.c.user_id == version.owner)
    with version.db.connect() as connection:
        stored = connection.scalar(query)
    return HouseStyle.model_validate(stored or {})


def update(db: Engine, owner: str, change: Callable[[HouseStyle], HouseStyle]) -> None:
    """Replace a style with ``change`` of it. Simultaneous updates take turns."""
    with db.begin() as connection:
        # Writing first takes the row's lock on both databases.
        style, updated_at = connection.execute(
            upsert(connection, house_styles)
            .values(user_id=owner, style={}, updated_at=now())
            .on_conflict_do_update(index_elements=["user_id"], set_={"user_id": owner})
            .returning(house_styles.c.style, house_styles.c.updated_at)
        ).one()
        changed = change(HouseStyle.model_validate(style))
        # The time tells versions apart, so it must move on even if the clock has not.
        later = max(now(), updated_at + timedelta(microseconds=1))
        own = house_styles.update().where(house_styles.c.user_id == owner)
        connection.execute(own.values(style=changed.to_json(), updated_at=later))
