"""Who is calling, according to an ID token that Google signed."""

import json
from dataclasses import dataclass
from typing import Any

import requests
from cachecontrol import CacheControl
from google.auth import jwt

from docmile.errors import Unauthenticated
from docmile.settings import Settings
from docmile.workspace.backoff import with_backoff
from docmile.workspace.endpoints import Endpoint
from docmile.workspace.refusals import lost_reply
from docmile.workspace.transport import PooledHttp, new_session

_ISSUERS = ("https://accounts.google.com", "accounts.google.com")
_CLOCK_SKEW_SECONDS = 10
_LONGEST_TOKEN = 8192


@dataclass(frozen=True, slots=True)
class Identity:
    subject: str
    """Google's id for the account, which unlike its address is never reassigned."""
    email: str
    hosted_domain: str | None = None
    """The Workspace organisation that manages the account, if one does."""


class IdentityVerifier:
    """Checks ID tokens, keeping Google's certificates for as long as Google allows."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._audiences = [*filter(None, [settings.client_id]), *settings.addon_client_ids]
        session: requests.Session = CacheControl(new_session())
        self._http = PooledHttp(settings, session=session)

    def verify(self, id_token: str) -> Identity:
        """The account behind a token that is Google's, meant for us, current and verified."""
        claims = self._claims(id_token)
        if claims.get("iss") not in _ISSUERS or not claims.get("sub"):
            raise Unauthenticated("BAD_ID_TOKEN")
        if not claims.get("email") or claims.get("email_verified") not in (True, "true"):
            raise Unauthenticated("BAD_ID_TOKEN.email")
        return Identity(str(claims["sub"]), claims["email"].lower(), claims.get("hd"))

    def _claims(self, id_token: str) -> dict[str, Any]:
        if not self._audiences or len(id_token) > _LONGEST_TOKEN or id_token.count(".") != 2:
            raise Unauthenticated("BAD_ID_TOKEN")
        certificates = with_backoff(
            self._certificates, repeatable=True, seconds=self._settings.google_timeout
        )
        try:
            claims: dict[str, Any] = jwt.decode(  # type: ignore[no-untyped-call]
                id_token,
                certs=certificates,
                audience=self._audiences,
                clock_skew_in_seconds=_CLOCK_SKEW_SECONDS,
            )
        except (ValueError, TypeError, RecursionError):
            raise Unauthenticated("BAD_ID_TOKEN") from None
        return claims

    def _certificates(self) -> Any:
        reply, content = self._http.request(Endpoint.CERTIFICATES.url(self._settings))
        try:
            certificates = json.loads(content)
        except ValueError:
            raise lost_reply("read") from None
        if reply.status != 200:
            raise lost_reply("read")
        return certificates
