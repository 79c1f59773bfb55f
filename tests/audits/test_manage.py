import pytest

from docmile.accounts.users import erase
from docmile.audits import manage, report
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
