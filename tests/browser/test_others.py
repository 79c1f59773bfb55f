from playwright.sync_api import expect

from tests.support.panel import press


def test_another_document_is_picked_cited_and_kept_over_a_reload(
    open_document, google, assert_accessible
):
    other = google.add_markdown("The deposit is 4,200 euros.", title="Lease")
    document = open_document("The board met on Monday.")
    page = document.page
    press(page, "Read other documents too")
    page.get_by_label("Address of a document or a folder").fill(other)
    assert_accessible(page)
    page.keyboard.press("Enter")
    link = document.ask("How much is the deposit?").get_by_role("link", name="Lease §1")
    expect(link).to_have_attribute("href", f"https://docs.google.com/document/d/{other}/edit")

    page.reload()
    press(page, f"Stop reading {other}")
    expect(document.ask("How much is the deposit?").get_by_role("link")).to_have_count(0)
