from concurrent.futures import ThreadPoolExecutor

import pytest

from docmile.checks.style.house_style import HouseStyle
from docmile.checks.style.sheet import SheetChoice
from docmile.errors import BadInput, Conflict, Forbidden
from docmile.service import style
from docmile.service.ask import AskRequest, ask
from docmile.store import styles


def test_everyone_gets_the_organisations_style_and_only_their_own(make_caller, google):
    admin, user = (
        make_caller(google, f"{n}@example.com", admins=["admin@example.com"])
        for n in ("admin", "user")
    )
    style.import_style(admin, "organisation", b'banned = ["synergy"]')
    style.import_style(admin, "personal", b'accepted = ["Docmile"]')
    with pytest.raises(Forbidden):
        style.import_style(user, "organisation", b'banned = ["work"]')
    effective = style.effective_style(user)
    assert ([entry.term for entry in effective.banned], effective.accepted) == (["synergy"], ())


def test_simultaneous_dismissals_are_all_kept(make_caller, google, either_database_url):
    caller, keys = make_caller(google, database_url=either_database_url), list("abcdefgh")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda key: style.dismiss(caller, [key]), keys))
    assert list(style.effective_style(caller).dismissed) == keys


def test_an_import_and_its_preview_name_every_rule_that_gives_way(make_caller, google):
    caller, glossary = make_caller(google), b"e-mail;mail\nlink;nexe\nsynergy;sinergia\n"
    style.import_style(caller, "personal", b"mail;correu\nlink;nexe\nsinergia;\napp;aplicacio\n")
    preview = style.preview_import(caller, "personal", glossary, "", SheetChoice())
    stored = style.import_style(caller, "personal", glossary)
    assert preview.imported == stored.imported
    assert [ruling.subject for ruling in stored.imported.removed.rulings] == ["mail", "sinergia"]
    assert [r.subject for r in stored.personal.rulings] == ["e-mail", "link", "synergy", "app"]


def test_a_save_from_an_older_version_is_refused(make_caller, google):
    caller = make_caller(google)
    older = style.get_style(caller).versions.personal
    newer = style.set_style(caller, "personal", HouseStyle(banned=["one"]), older).versions.personal
    with pytest.raises(Conflict):
        style.set_style(caller, "personal", HouseStyle(banned=["two"]), older)
    assert style.set_style(caller, "personal", HouseStyle(), newer).personal.size == 0


def test_only_new_contradictions_are_refused(make_caller, google):
    caller, old = make_caller(google), HouseStyle(accepted=["a"], banned=["a"])
    styles.update(caller.db, caller.user_id, lambda _: old)
    assert (
        style.set_style(caller, "personal", old.plus(HouseStyle(banned=["b"]))).personal.size == 3
    )
    with pytest.raises(BadInput, match="no rule called"):
        style.set_style(caller, "personal", old.plus(HouseStyle(disabled_rules=["qwerty"])))


def test_a_person_is_told_which_entries_the_organisation_overrules(make_caller, google):
    admin = make_caller(google, "admin@example.com", admins=["admin@example.com"])
    style.import_style(admin, "organisation", b"mail;post")
    [warning] = style.import_style(admin, "personal", b"mail;letter\napp;program").warnings
    assert (warning.code, warning.message.rpartition(": ")[2]) == ("STYLE_OVERRULED", "mail")


def test_a_style_is_built_once_for_each_version_and_not_for_a_question(
    make_caller, google, either_database_url, monkeypatch
):
    caller = make_caller(google, database_url=either_database_url)
    style.set_style(caller, "personal", HouseStyle(banned=["one"], notes="Sé breu."))
    assert style.effective_style(caller) is style.effective_style(caller)
    style.dismiss(caller, ["key"])
    assert style.effective_style(caller).dismissed == ("key",)

    monkeypatch.delattr(styles, "load")
    assert style.style_notes(caller) == HouseStyle(notes="Sé breu.")
    doc = google.add_text("The committee reads the report.")
    assert "committee" in ask(caller, doc, AskRequest(instruction="Who reads the report?")).answer
