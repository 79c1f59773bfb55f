"""Signing in with Google, and signing out."""

import re
from dataclasses import asdict
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import Blueprint, g, redirect, request, session, url_for
from werkzeug import Response

from docmile.accounts import users as accounts
from docmile.errors import Unauthenticated
from docmile.messages import Notice
from docmile.web import guard
from docmile.web.context import site
from docmile.web.failures import as_known, error_reply
from docmile.workspace import scopes
from docmile.workspace.oauth import OAuthClient, PendingSignIn

blueprint = Blueprint("signin", __name__, url_prefix="/auth")

# Browsers take "//" and "/\" for the start of another site, and skip tabs and newlines.
_LOCAL_PATH = re.compile(r"/(?![/\\])[\x21-\x7e]{0,1000}")


@blueprint.get("/login")
def login() -> Response:
    wanted = request.args.get("next", "")
    destination = wanted if _LOCAL_PATH.fullmatch(wanted) else "/"
    g.destination = destination
    folders = request.args.get("folders") == "1"
    user = guard.signed_in_user()
    # Someone who is signed in already has come to reconnect, or to grant more.
    again = user is not None or folders
    return _to_google(destination, folders, again=again, email=user.email if user else None)


def _to_google(destination: str, folders: bool, *, again: bool, email: str | None) -> Response:
    settings = site().settings
    origin = (settings.public_url or request.host_url).rstrip("/")
    asked = (*scopes.SIGN_IN, scopes.DRIVE_LISTING) if folders else scopes.SIGN_IN
    attempt = PendingSignIn(origin + url_for(".callback"), asked)
    consent_url = OAuthClient(settings).consent_url(attempt, ask_again=again, email=email)
    session["signing_in"] = {"attempt": asdict(attempt), "next": destination, "again": again}
    return redirect(consent_url)


@blueprint.get("/callback")
def callback() -> Response:
    settings, pending = site().settings, session.get("signing_in")
    g.destination = pending["next"] if pending else "/"
    attempt = PendingSignIn(**pending["attempt"]) if pending else None
    if not pending or not attempt or not attempt.is_answered_by(request.args):
        raise Unauthenticated("SIGN_IN_EXPIRED")
    del session["signing_in"]
    consent = OAuthClient(settings).finish(attempt, request.args)
    identity = site().verifier.verify(consent.id_token)
    grant = accounts.connect(site().db, settings, identity, consent.grant)
    folders = scopes.DRIVE_LISTING in attempt.scopes
    if grant.refresh_token is None and not pending["again"]:
        # Google remembers a consent whose refresh token we no longer have. Ask once, and no more.
        return _to_google(pending["next"], folders, again=True, email=identity.email)
    guard.start_session(identity.subject)
    if folders and scopes.DRIVE_LISTING not in grant.scopes:
        return _with_error(pending["next"], Notice("DRIVE_REFUSED"))
    return redirect(pending["next"])


@blueprint.post("/logout")
def logout() -> Response:
    if guard.signed_in_user():
        guard.check_csrf()
        guard.end_session()
    return Response(status=204)


@blueprint.errorhandler(Exception)
def _back_to_the_page(error: Exception) -> Response:
    """A person following redirects should land where they were going, not on JSON."""
    if request.method != "GET":
        return error_reply(error)
    return _with_error(g.get("destination", "/"), as_known(error).notice)


def _with_error(destination: str, notice: Notice) -> Response:
    session["error"] = notice.to_json()
    place = urlsplit(destination)
    query = dict(parse_qsl(place.query)) | {"error": notice.code}
    return redirect(place._replace(query=urlencode(query)).geturl())
