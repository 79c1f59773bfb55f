"""What a view can count on: the settings, the database, the language and who is calling."""

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field

from flask import current_app, g, request
from sqlalchemy import Engine

from docmile.messages import LANGUAGES, Language, in_browser
from docmile.service.caller import Caller
from docmile.settings import Settings
from docmile.web.capacity import Capacity
from docmile.workspace.identity import IdentityVerifier


@dataclass(frozen=True)
class Site:
    """What one application shares between its requests."""

    settings: Settings
    db: Engine
    verifier: IdentityVerifier
    capacity: Capacity
    prober: Executor = field(default_factory=lambda: ThreadPoolExecutor(1, "docmile-health"))
    """Asks the database for ``/health``, which so need not wait as long as a statement may."""


def site() -> Site:
    current: Site = current_app.extensions["docmile"]
    return current


def language() -> Language:
    """The browser's favourite among ours, whatever the region."""
    for tag, quality in sorted(request.accept_languages, key=lambda entry: -entry[1]):
        for ours in LANGUAGES:
            if quality > 0 and tag.lower().partition("-")[0] == ours:
                return ours
    return site().settings.language


def note_reader() -> None:
    """Notes whether the caller is in a browser.

    Programs send tokens. So does the sidebar, from a browser or through Apps Script.
    """
    headers = request.headers
    sidebar = "Sec-Fetch-Site" in headers or "Google-Apps-Script" in request.user_agent.string
    page = "Authorization" not in headers and (
        "Cookie" in headers or request.blueprint in ("pages", "signin") or wants_page()
    )
    in_browser.set(sidebar or page)


def forget_reader(_error: BaseException | None) -> None:
    in_browser.set(False)


def wants_page() -> bool:
    """Whether a person has come to this address, rather than a script."""
    preferred = request.accept_mimetypes.best_match(["application/json", "text/html"])
    return request.method == "GET" and preferred == "text/html"


def caller() -> Caller:
    """Who is calling. Every route under the API's prefix has one, checked before it runs."""
    current: Caller = g.caller
    return current
