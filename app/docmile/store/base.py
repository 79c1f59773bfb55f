"""What every table shares."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import Connection, DateTime, Dialect, Engine, MetaData, Row, Table, TypeDecorator
from sqlalchemy.dialects import postgresql, sqlite

T = TypeVar("T")
Record = Row[*tuple[Any, ...]]
"""A row whose columns are read by name."""

UNHURRIED = "docmile_unhurried"
_PER_QUERY = 900

# Constraints need names for a later migration to alter them on SQLite.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)


class Moment(TypeDecorator[datetime]):
    """A time in UTC that comes back with its zone, which SQLite does not keep."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


def unhurried(db: Engine) -> Engine:
    """The database without its bound on a statement's time, for work that grows with its size."""
    return db.execution_options(**{UNHURRIED: True})


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    """An id that cannot be guessed, nor taken for an option on a command line."""
    return secrets.token_hex(8)


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An ``INSERT`` with ``on_conflict_do_update`` and ``on_conflict_do_nothing``."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def put(db: Engine, table: Table, *rows: Mapping[str, Any]) -> None:
    """Inserts rows. One whose primary key is there already has the given columns replaced."""
    with db.begin() as connection:
        insert = upsert(connection, table)
        given = {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        connection.execute(
            insert.on_conflict_do_update(index_elements=table.primary_key, set_=given), rows
        )


def batches(values: Sequence[T]) -> Iterator[Sequence[T]]:
    """The values in groups that are small enough for one ``IN``."""
    return (values[first : first + _PER_QUERY] for first in range(0, len(values), _PER_QUERY))
