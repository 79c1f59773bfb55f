"""A run that is cut off after its write."""

import sys

import pytest

from docmile.audits import manage
from docmile.audits.runs import RunSteps
from docmile.service.ask import AskRequest, ask
from docmile.store import journal
from tests.support.audits import TYPO, create
from tests.support.editing import codes

GROUP = ("Acme", "Acme Group")


def killed(monkeypatch, action):
    with monkeypatch.context() as patch:
        patch.setattr(journal, "confirm", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            action()


@pytest.mark.parametrize("history_between", [False, True])
@pytest.mark.parametrize("door", ["apply", "ask"])
def test_the_same_command_is_not_written_twice(writer, monkeypatch, door, history_between):
    page = writer("Acme pays the rent.")
    request = AskRequest(instruction='Replace "Acme" with "Acme Group"', apply=True)

    def run():
        return page.apply(GROUP) if door == "apply" else ask(page.caller, page.id, request)

    killed(monkeypatch, run)
    if history_between:
        assert page.statuses() == ["applied"]
    again = run()
    assert (codes(again.warnings), again.edit_id) == (
        ["WRITE_RECOVERED"],
        page.history()[0].edit_id,
    )
    assert page.lines() == ["Acme Group pays the rent."]
    run()
    assert page.lines() == ["Acme Group Group pays the rent."]


def test_an_interrupted_write_that_was_undone_can_be_made_again(writer, monkeypatch):
    page = writer("Acme pays the rent.")
    killed(monkeypatch, lambda: page.apply(GROUP))
    page.undo()
    assert page.apply(GROUP).warnings == []
    assert page.lines() == ["Acme Group pays the rent."]


def test_an_audit_settles_the_fix_that_it_was_making(owner, google, monkeypatch):
    doc = google.add_text(TYPO)
    steps = RunSteps(owner.settings, owner.db)
    run = manage.open_run(owner.db, create(owner, doc, action="fix"))
    steps.list_documents(run)
    killed(monkeypatch, lambda: steps.check_batch(run, 0))
    steps.check_batch(run, 0)
    assert [entry.status for entry in journal.entries(owner.db, owner.user_id, doc)] == ["applied"]
