import pytest

from docmile.errors import DocmileError
from docmile.sandbox import USER
from docmile.service import conversation
from docmile.service.ask import AskRequest, ask
from docmile.service.history import history


def test_nothing_stored_is_quoted_to_someone_who_has_lost_access(caller, google):
    doc = google.add_text("Teh secret plan.")
    result = ask(caller, doc, AskRequest(instruction="Fix the typos", apply=True))
    assert "secret" in history(caller, doc).model_dump_json()

    google.share(doc, USER, None)
    listed = history(caller, doc)
    assert [(edit.edit_id, edit.undoable) for edit in listed.edits] == [(result.edit_id, False)]
    assert [warning.code for warning in listed.warnings] == ["NO_ACCESS"]
    assert "secret" not in listed.model_dump_json()
    assert "Teh" not in listed.model_dump_json()
    with pytest.raises(DocmileError):
        conversation.transcript(caller, doc, result.conversation_id)
    with pytest.raises(DocmileError):
        conversation.list_conversations(caller, doc)
