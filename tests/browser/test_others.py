import re

from playwright.sync_api import expect

from tests.support.panel import PanelDriver, consent, press, sign_in


def test_another_document_is_picked_cited_and_kept_over_a_reload(
    open_document, google, assert_accessible
):
    other = google.add_markdown("The deposit is 4,200 euros.", title="Lease")
    document = open_document("The board met on Monday.")
    page = document.page
    press(page, "Read other documents too")
    address = page.get_by_label("Address of a document or a folder")
    address.fill("https://docs.google.com/spreadsheets/d/budget/edit")
    address.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Google Sheets")
    expect(page.locator(".others")).to_be_empty()
    address.fill(other)
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator(".others")).to_have_text("Lease")
    link = document.ask("How much is the deposit?").get_by_role("link", name="Lease §1")
    expect(link).to_have_attribute("href", f"https://docs.google.com/document/d/{other}/edit")

    page.reload()
    press(page, "Stop reading Lease")
    expect(document.ask("How much is the deposit?").get_by_role("link")).to_have_count(0)


def test_a_folder_asks_for_drive_and_is_shown_by_its_name(open_document, google):
    folder = google.add_folder("Leases")
    google.add_text("The deposit is 4,200 euros.", title="Lease", parent=folder)
    document = open_document("The board met on Monday.")
    page = document.page

    def pick():
        press(page, "Read other documents too")
        address = page.get_by_label("Address of a document or a folder")
        address.fill(f"https://drive.google.com/drive/folders/{folder}")
        address.press("Enter")

    pick()
    consent(page, "Allow Drive access")
    pick()
    expect(page.locator(".others")).to_have_text("Leases")
    expect(document.ask("How much is the deposit?")).to_contain_text("4,200")


def test_addresses_keep_the_key_of_a_document_shared_by_link(page, web, google):
    def address(text, title):
        document = google.add_text(text, title=title, resource_key="0-k_Y")
        return f"https://docs.google.com/document/d/{document}/edit?usp=sharing&resourcekey=0-k_Y"

    sign_in(page, web)
    page.goto(web.url)
    page.get_by_label("Address of the document").fill(address("Acme signs.", "Order"))
    page.keyboard.press("Enter")
    in_docs = page.get_by_role("link", name="Open in Google Docs")
    expect(in_docs).to_have_attribute("href", re.compile("resourcekey=0-k_Y"))
    turn = PanelDriver(page).ask('Replace "Acme" with "Bolt"')
    press(turn, "Accept")
    expect(page.locator(".sheet")).to_contain_text("Bolt signs.")

    other = address("The deposit is 4,200 euros.", "Lease")
    for pasted in (other, f"{other}&tab=t.0"):
        press(page, "Read other documents too")
        page.get_by_label("Address of a document or a folder").fill(pasted)
        page.keyboard.press("Enter")
        expect(page.locator(".others")).to_have_text("Lease")
