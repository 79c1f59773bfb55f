"""A person's work survives a reload, and what the page shows of it is what is true."""

import re
import threading

import pytest
from playwright.sync_api import expect

from docmile.writer.delivery import SENDS
from tests.support.documents import body, tab
from tests.support.panel import press, row
from tests.support.web import USER

REPORT = """# Report

We will **recieve** the goods on Monday.

They need a seperate order.

The invoice will definately follow."""


def badges(scope):
    return scope.locator(".item .badge")


def return_to(page):
    """As after working in another window."""
    page.evaluate("['blur', 'focus'].forEach((name) => dispatchEvent(new Event(name)))")


def test_a_reload_brings_back_the_conversation_the_draft_the_tab_and_the_place(open_document):
    annex = body(*(f"Point {n} was noted." for n in range(80)), "We recieve a seperate one.")
    content = {
        "title": "Minutes",
        "tabs": [tab("t.0", body("It is definately so.")), tab("t.1", annex)],
    }
    document = open_document(content)
    page, turn = document.page, document.ask("Fix the mistakes")
    press(row(turn, "definitely"), "Accept")
    press(row(turn, "separate"), "Discard")
    press(turn, "Helpful")
    expect(badges(turn)).to_have_text(["Applied", "Discarded"])
    row(turn, "receive").get_by_role("link").click()
    expect(page).to_have_url(re.compile(r"\?tab=t\.1$"))
    document.box.fill("And also")
    page.wait_for_function("() => Object.keys(sessionStorage).some((key) => key.endsWith('t.1'))")

    page.evaluate("localStorage['docmile.language'] = 'ca'")
    page.reload()
    expect(badges(turn)).to_have_text(["Aplicat", "Descartat"])
    expect(turn.get_by_role("button", pressed=True)).to_have_count(1)
    expect(page.locator("textarea")).to_have_value("And also")
    expect(document.page.locator(".sheet").get_by_text("We recieve")).to_be_in_viewport()
    assert document.painted("change") == ["recieve"]
    press(turn, "Recupera")
    press(turn, "Accepta tot")
    expect(page.locator(".sheet")).to_contain_text("We receive a separate one.")


def test_earlier_conversations_are_listed_and_go_on_where_they_were(
    open_document, assert_accessible
):
    document = open_document(REPORT)
    page = document.page
    document.ask("Fix the mistakes")
    press(page, "New conversation")
    assert document.painted("change") == []
    page.reload()
    expect(page.get_by_text("What shall we work on?")).to_be_visible()
    document.ask("Who needs an order?")

    press(page, "Earlier conversations")
    listed = page.locator(".earlier li")
    expect(listed).to_contain_text(["Who needs an order?", "Fix the mistakes"])
    assert_accessible(page)
    listed.last.get_by_role("button").click()
    expect(document.turns.get_by_role("button", name="Accept all")).to_be_visible()
    document.ask("When do the goods come?")

    other_window = page.context.new_page()
    other_window.goto(page.url)
    expect(other_window.locator(".question")).to_have_text(
        ["Fix the mistakes", "When do the goods come?"]
    )


def test_an_instruction_that_got_no_reply_comes_back_as_the_draft(open_document):
    document = open_document(REPORT)
    document.page.route("**/ask", lambda route: route.abort())
    document.ask("Who needs an order?")
    document.page.reload()
    expect(document.box).to_have_value("Who needs an order?")


def test_a_write_whose_reply_is_lost_reads_as_applied_and_can_be_undone_and_redone(open_document):
    document = open_document(REPORT)
    original, turn = document.stored_text(), document.ask("Fix the mistakes")
    document.page.route("**/accept", lambda route: (route.fetch(), route.abort()))
    press(turn, "Accept all")
    expect(badges(turn)).to_have_text(["Applied"] * 3)
    expect(turn.get_by_role("alert")).to_have_count(0)
    expect(turn.locator(".worklist-foot :focus")).to_contain_text("3 changes applied.")
    fixed = document.stored_text()

    press(turn, "Undo")
    expect(badges(turn)).to_have_text(["Undone"] * 3)
    press(turn, "Redo")
    expect(badges(turn)).to_have_text(["Applied"] * 3)
    assert document.stored_text() == fixed
    document.choose("History")
    entry = document.page.locator(".entry")
    entry.locator("summary").click()
    for action, label, text in (("Undo", "Undone", original), ("Redo", "Applied", fixed)):
        press(entry, action)
        expect(entry.locator(".badge")).to_have_text(label)
        expect(entry.get_by_role("button")).to_be_focused()
        expect(entry.locator("ins").first).to_be_visible()
        assert document.stored_text() == text


def test_a_write_that_is_still_under_way_clears_by_itself(open_document, google):
    document = open_document(REPORT)
    page, turn = document.page, document.ask("Fix the mistakes")
    writing, go = threading.Event(), threading.Event()
    google.faults.before("write", lambda: (writing.set(), go.wait(20)))
    press(turn, "Accept all")
    assert writing.wait(20)
    page.reload()
    expect(badges(turn)).to_have_text(["Waiting for Google"] * 3)
    document.choose("History")
    expect(page.locator(".entry .badge")).to_have_text("Waiting for Google")
    go.set()
    expect(page.locator(".entry .badge")).to_have_text("Applied")
    expect(badges(turn)).to_have_text(["Applied"] * 3)


def test_a_write_that_google_never_confirms_says_so_and_is_tried_again(open_document, google):
    document = open_document(REPORT)
    page, turn = document.page, document.ask("Fix the mistakes")
    google.faults.fail("write", 500, times=SENDS)
    press(turn, "Accept all")
    expect(badges(turn)).to_have_text(["Waiting for Google"] * 3)
    expect(turn.get_by_role("alert")).to_contain_text("Google has not confirmed this edit")
    page.route("**/state", lambda route: route.fulfill(status=500), times=1)
    expect(page.locator(".trouble")).to_contain_text("500")
    expect(page.locator(".trouble")).to_be_empty()

    press(turn, "Try again")
    expect(badges(turn)).to_have_text(["Applied"] * 3)
    expect(turn.get_by_role("alert")).to_have_count(0)
    assert document.stored_text().count("separate") == 1


def test_presses_made_while_one_is_saving_all_count(open_document, google):
    document = open_document(REPORT)
    turn = document.ask("Fix the mistakes")
    turn.evaluate("""(turn) => [...turn.querySelectorAll("button")]
      .filter((each) => /^Accept/.test(each.textContent))
      .toSpliced(2, 1).forEach((each) => each.click())""")
    expect(badges(turn)).to_have_text(["Applied"] * 3)
    expect(turn.get_by_role("alert")).to_have_count(0)
    assert len(google.writes) == 3


def test_an_old_card_keeps_its_underlines_and_knows_what_has_been_done_since(open_document, google):
    document = open_document(REPORT)
    old = document.ask("Are there any mistakes?")
    document.ask("Who needs an order?")
    assert document.painted("error") == ["recieve", "seperate", "definately"]
    document.click_on("seperate")
    expect(row(old, "seperate")).to_be_focused()

    press(row(old, "definately"), "Comment")
    expect(old).to_contain_text("1 comment posted.")
    again = document.ask("Are there any mistakes?")
    press(row(again, "definately"), "Comment")
    expect(row(again, "definately")).to_contain_text("Commented")
    expect(again).not_to_contain_text("1 comment posted.")

    press(row(document.ask("Fix the mistakes"), "receive"), "Accept")
    expect(row(old, "recieve")).to_contain_text("Already made")
    theirs = {"containsText": {"text": "a seperate", "matchCase": True}, "replaceText": "another"}
    google.edit(document.id, [{"replaceAllText": theirs}])
    return_to(document.page)
    expect(badges(old)).to_have_text(["Already made", "Text changed", "Commented"])
    expect(old.get_by_role("button", name="Fix")).to_have_count(0)


def test_suggestions_that_were_settled_in_docs_say_how_and_offer_no_undo(open_document, google):
    from docmile.document import read_document
    from docmile.edits.suggestions import pending_suggestions

    def settle(request, *words):
        now = read_document(google.document(document.id))
        for id_, texts in pending_suggestions(now, now.segments).items():
            if set(words) & set(texts):
                google.edit(document.id, [{request: {"suggestionId": id_}}])
        return_to(document.page)

    document = open_document(REPORT)
    turn = document.ask("Fix the mistakes")
    press(turn, "Suggest all")
    expect(badges(turn)).to_have_text(["Suggested"] * 3)
    settle("acceptSuggestion", "recieve", "receive")
    expect(badges(turn)).to_have_text(["Accepted in Docs", "Suggested", "Suggested"])
    settle("rejectSuggestion", "seperate", "separate", "definately", "definitely")
    expect(badges(turn)).to_have_text(["Accepted in Docs", *["Rejected in Docs"] * 2])
    expect(turn.get_by_role("button", name="Undo")).to_have_count(0)
    document.choose("History")
    expect(document.page.locator(".entry .badge")).to_have_text("Settled in Docs")
    expect(document.page.locator(".entry").get_by_role("button")).to_have_count(0)


def test_a_dismissal_says_how_much_it_hides_and_can_be_taken_back(open_document):
    document = open_document("We will recieve the goods.\n\nThey will recieve the invoice.")
    turn = document.ask("Are there any mistakes?")
    turn.get_by_role("button", name="Dismiss").first.click()
    expect(turn).to_contain_text("Dismissed in 2 places")
    later = document.ask("Are there any mistakes?")
    expect(later).to_contain_text("Hidden because you dismissed them: 2.")
    expect(later).not_to_contain_text("No errors found")
    turn.get_by_role("button", name="Restore").last.click()
    expect(badges(turn)).to_have_count(0)
    expect(document.ask("Are there any mistakes?").locator("del")).to_have_count(2)


def test_people_who_may_not_edit_are_offered_only_what_they_may_do(open_document, google):
    document = open_document(REPORT)
    offered = document.page.locator(".turn:last-child .item:first-child .actions button")
    google.share(document.id, USER, "viewer")
    expect(document.ask("Fix the mistakes")).to_contain_text("You may only view")
    expect(offered).to_have_accessible_name("Discard")

    google.share(document.id, USER, "commenter")
    turn = document.ask("Are there any mistakes?")
    expect(offered).to_have_text(["Suggest", "Comment", ""])
    offered.first.click()
    expect(badges(turn)).to_have_text(["Suggested"])


@pytest.mark.parametrize(
    ("role", "instruction"),
    [
        ("viewer", 'Replace "Acme" with "Bolt" in a new document'),
        ("commenter", 'Add a comment on "Acme" saying check the name'),
    ],
)
def test_what_edits_no_text_takes_no_right_to_edit(open_document, google, role, instruction):
    document = open_document("Acme signs today.")
    google.share(document.id, USER, role)
    document.page.reload()
    turn = document.ask(instruction)
    expect(turn.locator(".item .actions button")).to_have_text(["Accept", ""])
    expect(turn).not_to_contain_text("You may")
    press(turn, "Accept")
    expect(badges(turn)).to_have_text(["Applied"])


def test_in_a_short_window_most_of_the_panel_is_conversation(open_document):
    document = open_document(REPORT, window={"viewport": {"width": 740, "height": 360}})
    document.ask("Fix the mistakes")
    for width, height in ((740, 360), (640, 360), (360, 400)):
        document.page.set_viewport_size({"width": width, "height": height})
        assert document.page.locator(".conversation .feed").bounding_box()["height"] > height / 2
        expect(document.box).to_be_in_viewport(ratio=1)
        assert document.box.bounding_box()["width"] > 200


def test_without_a_connection_a_failure_is_said_once(open_document):
    document = open_document(REPORT)
    page, turn = document.page, document.ask("Fix the mistakes")
    for action, outcome in (("Accept all", "Applied"), ("Undo", "Undone")):
        page.context.set_offline(True)
        press(turn, action)
        expect(turn.get_by_role("alert")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(1)
        page.context.set_offline(False)
        press(turn, action)
        expect(badges(turn)).to_have_text([outcome] * 3)
        expect(page.get_by_role("alert")).to_have_count(0)
