"""The real stub page in Chromium, 300 pixels wide and on its own origin, with the real service."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.addon import ScriptError
from tests.support.documents import body, tab
from tests.support.models import Says
from tests.support.panel import PanelDriver, press, row
from tests.support.snapshots import texts
from tests.support.web import USER

MINUTES = {
    "title": "Minutes",
    "tabs": [
        tab("t.0", body("👋🏽 We will recieve the goods.", "They need a seperate order.")),
        tab("t.1", body("Officers", "The treasurer is Marta Vidal.")),
    ],
}
_GOOGLE_SCRIPT_RUN = """const runner = (succeed, fail) => new Proxy({
  withSuccessHandler: (handler) => runner(handler, fail),
  withFailureHandler: (handler) => runner(succeed, handler),
}, { get: (own, name) => own[name] ?? (async (...values) => {
  const { value, error } = JSON.parse(await runScript(name, JSON.stringify(values)));
  error ? fail?.(new Error(error)) : succeed?.(value);
}) });
window.google = { script: { run: runner() } };"""


class Sidebar(PanelDriver):
    """The add-on, opened on a document of the sandbox."""

    def __init__(self, page, script, web, origin):
        super().__init__(page)
        self.script, self.web, self.google, self.origin = script, web, web.google, origin
        self.id = self.google.add_document(MINUTES)
        self.box = page.locator("textarea")
        self.sync()
        page.expose_function("runScript", self._run)
        page.add_init_script(_GOOGLE_SCRIPT_RUN)

    def open(self, locale="en", **breaks):
        """``breaks`` is what goes wrong in the script once the sidebar has been asked for."""
        self.script.start(self.google, self.web.url, locale=locale)
        self.script.run("showSidebar")
        self.script.set(**breaks)
        self.page.goto(self.origin)
        return self

    def sync(self):
        """The editor catches up with Google."""
        self.script.open(self.google.document(self.id))

    def block(self, pattern):
        self.page.route(f"{self.web.url}/{pattern}", lambda route: route.abort())

    def stored(self):
        return texts(self.google.document(self.id))

    def follow(self, link):
        """Clicks a link to the document, and returns what the editor then shows."""
        before = self.chip.text_content()
        link.click()
        expect(self.chip).not_to_have_text(before)
        return self.script.shown["tab"], self.script.shown["text"]

    def _run(self, function, values):
        try:
            return json.dumps({"value": self.script.run(function, *json.loads(values))})
        except ScriptError as error:
            return json.dumps({"error": error.args[0]})


@contextmanager
def _serving(html):
    class Stub(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(html().encode() if self.path == "/" else b"")

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Stub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


@pytest.fixture
def make_sidebar(new_page, make_web, script):
    with _serving(lambda: script.ui["sidebar"]) as origin:

        def make(way="direct", **settings):
            page = new_page(viewport={"width": 300, "height": 720})
            sidebar = Sidebar(page, script, make_web(addon_origins=[origin], **settings), origin)
            if way == "relayed":
                sidebar.block("api/**")
            return sidebar

        yield make


@pytest.mark.parametrize("way", ["direct", "relayed"])
def test_the_sidebar_asks_cites_fixes_and_undoes(make_sidebar, google, script, way):
    sidebar = make_sidebar(way).open()
    original = sidebar.stored()

    turn = sidebar.ask("Who is the treasurer?")
    expect(turn.locator(".answer")).to_contain_text("Marta Vidal")
    preface = {"location": {"index": 1, "tabId": "t.1"}, "text": "Annex\nA\n"}
    google.edit(sidebar.id, [{"insertText": preface}])
    original[2:2] = ["Annex", "A"]
    sidebar.sync()
    assert sidebar.follow(turn.get_by_role("link")) == ("t.1", "The treasurer is Marta Vidal.")
    press(sidebar.page, "Clear the selection")
    expect(sidebar.chip).to_contain_text("Whole document")

    turn = sidebar.ask("Are there any mistakes?")
    assert sidebar.follow(turn.get_by_role("link").last) == ("t.0", "seperate")
    assert not google.writes

    google.expire_tokens()
    script.act("selectText", text="will recieve")
    turn = sidebar.ask("Fix the mistakes")
    expect(turn.locator("ins")).to_have_text(["receive"])
    assert script.tokens == 2
    press(turn, "Accept")
    expect(turn).to_contain_text("Applied")
    assert sidebar.stored() == ["👋🏽 We will receive the goods.", *original[1:]]
    sidebar.sync()
    assert sidebar.follow(turn.get_by_role("link")) == ("t.0", "receive")

    press(turn, "Undo")
    expect(turn).to_contain_text("Undone")
    assert sidebar.stored() == original
    assert bool(script.fetched) == (way == "relayed")
    assert sidebar.page.evaluate("document.documentElement.scrollWidth") == 300


def test_a_sidebar_that_is_opened_again_shows_how_things_stand_now(make_sidebar, google):
    sidebar = make_sidebar("relayed").open()
    turn = sidebar.ask("Fix the mistakes")
    press(row(turn, "receive"), "Accept")
    press(turn, "Undo")
    expect(turn).to_contain_text("1 change undone.")
    sidebar.box.fill("And also")
    by_hand = {"containsText": {"text": "seperate", "matchCase": True}, "replaceText": "separate"}
    google.edit(sidebar.id, [{"replaceAllText": by_hand}])

    sidebar.open()
    expect(turn.locator(".badge")).to_have_text(["Undone", "Already made"])
    expect(sidebar.box).to_have_value("And also")
    press(turn, "Redo")
    expect(turn.locator(".badge")).to_have_text(["Applied", "Already made"])
    assert sidebar.stored()[0] == "👋🏽 We will receive the goods."


def test_an_answer_streams_where_the_page_may_call_the_service(
    make_sidebar, model_server, assert_accessible
):
    hold = threading.Event()
    model_server.queue(Says(["It is Marta. ", "She signs."], hold=hold))
    sidebar = make_sidebar(**model_server.settings("openai")).open()
    answer = sidebar.send("Who is the treasurer?").locator(".answer")
    expect(answer).to_have_text("It is Marta.")
    hold.set()
    expect(answer).to_have_text("It is Marta. She signs.")
    assert_accessible(sidebar.page)


def test_a_write_whose_reply_is_lost_is_not_sent_again_through_the_relay(make_sidebar, script):
    sidebar = make_sidebar().open()
    turn = sidebar.ask("Fix the mistakes")
    sidebar.block("api/**")
    press(turn, "Accept all")
    expect(turn.get_by_role("alert")).to_contain_text("could not be reached")
    assert not [url for url in script.fetched if url.endswith("/accept")]
    press(turn, "Accept all")
    expect(turn).to_contain_text("2 changes applied.")
    assert script.fetched


def test_a_selection_that_cannot_be_read_asks_nothing(make_sidebar, script, google):
    sidebar = make_sidebar().open()
    sidebar.box.wait_for()
    script.set(breakdown="Service unavailable: Docs.")
    sidebar.send("Fix the mistakes")
    expect(sidebar.page.locator("body > [role=status]")).to_contain_text("Service unavailable")
    expect(sidebar.turns).to_have_count(0)
    assert not google.reads


@pytest.mark.parametrize(
    ("locale", "unreachable", "scope", "accounts", "view_only"),
    [
        ("en", "could not be reached", "tick every box", "mixing up", "only view"),
        ("ca", "No s'ha pogut connectar", "totes les caselles", "confon els", "Només pots llegir"),
        (
            "es",
            "No se ha podido conectar",
            "todas las casillas",
            "confunde las",
            "puedes leer",
        ),
    ],
    ids=["en", "ca", "es"],
)
def test_each_obstacle_is_explained(
    make_sidebar, script, google, locale, unreachable, scope, accounts, view_only
):
    sidebar = make_sidebar()
    alert = sidebar.page.get_by_role("alert")

    def retry_says(message):
        alert.get_by_role("button").click()
        expect(alert).to_contain_text(message)

    sidebar.open(locale, consented=False)
    expect(alert).to_contain_text(scope)
    script.set(consented=True, account="other@example.com")
    retry_says(accounts)
    expect(alert).to_contain_text(USER)

    script.set(account=USER)
    script.online = False
    sidebar.block("api/**")
    retry_says(unreachable)
    script.set(breakdown="Error while reading from storage. Error code PERMISSION_DENIED.")
    retry_says(accounts)
    script.set(breakdown=None)
    script.online = True

    google.share(sidebar.id, USER, "viewer")
    expect(sidebar.ask("Fix the mistakes")).to_contain_text(view_only)
    expect(sidebar.turns.locator(".button.primary")).to_have_count(0)

    sidebar.block("static/**")
    sidebar.open(locale)
    expect(alert).to_contain_text(unreachable)


def test_a_token_without_the_scope_sends_the_user_to_the_menu(make_sidebar):
    sidebar = make_sidebar()
    sidebar.open(scopes=["openid"])
    expect(sidebar.ask("Who is the treasurer?")).to_contain_text("Extensions menu")


def test_a_folder_is_refused_with_what_to_do_instead(make_sidebar, google):
    page = make_sidebar().open(scopes=["openid", "documents"]).page
    press(page, "Read other documents too")
    address = page.get_by_label("Address of a document or a folder")
    address.fill(f"https://drive.google.com/drive/folders/{google.add_folder('Leases')}")
    address.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Add the documents one by one")
