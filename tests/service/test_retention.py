from datetime import timedelta

import pytest

from docmile.errors import DocmileError
from docmile.service import library, retention
from docmile.service.ask import AskRequest, ask
from docmile.service.history import history
from docmile.service.undo import undo
from docmile.store.base import now
from docmile.store.database import schema
from tests.support.audits import create, run


def everything(db):
    with db.connect() as connection:
        return repr([connection.execute(table.select()).all() for table in schema().sorted_tables])


@pytest.mark.parametrize(("days", "kept"), [(89, True), (91, False)])
def test_document_text_expires_and_the_history_says_so(
    either_owner, google, monkeypatch, days, kept
):
    owner, doc = either_owner, google.add_text("The zebra will recieve it.", title="Zebra")
    run(owner, create(owner, doc))
    library.remember_document(owner, doc, "Zebra")
    ask(owner, doc, AskRequest(instruction="What will the zebra do?"))
    edit_id = ask(owner, doc, AskRequest(instruction="Fix the typos", apply=True)).edit_id

    monkeypatch.setattr(retention, "now", lambda: now() + timedelta(days=days))
    retention.expire_if_due(owner.db, owner.settings)
    stored = everything(owner.db).lower()
    assert ("zebra" in stored or "recieve" in stored) is kept
    assert history(owner, doc).edits[0].status == ("applied" if kept else "expired")
    if not kept:
        with pytest.raises(DocmileError, match="90 days"):
            undo(owner, doc, edit_id)
