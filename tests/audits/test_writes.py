"""What an audit writes, what it leaves alone, and taking a run back."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from sqlalchemy.exc import OperationalError

from docmile.audits import manage, report, writes
from docmile.audits.runs import RunSteps
from docmile.errors import DocmileError
from docmile.service.undo import undo
from docmile.store import journal
from docmile.store.base import now
from docmile.store.database import schema
from docmile.store.erasure import erase_user
from tests.support.audits import CLEAN, TYPO, create, prepend, replace, run, states
from tests.support.snapshots import texts

FIXED = TYPO.replace("recieve", "receive")
# Their fixes swap letters, add one, remove one and remove a word.
FAULTS = [
    (TYPO, FIXED),
    ("The meeting occured early on Monday.", "The meeting occurred early on Monday."),
    ("We wait untill the end of Monday.", "We wait until the end of Monday."),
    ("They walked to the the station on Monday.", "They walked to the station on Monday."),
]


def append(google, doc, text):
    google.edit(doc, [{"insertText": {"endOfSegmentLocation": {}, "text": f"\n{text}"}}])


def settle_all(google, doc, owner, verb):
    [entry] = journal.entries(owner.db, owner.user_id, doc)
    google.edit(doc, [{f"{verb}Suggestion": {"suggestionId": id_}} for id_ in entry.suggestion_ids])


def only_finding(found):
    [finding] = found.documents[0].findings
    return finding.state, finding.fix_state


@pytest.mark.parametrize(("typo", "fixed"), FAULTS)
def test_an_undone_fix_is_not_made_again_when_its_paragraph_changes(owner, google, typo, fixed):
    doc = google.add_text(typo)
    audit = create(owner, doc, action="fix")
    run(owner, audit)
    assert texts(google.document(doc)) == [fixed]
    undo(owner, doc)
    replace(google, doc, "Monday", "Friday at noon")
    found = run(owner, audit)
    assert only_finding(found) == ("new", "undone")
    assert found.documents[0].error.code == "FIXES_LEFT"

    journal.expire(owner.db, now() + timedelta(days=1))
    prepend(google, doc, "So. ")
    run(owner, audit)
    assert texts(google.document(doc)) == ["So. " + typo.replace("Monday", "Friday at noon")]


def test_a_fix_that_a_colleague_types_back_is_not_made_again(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="fix")
    run(owner, audit)
    replace(google, doc, "receive", "recieve")
    assert only_finding(run(owner, audit)) == ("new", "undone")


@pytest.mark.parametrize(("typo", "fixed"), FAULTS)
@pytest.mark.parametrize("add", [append, lambda google, doc, t: prepend(google, doc, f"{t}\n")])
def test_a_new_copy_of_a_fixed_typo_is_fixed(owner, google, add, typo, fixed):
    doc = google.add_text(typo)
    audit = create(owner, doc, action="fix")
    run(owner, audit)
    add(google, doc, typo)
    run(owner, audit)
    assert texts(google.document(doc)) == [fixed, fixed]


@pytest.mark.parametrize(("typo", "fixed"), FAULTS)
def test_a_suggested_fix_is_open_until_it_is_accepted(owner, google, typo, fixed):
    doc = google.add_text(typo)
    audit = create(owner, doc, action="suggest")
    assert only_finding(run(owner, audit)) == ("new", "suggested")
    waiting = run(owner, audit)
    assert only_finding(waiting) == ("open", "suggested")
    assert (waiting.totals.resolved, waiting.documents[0].error) == (0, None)
    settle_all(google, doc, owner, "accept")
    assert (run(owner, audit).totals.resolved, texts(google.document(doc))) == (1, [fixed])


def test_a_rejected_suggestion_does_not_return(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="suggest")
    run(owner, audit)
    settle_all(google, doc, owner, "reject")
    replace(google, doc, "Monday", "Friday")
    assert only_finding(run(owner, audit)) == ("open", "rejected")
    assert len(journal.entries(owner.db, owner.user_id, doc)) == 1


def test_a_fix_audit_says_that_a_suggestion_waits_and_fixes_once_it_is_withdrawn(owner, google):
    doc = google.add_text(TYPO)
    run(owner, create(owner, doc, action="suggest"))
    audit = create(owner, doc, action="fix")
    found = run(owner, audit)
    assert only_finding(found) == ("new", "suggested")
    assert found.documents[0].error.code == "FIXES_LEFT"
    undo(owner, doc)
    assert states(run(owner, audit)) == [("recieve", "resolved")]
    assert texts(google.document(doc)) == [FIXED]


@pytest.mark.parametrize("refusal", ["refused", "ignored"])
def test_a_refused_suggestion_is_said_and_tried_again(owner, google, monkeypatch, refusal):
    monkeypatch.setattr("docmile.writer.write.RETRY_SUGGESTING", timedelta(0))
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="suggest")
    google.features.suggestions = refusal
    assert run(owner, audit).documents[0].error.code == "SUGGESTIONS_UNAVAILABLE"
    google.features.suggestions = "available"
    assert only_finding(run(owner, audit)) == ("open", "suggested")


@pytest.mark.parametrize("action", ["fix", "suggest"])
def test_a_disagreement_keeps_its_places_and_is_never_mended_unattended(owner, google, action):
    doc = google.add_markdown(
        "| Item | Cost |\n|-|-|\n| Rent | 100 |\n| Food | 250 |\n| Total | 360 |"
    )
    [finding] = run(owner, create(owner, doc, action=action)).documents[0].findings
    assert (finding.kind, google.writes) == ("consistency", [])
    assert [place.text for place in finding.related] == ["100", "250"]


@pytest.mark.parametrize("action", ["fix", "suggest"])
def test_a_run_lists_what_it_wrote_and_is_undone_whole(either_owner, google, action):
    owner, docs = either_owner, [google.add_text(TYPO, title=title) for title in "ABC"]
    audit = create(owner, *docs, google.add_text(CLEAN), action=action)
    run(owner, audit)
    assert [past.edits for past in run(owner, audit).runs] == [0, 3]
    run_id = writes.last_writing_run(owner, audit)
    written = writes.run_edits(owner, audit, run_id).edits
    assert sorted((e.title, e.edit.summary) for e in written) == [
        (title, "recieve → receive") for title in "ABC"
    ]
    first = writes.undo_run(owner, audit, run_id, 0, 1)
    rest = writes.undo_run(owner, audit, run_id)
    assert (first.undone, first.next_offset, rest.undone, rest.left) == (1, 1, 2, [])
    run(owner, audit)
    assert [texts(google.document(doc)) for doc in docs] == [[TYPO]] * 3


def test_undoing_a_run_says_what_it_had_to_leave(owner, make_owner, google):
    doc = google.add_text(TYPO, title="Minutes")
    audit = create(owner, doc, action="fix")
    run_id = run(owner, audit).runs[0].id
    replace(google, doc, "receive", "get")
    [left] = writes.undo_run(owner, audit, run_id).left
    assert (left.title, left.reason.code) == ("Minutes", "UNDO_CONFLICT")
    with pytest.raises(DocmileError, match="no audit"):
        writes.run_edits(make_owner("colleague@example.com"), audit, run_id)


def test_an_edit_whose_record_was_cut_short_is_settled_and_listed(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="fix")
    steps, run_id = RunSteps(owner.settings, owner.db), manage.open_run(owner.db, audit)
    steps.list_documents(run_id)
    failing = patch.object(journal, "confirm", side_effect=OperationalError("", None, Exception()))
    with failing, pytest.raises(DocmileError, match="database"):
        steps.check_batch(run_id, 0)
    steps.check_batch(run_id, 0)
    steps.finish_if_done(run_id)
    assert [e.status for e in journal.entries(owner.db, owner.user_id, doc)] == ["applied"]
    assert report.report(owner, audit).runs[0].edits == 1


@pytest.mark.parametrize("stop", ["pause", "erase"])
def test_a_run_writes_nothing_once_it_is_stopped_or_its_owner_has_left(owner, google, stop):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="fix")
    steps, run_id = RunSteps(owner.settings, owner.db), manage.open_run(owner.db, audit)
    lane, _ = steps.list_documents(run_id)
    stops = {
        "pause": lambda: manage.pause(owner, audit),
        "erase": lambda: erase_user(owner.db, owner.user_id),
    }
    google.faults.before("read", stops[stop])
    steps.check_batch(run_id, 0)
    assert (google.writes, journal.entries(owner.db, owner.user_id, doc)) == ([], [])
    assert lane == audit


def test_an_edit_in_flight_when_its_owner_leaves_is_not_recorded(either_owner, google):
    owner, doc = either_owner, google.add_text(TYPO)
    audit = create(owner, doc, action="fix")
    steps, run_id = RunSteps(owner.settings, owner.db), manage.open_run(owner.db, audit)
    steps.list_documents(run_id)
    google.faults.before("write", lambda: erase_user(owner.db, owner.user_id))
    steps.check_batch(run_id, 0)
    steps.finish_if_done(run_id)
    with owner.db.connect() as connection:
        personal = [table for table in schema().sorted_tables if "user_id" in table.c]
        assert [t.name for t in personal if connection.execute(t.select()).first()] == []


def test_a_runs_comments_are_taken_back_and_do_not_return(owner, google):
    doc = google.add_text(TYPO)
    audit = create(owner, doc, action="comment")
    assert writes.undo_run(owner, audit, run(owner, audit).runs[0].id).undone == 1
    run(owner, audit)
    assert not google.document(doc, comments=True).get("comments")
