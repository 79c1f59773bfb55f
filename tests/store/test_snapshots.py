import random
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import func, select

from docmile.service import retention
from docmile.service.apply import apply_changes
from docmile.service.ask import AskRequest, ask
from docmile.service.replies import load_reply
from docmile.service.undo import undo
from docmile.store import snapshots
from docmile.store.base import now
from docmile.store.erasure import erase_user
from tests.support.snapshots import texts

CHANCE = random.Random(1)
LINES = [" ".join(f"w{CHANCE.randrange(999)}" for _ in range(30)) + " 😀" for _ in range(200)]


def stored(db):
    with db.connect() as connection:
        return connection.scalar(select(func.count()).select_from(snapshots.chunks))


def edit(caller, doc, paragraph_id):
    change = {"paragraph_id": paragraph_id, "find": "😀", "replace": "ok"}
    return apply_changes(caller, doc, [change]).edit_id


def travel(monkeypatch, **time):
    for module in ("service.retention", "store.snapshots", "store.proposals", "store.chores"):
        monkeypatch.setattr(f"docmile.{module}.now", lambda: now() + timedelta(**time))


@given(st.lists(st.sampled_from(["\n", "a", "\ud83d", "word " * 150, "\0"])).map("".join))
def test_chunks_add_up_to_the_text(text):
    assert "".join(snapshots.cut(text)) == text


def test_only_what_changed_is_stored_again_and_every_edit_is_undone(either_owner, google):
    caller, doc = either_owner, google.add_text("\n".join(LINES))
    edits = [edit(caller, doc, 1)]
    first = stored(caller.db)
    edits += [edit(caller, doc, paragraph_id) for paragraph_id in (50, 100, 150)]
    assert 20 < first < stored(caller.db) <= first + 6
    for edit_id in edits:
        undo(caller, doc, edit_id)
    assert texts(google.document(doc)) == LINES
    erase_user(caller.db, caller.user_id)
    assert stored(caller.db) == 0


def test_a_chunk_lasts_as_long_as_the_last_record_that_needs_it(either_owner, google, monkeypatch):
    caller, doc = either_owner, google.add_text("\n".join(["Teh secret.", *LINES]))
    apply_changes(caller, doc, [{"paragraph_id": 1, "find": "secret", "replace": "end"}])
    travel(monkeypatch, days=60)
    proposal = ask(caller, doc, AskRequest(instruction='Replace "Teh" with "The"')).proposal_id

    travel(monkeypatch, days=91)
    retention.expire_if_due(caller.db, caller.settings)
    with caller.db.connect() as connection:
        assert "secret" not in "".join(connection.scalars(select(snapshots.chunks.c.text)))
    assert LINES[-1][:40] in "".join(load_reply(caller, proposal).snapshot.values())

    travel(monkeypatch, days=150, minutes=1)
    retention.expire_if_due(caller.db, caller.settings)
    assert stored(caller.db) == 0
