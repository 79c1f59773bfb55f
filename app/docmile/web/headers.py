"""What browsers are told about every reply: the content security policy, caching and CORS."""

import re

from flask import Response, request

from docmile.settings import Settings

API_PREFIX = "/api/v1"
ACCESS_TOKEN = "X-Google-Access-Token"
CSRF_TOKEN = "X-CSRF-Token"
REQUEST_ID = "X-Request-Id"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_PREFLIGHT = {
    "Access-Control-Allow-Headers": f"Authorization, Content-Type, {ACCESS_TOKEN}, {REQUEST_ID}",
    "Access-Control-Allow-Methods": "GET, POST, PUT, PATCH, DELETE",
    "Access-Control-Max-Age": "7200",
}
_APPS_SCRIPT = re.compile(r"https://[a-z0-9-]+-script\.googleusercontent\.com")


def is_https(settings: Settings) -> bool:
    return (settings.public_url or "").startswith("https://")


def add_headers(response: Response, settings: Settings) -> Response:
    for name, value in _ALWAYS.items():
        response.headers.setdefault(name, value)
    response.headers.setdefault("Cache-Control", "no-store")
    if is_https(settings):
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    if request.path.startswith((f"{API_PREFIX}/", "/static/")):
        _allow_sidebars(response, settings)
    return response


def _allow_sidebars(response: Response, settings: Settings) -> None:
    """Adds the CORS headers for the add-on.

    Anyone's script has an origin of Apps Script's shape, so cookies are never allowed.
    """
    response.vary.add("Origin")
    origin = request.origin or ""
    if not _APPS_SCRIPT.fullmatch(origin) and origin not in settings.addon_origins:
        return
    response.headers["Access-Control-Allow-Origin"] = origin
    response.headers["Access-Control-Expose-Headers"] = f"Retry-After, {REQUEST_ID}"
    if request.method == "OPTIONS":
        response.headers.update(_PREFLIGHT)
