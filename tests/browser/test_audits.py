"""The audits pages, with a real worker behind them."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.audits import CLEAN, TYPO, audit_settings
from tests.support.panel import PanelDriver, consent, press, sign_in
from tests.support.processes import wait_for
from tests.support.snapshots import texts
from tests.support.web import USER

MARKUP = '<img src=x onerror="alert(1)"> & <b>bold</b>'
OTHER_TYPO = "We will definately meet again in March."
ADMIN = "admin@example.com"


def folder_url(folder):
    return f"https://drive.google.com/drive/folders/{folder}"


def create(client, *targets, **definition):
    reply = client.post("/api/v1/audits", json={"targets": targets, **definition})
    assert reply.status_code == 201, reply.text
    return reply.json()["id"]


def run(client, audit):
    client.post(f"/api/v1/audits/{audit}/start").raise_for_status()
    wait_for(lambda: client.get(f"/api/v1/audits/{audit}").json()["last_run"]["finished_at"])


def figures(page):
    """Open, new and resolved findings, and documents."""
    return page.locator(".tiles .figure")


def state(page):
    return page.locator(".title .badge")


@pytest.fixture
def web(make_web, google):
    return make_web(admins=[ADMIN], **audit_settings(google))


@pytest.fixture
def worker(web):
    from docmile.audits.worker import Worker

    # Playwright keeps an event loop running in this thread, and DBOS refuses to start in one.
    with ThreadPoolExecutor(1) as elsewhere:
        running = elsewhere.submit(Worker(web.settings, web.db).__enter__).result()
        yield running
        elsewhere.submit(running.__exit__).result()


def test_an_audit_of_a_folder_asks_for_drive_keeps_the_form_and_runs(
    new_page, web, google, worker, assert_accessible
):
    folder = google.add_folder("Minutes")
    google.add_text(TYPO, title=MARKUP, parent=folder)
    page = new_page(timezone_id="America/Bogota")
    sign_in(page, web)
    page.goto(f"{web.url}/audits")
    expect(page.get_by_text("No audits yet")).to_be_visible()
    expect(page.get_by_role("radio", name="Everyone's")).to_have_count(0)

    page.get_by_role("link", name="New audit").click()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_label("Documents and folders").fill(f"\n {folder_url(folder)}\n")
    page.get_by_role("checkbox", name="Structure").uncheck()
    page.get_by_label("Day", exact=True).select_option(label="Sunday")
    page.get_by_label("At", exact=True).fill("07:05")
    expect(page.get_by_role("checkbox", name="Model review")).to_be_disabled()
    expect(page.get_by_role("checkbox", name="Use the service account")).to_have_count(0)
    expect(page.get_by_role("checkbox", name="Send a digest")).to_have_count(0)
    expect(page.get_by_role("link", name="Allow Drive access")).to_be_visible()
    press(page, "Create audit")
    expect(page.get_by_role("link", name="Allow Drive access")).to_be_focused()
    assert_accessible(page)

    page.get_by_role("link", name="Allow Drive access").click()
    press(page, "Cancel")
    expect(page.get_by_label("Name", exact=True)).to_have_value(MARKUP)
    consent(page, "Allow Drive access")
    expect(page.get_by_text("Found: 1 · Minutes")).to_be_visible()
    page.get_by_label("Name", exact=True).press("Enter")
    expect(figures(page)).to_have_text(["1", "1", "0", "1"])
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator(".documents strong")).to_have_text(MARKUP)

    [audit] = web.bearer().get("/api/v1/audits").json()["audits"]
    chosen = {name: audit["definition"][name] for name in ("cron", "timezone", "checks")}
    assert audit["next_run"].endswith("T07:05:00-05:00")
    assert chosen == {
        "cron": "5 7 * * 0",
        "timezone": "America/Bogota",
        "checks": ["proofreading", "style", "consistency"],
    }
    page.goto(f"{web.url}/audits")
    for words in (MARKUP, "Every Sunday at 7:05 · Next: Sun", "1 error", "Scheduled"):
        expect(page.get_by_role("listitem")).to_contain_text(words)
    assert_accessible(page)


def test_findings_are_tracked_dismissed_exported_and_fixed_in_their_document(
    page, web, google, worker, assert_accessible
):
    document = google.add_markdown(f"{TYPO}\n\nThey walked to the the station.", title=MARKUP)
    client = web.sign_in()
    audit = create(client, document, "https://docs.google.com/document/d/missing/edit")
    run(client, audit)
    mend = {"containsText": {"text": "the the"}, "replaceText": "the"}
    add = {"endOfSegmentLocation": {}, "text": f"\n{OTHER_TYPO}"}
    google.edit(document, [{"replaceAllText": mend}, {"insertText": add}])
    sign_in(page, web)
    page.goto(f"{web.url}/audits/{audit}")
    expect(figures(page)).to_have_text(["2", "2", "0", "2"])

    press(page, "Run now")
    expect(figures(page)).to_have_text(["2", "1", "1", "2"])
    expect(page.get_by_role("button", name="Run now")).to_be_focused()
    expect(page.locator(".findings .badge")).to_have_text(["New", "Still open", "Resolved"])
    expect(page.get_by_role("img", name="went from 2 to 2 over 2 runs")).to_be_visible()
    page.get_by_text("Runs as a table").click()
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(list("22211"))
    [failure, _] = client.get(f"/api/v1/audits/{audit}/report").json()["documents"]
    expect(page.locator(".failure")).to_contain_text(failure["error"]["message"])
    assert_accessible(page)

    press(page, "Dismiss: definately")
    expect(page.locator(".findings .badge").first).to_have_text("Dismissed")
    expect(figures(page)).to_have_text(["1", "0", "1", "2"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as JSON").click()
    assert json.loads(Path(download.value.path()).read_bytes())["totals"]["open"] == 1

    page.get_by_role("link", name="Review fix: recieve").click()
    expect(PanelDriver(page).turns).to_contain_text("receive")
    with page.expect_response("**/fixes"):
        press(page, "Fix")
    assert texts(google.document(document))[0] == TYPO.replace("recieve", "receive")


def test_a_run_shows_that_a_folder_needs_drive_and_its_documents_come_in_pages(
    page, web, google, worker
):
    folder = google.add_folder("Archive")
    for number in range(16):
        google.add_text(CLEAN, title=f"Report {number:02}", parent=folder)
    google.add_text(TYPO, title="The worst", parent=folder)
    client = web.sign_in()
    audit = create(client, folder)
    run(client, audit)
    sign_in(page, web)
    page.goto(f"{web.url}/audits/{audit}")
    consent(page, "Allow Drive access")

    press(page, "Run now")
    titles = page.locator(".documents strong")
    expect(titles).to_have_text(["The worst", *(f"Report {n:02}" for n in range(14))])
    press(page, "Next page")
    expect(titles).to_have_text(["Report 14", "Report 15"])
    expect(page.get_by_text("16–17 of 17")).to_be_visible()
    expect(page.get_by_role("button", name="Next page")).to_be_disabled()


def test_a_dead_grant_pauses_the_audit_and_reconnecting_resumes_it(page, web, google, worker):
    audit = create(web.sign_in(), google.add_text(TYPO), cron="0 9 * * 1")
    sign_in(page, web)
    page.goto(f"{web.url}/auth/login?folders=1")
    page.get_by_role("radio", name=USER).check()
    press(page, "Allow")
    expect(page.get_by_role("link", name="Audits")).to_be_visible()
    run(web.bearer(), audit)
    page.goto(f"{web.url}/audits/{audit}")
    google.revoke(USER)
    press(page, "Run now")
    expect(state(page)).to_have_text("Needs attention")

    consent(page, "Reconnect and resume")
    expect(state(page)).to_have_text("Failed")
    expect(page.get_by_text("Next: Mon")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    expect(page.get_by_text("The run failed before it ended")).to_be_visible()
    expect(figures(page)).to_have_text(["1", "0", "0", "1"])
    assert page.request.get(f"{web.url}/api/v1/me").json()["can_audit_folders"]


def test_without_a_worker_a_run_waits_and_can_be_stopped_paused_and_deleted(page, web, google):
    sign_in(page, web)
    page.goto(f"{web.url}/audits/new")
    page.get_by_label("Name", exact=True).fill("Contracts")
    page.get_by_label("Documents and folders").fill(google.add_text(CLEAN))
    page.get_by_label("Repeat").select_option("cron")
    cron = page.get_by_label("Cron expression")
    cron.fill("0 9 31 2 *")
    press(page, "Create audit")
    expect(page.get_by_role("alert")).to_contain_text("a day that never comes")
    expect(cron).to_be_focused()

    cron.fill("0 9 1 1,7 *")
    press(page, "Create audit")
    expect(page.get_by_text("No worker is running")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(state(page)).to_have_text("Queued")
    press(page, "Stop")
    expect(state(page)).to_have_text("Scheduled")
    press(page, "Pause")
    expect(state(page)).to_have_text("Paused")
    expect(page.get_by_role("button", name="Resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(state(page)).to_have_text("Scheduled")

    press(page, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(page.get_by_text("No audits yet")).to_be_visible()


def test_an_administrator_sees_everyones_schedules_and_takes_one_over(new_page, web, google):
    create(web.sign_in(), google.add_text(CLEAN), name="Actes", cron="30 8 * * 1-5")
    page = new_page(locale="ca", timezone_id="Europe/Madrid")
    sign_in(page, web, email=ADMIN)
    page.goto(f"{web.url}/audits")
    page.get_by_role("radio", name="Les de tothom").check()
    schedule = re.compile(r"De dilluns a divendres, 8:30 h \(UTC\) · Propera: .* 0?8:30")
    expect(page.get_by_role("listitem")).to_contain_text(schedule)

    page.get_by_role("link", name="Actes").click()
    expect(page.get_by_text(f"Responsable: {USER}")).to_be_visible()
    press(page, "Assumeix-la")
    press(page.get_by_role("dialog"), "Assumeix-la")
    expect(page.get_by_text("Encara no hi ha resultats")).to_be_visible()
    assert web.bearer().get("/api/v1/audits").json()["audits"] == []


def test_a_lost_reply_makes_one_audit_which_is_edited_and_its_run_undone(
    page, web, google, worker, assert_accessible
):
    documents = [google.add_text(TYPO, title=title) for title in ("Minutes", "Contract")]
    sign_in(page, web)
    page.goto(f"{web.url}/audits/new")
    page.get_by_label("Name", exact=True).fill("Weekly")
    page.get_by_label("Documents and folders").fill(f"{documents[0]} missing")
    page.get_by_label("Day", exact=True).select_option(label="Sunday")
    page.get_by_role("radio", name="Apply sure fixes").check()
    expect(page.locator(".tried .notice")).to_contain_text("missing")
    page.get_by_label("Documents and folders").fill(", ".join(documents))
    page.get_by_label("Name", exact=True).focus()
    expect(page.get_by_text("Found: 2")).to_be_visible()
    page.route("**/api/v1/audits", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Create audit")
    expect(page.get_by_role("alert")).to_be_visible()
    press(page, "Create audit")
    expect(figures(page)).to_have_text(["0", "0", "2", "2"])

    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_label("At", exact=True).fill("07:05")
    press(page, "Save changes")
    expect(page.get_by_text("Every Sunday at 7:05")).to_be_visible()
    [audit] = web.bearer().get("/api/v1/audits").json()["audits"]
    assert (audit["definition"]["action"], audit["definition"]["targets"]) == ("fix", documents)

    page.get_by_text("2 edits").click()
    press(page, "Undo: Minutes")
    expect(page.locator(".writes").get_by_text("Undone", exact=True)).to_have_count(1)
    assert_accessible(page)
    press(page, "Undo the whole run")
    press(page.get_by_role("dialog"), "Undo the whole run")
    expect(page.locator(".writes").get_by_text("Undone", exact=True)).to_have_count(2)
    expect(page.get_by_role("button", name="Undo the whole run")).to_be_hidden()
    assert [texts(google.document(document)) for document in documents] == [[TYPO]] * 2
