"""Signing in and out, the home page and the language switch."""

from playwright.sync_api import expect

from tests.support.panel import sign_in
from tests.support.web import USER


def consent(page, answer, link="Sign in with Google"):
    page.get_by_role("link", name=link).click()
    page.get_by_role("radio", name=USER).check()
    page.get_by_role("button", name=answer).click()


def test_signing_in_leads_back_to_the_document_and_signing_out_ends_the_session(
    page, web, google, assert_accessible
):
    address = f"{web.url}/d/{google.add_text('Hello there.', title='Greeting')}"
    page.goto(address)
    expect(page.get_by_role("link", name="Sign in with Google")).to_be_visible()
    assert_accessible(page)

    consent(page, "Allow")
    expect(page.get_by_role("heading", level=1)).to_have_text("Greeting")
    assert page.url == address

    page.get_by_role("button", name="Account").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in with Google")).to_be_visible()
    assert page.request.get(f"{web.url}/api/v1/me").status == 401


def test_refused_consent_is_explained_in_the_language_chosen(page, web):
    page.goto(web.url)
    page.get_by_label("Language").select_option("ca")
    consent(page, "Cancel", link="Inicia la sessió amb Google")
    expect(page.get_by_role("alert")).to_contain_text("No s'ha permès l'accés")
    expect(page.locator("html")).to_have_attribute("lang", "ca")


def test_the_servers_errors_follow_the_language_switch_not_the_browser(new_page, web):
    page = new_page(locale="es-MX")
    sign_in(page, web)
    page.goto(f"{web.url}/d/missing")
    expect(page.get_by_role("heading", level=1)).to_have_text("No se ha podido abrir el documento")

    page.get_by_role("button", name="Cuenta").click()
    with page.expect_response("**/layout") as reply:
        page.get_by_label("Idioma").select_option("ca")
    assert reply.value.request.headers["accept-language"] == "ca"
    expect(page.get_by_role("alert")).to_contain_text(reply.value.json()["error"]["message"])


def test_a_document_opens_by_its_address_and_is_then_recent(page, web, google, assert_accessible):
    document = google.add_text("Hello there.", title="Greeting")
    sign_in(page, web)
    page.goto(web.url)
    expect(page.get_by_text("Nothing here yet")).to_be_visible()

    address = page.get_by_label("Address of the document")
    address.fill("https://example.org/document/d/abc")
    address.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not the address of a Google Doc")
    address.fill(f"https://docs.google.com/document/u/1/d/{document}/edit?tab=t.0#heading=h.1")
    address.press("Enter")
    expect(page.locator(".sheet")).to_have_text("Hello there.")

    page.get_by_role("link", name="Documents").click()
    expect(page.get_by_role("link", name="Greeting")).to_have_attribute("href", f"/d/{document}")
    assert_accessible(page)


def test_erasing_asks_first_and_then_leaves_nothing(page, web, assert_accessible):
    web.bearer().put("/api/v1/instructions", json={"instructions": ["Check the dates"]})
    sign_in(page, web)
    page.goto(web.url)

    def answer(button):
        page.get_by_role("button", name="Account").click()
        page.get_by_role("button", name="Disconnect and erase my data").click()
        assert_accessible(page)
        page.get_by_role("dialog").get_by_role("button", name=button).click()
        expect(page.get_by_role("dialog")).to_have_count(0)

    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("localStorage['docmile.mode'] = sessionStorage['docmile.panel'] = 'chat'")
    answer("Cancel")
    expect(page.get_by_role("button", name="Account")).to_be_focused()
    assert web.bearer().get("/api/v1/instructions").json()["instructions"]
    answer("Erase everything")
    expect(page.get_by_role("main")).to_contain_text("Your data has been erased.")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert web.bearer().get("/api/v1/instructions").json()["instructions"] == []


def test_a_revoked_grant_offers_to_sign_in_again(open_document, google):
    document = open_document("The meeting is on Monday.")
    google.revoke(USER)
    document.ask("When is the meeting?")
    consent(document.page, "Allow", link="Sign in again")
    expect(document.ask("When is the meeting?")).to_contain_text("Monday")
