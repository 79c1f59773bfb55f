"""What a reply shows besides its text: doubts, related places, steps and what it covered."""

import threading

from playwright.sync_api import expect

from tests.support.documents import body, tab
from tests.support.models import Fails, Says, uses
from tests.support.panel import press, row

CONTRACT = """# Contract

The supplier may not subcontract the work.

Payment is due in thirty (60) days.

We will recieve the goods at the depot.

| Item | Price |
|---|---|
| Design | 1,000 |
| Building | 2,000 |
| Total | 3,500 |"""


def test_a_change_of_meaning_is_marked_and_written_only_by_its_own_button(
    open_document, model_server, assert_accessible
):
    changes = {
        2: "The supplier may subcontract the work.",
        4: "We will receive the goods at the depot.",
    }
    model_server.default = {
        "changes": [{"paragraph_id": id_, "new_text": text} for id_, text in changes.items()]
    }
    document = open_document(CONTRACT, **model_server.settings("openai"))
    turn = document.ask("Improve the writing")
    risky = row(turn, "subcontract")
    expect(risky).to_contain_text("Check the meaning")
    expect(risky.locator("del .meaning")).to_contain_text("not")
    assert_accessible(document.page)

    press(turn, "Accept the other one")
    expect(turn).to_contain_text("1 change applied.")
    assert "may not subcontract" in document.stored_text()
    press(risky, "Confirm")
    expect(document.sheet).to_contain_text(changes[2])


def test_a_failed_verifier_is_explained_in_plain_words(open_document, model_server):
    change = {"paragraph_id": 2, "new_text": "The supplier may not outsource the work."}
    model_server.queue({"changes": [change]}, Fails(401))
    document = open_document(CONTRACT, verifier="model", **model_server.settings("openai"))
    turn = document.ask("Improve the writing")
    expect(turn).to_contain_text("The full check of the meaning could not be run")
    expect(row(turn, "outsource")).to_contain_text("Read it before you confirm it.")
    expect(turn).not_to_contain_text("verifier")


def test_a_claim_that_the_document_does_not_back_is_marked_also_after_a_reload(
    open_document, model_server
):
    pieces = ["👋🏽 The design costs 1,000 [[§8]]. ", "Building costs 9,000 [[§10]]."]
    model_server.queue(Says(pieces))
    document = open_document(CONTRACT, **model_server.settings("openai"))
    marked = document.ask("What does each item cost?").locator(".answer mark")
    expect(marked).to_have_text("Building costs 9,000")
    document.page.reload()
    expect(marked).to_have_text("Building costs 9,000")


def test_a_check_before_signing_puts_substance_first_and_steps_through_related_places(
    open_document, assert_accessible
):
    document = open_document(CONTRACT)
    press(document.page, "Check it before signing")
    turn = document.turns.first
    expect(turn.get_by_role("heading", level=3)).to_contain_text(["Figures", "Spelling"])
    expect(turn.get_by_role("button", name="Fix 1 error")).to_be_visible()
    total = turn.locator(".item", has_text="3,500")
    for text in ("1,000", "2,000", "3,500"):
        press(total, "Next place")
        expect(document.sheet.locator(".flash")).to_have_text(text)
    assert_accessible(document.page)

    term = turn.locator(".item", has_text="thirty (60)")
    expect(term.locator(".mend")).to_have_count(2)
    term.locator(".mend", has_text="thirty (30)").click()
    expect(term).to_contain_text("Applied")
    assert "in thirty (30) days" in document.stored_text()

    press(document.ask("Add a row to the table: Painting, 500"), "Accept")
    expect(total).to_contain_text("What this was worked out from has changed")
    expect(total.locator(".mend")).to_have_count(0)


def test_a_reply_limited_to_the_selection_offers_the_whole_document(open_document):
    document = open_document(CONTRACT)
    document.select("The supplier")
    turn = document.ask("Fix the mistakes")
    expect(turn).to_contain_text("Limited to the selection.")
    press(turn, "Do the whole document")
    expect(document.turns.last.locator(".item.change ins")).to_have_text("receive")


def test_steps_are_shown_as_they_are_taken_and_what_was_not_done_is_said(
    open_document, model_server
):
    hold = threading.Event()
    model_server.queue(
        uses("search", query="depot"),
        uses("cannot_do", part="send it", reason="There is no mail."),
        Says(["Nothing ", "was changed."], hold=hold),
    )
    window = {"permissions": ["clipboard-read", "clipboard-write"]}
    document = open_document(CONTRACT, window=window, **model_server.settings("openai"))
    turn = document.send("Add a section on delivery and then send it to Marta")
    expect(turn.locator(".aside").first).to_contain_text("depot")
    hold.set()
    expect(turn.locator(".notice")).to_contain_text("There is no mail.")
    press(turn, "Copy the reply")
    expect(turn).to_contain_text("Copied.")
    assert document.page.evaluate("navigator.clipboard.readText()") == "Nothing was changed."


def test_a_replacement_counts_its_places_by_tab_and_spares_those_unticked(
    open_document, assert_accessible
):
    tabs = [
        tab("t.0", body("Acme builds it, and Acme paints it.", "Acme signs.")),
        tab("t.1", body("The invoice is from Acme.")),
    ]
    document = open_document({"title": "Order", "tabs": tabs})
    turn = document.ask('Replace "Acme" with "Bolt" everywhere')
    expect(turn.get_by_text("4 places")).to_have_count(1)
    expect(turn.locator("summary")).to_contain_text(["(3)", "(1)"])
    turn.locator("summary").first.click()
    turn.get_by_role("checkbox").nth(1).uncheck()
    assert_accessible(document.page)
    document.page.reload()
    expect(turn).to_contain_text("In 3 of 4 places")
    press(turn, "Accept")
    expect(turn).to_contain_text("Applied")
    assert document.stored_text().splitlines() == [
        "Bolt builds it, and Acme paints it.",
        "Bolt signs.",
        "The invoice is from Bolt.",
    ]
    document.page.evaluate("sessionStorage.clear()")
    document.page.reload()
    expect(turn).to_contain_text("In 3 of 4 places")
    document.choose("History")
    expect(document.page.locator(".entry summary")).to_have_text("Acme → Bolt")


def test_each_place_of_a_replacement_shows_the_article_that_it_gets(open_document):
    document = open_document("El Contractista signa avui.\n\nLa garantia és del Contractista.")
    turn = document.ask("Canvia «Contractista» per «Ajuntament» a tot el document")
    turn.locator("summary").click()
    expect(turn.locator(".occurrences ins")).to_have_text(["L'Ajuntament", "de l'Ajuntament"])
    turn.get_by_role("checkbox").first.uncheck()
    expect(turn.locator(".occurrences ins")).to_have_text(["de l'Ajuntament"])


def test_an_edit_to_a_table_names_its_place_and_is_not_told_as_done(open_document):
    document = open_document(CONTRACT)
    turn = document.ask('Change "2,000" to "2,500"')
    expect(turn.locator(".item")).to_contain_text("Building · Price")
    turn = document.ask('Remove the row "Design"')
    expect(turn.locator(".formatting")).to_have_text("Removes the row “Design”")


def test_a_move_shows_its_text_once_and_says_where_it_goes(open_document):
    clauses = {"1. Work": "It starts in May.", "2. Price": "It is fixed.", "3. Term": "A year."}
    document = open_document("".join(f"## {name}\n\n{text}\n\n" for name, text in clauses.items()))
    turn = document.ask("Move clause 1 after clause 2")
    note = "Moves “1. Work” to just before “3. Term”"
    expect(turn.locator(".formatting")).to_have_text(note)
    expect(turn.locator(".moved")).to_have_text("2. Work It starts in May.")
    expect(turn.locator("del, ins")).to_have_text(["2", "1"])
    press(turn, "Confirm")
    expect(document.sheet.locator("h3")).to_have_text(["1. Price", "2. Work", "3. Term"])
    needless = document.ask("Renumber the clauses")
    expect(needless.locator(".notice.info")).to_contain_text("already in order")
    document.choose("History")
    expect(document.page.locator(".entry summary").first).to_have_text(note)


def test_closest_passages_are_set_apart_from_answers(open_document):
    document = open_document("The landlord repairs the boiler.\n\nThe treasurer is Marta Vidal.")
    near = document.ask("When does the landlord repair the roof?")
    expect(near.locator(".passages")).to_contain_text("boiler")
    expect(document.ask("Who is the treasurer?").locator(".passages")).to_have_count(0)


def test_new_text_goes_to_the_tab_on_show(open_document):
    tabs = [tab("t.0", body("The order.")), tab("t.1", body("The invoice."))]
    document = open_document({"title": "Order", "tabs": tabs})
    document.page.locator(".tabs button").last.click()
    document.ask('Add "Thank you." at the end').locator(".button.primary").click()
    expect(document.sheet.locator("p")).to_have_text(["The invoice.", "Thank you."])


def test_a_finding_is_closed_once_an_edit_elsewhere_has_cured_it(open_document):
    document = open_document("# Terms\n\nWe pay (in euros on Friday.\n\nWe sign (in ink today.")
    turn = document.ask("Check it before signing")
    cured, left = (turn.locator(".item", has_text=text) for text in ("euros", "ink"))
    press(document.ask('Replace "Friday" with "Friday)"'), "Accept")
    expect(cured).to_contain_text("The checks no longer find this")
    expect(left.get_by_role("button", name="Comment")).to_be_visible()
    press(document.turns.last, "Undo")
    expect(cured.get_by_role("button", name="Comment")).to_be_visible()
