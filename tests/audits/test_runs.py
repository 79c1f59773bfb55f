from datetime import datetime

import pytest

from docmile.audits import manage, report
from docmile.audits.runs import RunSteps
from docmile.checks.proofreading.proofreader import Proofreader
from docmile.checks.style.house_style import HouseStyle
from docmile.service import style
from docmile.service.apply import fix_highlights
from docmile.service.undo import undo
from docmile.store import audit_documents, audits, workers
from tests.support.audits import CLEAN, TYPO, create, prepend, replace, run, states
from tests.support.snapshots import texts


def statuses(found):
    return {document.id: document.status for document in found.documents}


def test_each_document_is_found_once_through_folders_shortcuts_and_odd_pages(either_owner, google):
    top, drive = google.add_folder("Top"), google.add_shared_drive("Team")
    inner = google.add_folder("Inner", parent=top)
    docs = [google.add_text(CLEAN, parent=parent) for parent in (top, top, top, inner, drive, None)]
    for target in (docs[0], docs[5], drive, top):
        google.add_shortcut(target, parent=inner)
    google.trash(binned := google.add_text(CLEAN, parent=top))
    google.add_shortcut(binned, parent=top)
    google.add_file("Budget", "sheet", parent=top)
    google.features.page_sizes = [2, 0, 1]
    found = run(either_owner, create(either_owner, top, docs[1]))
    assert statuses(found) == dict.fromkeys(docs, "checked")
    assert sorted(call.document for call in google.reads) == sorted(docs)


def test_throttling_is_waited_out_and_a_refused_document_stops_nothing(
    either_owner, google, backoff_waits
):
    folder = google.add_folder("Top")
    good, private = google.add_text(TYPO, parent=folder), google.add_text(TYPO, everybody=None)
    sheet = google.add_file("Budget", "sheet")
    google.faults.fail("list", 403, times=2)
    google.faults.fail("read", 429, times=2, document=good)
    found = run(either_owner, create(either_owner, private, folder, sheet))
    assert statuses(found) == {good: "checked", private: "failed", sheet: "failed"}
    assert {d.id: d.error.code for d in found.documents if d.error}[private] == "NO_ACCESS"
    assert (found.runs[0].status, found.totals.open, len(backoff_waits)) == ("finished", 1, 4)


def test_findings_are_new_then_open_then_resolved_and_only_changes_are_read(either_owner, google):
    folder = google.add_folder("Top")
    doc, quiet = (google.add_text(text, parent=folder) for text in (TYPO, CLEAN))
    audit = create(either_owner, folder)
    first = run(either_owner, audit)
    assert states(first) == [("recieve", "new")]
    assert states(run(either_owner, audit)) == [("recieve", "open")]
    assert len(google.reads) == 2

    prepend(google, doc, "This is a seperate note.\n")
    moved = run(either_owner, audit)
    assert statuses(moved) == {doc: "checked", quiet: "unchanged"}
    assert states(moved) == [("seperate", "new"), ("recieve", "open")]
    assert moved.documents[0].findings[1].id == first.documents[0].findings[0].id

    replace(google, doc, "recieve", "receive")
    assert states(run(either_owner, audit)) == [("seperate", "open"), ("recieve", "resolved")]
    last = run(either_owner, audit)
    assert states(last) == [("seperate", "open")]
    assert [past.totals.open for past in last.runs] == [1, 1, 2, 1, 1]


def test_a_dismissal_lasts_and_reads_nothing_but_a_new_style_reads_all(either_owner, google):
    doc = google.add_text(TYPO)
    audit = create(either_owner, doc)
    style.dismiss(either_owner, [run(either_owner, audit).documents[0].findings[0].key])
    assert report.report(either_owner, audit).totals.open == 0
    assert (states(run(either_owner, audit)), len(google.reads)) == ([], 1)
    style.import_style(either_owner, "personal", b'banned = ["committee"]', "style.toml")
    assert states(run(either_owner, audit)) == [("committee", "new")]
    style.set_style(either_owner, "personal", HouseStyle.from_json({"banned": ["committee"]}))
    assert states(run(either_owner, audit)) == [("committee", "open"), ("recieve", "open")]


def test_documents_need_no_drive_scope(make_owner, google):
    owner = make_owner(scopes=["openid", "documents"])
    audit = create(owner, google.add_text(TYPO, title="Minutes"))
    run(owner, audit)
    again = run(owner, audit)
    assert (again.documents[0].title, states(again)) == ("Minutes", [("recieve", "open")])


def test_a_folder_given_by_its_id_says_which_scope_it_needs(make_owner, google):
    owner = make_owner(scopes=["openid", "documents"])
    found = run(owner, create(owner, google.add_folder("Team")))
    assert found.documents[0].error.code == "MISSING_SCOPE"


def test_its_own_comments_do_not_make_it_loop(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="comment")
    assert [statuses(run(owner, audit))[doc] for _ in range(3)] == [
        "checked",
        "checked",
        "unchanged",
    ]
    assert len(google.writes) == len(google.document(doc, comments=True)["comments"]) == 1


def test_comments_that_cannot_be_posted_are_said_and_tried_again(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="comment")
    google.features.comments = "unsaved"
    assert run(owner, audit).documents[0].error.code == "COMMENTS_UNAVAILABLE"
    google.features.comments = "available"
    assert run(owner, audit).documents[0].error is None
    assert len(google.document(doc, comments=True)["comments"]) == 1


def test_a_fix_can_be_undone_and_is_then_not_made_again(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="fix")
    assert states(run(owner, audit)) == [("recieve", "resolved")]
    assert texts(google.document(doc)) == [TYPO.replace("recieve", "receive")]
    undo(owner, doc)
    assert run(owner, audit).totals.open == 1
    assert texts(google.document(doc)) == [TYPO]


def test_a_suggestion_is_made_once_and_changes_nothing(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="suggest")
    for _ in range(2):
        run(owner, audit)
    assert len(google.writes) == 1
    assert texts(google.document(doc, view="PREVIEW_WITHOUT_SUGGESTIONS")) == [TYPO]


def test_a_viewer_still_gets_the_report(owner, google):
    found = run(owner, create(owner, google.add_text(TYPO, everybody="viewer"), action="fix"))
    assert (states(found), found.documents[0].error.code) == ([("recieve", "new")], "NO_ACCESS")


def test_a_finding_opens_where_its_text_is_now_with_its_fix(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc)
    finding = run(owner, audit).documents[0].findings[0]
    prepend(google, doc, "This is a seperate note.\n")
    opened = report.open_findings(owner, audit, doc, finding.id)
    fix_highlights(owner, opened.reply_id, [opened.focus])
    assert texts(google.document(doc)) == [
        "This is a seperate note.",
        TYPO.replace("recieve", "receive"),
    ]


def test_a_dead_grant_pauses_the_schedule_and_google_is_not_asked_again(either_owner, google):
    audit = create(either_owner, *(google.add_text(TYPO) for _ in range(3)), cron="0 9 * * 1")
    google.faults.before("read", google.revoke)
    found = run(either_owner, audit)
    assert (found.audit.paused, found.audit.pause_reason.code) == (True, "GRANT_REVOKED")
    assert (found.audit.next_run, found.runs[0].status) == (None, "failed")
    assert len(google.reads) <= 2
    assert audit_documents.backlog(either_owner.db) == 0


def test_the_hour_that_repeats_in_autumn_brings_one_run(owner, google):
    audit = create(owner, google.add_text(CLEAN), cron="30 1 * * *", timezone="America/New_York")
    for due in ("2026-11-01T01:30-04:00", "2026-11-01T01:30-05:00"):
        RunSteps(owner.settings, owner.db).open_scheduled(audit, datetime.fromisoformat(due))
        manage.pause(owner, audit)
        manage.resume(owner, audit)
    assert len(audits.find_runs(owner.db, audit_id=audit)) == 1


def test_calls_are_booked_against_each_users_own_quota(either_db):
    waits = [workers.take_turn(either_db, "a", "read", 1) for _ in range(3)]
    assert waits[0] == 0
    assert waits[2] - waits[1] == pytest.approx(60, abs=10)
    assert workers.take_turn(either_db, "a", "write", 1) == 0
    assert workers.take_turn(either_db, "b", "read", 1) == 0


def test_reads_wait_for_their_turn(make_owner, google, monkeypatch):
    waits = []
    monkeypatch.setattr("docmile.audits.auditor.sleep", waits.append)
    owner = make_owner(audit_reads_per_minute=1)
    run(owner, create(owner, *(google.add_text(CLEAN) for _ in range(3))))
    assert [wait > 0 for wait in waits] == [False, True, True]


def test_in_a_changed_document_clean_paragraphs_are_not_proofread_again(owner, google, monkeypatch):
    read, check = [], Proofreader.check

    def spy(self, texts, *, only, **options):
        read.append([texts[index] for index in only])
        return check(self, texts, only=only, **options)

    monkeypatch.setattr(Proofreader, "check", spy)
    doc = google.add_markdown(f"{CLEAN}\n\n{TYPO}")
    audit = create(owner, doc)
    run(owner, audit)
    prepend(google, doc, "This is a seperate note.\n")
    assert states(run(owner, audit)) == [("seperate", "new"), ("recieve", "open")]
    assert read == [[CLEAN, TYPO], ["This is a seperate note.", TYPO]]
