"""Puts the web application together."""

import secrets
from importlib.metadata import version

from apiflask import APIFlask, HTTPError
from flask.json.provider import DefaultJSONProvider
from sqlalchemy import Engine
from werkzeug.exceptions import HTTPException

from docmile import limits
from docmile.settings import Settings, load_settings
from docmile.store.database import open_database
from docmile.web import guard, monitoring, openapi, pages, signin
from docmile.web.api import account, audits, documents, edits, preferences, replies
from docmile.web.bodies import BoundedRequest
from docmile.web.capacity import Capacity
from docmile.web.context import Site, forget_reader, note_reader
from docmile.web.headers import API_PREFIX, add_headers, is_https
from docmile.workspace.identity import IdentityVerifier

_API = (account, documents, edits, replies, preferences, audits)


class _Json(DefaultJSONProvider):
    sort_keys = False


class _App(APIFlask):
    json_provider_class = _Json
    request_class = BoundedRequest


def create_app(
    settings: Settings | None = None, db: Engine | None = None, *, threads: int | None = None
) -> APIFlask:
    """The WSGI application. It does not judge the settings: ``readiness.problems`` does.

    Told how many ``threads`` serve it, it keeps some free for health checks and short requests.
    """
    settings = settings or load_settings()
    app = _App(
        __name__,
        title="Docmile",
        version=version("docmile"),
        spec_path=guard.OPENAPI_PATH,
        docs_path=None,
    )
    db = db or open_database(settings)
    capacity = Capacity(settings.concurrent_requests, threads)
    app.extensions["docmile"] = Site(settings, db, IdentityVerifier(settings), capacity)
    _configure(app, settings)
    openapi.describe(app)

    for module in (monitoring, pages, signin):
        app.register_blueprint(module.blueprint)
    for module in _API:
        app.register_blueprint(module.blueprint, url_prefix=API_PREFIX)
    app.before_request(note_reader)
    app.teardown_request(forget_reader)
    app.before_request(guard.guard_api)
    app.after_request(capacity.release_after)
    app.after_request(lambda response: add_headers(response, settings))
    for kind in (HTTPError, HTTPException, Exception):
        app.register_error_handler(kind, pages.page_or_error_reply)
    return app


def _configure(app: APIFlask, settings: Settings) -> None:
    # Without a configured key, as in the demo, sessions last only as long as this process.
    key = settings.secret_key.get_secret_value() if settings.secret_key else secrets.token_hex(32)
    app.url_map.merge_slashes = False
    app.config.update(
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        PERMANENT_SESSION_LIFETIME=guard.SESSION_LIFETIME,
        SECRET_KEY=key,
        SESSION_COOKIE_NAME="__Host-docmile" if is_https(settings) else "docmile",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=is_https(settings),
        SESSION_REFRESH_EACH_REQUEST=False,
    )
