from playwright.sync_api import expect

from docmile.workspace.ids import document_id
from tests.support.panel import press
from tests.support.snapshots import texts


def opened(google, turn):
    link = turn.get_by_role("link", name="Open it in Google Docs")
    expect(link).to_be_visible()
    return texts(google.document(document_id(link.get_attribute("href"))))


def test_a_copy_and_a_saved_answer_give_their_address(open_document, google, assert_accessible):
    document = open_document("The deposit of Acme is 4,200 euros.")
    turn = document.ask('Replace "Acme" with "Beta" in a new document')
    expect(turn).to_contain_text("Undo does not delete a new document")
    press(turn, "Accept")
    assert opened(google, turn) == ["The deposit of Beta is 4,200 euros."]
    assert "Acme" in document.stored_text()

    turn = document.ask("How much is the deposit?")
    for _ in range(2):
        press(turn, "Save as a new document")
        assert "4,200 euros" in "".join(opened(google, turn))
    assert google.kinds().count("create") == 2
    refusal = document.ask("Translate it into French")
    expect(refusal.get_by_role("button", name="Save as a new document")).to_have_count(0)
    assert_accessible(document.page)


def test_a_long_copy_is_folded_warns_once_and_offers_no_suggestion(open_document):
    document = open_document("\n\n".join(f"Acme delivers lot {n} on time." for n in range(60)))
    turn = document.ask('Replace "Acme" with "Beta" in a new document')
    expect(turn.get_by_role("button", name="Accept")).to_be_in_viewport()
    expect(turn.get_by_role("button", name="Suggest")).to_have_count(0)
    diff = turn.locator(".diff")
    folded = diff.bounding_box()["height"]
    press(turn, "Show all of it")
    expect(diff).to_be_focused()
    assert diff.bounding_box()["height"] > 5 * folded

    press(turn, "Accept")
    expect(turn.get_by_role("group")).not_to_have_attribute("aria-busy", "true")
    expect(turn.get_by_text("Undo does not delete a new document")).to_have_count(1)
