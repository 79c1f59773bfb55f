"""Asking: selections, streamed answers, citations and the composer."""

import threading

from playwright.sync_api import expect

from tests.support.models import Says

FILLER = "".join(f"Point {number} was noted without remark.\n\n" for number in range(60))
MINUTES = f"Hello 👋🏽 world, **dear** reader.\n\n{FILLER}The treasurer is Marta Vidal."


def test_a_question_sees_past_an_unrelated_selection_and_its_citation_follows_the_text(
    open_document, google, assert_accessible
):
    document = open_document(MINUTES)
    assert_accessible(document.page)
    document.select("Hello", "world")
    turn = document.ask("Who is the treasurer?")
    expect(turn.locator(".answer")).to_contain_text("Marta Vidal")
    expect(turn).to_contain_text("The whole document was used, not just the selection.")
    assert document.painted("selection") == ["Hello 👋🏽 world"]

    cited = document.sheet.get_by_text("The treasurer is")
    expect(cited).not_to_be_in_viewport()
    turn.get_by_role("link", name="Go to paragraph §62").click()
    expect(cited).to_be_in_viewport()
    expect(cited).to_have_class("flash")
    assert_accessible(document.page)

    google.edit(document.id, [{"insertText": {"location": {"index": 1}, "text": "A\nB\nC\n"}}])
    document.page.get_by_role("button", name="Load the latest version").click()
    document.sheet.get_by_text("B", exact=True).scroll_into_view_if_needed()
    turn.get_by_role("link", name="Go to paragraph §62").click()
    expect(cited).to_be_in_viewport()
    assert document.painted("selection") == ["Hello 👋🏽 world"]
    assert not google.writes


def test_a_selection_is_sent_in_code_points(open_document):
    document = open_document(MINUTES)
    document.select("world", "Point 0")
    with document.page.expect_request("**/ask") as sent:
        document.ask("Summarise it")
    assert sent.value.post_data_json["selection"] == {
        "spans": [
            {"paragraph_id": 1, "start": 9, "end": 28},
            {"paragraph_id": 2, "start": 0, "end": 7},
        ],
        "text": "world, dear reader.\nPoint 0",
    }


def test_a_lost_selection_stops_the_instruction_until_it_is_cleared(open_document, google):
    document = open_document("First remark.\n\nWe will recieve it.")
    document.select("First remark")
    deletion = {"deleteContentRange": {"range": {"startIndex": 1, "endIndex": 15}}}
    google.edit(document.id, [deletion])
    document.page.get_by_role("button", name="Load the latest version").click()
    expect(document.chip).to_contain_text("The selected text has changed")

    document.send("Fix the mistakes")
    expect(document.page.locator("body > [role=status]")).to_contain_text("has changed")
    expect(document.turns).to_have_count(0)
    expect(document.box).to_have_value("Fix the mistakes")
    document.page.get_by_role("button", name="Clear the selection").click()
    expect(document.ask("Fix the mistakes").locator("ins")).to_have_text("receive")


def test_an_answer_streams_and_can_be_stopped(open_document, model_server):
    hold = threading.Event()
    model_server.queue(Says(["It is Marta. ", "Never shown."], hold=hold), "Nobody else [[§62]].")
    document = open_document(MINUTES, **model_server.settings("openai"))
    turn = document.send("Who is the treasurer?")
    expect(turn.locator(".answer")).to_have_text("It is Marta.")
    document.page.get_by_role("button", name="Stop").click()
    expect(turn).to_contain_text("Stopped.")
    hold.set()

    expect(document.ask("Who else is there?").locator(".answer")).to_have_text("Nobody else§62.")
    expect(turn.locator(".answer")).to_have_text("It is Marta.")


def test_an_unreachable_server_is_said_and_the_question_can_be_retried(open_document):
    document = open_document(MINUTES)
    document.page.route("**/ask", lambda route: route.abort(), times=1)
    turn = document.ask("Who is the treasurer?")
    expect(turn.get_by_role("alert")).to_contain_text("Docmile could not be reached")
    turn.get_by_role("button", name="Try again").click()
    expect(document.turns).to_contain_text("Marta Vidal")
    expect(document.box).to_be_focused()

    document.page.context.clear_cookies()
    expect(document.ask("Who signs?").get_by_role("alert")).to_contain_text("session has ended")


def test_a_reply_is_rated_and_its_instruction_saved_for_next_time(open_document):
    document = open_document(MINUTES)
    page, turn = document.page, document.ask("Who is the treasurer?")
    up, down = (turn.get_by_role("button", name=n, exact=True) for n in ("Helpful", "Not helpful"))
    for thumb, rating, pressed in ((up, "up", 1), (down, "down", 1), (down, None, 0)):
        with page.expect_response("**/feedback") as reply:
            thumb.click()
        assert (reply.value.request.post_data_json, reply.value.ok) == ({"rating": rating}, True)
        expect(thumb).to_have_attribute("aria-pressed", "true" if rating else "false")
        expect(turn.get_by_role("button", pressed=True)).to_have_count(pressed)

    turn.get_by_role("button", name="Save this instruction").click()
    expect(turn).to_contain_text("Saved to quick actions.")
    page.get_by_role("button", name="New conversation").click()
    page.reload()
    page.get_by_role("button", name="Who is the treasurer?", exact=True).click()
    expect(document.turns).to_contain_text("Marta Vidal")
    page.get_by_role("button", name="Quick actions").click()
    page.get_by_role("button", name="Remove “Who is the treasurer?”").click()
    expect(page.locator(".saved")).to_have_count(0)
