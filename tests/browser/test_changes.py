"""Changes and highlights, from the preview to undo."""

from playwright.sync_api import expect

from tests.support.panel import press, row

REPORT = """# Report

We will **recieve** the goods on Monday.

They need a seperate order.

The invoice will definately follow."""


def test_some_changes_are_accepted_and_one_is_undone_from_the_history(
    open_document, google, assert_accessible
):
    document = open_document(REPORT)
    original = document.stored_text()
    turn = document.ask("Fix the mistakes")
    expect(turn.locator("ins")).to_have_text(["receive", "separate", "definitely"])
    assert not google.writes

    press(row(turn, "receive"), "Accept")
    expect(row(turn, "receive")).to_contain_text("Applied")
    expect(document.sheet.locator("strong")).to_have_text("receive")
    press(row(turn, "separate"), "Discard")
    assert_accessible(document.page)
    press(row(turn, "definitely"), "Accept")
    expect(row(turn, "definitely")).to_contain_text("Applied")
    assert document.stored_text() == (
        original.replace("recieve", "receive").replace("definately", "definitely")
    )

    document.choose("History")
    oldest = document.page.locator(".entry").last
    press(oldest, "Undo")
    expect(oldest).to_contain_text("Undone")
    assert_accessible(document.page)
    assert document.stored_text() == original.replace("definately", "definitely")
    document.choose("Assistant")
    expect(row(turn, "receive")).to_contain_text("Undone")


def test_changes_become_suggestions_which_undo_withdraws(open_document):
    document = open_document(REPORT)
    original = document.stored_text()
    turn = document.ask("Fix the mistakes")
    press(turn, "Suggest all")
    expect(turn).to_contain_text("3 changes suggested.")
    expect(document.sheet.locator("p:has(ins, del)")).to_have_count(3)
    press(turn, "Undo")
    expect(document.sheet.locator("ins, del")).to_have_count(0)
    assert document.stored_text() == original


def test_where_google_refuses_suggestions_the_changes_can_still_be_accepted(open_document, google):
    google.features.suggestions = "refused"
    turn = open_document(REPORT).ask("Fix the mistakes")
    press(turn, "Suggest all")
    expect(turn.get_by_role("alert")).to_be_visible()
    press(turn, "Accept all")
    expect(turn).to_contain_text("3 changes applied.")


def test_a_collaborators_edit_is_kept_and_the_change_it_overtook_says_why(open_document, google):
    document = open_document(REPORT)
    turn = document.ask("Fix the mistakes")
    theirs = {"containsText": {"text": "a seperate", "matchCase": True}, "replaceText": "another"}
    preface = {"location": {"index": 8}, "text": "A new first line.\n"}
    google.edit(document.id, [{"replaceAllText": theirs}, {"insertText": preface}])

    press(turn, "Accept all")
    expect(turn).to_contain_text("2 changes applied.")
    expect(row(turn, "separate")).to_contain_text("Text changed")
    expect(row(turn, "separate").locator(".notice")).to_contain_text("was edited")
    expect(document.sheet.locator("p")).to_have_text(
        [
            "A new first line.",
            "We will receive the goods on Monday.",
            "They need another order.",
            "The invoice will definitely follow.",
        ]
    )


def test_a_rewrite_can_be_asked_for_again_and_is_written_only_once_confirmed(
    open_document, google, model_server
):
    drafts = ["They require a separate order.", "A separate order is required."]
    model_server.queue(*({"changes": [{"paragraph_id": 3, "new_text": text}]} for text in drafts))
    document = open_document(REPORT, **model_server.settings("openai"))
    press(document.page, "Quick actions")
    document.page.get_by_label("Apply plain fixes at once").check()
    document.select("They need a seperate order.")

    first = document.ask("Make it more formal")
    expect(first).to_contain_text("Nothing is written until you confirm.")
    press(first, "Another version")
    expect(first).to_contain_text("Discarded")
    confirm = document.turns.nth(1).get_by_role("button", name="Confirm")
    confirm.wait_for()
    assert not google.writes
    confirm.click()
    expect(document.chip).to_have_text(drafts[1])
    assert drafts[1] in document.stored_text()


def test_plain_fixes_are_applied_at_once_if_asked_but_never_in_chat_mode(open_document, google):
    document = open_document(REPORT)
    press(document.page, "Quick actions")
    document.page.get_by_label("Apply plain fixes at once").check()
    document.choose("Chat")
    document.ask("Fix the mistakes")
    assert not google.writes

    document.choose("Edit")
    expect(document.ask("Fix the mistakes")).to_contain_text("3 changes applied.")
    expect(document.sheet).to_contain_text("a separate order")
    assert len(google.writes) == 1


def test_what_the_validator_rejected_is_listed_with_the_reason(open_document, model_server):
    model_server.default = {"changes": [{"paragraph_id": 2, "find": "zebra", "replace": "zebras"}]}
    document = open_document("# Report\n\nAll is well.", **model_server.settings("openai"))
    turn = document.ask("Fix the mistakes")
    expect(turn.get_by_text("1 change was rejected")).to_be_visible()
    expect(turn.get_by_role("listitem")).to_contain_text("zebra")


def test_highlights_are_revealed_fixed_commented_and_dismissed_for_good(
    open_document, google, assert_accessible
):
    document = open_document(REPORT)
    turn = document.ask("Are there any mistakes?")
    assert document.painted("error") == ["recieve", "seperate", "definately"]
    row(turn, "seperate").get_by_role("link").click()
    expect(document.sheet.locator(".flash")).to_have_text("They need a seperate order.")
    assert document.painted("revealed") == ["seperate"]
    assert_accessible(document.page)

    press(row(turn, "recieve"), "Fix")
    expect(row(turn, "recieve")).to_contain_text("Applied")
    assert document.painted("error") == ["seperate", "definately"]
    press(row(turn, "seperate"), "Comment")
    expect(row(turn, "seperate")).to_contain_text("Commented")
    assert "insertComment" in google.writes[-1].body["requests"][0]
    press(row(turn, "definately"), "Dismiss")
    expect(row(turn, "definately")).to_contain_text("Dismissed")
    expect(document.ask("Are there any mistakes?").locator("del")).to_have_text(["seperate"])


def test_a_paragraph_is_selected_and_fixed_by_keyboard_alone(open_document):
    document = open_document(REPORT)
    page = document.page

    def tab_to(target, key="Tab"):
        for _ in range(20):
            page.keyboard.press(key)
            if target.evaluate("element => element === document.activeElement"):
                return
        raise AssertionError(f"The keyboard never reaches {target}")

    tab_to(page.get_by_role("region", name="Document", exact=True))
    for _ in range(3):
        page.keyboard.press("Alt+ArrowDown")
    expect(document.chip).to_have_text("They need a seperate order.")
    tab_to(document.box)
    page.keyboard.type("Fix the mistakes\n")
    expect(document.turns.locator("ins")).to_have_text(["separate"])
    tab_to(page.get_by_role("button", name="Accept"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("body > [role=status]")).to_have_text("1 change applied.")
    expect(row(document.turns, "separate")).to_be_focused()


def test_a_change_of_formatting_is_put_in_words(open_document):
    document = open_document(REPORT)
    turn = document.ask('Make "Monday" bold')
    expect(turn.locator(".formatting")).to_have_text("“Monday”: bold")
    press(turn, "Accept")
    expect(document.sheet.locator("strong")).to_have_text(["recieve", "Monday"])
