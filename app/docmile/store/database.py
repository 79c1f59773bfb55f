"""Opens the database, creating it or bringing its schema up to date."""

import json
import pkgutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path

from sqlalchemy import (
    URL,
    Column,
    Connection,
    Engine,
    MetaData,
    PrimaryKeyConstraint,
    String,
    Table,
    create_engine,
    event,
    inspect,
    make_url,
    select,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from tenacity import retry, retry_if_exception_type, stop_after_delay, wait_random

from docmile.errors import Misconfigured, Unavailable
from docmile.messages import Detail
from docmile.settings import Settings
from docmile.store.base import metadata, unhurried

MIGRATIONS = Path(__file__).parent / "migrations"
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006")
"""Every schema there has been, oldest first. Known here so that Alembic need not be imported."""

FAILURES = (OperationalError, PoolTimeout)

_LOCK_SECONDS = 30
_MIGRATION_LOCK = int.from_bytes(b"docmile")

_version = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


def open_database(settings: Settings) -> Engine:
    """A database with today's schema. Safe when several processes start at once."""
    engine = connect(settings)
    try:
        with engine.connect() as connection:
            current = _revision(connection)
        if current != REVISIONS[-1]:
            with _exclusive_transaction(unhurried(engine)) as connection:
                _migrate(connection)
    except DBAPIError as error:
        cause = str(error.orig).partition("\n")[0]
        raise Unavailable("DATABASE_UNAVAILABLE", place=place_of(engine), cause=cause) from error
    return engine


@contextmanager
def database_failure_as(key: str, **details: Detail) -> Iterator[None]:
    """Makes an ordinary error of a database that is locked, full or not answering."""
    try:
        yield
    except FAILURES as error:
        raise Misconfigured(key, **details) from error


def connect(settings: Settings) -> Engine:
    url = database_url(settings)
    # Parameters are hidden because errors are logged and parameters hold document text.
    build = partial(
        create_engine,
        url,
        hide_parameters=True,
        json_serializer=partial(json.dumps, separators=(",", ":")),
    )
    if url.get_backend_name() == "postgresql":
        from docmile.store.postgres import postgres_engine

        return postgres_engine(build)
    _create_privately(Path(str(url.database)))
    engine = build(connect_args={"timeout": _LOCK_SECONDS})
    event.listen(engine, "connect", prepare_sqlite)
    return engine


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.home.expanduser() / "docmile.sqlite"))
    try:
        url = make_url(settings.database_url.get_secret_value())
    except (ArgumentError, ValueError):
        raise Misconfigured("BAD_SETTING.database") from None
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise Misconfigured("BAD_SETTING.database")
    return url.set(drivername="postgresql+psycopg")


def place_of(db: Engine) -> str:
    """Its address, fit to show: a password may also hide in the query."""
    return db.url.render_as_string(hide_password=True).partition("?")[0]


def schema() -> MetaData:
    """Every table, whichever module of this package declares it."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        import_module(f"{__package__}.{module.name}")
    return metadata


def upgrade(connection: Connection) -> None:
    """Run the migrations that the database has not had."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")


def _migrate(connection: Connection) -> None:
    current = _revision(connection)
    if current is None:
        # Quicker than importing Alembic, and a test holds the two to the same schema.
        schema().create_all(connection)
        _version.create(connection, checkfirst=True)
        connection.execute(_version.insert().values(version_num=REVISIONS[-1]))
    elif current not in REVISIONS:
        raise Misconfigured("DATABASE_TOO_NEW", revision=current)
    elif current != REVISIONS[-1]:
        upgrade(connection)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table(_version.name):
        return None
    revision: str | None = connection.scalar(select(_version.c.version_num))
    return revision


@contextmanager
def _exclusive_transaction(engine: Engine) -> Iterator[Connection]:
    """A transaction that other starting processes wait for."""
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        yield connection


def _create_privately(path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any handle on a database drops this process's locks on it, so only a new file
        # is touched.
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise Misconfigured(
            "BAD_SETTING.home", path=str(path.parent), cause=str(error.strerror)
        ) from error


# SQLite does not wait for its lock when it changes the journal mode.
@retry(
    retry=retry_if_exception_type(sqlite3.OperationalError),
    wait=wait_random(0.01, 0.1),
    stop=stop_after_delay(5),
    reraise=True,
)
def prepare_sqlite(connection: sqlite3.Connection, _record: object = None) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")
