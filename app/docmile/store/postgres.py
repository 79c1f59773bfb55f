"""PostgreSQL with a bound on every wait, so that a server that freezes is an error and no hang."""

from collections.abc import Callable
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from sqlalchemy import Connection, Engine, event

from docmile.store.base import UNHURRIED

CONNECT_SECONDS = POOL_SECONDS = 5
STATEMENT_SECONDS = 10


class _BoundedConnection(psycopg.Connection[Any]):
    """A connection that times its own waits, since a frozen server enforces no timeout."""

    timeout_seconds: float | None = None

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, self.timeout_seconds)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the server did not answer in time") from None


def postgres_engine(build: Callable[..., Engine]) -> Engine:
    engine = build(
        pool_pre_ping=True,
        pool_timeout=POOL_SECONDS,
        connect_args={"connect_timeout": CONNECT_SECONDS},
    )

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: Any, _record: Any, args: Any, keywords: Any) -> _BoundedConnection:
        connection = _BoundedConnection.connect(*args, **keywords)
        connection.timeout_seconds = STATEMENT_SECONDS
        return connection

    @event.listens_for(engine, "begin")
    def lift_timeout(connection: Connection) -> None:
        if connection.get_execution_options().get(UNHURRIED):
            driver: Any = connection.connection.driver_connection
            driver.timeout_seconds = None

    @event.listens_for(engine, "checkin")
    def restore_timeout(driver: Any, _record: Any) -> None:
        if driver is not None:
            driver.timeout_seconds = STATEMENT_SECONDS

    return engine
