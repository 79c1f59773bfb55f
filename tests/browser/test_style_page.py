"""The house style editor."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.panel import sign_in


@pytest.fixture
def editor(page, web):
    sign_in(page, web)
    page.goto(f"{web.url}/style")
    return page


def stored(web):
    return web.bearer().get("/api/v1/style").json()["personal"]


def upload(page, name, text):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def test_a_half_written_term_is_refused_and_nothing_typed_is_lost(editor, web, assert_accessible):
    preferred = editor.get_by_role("region", name="Preferred terms")
    preferred.get_by_role("button", name="Add a term").click()
    editor.keyboard.type("e-mail")
    editor.get_by_role("region", name="Banned").get_by_role("button", name="Add a term").click()
    editor.get_by_label("Accepted words").fill("Docmile\n\nHunspell\n")
    editor.get_by_role("button", name="Save").click()
    expect(editor.get_by_role("alert")).to_contain_text("“e-mail” is incomplete")
    assert_accessible(editor)

    preferred.get_by_label("Write").fill("email")
    editor.get_by_role("button", name="Save").click()
    expect(editor.get_by_role("main")).to_contain_text("Saved.")
    style = stored(web)
    assert style["preferred"] == [{"avoid": "e-mail", "use": "email", "note": ""}]
    assert (style["accepted"], style["banned"]) == (["Docmile", "Hunspell"], [])


def test_a_long_glossary_is_imported_searched_and_exported(editor, web):
    editor.get_by_label("Notes for the model").fill("Be brief.")
    rows = "".join(f"old{n},new{n}\n" for n in range(500))
    upload(editor, "glossari català.csv", f"avoid,use\n{rows}")
    editor.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(editor.get_by_role("main")).to_contain_text("Imported glossari català.csv.")
    expect(editor.get_by_role("button", name="Show more (460)")).to_be_visible()

    editor.get_by_label("Find a term").fill("NEW499")
    editor.get_by_role("button", name="Remove this term").click()
    with editor.expect_download() as download:
        editor.get_by_role("button", name="Export").click()
    exported = json.loads(download.value.path().read_bytes())
    assert [term["avoid"] for term in exported["preferred"]] == [f"old{n}" for n in range(499)]
    assert stored(web)["notes"] == "Be brief."


def test_an_unclear_glossary_is_previewed_and_its_columns_chosen(editor, web, assert_accessible):
    upload(editor, "terms.csv", "Ours;Theirs\npost;mail\n")
    dialog = editor.get_by_role("dialog")
    expect(dialog).to_contain_text("may be headings")
    expect(dialog.get_by_role("button", name="Import")).to_be_disabled()
    dialog.get_by_label("Column 1").select_option("use")
    dialog.get_by_label("Column 2").select_option("avoid")
    expect(dialog).to_contain_text("Write “post” instead of “mail”")
    assert_accessible(editor)
    assert stored(web)["preferred"] == []
    dialog.get_by_role("button", name="Import").click()
    expect(dialog).to_have_count(0)
    expect(editor.get_by_role("button", name="Import")).to_be_focused()
    assert stored(web)["preferred"] == [{"avoid": "mail", "use": "post", "note": ""}]


def test_enter_saves_and_keeps_what_was_saved_elsewhere_or_typed_meanwhile(editor, web):
    editor.set_viewport_size({"width": 320, "height": 640})
    banned = editor.get_by_role("region", name="Banned")
    banned.get_by_role("button", name="Add a term").click()
    web.bearer().put("/api/v1/style/personal", json={"banned": ["theirs"], "notes": "Theirs."})
    editor.keyboard.type("mine\n")
    expect(editor.get_by_role("main")).to_contain_text("changes made in another window")
    assert [entry["term"] for entry in stored(web)["banned"]] == ["mine", "theirs"]
    expect(banned.get_by_text("Why (optional)").last).to_be_visible()

    held = []
    editor.route("**/style/personal?*", lambda route: held.append(route), times=1)
    editor.get_by_role("button", name="Save").click()
    editor.get_by_label("Accepted words").fill("Meanwhile")
    held[0].continue_()
    expect(editor.get_by_role("button", name="Save")).to_be_enabled()
    expect(editor.get_by_role("main")).to_contain_text("unsaved changes")
    editor.get_by_role("button", name="Save").click()
    expect(editor.get_by_role("main")).to_contain_text("Saved.")
    assert (stored(web)["accepted"], stored(web)["notes"]) == (["Meanwhile"], "Theirs.")


def test_saving_keeps_what_was_dismissed_meanwhile_until_it_is_restored(editor, web):
    editor.get_by_label("Accepted words").fill("Docmile")
    web.bearer().post("/api/v1/style/dismissals", json={"keys": ["one", "two"]})
    editor.get_by_role("button", name="Save").click()
    restore = editor.get_by_role("button", name="Show 2 dismissed highlights again")
    restore.click()
    expect(restore).to_have_count(0)
    assert (stored(web)["accepted"], stored(web)["dismissed"]) == (["Docmile"], [])


@pytest.mark.parametrize("email", ["editor@example.com", "admin@example.com"])
def test_only_an_administrator_can_edit_the_organisations_style(page, make_web, email):
    web = make_web(admins=["admin@example.com"])
    sign_in(page, web, email=email)
    page.goto(f"{web.url}/style")
    page.get_by_role("radio", name="Organisation").check()
    is_admin = email.startswith("admin")
    expect(page.get_by_label("Accepted words")).to_be_editable(editable=is_admin)
    expect(page.get_by_role("button", name="Save")).to_be_visible(visible=is_admin)
