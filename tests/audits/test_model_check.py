import re

import pytest

from docmile.audits import manage, report
from docmile.audits.runs import RunSteps
from docmile.checks.style.house_style import HouseStyle
from docmile.service.style import set_style
from docmile.store.audit_documents import next_pending
from tests.support.audits import create, run
from tests.support.models import Fails

VAGUE = "Things were somehow done."


def flag_vagueness(call):
    ids = re.findall(r"\{\{(\d+)\}\}[^\n]*somehow", call.input)
    marks = [
        {
            "paragraph_id": int(id_),
            "text_to_highlight": "somehow",
            "severity": "error",
            "comment": "Say how.",
        }
        for id_ in ids
    ]
    return {"highlights": marks}


@pytest.fixture
def owner(make_owner, model_server):
    model_server.default = flag_vagueness
    return make_owner(**model_server.settings())


def test_only_changed_paragraphs_go_to_the_model_and_the_rest_keep_their_findings(
    owner, google, model_server
):
    doc = google.add_text("\n".join([*(f"Line {n} of the plan." for n in range(9)), VAGUE]))
    audit = create(owner, doc, checks=["model"], action="fix")
    (first,) = run(owner, audit).documents[0].findings
    google.edit(doc, [{"insertText": {"location": {"index": 1}, "text": "A new opening.\n"}}])
    (second,) = run(owner, audit).documents[0].findings
    assert (second.id, second.state, second.paragraph_id) == (first.id, "open", 11)
    assert "A new opening." in model_server.calls[1].input
    assert VAGUE not in model_server.calls[1].input
    assert (first.severity, google.writes) == ("suggestion", [])


def test_what_the_budget_does_not_reach_is_said_and_left_for_the_next_run(
    owner, google, model_server
):
    audit = create(owner, google.add_text(VAGUE), checks=["model"], model_tokens=10)
    for _ in range(2):
        (document,) = run(owner, audit).documents
        assert (document.status, document.error.code) == ("checked", "BUDGET_SPENT")
    assert model_server.calls == []


def test_invalid_json_is_not_called_a_spent_budget(owner, google, model_server):
    model_server.default = "Looks fine to me."
    audit = create(owner, google.add_text(VAGUE), checks=["model"])
    (document,) = run(owner, audit).documents
    assert document.error.code == "MODEL_INVALID_JSON"


def test_a_failing_model_does_not_cost_the_other_checks(owner, google, model_server):
    model_server.default = Fails(503)
    audit = create(
        owner, google.add_text("We will recieve the report."), checks=["model", "proofreading"]
    )
    (document,) = run(owner, audit).documents
    assert [finding.replacement for finding in document.findings] == ["receive"]
    assert document.error.code.startswith("MODEL")


def test_a_long_document_under_review_leaves_the_others_their_share(owner, google, model_server):
    long = google.add_text("\n".join(f"Line {n} of the plan is short." for n in range(400)))
    audit = create(owner, long, google.add_text(VAGUE), checks=["model"], model_tokens=20_000)
    steps, run_id = RunSteps(owner.settings, owner.db), manage.open_run(owner.db, audit)
    steps.list_documents(run_id)
    first = next(n for n in (0, 1) if next_pending(owner.db, run_id, n).document_id == long)

    def check_the_other_meanwhile(call):
        model_server.default = flag_vagueness
        steps.check_batch(run_id, 1 - first)
        return {"highlights": []}

    model_server.default = check_the_other_meanwhile
    steps.check_batch(run_id, first)
    assert [d.error for d in report.report(owner, audit).documents] == [None, None]


def test_long_house_notes_do_not_keep_a_short_document_from_the_model(owner, google):
    set_style(owner, "personal", HouseStyle(notes="Say who did what. " * 1000))
    found = run(owner, create(owner, google.add_text(VAGUE), checks=["model"]))
    assert (found.documents[0].error, found.totals.open) == (None, 1)
