"""Runs that are overtaken, restored from a backup, or outlived by their rights."""

import pytest

from docmile.audits import manage, report
from docmile.audits.runs import RunSteps
from docmile.cli import audit_views
from tests.support.audits import CLEAN, TYPO, create, run, running_worker
from tests.support.processes import wait_for
from tests.support.web import USER


def list_while(owner, audit, google, meanwhile):
    """Have ``meanwhile`` happen while a run is waiting for Drive's listing."""
    google.faults.before("list", meanwhile)
    return RunSteps(owner.settings, owner.db).list_documents(manage.open_run(owner.db, audit))


@pytest.fixture
def folder(google):
    folder = google.add_folder("Team")
    for _ in range(3):
        google.add_text(TYPO, parent=folder)
    return folder


def test_a_cancelled_listing_takes_no_document_from_the_next_run(either_owner, google, folder):
    owner, audit = either_owner, create(either_owner, folder)

    def start_afresh():
        manage.pause(owner, audit)
        run(owner, audit)

    list_while(owner, audit, google, start_afresh)
    totals = report.report(owner, audit).totals
    assert (totals.checked, totals.new) == (3, 3)


def test_a_listing_under_way_shows_no_title_to_whoever_takes_over(
    owner, make_owner, google, folder
):
    audit = create(owner, folder)
    admin = make_owner("admin@example.com", admins=["admin@example.com"])
    list_while(owner, audit, google, lambda: manage.take_over(admin, audit))
    assert report.report(admin, audit).documents == []


def test_removing_an_audit_while_it_lists_is_no_error(owner, google, folder, caplog):
    audit = create(owner, folder)
    assert list_while(owner, audit, google, lambda: manage.remove(owner, audit))[1] == 0
    assert not caplog.records


def test_a_run_whose_workflows_are_gone_carries_on_where_it_stopped(either_owner, google, folder):
    owner, audit = either_owner, create(either_owner, folder)
    steps, run_id = RunSteps(owner.settings, owner.db), manage.open_run(owner.db, audit)
    steps.list_documents(run_id)
    steps.check_batch(run_id, 0)
    with running_worker(owner.settings):
        wait_for(lambda: manage.get(owner, audit).last_run.finished_at)
    last = manage.get(owner, audit).last_run
    assert (last.id, last.status, last.totals.checked) == (run_id, "finished", 3)
    assert len(google.reads) == 3


def test_a_run_that_finds_nothing_does_not_show_the_last_one(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc)
    run(owner, audit)
    google.trash(doc)
    found = run(owner, audit)
    assert (found.documents, found.totals.open) == ([], 0)


def test_the_service_account_is_lost_with_the_right_to_use_it(make_caller, google, tmp_path):
    google.service_account_key(key := tmp_path / "key.json")
    admin = make_caller(google, admins=[USER], service_account=key)
    audit = create(admin, google.add_text(CLEAN), service_account=True, cron="0 9 * * 1")
    found = run(make_caller(google, service_account=key), audit)
    assert google.reads == []
    assert found.audit.pause_reason.code == "NOT_ADMIN"


def test_a_run_that_can_never_end_is_given_up(docmile, google, monkeypatch):
    tries = []
    monkeypatch.setattr(RunSteps, "finish_if_done", lambda _, run_id: tries.append(run_id))
    failure = docmile.json("audit", "run", google.add_text(CLEAN), status=1)
    assert (failure["error"]["code"], len(tries), len(google.reads)) == ("INTERNAL_ERROR", 3, 1)


def test_a_run_that_waits_for_a_worker_says_so(owner):
    started = manage.start(owner, create(owner, "doc"))
    assert "No worker is running" in audit_views.audit(started, workers=0).plain
