from datetime import timedelta

import pytest

from docmile.store import journal, proposals
from docmile.store.base import now
from tests.support.editing import codes, failure
from tests.support.snapshots import snapshot

pytestmark = pytest.mark.usefixtures("no_pauses")


def test_undo_restores_text_and_style_and_goes_further_back_each_time(writer):
    page = writer("Un **gran** dia de [sol](http://a.b)")
    states = [snapshot(page.raw())]
    for change in [("gran dia", "matí"), ("matí", "vespre"), ("de sol", "fosc")]:
        page.apply(change)
        states.append(snapshot(page.raw()))
    for state in reversed(states[:-1]):
        assert page.undo().rejected == []
        assert snapshot(page.raw()) == state
    assert failure(page.undo) == "NOTHING_TO_UNDO"


def test_an_older_edit_is_undone_keeping_what_anyone_wrote_since(writer):
    page = writer("La casa es molt gran i te un jardi")
    first = page.apply(("es molt", "és"))
    page.apply(("jardi", "jardí"))
    page.retype("casa", "masia")
    page.type("Títol\n", before="La")
    page.undo(first.edit_id)
    assert page.lines() == ["Títol", "La masia es molt gran i te un jardí"]
    assert page.statuses() == ["applied", "applied", "undone"]


def test_undo_is_not_an_inverse_find_and_replace(writer):
    page = writer("és clar que es fa")
    page.apply(("que es", "que és"))
    page.type("Ara és així: ", before="és clar")
    page.undo()
    assert page.lines() == ["Ara és així: és clar que es fa"]


def test_a_conflicting_part_is_named_and_left(writer):
    page = writer("Hola mon\n\nAdeu amics")
    page.apply(("mon", "món"), ("Adeu", "Adéu"))
    page.retype("món", "planeta")
    result = page.undo()
    assert page.lines() == ["Hola planeta", "Adeu amics"]
    assert [(m.number, m.code) for m in result.rejected] == [(1, "UNDO_CONFLICT")]
    assert page.statuses() == ["applied", "partly_undone"]


def test_an_edit_that_cannot_be_undone_bars_the_way_only_once(writer):
    page = writer("Hola mon\n\nAdeu amics")
    page.apply(("Adeu", "Adéu"))
    page.apply(("mon", "món"))
    page.retype("món", "planeta")
    assert page.undo().edit_id is None
    assert page.undo().edit_id
    assert page.lines() == ["Hola planeta", "Adeu amics"]
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_a_term_replaced_in_many_paragraphs_is_undone_wherever_it_can_be(writer):
    page = writer("Un gat negre\n\nUn gat blanc")
    page.apply({"tool": "replace_term", "find": "gat", "replace": "gos"})
    page.retype("gos blanc", "cavall")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]
    assert page.lines() == ["Un gat negre", "Un cavall"]


def test_undo_keeps_styles_that_were_set_since(writer):
    page = writer("Hola mon\n\nTítol")
    page.apply(("mon", "món"), {"tool": "set_heading_level", "paragraph_id": 2, "level": 1})
    page.restyle("món", italic=True)
    centred = {"paragraphStyle": {"alignment": "CENTER"}, "fields": "alignment"}
    page.send({"updateParagraphStyle": {"range": page.range("Títol"), **centred}})
    page.undo()
    assert page.lines() == ["Hola *mon*", "Títol"]
    assert page.read()[2].style["alignment"] == "CENTER"


def test_removed_neighbours_come_back_in_order_whatever_is_typed_beside_them(writer):
    page = writer("Primer de tot\n\nDos\n\nTres\n\nDarrer de tot")
    page.apply(*({"tool": "delete_paragraph", "paragraph_id": n} for n in (3, 2)))
    page.type("El ", before="Darrer")
    page.type(" plegat", after="Primer de tot")
    page.undo()
    assert page.lines() == ["Primer de tot plegat", "Dos", "Tres", "El Darrer de tot"]


@pytest.mark.parametrize("typing", [{"after": "Nou"}, {"before": "Nou"}])
def test_a_new_paragraph_that_someone_wrote_in_is_not_removed(writer, typing):
    page = writer("Un\n\nDos")
    page.apply({"paragraph_id": 1, "new_text": "Un\nNou"})
    page.type(" meu ", **typing)
    page.undo()
    assert "meu" in "".join(page.lines())
    assert page.lines()[-1] == "Dos"


def test_undoing_an_undo_redoes_the_edit_which_can_be_undone_again(writer):
    page = writer("Hola **mon**")
    edit = page.apply(("mon", "món"))
    undone = page.undo()
    assert failure(page.undo, edit.edit_id) == "ALREADY_UNDONE"
    page.undo(undone.edit_id)
    assert page.lines() == ["Hola **món**"]
    assert page.statuses() == ["applied", "undone", "applied"]
    page.undo()
    assert page.lines() == ["Hola **mon**"]
    assert failure(page.undo) == "NOTHING_TO_UNDO"


def test_history_is_newest_first_and_asks_google_only_for_access(writer, google):
    page = writer("a1 a2 a3 a4")
    edit = page.apply(*((f"a{n}", f"b{n}") for n in range(1, 5)))
    page.undo()
    google.calls.clear()
    undone, first = page.history()
    assert (undone.kind, undone.undoes, undone.undoable) == ("undo", edit.edit_id, True)
    assert (first.summary, first.undoable) == ("a1 → b1; a2 → b2; a3 → b3; and 1 more", False)
    assert [call.query.get("fields") for call in google.calls] == ["documentId"]


def test_nobody_sees_or_undoes_another_persons_edit(writer, google, make_caller):
    page = writer("Hola mon")
    edit = page.apply(("mon", "món"))
    page.caller = make_caller(google, "other@example.com")
    assert page.history() == []
    assert failure(page.undo, edit.edit_id) == "NOT_FOUND"


def test_an_expired_edit_keeps_no_text_and_cannot_be_undone(writer, caller):
    page = writer("Hola mon")
    proposal = page.propose(("mon", "món"))
    edit = page.accept(proposal)
    assert journal.expire(caller.db, now() - timedelta(days=1)) == 0
    assert (journal.expire(caller.db, now()), proposals.expire(caller.db, now())) == (1, 1)
    (entry,) = page.history()
    assert (entry.status, entry.changes, entry.undoable) == ("expired", [], False)
    assert failure(page.undo, edit.edit_id) == "EDIT_EXPIRED"
    assert failure(page.accept, proposal) == "NOT_FOUND"


def test_a_withdrawn_suggestion_is_shown_in_reverse_like_any_undo(writer):
    shown = []
    for suggest in (False, True):
        page = writer("Som 412 persones")
        page.apply(("412", "420"), suggest=suggest)
        (view,) = page.undo().applied
        shown.append((view.tool, view.find, view.diff))
    assert shown[0] == shown[1]
