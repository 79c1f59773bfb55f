import pytest

from docmile.accounts.users import erase
from docmile.audits import manage, report
from docmile.audits.definition import Definition
from docmile.audits.targets import try_targets
from docmile.errors import DocmileError
from docmile.store import audit_documents, audits
from tests.support.audits import TYPO, audit_settings, create, run
from tests.support.web import USER

FOLDER = "https://drive.google.com/drive/folders/abc"


def code_of(action, *arguments, **options):
    with pytest.raises(DocmileError) as raised:
        action(*arguments, **options)
    return raised.value.code


@pytest.mark.parametrize(
    "schedule",
    [
        {"cron": "every monday"},
        {"cron": "61 * * * *"},
        {"cron": "* * * * * *"},
        {"cron": "0 0 31 2 *"},
        {"cron": "R 9 * * 1"},
        {"cron": ""},
        {"cron": "0 9 * * 1", "timezone": "Europe/Barcelona"},
        {"cron": "0 9 * * 1", "timezone": "../../etc/passwd"},
    ],
)
def test_an_invalid_schedule_is_refused(either_owner, schedule):
    assert code_of(create, either_owner, "doc", **schedule) == "BAD_SCHEDULE"
    assert manage.list_audits(either_owner).audits == []


def test_the_next_run_is_in_the_audits_time_zone(owner):
    due = manage.get(
        owner, create(owner, "doc", cron="0 9 * * mon", timezone="Europe/Madrid")
    ).next_run
    assert (due.hour, due.weekday(), due.tzname()[:2]) == (9, 0, "CE")


def test_what_could_never_run_is_refused_at_once(make_owner, make_caller, google):
    narrow = make_owner(scopes=["openid", "documents"])
    assert code_of(create, narrow, FOLDER) == "MISSING_SCOPE"
    assert code_of(create, narrow, "https://example.org/doc") == "BAD_DOCUMENT_ID"
    assert code_of(create, narrow, "doc", checks=["model"]) == "NEEDS_MODEL"
    assert code_of(create, narrow, "doc", digest=True) == "NO_DIGEST_CHANNEL"
    assert code_of(create, narrow, "doc", service_account=True) == "NOT_ADMIN"
    stranger = make_caller(google, "new@example.com", **audit_settings(google))
    assert code_of(create, stranger, "doc") == "NO_STORED_GRANT"


def test_an_administrator_can_audit_as_the_service_account(make_caller, google, tmp_path):
    doc = google.add_text(TYPO, everybody=None)
    google.share(doc, google.service_account_key(tmp_path / "key.json"), "viewer")
    admin = make_caller(google, admins=[USER], service_account=tmp_path / "key.json")
    assert run(admin, create(admin, doc, service_account=True)).totals.open == 1


def test_starting_twice_is_one_run(either_owner):
    audit = create(either_owner, "doc")
    assert manage.start(either_owner, audit).last_run == manage.start(either_owner, audit).last_run


def test_nobody_else_reaches_an_audit(owner, make_owner):
    audit, other = create(owner, "doc"), make_owner("colleague@example.com")
    for action in (
        manage.get,
        manage.pause,
        manage.resume,
        manage.start,
        manage.take_over,
        manage.remove,
        report.report,
    ):
        assert code_of(action, other, audit) == "NOT_FOUND"
    assert code_of(manage.list_audits, other, everyone=True) == "NOT_ADMIN"


def test_an_administrator_takes_over_a_schedule_but_not_its_findings(owner, make_owner, google):
    audit = create(owner, google.add_text(TYPO), cron="0 9 * * 1")
    run(owner, audit)
    google.revoke(owner.email)
    assert run(owner, audit).audit.paused
    admin = make_owner("admin@example.com", admins=["admin@example.com"])
    assert [view.owner for view in manage.list_audits(admin, everyone=True).audits] == [owner.email]
    assert code_of(report.report, admin, audit) == "NOT_FOUND"
    assert not manage.take_over(admin, audit).paused
    assert report.report(admin, audit).documents == []
    assert run(admin, audit).totals.new == 1
    assert code_of(manage.get, owner, audit) == "NOT_FOUND"


def test_erasing_a_user_leaves_nothing_of_their_audits(either_owner, google):
    run(either_owner, create(either_owner, google.add_text(TYPO)))
    erase(either_owner.db, either_owner.settings, either_owner.user_id)
    with either_owner.db.connect() as connection:
        for table in (
            audits.audits,
            audits.runs,
            audit_documents.documents,
            audit_documents.findings,
        ):
            assert connection.execute(table.select()).all() == []


def test_an_edit_keeps_the_history_and_whatever_it_does_not_name(either_owner, google):
    owner, doc = either_owner, google.add_text(TYPO)
    audit = create(owner, doc, name="Weekly", cron="0 9 * * 1")
    run(owner, audit)
    manage.start(owner, audit)
    assert manage.edit(owner, audit, {"cron": "0 8 * * 2"}).last_run.status == "queued"
    edited = manage.edit(owner, audit, {"targets": [doc, google.add_text(TYPO)]})
    assert (edited.definition.name, edited.next_run.hour) == ("Weekly", 8)
    assert edited.last_run.status == "cancelled"
    found = run(owner, audit)
    assert (len(found.runs), found.totals.open, found.totals.new) == (3, 2, 1)

    manage.edit(owner, audit, {"checks": ["style"]})
    assert run(owner, audit).totals.resolved == 0


def test_an_edit_is_checked_like_a_new_audit(owner, make_owner):
    audit, other = create(owner, "doc"), make_owner("colleague@example.com")
    assert code_of(manage.edit, owner, audit, {"cron": "never"}) == "BAD_SCHEDULE"
    assert code_of(manage.edit, owner, audit, {"service_account": True}) == "NOT_ADMIN"
    assert code_of(manage.edit, other, audit, {"name": "Mine"}) == "NOT_FOUND"


def test_running_its_targets_again_leaves_an_edited_audit_alone(owner):
    first = manage.one_off(owner, Definition(targets=["doc"])).id
    manage.edit(owner, first, {"cron": "0 9 * * 1"})
    assert manage.one_off(owner, Definition(targets=["doc"])).id != first
    assert manage.get(owner, first).next_run


@pytest.mark.parametrize("between", [" ", ", ", ";", "\u00a0", ""])
def test_two_addresses_on_a_line_are_two_targets(owner, between):
    both = [f"https://docs.google.com/document/d/{id_}/edit" for id_ in "ab"]
    assert manage.get(owner, create(owner, between.join(both))).definition.targets == both


def test_a_repeated_request_makes_one_audit(owner):
    made = [manage.create(owner, Definition(targets=["doc"], name=n), "form-1") for n in "ab"]
    [audit] = manage.list_audits(owner).audits
    assert ({each.id for each in made}, audit.definition.name) == ({audit.id}, "b")


def test_targets_are_tried_with_and_without_drive(owner, make_owner, google):
    given = [google.add_text(TYPO, title="Acta"), google.add_folder("Team")]
    given += [google.add_text(TYPO, everybody=None), "https://example.org/doc"]

    def outcomes(caller):
        tried = try_targets(caller, Definition(targets=given)).targets
        return [each.error.code if each.error else each.title for each in tried]

    assert outcomes(owner) == ["Acta", "Team", "NOT_FOUND", "BAD_DOCUMENT_ID"]
    narrow = make_owner("narrow@example.com", scopes=["openid", "documents"])
    assert outcomes(narrow) == ["", "MISSING_SCOPE", "NO_ACCESS", "BAD_DOCUMENT_ID"]


def test_only_what_the_server_has_is_offered(make_owner, tmp_path):
    bare = manage.list_audits(make_owner(admins=[USER]))
    assert (bare.can_send_digest, bare.can_use_service_account) == (False, False)
    (key := tmp_path / "key.json").touch()
    admin = make_owner(admins=[USER], smtp_url="smtp://127.0.0.1:1", service_account=key)
    full = manage.list_audits(admin)
    assert (full.can_send_digest, full.can_use_service_account) == (True, True)


def test_an_audit_remembers_that_it_uses_drive_when_its_grant_dies(owner, google):
    audit = create(owner, google.add_folder("Team"), google.add_text(TYPO))
    run(owner, audit)
    google.revoke()
    assert run(owner, audit).audit.uses_drive


def test_a_definition_saved_without_consistency_stays_without_it(owner, google):
    audit = create(owner, google.add_text(TYPO), checks=["proofreading", "style", "structure"])
    assert "consistency" not in manage.edit(owner, audit, {"name": "Old"}).definition.checks
    assert "consistency" in manage.get(owner, create(owner, "doc")).definition.checks
