"""Google's consent: asking for it, and renewing and giving back what was granted."""

import os
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC
from typing import Any
from urllib.parse import urlencode

import requests
from google.auth.exceptions import RefreshError
from google.oauth2.credentials import Credentials
from google_auth_httplib2 import Request
from google_auth_oauthlib.flow import Flow
from oauthlib.oauth2 import OAuth2Error

from docmile.errors import Forbidden, Misconfigured, Unauthenticated
from docmile.settings import Settings
from docmile.workspace.backoff import with_backoff
from docmile.workspace.endpoints import Endpoint
from docmile.workspace.errors import GrantRevoked, NoConnection
from docmile.workspace.refusals import BAD_CLIENT, lost_reply, refresh_failure
from docmile.workspace.transport import PooledHttp

_USUAL_LIFETIME_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Grant:
    """What a person allowed, and the tokens that prove it."""

    scopes: tuple[str, ...]
    access_token: str = field(repr=False)
    expires_at: float
    refresh_token: str | None = field(repr=False)
    """Google gives one only when the person has just been shown the consent page."""


@dataclass(frozen=True, slots=True)
class PendingSignIn:
    """A sign-in under way. It must be kept, in private, until the browser comes back."""

    redirect_uri: str
    scopes: Sequence[str]
    state: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    verifier: str = field(default_factory=lambda: secrets.token_urlsafe(48), repr=False)

    def is_answered_by(self, query: Mapping[str, str]) -> bool:
        return secrets.compare_digest(query.get("state", "").encode(), self.state.encode())


@dataclass(frozen=True, slots=True)
class Consent:
    """How an attempt ended well. The ID token has yet to be verified."""

    grant: Grant
    id_token: str = field(repr=False)


class OAuthClient:
    """The authorization-code flow with PKCE, as the configured OAuth client."""

    def __init__(self, settings: Settings) -> None:
        if not settings.client_id or not settings.client_secret:
            raise Misconfigured("NO_OAUTH_CLIENT")
        self._settings = settings
        self._client = {
            "client_id": settings.client_id,
            "client_secret": settings.client_secret.get_secret_value(),
            "token_uri": Endpoint.TOKEN.url(settings),
        }

    def consent_url(
        self, attempt: PendingSignIn, *, ask_again: bool, email: str | None = None
    ) -> str:
        """Where to send the browser. ``ask_again`` is what brings a new refresh token."""
        url: str = self._flow(attempt).authorization_url(
            state=attempt.state,
            access_type="offline",
            include_granted_scopes="true",
            prompt="consent" if ask_again else "select_account",
            login_hint=email,
        )[0]
        return url

    def finish(self, attempt: PendingSignIn, query: Mapping[str, str]) -> Consent:
        """Trade the code in the browser's ``query`` for tokens, which may cover fewer scopes."""
        if not attempt.is_answered_by(query):
            raise Unauthenticated("SIGN_IN_EXPIRED")
        if "error" in query or not query.get("code"):
            raise Forbidden("CONSENT_REFUSED")
        token = self._fetch_token(attempt, query["code"])
        grant = Grant(
            scopes=tuple(token.get("scope") or attempt.scopes),
            access_token=token["access_token"],
            expires_at=token.get("expires_at", time.time() + _USUAL_LIFETIME_SECONDS),
            refresh_token=token.get("refresh_token"),
        )
        return Consent(grant, token.get("id_token", ""))

    def _fetch_token(self, attempt: PendingSignIn, code: str) -> Any:
        try:
            return self._flow(attempt).fetch_token(
                code=code, include_client_id=True, timeout=self._settings.google_timeout
            )
        except Warning as other_scopes:
            # This is how oauthlib says that the scopes granted are not the ones asked for.
            return other_scopes.token  # type: ignore[attr-defined]
        except OAuth2Error as error:
            # After a 5xx, Google's "error" is an object and not one of OAuth's codes.
            if str(error.error) in BAD_CLIENT:
                raise Misconfigured("BAD_OAUTH_CLIENT") from None
            if error.error == "invalid_grant":
                raise Unauthenticated("SIGN_IN_EXPIRED") from None
            raise lost_reply("read") from None
        except requests.RequestException:
            raise NoConnection("NO_CONNECTION") from None

    def _flow(self, attempt: PendingSignIn) -> Any:
        consent_url = Endpoint.CONSENT.url(self._settings)
        if consent_url.startswith("http://"):
            # oauthlib has no narrower way to accept a stand-in for Google that lacks TLS.
            os.environ["OAUTHLIB_INSECURE_TRANSPORT"] = "1"
        return Flow.from_client_config(
            {"web": {**self._client, "auth_uri": consent_url}},
            list(attempt.scopes),
            redirect_uri=attempt.redirect_uri,
            code_verifier=attempt.verifier,
        )

    def refresh(self, grant: Grant) -> Grant:
        """The grant with a new access token. Raises ``GrantRevoked`` if it is dead."""
        if grant.refresh_token is None:
            raise GrantRevoked("GRANT_REVOKED")
        renewed: Any = Credentials(None, refresh_token=grant.refresh_token, **self._client)  # type: ignore[no-untyped-call]
        try:
            renewed.refresh(Request(PooledHttp(self._settings)))
        except RefreshError as error:
            raise refresh_failure(error) from None
        expires_at = time.time() + _USUAL_LIFETIME_SECONDS
        if renewed.expiry:
            expires_at = renewed.expiry.replace(tzinfo=UTC).timestamp()
        return replace(
            grant,
            access_token=renewed.token,
            expires_at=expires_at,
            refresh_token=renewed.refresh_token,
        )


def revoke(grant: Grant, settings: Settings) -> None:
    """Give the grant back. Google withdraws it from every client of the Cloud project."""

    def call() -> None:
        reply, _ = PooledHttp(settings).request(
            Endpoint.REVOKE.url(settings),
            "POST",
            urlencode({"token": grant.refresh_token or grant.access_token}),
            {"Content-Type": "application/x-www-form-urlencoded"},
        )
        # 400 says that the token was dead already, which is as good.
        if reply.status not in (200, 400):
            raise lost_reply("read")

    with_backoff(call, repeatable=True, seconds=settings.google_timeout)
