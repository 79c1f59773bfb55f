"""Runs that did not read everything say so, and keep the last real results."""

import pytest

from docmile.audits import manage, report
from docmile.audits.export import export
from docmile.audits.runs import RunSteps
from docmile.service import style
from tests.support.audits import TYPO, create, prepend, run, states


@pytest.fixture
def folder(google):
    folder = google.add_folder("Team")
    for _ in range(2):
        google.add_text(TYPO, parent=folder)
    return folder


def test_a_folder_that_cannot_be_listed_keeps_its_results(
    either_owner, google, folder, backoff_waits
):
    audit = create(either_owner, folder)
    assert run(either_owner, audit).warning is None
    google.faults.fail("list", 500, times=99)
    found = run(either_owner, audit)
    assert (found.totals.open, found.totals.resolved, found.totals.failed) == (2, 0, 3)
    assert [past.measured for past in found.runs] == [False, True]
    assert states(found) == [("recieve", "open")] * 2
    for form in ("html", "csv", "json"):
        assert "could not read any document" in export(found, form, "en").decode()
    google.faults.clear()
    again = run(either_owner, audit)
    assert (again.warning, again.totals.open, again.totals.new) == (None, 2, 0)
    assert [document.error for document in again.documents] == [None, None]


def test_with_nothing_read_no_zero_is_given(owner):
    found = run(owner, create(owner, "missing"))
    assert (found.warning.code, found.runs[0].measured) == ("RUN_INCOMPLETE", False)
    assert "Open findings" not in export(found, "html", "en").decode()


@pytest.mark.parametrize("moment", ["queued", "listing", "listed"])
def test_a_run_under_way_and_then_stopped_keeps_the_last_results(owner, google, folder, moment):
    audit = create(owner, folder)
    for document in run(owner, audit).documents:
        prepend(google, document.id, "So. ")
    run_id = manage.open_run(owner.db, audit)
    if moment == "listing":
        google.faults.before("list", lambda: manage.pause(owner, audit))
    if moment != "queued":
        RunSteps(owner.settings, owner.db).list_documents(run_id)
    for _ in range(2):
        found = report.report(owner, audit)
        assert (found.totals.open, len(states(found)), found.warning.code) == (
            2,
            2,
            "RUN_INCOMPLETE",
        )
        manage.pause(owner, audit)
    assert not found.runs[0].measured


def test_what_may_no_longer_be_read_is_not_shown(owner, google):
    doc = google.add_text(TYPO, everybody=None)
    google.share(doc, owner.email, "viewer")
    audit = create(owner, doc)
    assert run(owner, audit).totals.open == 1
    google.share(doc, owner.email, None)
    found = run(owner, audit)
    assert (states(found), found.totals.open, found.totals.failed) == ([], 0, 1)


def test_every_count_follows_a_dismissal(owner, folder):
    audit = create(owner, folder)
    style.dismiss(owner, [run(owner, audit).documents[0].findings[0].key])
    assert manage.list_audits(owner).audits[0].last_run.totals.open == 1
    found = report.report(owner, audit)
    assert found.totals == found.runs[0].totals
