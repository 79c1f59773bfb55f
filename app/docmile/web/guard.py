"""The checks before any API route, in order: credentials, admission, forgery, rate, capacity."""

import hmac
import math
from datetime import timedelta

from flask import g, request, session
from google.auth.credentials import Credentials

from docmile.accounts.users import StoredCredentials, admit, user_of
from docmile.errors import Forbidden, NotFound, Throttled, Unauthenticated
from docmile.service.caller import Caller
from docmile.store import accounts, rates
from docmile.store.accounts import User
from docmile.store.erasure import until_erased
from docmile.web.context import language, site
from docmile.web.headers import ACCESS_TOKEN, API_PREFIX, CSRF_TOKEN
from docmile.workspace.credentials import AccessToken
from docmile.workspace.docs import Docs

SESSION_LIFETIME = timedelta(days=14)
OPENAPI_PATH = f"{API_PREFIX}/openapi.json"
_MAY_WAIT_FOR_A_MODEL = ("documents.ask_document", "edits.preview_changes")


def guard_api() -> None:
    """Admits a request to the API, or raises.

    It goes by path, so that a new route cannot forget it and an unknown one reveals nothing.
    """
    public = request.path == OPENAPI_PATH or request.method == "OPTIONS"
    if public or not request.path.startswith(f"{API_PREFIX}/"):
        return
    settings, db = site().settings, site().db
    user, credentials = _by_cookie() if uses_cookie() else _by_tokens()
    admit(settings, user)
    if uses_cookie() and request.method not in ("GET", "HEAD"):
        check_csrf()
    if wait := rates.count_request(db, user.user_id, settings.requests_per_minute):
        seconds = math.ceil(wait.total_seconds())
        raise Throttled("RATE_LIMITED", limit=settings.requests_per_minute, seconds=seconds)
    if "\0" in request.path:  # No id has one, and PostgreSQL would refuse even to look.
        raise NotFound("NOT_FOUND.route")
    site().capacity.take(user.user_id, long=request.endpoint in _MAY_WAIT_FOR_A_MODEL)
    g.caller = Caller(
        user_id=user.user_id,
        settings=settings,
        db=until_erased(db, user.user_id),
        connect=lambda: Docs(credentials, settings),
        language=language(),
        email=user.email,
        is_admin=settings.is_admin(user.email),
    )


def uses_cookie() -> bool:
    """A request that presents a token stands or falls by it, whatever cookies it brings."""
    return "Authorization" not in request.headers


def bearer_token() -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _by_tokens() -> tuple[User, Credentials]:
    id_token, access_token = bearer_token(), request.headers.get(ACCESS_TOKEN)
    if not id_token or not access_token:
        raise Unauthenticated("UNAUTHENTICATED.tokens", header=ACCESS_TOKEN)
    return user_of(site().verifier.verify(id_token)), AccessToken(access_token)


def _by_cookie() -> tuple[User, Credentials]:
    user = signed_in_user()
    if user is None:
        raise Unauthenticated("UNAUTHENTICATED")
    return user, StoredCredentials(site().db, site().settings, user.user_id)


def csrf_token() -> str:
    """The token against forgery. It derives from the session's secret, so none is stored."""
    return hmac.new(session["token"].encode(), b"csrf", "sha256").hexdigest()


def check_csrf() -> None:
    if not hmac.compare_digest(request.headers.get(CSRF_TOKEN, "").encode(), csrf_token().encode()):
        raise Forbidden("CSRF_FAILED", header=CSRF_TOKEN)


def signed_in_user() -> User | None:
    token = session.get("token")
    return accounts.session_user(site().db, token) if token else None


def start_session(user_id: str) -> None:
    end_session()
    session.permanent = True
    session["token"] = accounts.open_session(site().db, user_id, SESSION_LIFETIME)


def end_session() -> None:
    """Ends the session, on the server too, so that a copy of the cookie is of no use."""
    if token := session.get("token"):
        accounts.close_session(site().db, token)
    session.clear()
