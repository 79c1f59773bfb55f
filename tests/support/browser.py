"""Real Chromium, which may reach nothing but loopback."""

import asyncio
import re
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
TIMEOUT_MS = 20_000

_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]
_ELSEWHERE = re.compile(r"^(?!https?://(127\.0\.0\.1|localhost)[:/])")
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  reportError(new Error(`${event.violatedDirective} forbids ${event.blockedURI}`));
});"""


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def running_browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def opened_page(browser, **options):
    """A page with no cookies. An uncaught error or a breach of the CSP in it is a failure."""
    usual = {"viewport": {"width": 1360, "height": 850}, "locale": "en-GB"}
    errors = []
    with browser.new_context(**usual | options) as context:
        context.set_default_timeout(TIMEOUT_MS)
        context.route(_ELSEWHERE, lambda route: route.abort())
        context.add_init_script(_REPORT_VIOLATIONS)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        yield context.new_page()
    assert not errors, errors


@pytest.fixture(scope="session")
def _shared_browser():
    if find_chromium() is None:
        pytest.skip("Chromium is not on PATH")
    with running_browser() as running:
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield running, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(_shared_browser):
    """Playwright leaves its event loop running in this thread, where DBOS and ``asyncio.run`` then
    refuse to work. So the loop is there only during the tests that use the browser."""
    running, loop = _shared_browser
    asyncio._set_running_loop(loop)
    yield running
    asyncio._set_running_loop(None)


@pytest.fixture
def new_page(browser):
    """``new_page(**options)``, with the options of a Playwright context."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(opened_page(browser, **options))


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def assert_accessible():
    """``assert_accessible(page)``: axe finds nothing serious in it, in light or in dark."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed; run `npm install`")
    source = AXE.read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        # Colours caught halfway through an animation would make the outcome a matter of timing.
        page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")
        # Only colours differ between the themes.
        for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            page.emulate_media(color_scheme=scheme)
            options = {"resultTypes": ["violations"], "preload": False} | only
            report = page.evaluate("options => axe.run(options)", options)
            serious = [
                (rule["id"], node["html"], node["failureSummary"])
                for rule in report["violations"]
                for node in rule["nodes"]
                if node["impact"] in ("serious", "critical")
            ]
            assert not serious, f"In {scheme}: {serious}"

    return check
