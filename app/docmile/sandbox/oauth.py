"""Google's OAuth endpoints for one client: consent, tokens, revocation and signing keys."""

import secrets
import time
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from urllib.parse import parse_qs, parse_qsl, urlencode, urlsplit

from docmile.importers import JsonDict
from docmile.sandbox import keys
from docmile.sandbox.accounts import TOKEN_LIFETIME, USER, Accounts, full_scopes, subject
from docmile.sandbox.consent import SIGN_IN_SCOPES, consent_page
from docmile.sandbox.docs_api import encode
from docmile.sandbox.errors import GoogleError
from docmile.sandbox.router import ApiMethod
from docmile.sandbox.server import HttpRequest, Response

CLIENT_ID = "docmile-sandbox.apps.example.com"
CLIENT_SECRET = "sandbox-secret"

_JWT_BEARER = "urn:ietf:params:oauth:grant-type:jwt-bearer"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class OAuthError(GoogleError):
    def __init__(self, name: str, description: str, code: int = 400) -> None:
        super().__init__(code, description)
        self.name = name

    def body(self) -> JsonDict:
        return {"error": self.name, "error_description": self.message}


@dataclass(frozen=True, slots=True)
class _Code:
    email: str
    scopes: frozenset[str]
    asked: Mapping[str, str]
    """The query of the authorization request."""


class OAuth:
    def __init__(self, accounts: Accounts) -> None:
        self._accounts = accounts
        self._codes: dict[str, _Code] = {}

    def routes(self) -> list[ApiMethod]:
        return [
            ApiMethod("authorize", "GET /o/oauth2/v2/auth", lambda request, *_: self._ask(request)),
            ApiMethod(
                "authorize", "POST /o/oauth2/v2/auth", lambda request, *_: self._answer(request)
            ),
            ApiMethod("token", "POST /token", lambda request, *_: self._token(_form(request))),
            ApiMethod("revoke", "POST /revoke", lambda request, *_: self._revoke(_form(request))),
            ApiMethod(
                "tokeninfo", "(?:GET|POST) /tokeninfo", lambda request, *_: self._info(request)
            ),
            ApiMethod("certs", "GET /oauth2/v1/certs", lambda *_: _certificates()),
        ]

    def _ask(self, request: HttpRequest) -> Response:
        names, hint = self._accounts.names, request.query.get("login_hint", USER)
        page = consent_page(names, hint if hint in names else USER, _asked_scopes(request.query))
        return Response(200, page.encode(), "text/html; charset=UTF-8")

    def _answer(self, request: HttpRequest) -> Response:
        form = parse_qs(request.body.decode(errors="replace"))
        unticked = _asked_scopes(request.query) - SIGN_IN_SCOPES - set(form.get("scope", ()))
        email = form.get("account", [USER])[0] if form.get("decision") == ["allow"] else None
        return Response(302, headers={"Location": self.decide(request.query, email, unticked)})

    def decide(self, asked: Mapping[str, str], email: str | None, unticked: frozenset[str]) -> str:
        """Where the browser goes once that person has agreed or, with no ``email``, refused."""
        scopes = _asked_scopes(asked) - unticked
        answer = {"error": "access_denied"}
        if email and scopes:
            if asked.get("include_granted_scopes") == "true":
                scopes |= self._accounts.granted.get(email, frozenset())
            answer = {"code": secrets.token_urlsafe(24), "scope": " ".join(sorted(scopes))}
            self._codes[answer["code"]] = _Code(email, scopes, asked)
        if "state" in asked:
            answer["state"] = asked["state"]
        address = asked["redirect_uri"]
        return address + ("&" if "?" in address else "?") + urlencode(answer)

    def _token(self, form: Mapping[str, str]) -> JsonDict:
        grant = form.get("grant_type")
        if grant == _JWT_BEARER:
            return self._service_account(form.get("assertion", ""))
        if grant not in ("authorization_code", "refresh_token"):
            raise OAuthError("unsupported_grant_type", f"Invalid grant_type: {grant}")
        if (form.get("client_id"), form.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            raise OAuthError("invalid_client", "Unauthorized", 401)
        return self._refresh(form) if grant == "refresh_token" else self._exchange(form)

    def _exchange(self, form: Mapping[str, str]) -> JsonDict:
        if (code := self._codes.pop(form.get("code", ""), None)) is None:
            raise OAuthError("invalid_grant", "Malformed auth code.")
        if form.get("redirect_uri") != code.asked["redirect_uri"]:
            raise OAuthError("redirect_uri_mismatch", "Bad Request")
        digest = sha256(form.get("code_verifier", "").encode()).digest()
        if urlsafe_b64encode(digest).decode().rstrip("=") != code.asked["code_challenge"]:
            raise OAuthError("invalid_grant", "Invalid code verifier.")
        reply = self._tokens(code.email, code.scopes, code.asked.get("nonce"))
        granted = self._accounts.granted
        consented = code.email not in granted or "consent" in code.asked.get("prompt", "").split()
        if consented and code.asked.get("access_type") == "offline":
            reply["refresh_token"] = self._accounts.refresh_token(code.email, code.scopes)
        granted[code.email] = granted.get(code.email, frozenset()) | code.scopes
        return reply

    def _refresh(self, form: Mapping[str, str]) -> JsonDict:
        if (token := self._accounts.refresh_tokens.get(form.get("refresh_token", ""))) is None:
            raise OAuthError("invalid_grant", "Token has been expired or revoked.")
        scopes = full_scopes(form.get("scope", "").split()) or token.scopes
        if not scopes <= token.scopes:
            raise OAuthError("invalid_scope", "Some requested scopes were not granted.")
        return self._tokens(token.email, scopes)

    def _service_account(self, assertion: str) -> JsonDict:
        try:
            claims = keys.verify(assertion)
        except ValueError:
            raise OAuthError("invalid_grant", "Invalid JWT Signature.") from None
        if not (scopes := full_scopes(claims.get("scope", "").split())):
            raise OAuthError("invalid_scope", "Invalid OAuth scope or ID token audience provided.")
        return self._tokens(claims.get("sub") or claims["iss"], scopes)

    def _tokens(self, email: str, scopes: frozenset[str], nonce: str | None = None) -> JsonDict:
        reply = {
            "access_token": self._accounts.access_token(email, scopes, TOKEN_LIFETIME),
            "expires_in": TOKEN_LIFETIME - 1,
            "scope": " ".join(sorted(scopes)),
            "token_type": "Bearer",
        }
        if scopes & SIGN_IN_SCOPES:
            reply["id_token"] = self.id_token(email, CLIENT_ID, {"nonce": nonce})
        return reply

    def id_token(self, email: str, audience: str, overrides: JsonDict) -> str:
        """A signed token. A claim overridden with ``None`` is left out."""
        now, domain = int(time.time()), email.partition("@")[2]
        claims = {
            "iss": "https://accounts.google.com",
            "aud": audience,
            "azp": audience,
            "sub": subject(email),
            "email": email,
            "email_verified": True,
            "hd": None if domain == "gmail.com" else domain,
            "name": self._accounts.name(email),
            "iat": now,
            "exp": now + TOKEN_LIFETIME,
        } | overrides
        return keys.sign({name: value for name, value in claims.items() if value is not None})

    def _revoke(self, form: Mapping[str, str]) -> JsonDict:
        secret = form.get("token", "")
        token = self._accounts.refresh_tokens.get(secret) or self._accounts.live(secret)
        if token is None:
            raise OAuthError("invalid_token", "Token expired or revoked")
        self._accounts.revoke(token.email)
        return {}

    def _info(self, request: HttpRequest) -> JsonDict:
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if (token := self._accounts.live(_form(request).get("access_token", bearer))) is None:
            raise OAuthError("invalid_token", "Invalid Value")
        info = {
            "aud": CLIENT_ID,
            "azp": CLIENT_ID,
            "scope": " ".join(sorted(token.scopes)),
            "exp": str(int(token.expires)),
            "expires_in": str(int(token.expires - time.time())),
        }
        if token.scopes & SIGN_IN_SCOPES:
            info |= {"sub": subject(token.email), "email": token.email, "email_verified": "true"}
        return info


def _asked_scopes(query: Mapping[str, str]) -> frozenset[str]:
    """The scopes of a sound authorization request. Unlike Google, the sandbox insists on PKCE."""
    if query.get("client_id") != CLIENT_ID:
        raise OAuthError("invalid_client", "The OAuth client was not found.", 401)
    address = urlsplit(query.get("redirect_uri", ""))
    if address.scheme != "https" and (
        address.scheme != "http" or address.hostname not in _LOOPBACK
    ):
        raise OAuthError("redirect_uri_mismatch", "The redirect URI must be HTTPS or loopback.")
    if query.get("response_type") != "code" or not query.get("scope"):
        raise OAuthError("invalid_request", "Required parameters: response_type=code and scope.")
    if query.get("code_challenge_method") != "S256" or not query.get("code_challenge"):
        raise OAuthError("invalid_request", "An S256 code challenge is required.")
    return full_scopes(query["scope"].split())


def _form(request: HttpRequest) -> dict[str, str]:
    """A request's parameters, with the client's own if it sent them as Basic credentials."""
    form = request.query | dict(parse_qsl(request.body.decode(errors="replace")))
    scheme, _, encoded = request.headers.get("Authorization", "").partition(" ")
    if scheme == "Basic":
        form["client_id"], _, form["client_secret"] = b64decode(encoded).decode().partition(":")
    return form


def _certificates() -> Response:
    caching = {"Cache-Control": "public, max-age=21600, must-revalidate, no-transform"}
    return Response(200, encode({keys.KEY_ID: keys.key_pair().public_pem}), headers=caching)
