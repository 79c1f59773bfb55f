"""People who have signed in, their browser sessions, and their sealed grants from Google."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Column, ColumnElement, Engine, String, Table, select

from docmile.store.base import Moment, metadata, now, put

users = Table(
    "users",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("email", String, nullable=False),
    Column("hosted_domain", String),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("user_id", String, nullable=False, index=True),
    Column("expires_at", Moment, nullable=False, index=True),
)

grants = Table(
    "grants",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("client_id", String, primary_key=True),
    Column("sealed", String, nullable=False),
)


class User(NamedTuple):
    user_id: str
    """Google's id for the account."""
    email: str
    hosted_domain: str | None


class SealedGrant(NamedTuple):
    """An encrypted grant.

    A refresh token works only with the OAuth client that obtained it, so each has its own.
    """

    user_id: str
    client_id: str
    sealed: str


def save_user(db: Engine, user: User) -> None:
    put(db, users, user._asdict())


def find_user(db: Engine, user_id: str) -> User | None:
    with db.connect() as connection:
        row = connection.execute(select(users).where(users.c.user_id == user_id)).first()
    return User(*row) if row else None


def open_session(db: Engine, user_id: str, lifetime: timedelta) -> str:
    """The token for a browser to hold. Only its hash is stored."""
    token = secrets.token_urlsafe(32)
    row = {"token_hash": _hash(token), "user_id": user_id, "expires_at": now() + lifetime}
    with db.begin() as connection:
        connection.execute(sessions.delete().where(sessions.c.expires_at < now()))
        connection.execute(sessions.insert(), row)
    return token


def session_user(db: Engine, token: str) -> User | None:
    query = (
        select(users)
        .join(sessions, sessions.c.user_id == users.c.user_id)
        .where(sessions.c.token_hash == _hash(token), sessions.c.expires_at > now())
    )
    with db.connect() as connection:
        row = connection.execute(query).first()
    return User(*row) if row else None


def close_session(db: Engine, token: str) -> None:
    with db.begin() as connection:
        connection.execute(sessions.delete().where(sessions.c.token_hash == _hash(token)))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def save_grant(db: Engine, grant: SealedGrant) -> None:
    put(db, grants, grant._asdict())


def find_grants(db: Engine, **columns: str) -> Sequence[SealedGrant]:
    with db.connect() as connection:
        return [
            SealedGrant(*row) for row in connection.execute(select(grants).filter_by(**columns))
        ]


def replace_grant(db: Engine, old: SealedGrant, sealed: str) -> bool:
    """Replaces ``old``. False if someone else has replaced or removed it meanwhile."""
    with db.begin() as connection:
        update = grants.update().where(_unchanged(old)).values(sealed=sealed)
        return connection.execute(update).rowcount == 1


def remove_grant(db: Engine, old: SealedGrant) -> bool:
    """Removes ``old``. False if someone else has replaced or removed it meanwhile."""
    with db.begin() as connection:
        return connection.execute(grants.delete().where(_unchanged(old))).rowcount == 1


def _unchanged(grant: SealedGrant) -> ColumnElement[bool]:
    return (grants.c.user_id == grant.user_id) & (grants.c.sealed == grant.sealed)
