"""People, what they have granted, and the access tokens that they hold."""

import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from docmile.importers.schema import discovery
from docmile.sandbox.errors import GoogleError

USER = "editor@example.com"
COLLABORATOR = "colleague@example.com"

SCOPE_PREFIX = "https://www.googleapis.com/auth/"
_ALIASES = {"email": "userinfo.email", "profile": "userinfo.profile"}
TOKEN_LIFETIME = 3600


def full_scopes(names: Iterable[str] | None) -> frozenset[str]:
    """Scopes as Google writes them, from short names or full ones. ``None`` means all."""
    names = ("openid", "email", "profile", "documents", "drive") if names is None else names
    return frozenset(
        name if name == "openid" or "/" in name else SCOPE_PREFIX + _ALIASES.get(name, name)
        for name in names
    )


def subject(email: str) -> str:
    """An account's stable id, in the shape of Google's."""
    return "1" + str(int.from_bytes(sha256(email.encode()).digest()))[:20]


@dataclass(frozen=True, slots=True)
class IssuedToken:
    email: str
    scopes: frozenset[str]
    expires: float


@dataclass(frozen=True, slots=True)
class Bearer:
    """Who is making an API call."""

    email: str
    own_files_only: bool = False
    """Only ``drive.file`` allows the call."""


class Accounts:
    def __init__(self) -> None:
        self.names: dict[str, str] = {USER: "Editor", COLLABORATOR: "Colleague"}
        """The accounts that the consent page offers."""
        self.granted: dict[str, frozenset[str]] = {}
        self.access_tokens: dict[str, IssuedToken] = {}
        self.refresh_tokens: dict[str, IssuedToken] = {}

    def name(self, email: str) -> str:
        return self.names.get(email) or email.partition("@")[0].title()

    def access_token(self, email: str, scopes: frozenset[str], lifetime: float) -> str:
        secret = "sandbox-access." + secrets.token_urlsafe(24)
        self.access_tokens[secret] = IssuedToken(email, scopes, time.time() + lifetime)
        return secret

    def refresh_token(self, email: str, scopes: frozenset[str]) -> str:
        secret = "sandbox-refresh." + secrets.token_urlsafe(24)
        self.refresh_tokens[secret] = IssuedToken(email, scopes, float("inf"))
        self.granted[email] = self.granted.get(email, frozenset()) | scopes
        return secret

    def live(self, secret: str) -> IssuedToken | None:
        token = self.access_tokens.get(secret)
        return token if token and token.expires > time.time() else None

    def revoke(self, email: str) -> None:
        self.granted.pop(email, None)
        for tokens in (self.access_tokens, self.refresh_tokens):
            for secret, token in tokens.copy().items():
                if token.email == email:
                    tokens.pop(secret, None)


def authorize(token: IssuedToken | None, api: str, resource: str, method: str) -> Bearer:
    """Admit a token that has one of the scopes which the discovery document lists for a method."""
    if token is None:
        raise GoogleError(401, "Request had invalid authentication credentials.")
    accepted = discovery(api)["resources"][resource]["methods"][method]["scopes"]
    if not (usable := token.scopes.intersection(accepted)):
        info = "type.googleapis.com/google.rpc.ErrorInfo"
        raise GoogleError(
            403,
            "Request had insufficient authentication scopes.",
            details=[{"@type": info, "reason": "ACCESS_TOKEN_SCOPE_INSUFFICIENT"}],
        )
    return Bearer(token.email, usable == {SCOPE_PREFIX + "drive.file"})
