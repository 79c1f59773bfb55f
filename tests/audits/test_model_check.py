import re

import pytest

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


def test_a_failing_model_does_not_cost_the_other_checks(owner, google, model_server):
    model_server.default = Fails(503)
    audit = create(
        owner, google.add_text("We will recieve the report."), checks=["model", "proofreading"]
    )
    (document,) = run(owner, audit).documents
    assert [finding.replacement for finding in document.findings] == ["receive"]
    assert document.error.code.startswith("MODEL")
