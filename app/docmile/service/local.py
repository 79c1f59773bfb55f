"""The caller behind a command or a Python program, as opposed to one who comes over HTTP."""

from typing import TYPE_CHECKING

from sqlalchemy import Engine

from docmile.accounts.login import logged_in
from docmile.errors import Unauthenticated
from docmile.service.caller import Caller
from docmile.service.retention import expire_if_due
from docmile.settings import Settings
from docmile.store.erasure import until_erased

if TYPE_CHECKING:
    from google.auth.credentials import Credentials

    from docmile.store.accounts import User
    from docmile.workspace.docs import Docs

LOCAL_USER = "local"
"""Owns the history made with a ready token or a service account, which name no person."""


def local_caller(settings: Settings, db: Engine) -> Caller:
    """The person or account that this computer is set up to use.

    Whoever can open the database can change anything in it, so they are an administrator.
    """
    expire_if_due(db, settings)
    user = _signed_in(settings, db)

    def connect() -> "Docs":
        from docmile.workspace.docs import Docs

        return Docs(local_credentials(settings, db), settings)

    user_id, email = (user.user_id, user.email) if user else (LOCAL_USER, None)
    guarded = until_erased(db, user_id)
    return Caller(
        user_id,
        settings,
        guarded,
        connect,
        settings.language,
        email,
        is_admin=True,
        language_is_default=True,
    )


def local_credentials(settings: Settings, db: Engine) -> "Credentials":
    """A ready token, else a service account, else the grant from ``docmile login``."""
    from docmile.workspace.credentials import AccessToken, service_account

    if settings.access_token:
        return AccessToken(settings.access_token.get_secret_value())
    if account := service_account(settings):
        return account
    if user := _signed_in(settings, db):
        from docmile.accounts.users import StoredCredentials

        return StoredCredentials(db, settings, user.user_id)
    raise Unauthenticated("NOT_SIGNED_IN.local")


def _signed_in(settings: Settings, db: Engine) -> "User | None":
    if settings.access_token or settings.service_account or settings.ambient_credentials:
        return None
    return logged_in(db, settings)
