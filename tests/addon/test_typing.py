"""The service waits for typing that the API has not seen, and never widens a lost selection."""

from dataclasses import asdict

import pytest

from docmile.errors import BadInput
from docmile.importers import text_document
from docmile.service import selection
from docmile.service.ask import AskRequest, ask

SAVED = "We recieve goods.\nThey need a seperate order."
TYPED = "We recieve goods.\nIt will definately follow.\nThey need a seperate order."


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr(selection, "sleep", seconds.append)
    return seconds


@pytest.fixture
def document_id(google):
    return google.add_text(SAVED, title="Orders")


@pytest.fixture
def ask_in_editor(script, caller, document_id):
    def ask_(instruction, editor_text, start, end):
        script.open(text_document(editor_text))
        script.act("select", start=start, end=end)
        request = {"instruction": instruction, "selection": asdict(script.selection())}
        return ask(caller, document_id, AskRequest.model_validate(request))

    return ask_


def fixes(result):
    return [change.replace for change in result.changes]


def test_a_selection_that_the_api_has_costs_one_read(ask_in_editor, google, waits):
    assert fixes(ask_in_editor("Fix the mistakes", SAVED, 4, 11)) == ["receive"]
    assert (len(google.reads), waits) == (1, [])


def test_typing_is_waited_for(ask_in_editor, google, document_id, waits):
    saving = [{"insertText": {"location": {"index": 19}, "text": "It will definately follow.\n"}}]
    google.faults.after("read", lambda: google.edit(document_id, saving))
    assert fixes(ask_in_editor("Fix the mistakes", TYPED, 19, 45)) == ["definitely"]
    assert (len(google.reads), waits) == (2, [0.5])


def test_a_selection_that_never_arrives_is_refused(ask_in_editor, waits):
    with pytest.raises(BadInput, match="selected text was not found"):
        ask_in_editor("Fix the mistakes", TYPED, 19, 45)
    assert waits == [0.5, 1.0]


def test_a_selection_of_line_ends_is_not_the_whole_document(ask_in_editor):
    with pytest.raises(BadInput, match="blank"):
        ask_in_editor("Fix the mistakes", "One.\n\n\nTwo.", 6, 7)


@pytest.mark.parametrize(
    ("instruction", "expected"),
    [("Fix the mistakes", ["receive", "separate"]), ("Fix this paragraph", ["separate"])],
)
def test_a_cursor_counts_only_when_pointed_at(ask_in_editor, instruction, expected):
    result = ask_in_editor(instruction, SAVED, 25, 25)
    assert (fixes(result), result.has_selection) == (expected, False)


@pytest.mark.usefixtures("waits")
def test_a_lost_cursor_stops_only_what_points_at_it(ask_in_editor):
    assert fixes(ask_in_editor("Fix the mistakes", TYPED, 25, 25)) == ["receive", "separate"]
    with pytest.raises(BadInput, match="cursor was not found"):
        ask_in_editor("Fix this paragraph", TYPED, 25, 25)
