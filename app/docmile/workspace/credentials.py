"""Credentials that need no person at a browser: a ready token and a service account."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import google.auth
from google.auth.credentials import Credentials
from google.auth.exceptions import GoogleAuthError
from google.oauth2 import service_account as google_service_account

from docmile.errors import Misconfigured, Unauthenticated
from docmile.settings import Settings
from docmile.workspace import scopes
from docmile.workspace.endpoints import Endpoint

_HEADER_SAFE = re.compile(r"[\x21-\x7e]+")
_SERVICE_ACCOUNT_SCOPES = (scopes.DOCUMENTS, scopes.DRIVE_LISTING, scopes.DRIVE_OWN_FILES)


class AccessToken(Credentials):
    """A token that someone else obtained. It cannot be renewed from here."""

    def __init__(self, token: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        if not _HEADER_SAFE.fullmatch(token):
            raise Unauthenticated("TOKEN_EXPIRED")
        self.token = token

    def refresh(self, request: object) -> None:
        raise Unauthenticated("TOKEN_EXPIRED")


def service_account(settings: Settings) -> Credentials | None:
    """The configured service account: a key file or, only when asked for, the machine's own."""
    if settings.service_account:
        return _from_key(settings.service_account, Endpoint.TOKEN.url(settings))
    if not settings.ambient_credentials:
        return None
    try:
        credentials: Credentials = google.auth.default(scopes=_SERVICE_ACCOUNT_SCOPES)[0]
    except GoogleAuthError:
        raise Misconfigured("BAD_SERVICE_ACCOUNT.ambient") from None
    return credentials


def _from_key(path: Path, token_url: str) -> Credentials:
    try:
        account = _parsed(path.expanduser().read_bytes(), token_url)
    except (OSError, ValueError, TypeError, RecursionError):
        raise Misconfigured("BAD_SERVICE_ACCOUNT", path=str(path)) from None
    credentials: Credentials = account.with_scopes(_SERVICE_ACCOUNT_SCOPES)
    return credentials


@lru_cache(maxsize=1)
def _parsed(content: bytes, token_url: str) -> Any:
    """Validating an RSA key costs as much as checking a document, and each batch asks for it."""
    key = {**json.loads(content), "token_uri": token_url}
    return google_service_account.Credentials.from_service_account_info(key)  # type: ignore[no-untyped-call]
