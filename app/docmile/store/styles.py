"""House styles: the organisation's and each user's own."""

from collections.abc import Callable

from sqlalchemy import JSON, Column, Engine, String, Table, select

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
    """The organisation's style and the user's."""
    query = select(house_styles).where(house_styles.c.user_id.in_((ORGANISATION, user_id)))
    with db.connect() as connection:
        stored = {row.user_id: row.style for row in connection.execute(query)}
    organisation, personal = (stored.get(owner, {}) for owner in (ORGANISATION, user_id))
    return HouseStyle.model_validate(organisation), HouseStyle.model_validate(personal)


def update(db: Engine, owner: str, change: Callable[[HouseStyle], HouseStyle]) -> None:
    """Replace a style with ``change`` of it. Simultaneous updates take turns."""
    with db.begin() as connection:
        # Writing first takes the row's lock on both databases.
        locked = (
            upsert(connection, house_styles)
            .values(user_id=owner, style={}, updated_at=now())
            .on_conflict_do_update(index_elements=["user_id"], set_={"updated_at": now()})
            .returning(house_styles.c.style)
        )
        changed = change(HouseStyle.model_validate(connection.scalar(locked)))
        own = house_styles.c.user_id == owner
        connection.execute(house_styles.update().where(own).values(style=changed.to_json()))
