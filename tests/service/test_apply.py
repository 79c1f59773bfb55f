from dataclasses import replace

import pytest

from docmile.document import Span
from docmile.edits import ReplaceAll, replace_span
from docmile.service.apply import fix_highlights, write_changes
from docmile.service.replies import locate, save_reply
from docmile.store import proposals, usage
from docmile.store.base import now
from tests.support.consistency import findings_in
from tests.support.editing import Writer, codes, failure

pytestmark = pytest.mark.usefixtures("no_pauses")


def test_twenty_fixes_cost_one_read_and_one_write(writer, google):
    page = writer("\n\n".join(f"Frase **numero{n}x** del text" for n in range(20)))
    result = page.apply(*((f"numero{n}x", f"número{n}x") for n in range(20)))
    assert google.kinds() == ["read", "write"]
    assert [change.number for change in result.applied] == list(range(1, 21))
    assert page.lines()[7] == "Frase **número7x** del text"
    assert "requiredRevisionId" in google.writes[0].body["writeControl"]


def test_accepting_with_the_document_at_hand_does_not_read_it_again(writer, google, caller):
    page = writer("Hola mon")
    document = caller.read(page.id)
    proposal = save_reply(caller, document, [replace_span(document, Span(1, 5, 8), "món")])
    page.accept(proposal, document=document)
    assert google.kinds() == ["read", "write"]


def test_rejected_changes_are_listed_while_the_others_go_ahead(writer, caller):
    started = now()
    page = writer("Són bons\n\nHola mon")
    page.type("molt ", before="bons", suggest=True)
    result = page.apply(("molt", "tan"), ("mon", "món"), ("mon", "mont"))
    assert [(m.number, m.code) for m in result.rejected] == [
        (1, "PENDING_SUGGESTION"),
        (3, "OVERLAP"),
    ]
    assert page.lines()[1] == "Hola món"
    counted = {(row.outcome, row.changes) for row in usage.attempt_totals(caller.db, started)}
    assert counted == {("accepted", 1), ("rejected", 1)}


def test_nothing_is_sent_when_every_change_is_rejected(writer, google):
    result = writer("Hola").apply(("Hola", "Hola"))
    assert (result.edit_id, codes(result.rejected), google.writes) == (None, ["NO_CHANGE"], [])


@pytest.mark.parametrize("role", ["viewer", "commenter"])
def test_someone_who_may_not_edit_is_told_so(writer, google, role):
    page = writer("Hola mon")
    google.share(page.id, page.caller.email, role)
    assert failure(page.apply, ("mon", "món")) == "NO_ACCESS"
    assert page.history() == []


def test_a_preview_accepted_later_finds_its_text(writer):
    page = writer("Un\n\nHola mon bonic\n\nAdeu amics")
    proposal = page.propose(("mon", "món"), ("Adeu", "Adéu"))
    page.type("Zero\n", before="Un")
    page.retype("bonic", "ample")
    page.retype("Adeu", "Salut")
    result = page.accept(proposal)
    assert page.lines() == ["Zero", "Un", "Hola món ample", "Salut amics"]
    assert [(m.number, m.code) for m in result.rejected] == [(2, "STALE")]
    assert result.applied[0].paragraph_id == 3


def test_an_equal_revision_id_is_not_trusted_over_the_text(writer, caller):
    page = writer("Hola mon")
    proposal = page.propose(("mon", "món"))
    page.type("Ei! ", before="Hola")
    document, stored = caller.read(page.id), proposals.replies
    with caller.db.begin() as connection:
        connection.execute(stored.update().values(revision_id=document.revision_id))
    page.accept(proposal)
    assert page.lines() == ["Ei! Hola món"]


def test_a_rewrite_is_stale_once_any_of_its_paragraph_is_edited(writer):
    page = writer("Un dos tres quatre")
    proposal = page.propose({"paragraph_id": 1, "new_text": "U dos tres quatre"})
    page.retype("tres", "3")
    assert codes(page.accept(proposal).rejected) == ["STALE"]


@pytest.mark.parametrize(("old", "new"), [("dema", "demà"), ("dema", "demana")])
def test_a_fix_follows_a_style_that_was_set_after_the_preview(writer, old, new):
    page = writer("Fins dema doncs")
    proposal = page.propose((old, new))
    page.restyle("dema", bold=True)
    page.accept(proposal)
    assert page.lines() == [f"Fins **{new}** doncs"]


def test_an_insertion_that_someone_else_has_made_is_not_made_twice(writer):
    page = writer("Hola amic meu")
    proposal = page.propose(("Hola", "Hola,"))
    page.type(",", after="Hola")
    assert codes(page.accept(proposal).rejected) == ["STALE"]


def test_an_insertion_at_a_paragraphs_start_is_not_put_off_by_a_new_one_above(writer):
    page = writer("Un\n\nVens demà?")
    proposal = page.propose(("Vens", "¿Vens"))
    page.type("Nou\n", before="Vens")
    page.accept(proposal)
    assert page.lines() == ["Un", "Nou", "¿Vens demà?"]


def test_a_collaborator_who_gets_in_before_the_write_loses_nothing(writer, google):
    page = writer("Hola mon")
    google.faults.before("write", lambda: page.type("Ei! ", before="Hola"), times=2)
    page.apply(("mon", "món"))
    assert page.lines() == ["Ei! Ei! Hola món"]
    assert page.statuses() == ["applied"]


def test_a_document_that_never_rests_is_given_up_on(writer, google):
    page = writer("Hola mon")
    google.faults.before("write", lambda: page.type("Ei! ", before="Hola"), times=100)
    assert failure(page.apply, ("mon", "món")) == "DOCUMENT_BUSY"
    assert page.history() == []
    assert page.lines()[0].endswith("mon")


@pytest.mark.parametrize("order", [(1, 2, 3), (3, 2, 1), (2, 3, 1)])
def test_changes_are_accepted_one_by_one_and_each_once(writer, order):
    page = writer("la casa es molt gran pero fosca")
    proposal = page.propose(
        ("casa es molt", "casa és molt"), ("es molt gran", "es gran"), ("gran pero", "gran, però")
    )
    for number in order:
        assert [change.number for change in page.accept(proposal, [number]).applied] == [number]
    assert page.lines() == ["la casa és gran, però fosca"]
    again = page.accept(proposal)
    assert (again.edit_id, codes(again.rejected)) == (None, ["ALREADY_APPLIED"] * 3)


def test_the_rest_of_a_proposal_can_be_accepted_after_a_part_was_undone(writer):
    page = writer("la casa es gran pero fosca")
    proposal = page.propose(("es gran", "és gran"), ("es gran pero", "es gran però"))
    page.accept(proposal, [1])
    page.undo()
    page.accept(proposal, [2])
    assert page.lines() == ["la casa es gran però fosca"]


def test_identical_paragraphs_are_told_apart_by_their_place(writer):
    page = writer("\n\n".join(["Hola mon"] * 4))
    proposal = page.propose(*({"paragraph_id": n, "find": "mon", "replace": "món"} for n in (2, 3)))
    page.accept(proposal, [2])
    page.accept(proposal, [1])
    assert page.lines() == ["Hola mon", "Hola món", "Hola món", "Hola mon"]


def test_a_proposal_belongs_to_whoever_asked(writer, google, make_caller):
    page = writer("Hola mon")
    proposal = page.propose(("mon", "món"))
    assert failure(page.accept, proposal, [2]) == "UNKNOWN_NUMBER"
    assert failure(page.accept, "\x00") == "NOT_FOUND"
    assert failure(page.accept, page.highlight(("mon", None))) == "NOTHING_PROPOSED"
    page.caller = make_caller(google, "other@example.com")
    assert failure(page.accept, proposal) == "NOT_FOUND"


def test_highlights_of_one_paragraph_are_fixed_one_by_one(writer, caller):
    page = writer("Dema al mati ve la Anna")
    reply = page.highlight(("Dema", "Demà"), ("mati", "matí"), ("la Anna", None))
    assert fix_highlights(caller, reply, [2]).applied[0].number == 2
    rest = fix_highlights(caller, reply)
    assert ([c.number for c in rest.applied], codes(rest.rejected)) == ([1], ["ALREADY_APPLIED"])
    assert codes(fix_highlights(caller, reply, [3]).rejected) == ["NO_REPLACEMENT"]
    assert page.lines() == ["Demà al matí ve la Anna"]


def test_a_mend_is_written_only_when_a_person_chooses_it(writer, caller):
    page = writer("El preu anual és de 8.000 €.\n\nRecordem que el preu anual és de 8.500 €.")
    document = caller.read(page.id)
    reply = save_reply(caller, document, findings=findings_in(document))
    for wrong in (None, 0, 3):
        assert codes(fix_highlights(caller, reply, [1], mend=wrong).rejected) == ["NO_REPLACEMENT"]
    assert fix_highlights(caller, reply, [1], mend=2).applied
    assert codes(fix_highlights(caller, reply, [1], mend=1).rejected) == ["ALREADY_APPLIED"]
    assert [line[-8:] for line in page.lines()] == ["8.500 €.", "8.500 €."]


@pytest.mark.parametrize(
    ("change", "refused"),
    [
        ({"tool": "insert_table_row", "paragraph_id": 6, "cells": ["Paint", "500"]}, ["STALE"]),
        ({"paragraph_id": 7, "find": "2,000", "replace": "2,500"}, ["STALE"]),
        ({"paragraph_id": 6, "find": "Building", "replace": "Works"}, []),
    ],
)
def test_a_total_is_not_mended_once_what_it_adds_up_has_changed(writer, caller, change, refused):
    rows = ["Item | Price", "--- | ---", "Design | 1,000", "Building | 2,000", "Total | 3,500"]
    page = writer("Budget\n\n" + "\n".join(f"| {row} |" for row in rows))
    document = caller.read(page.id)
    reply = save_reply(caller, document, findings=findings_in(document))
    assert page.apply(change).applied
    assert codes(fix_highlights(caller, reply, [1], mend=1).rejected) == refused


def test_a_keyed_change_is_written_once_ever(writer, caller):
    page = writer("Hola amic")
    for expected in ([], ["ALREADY_APPLIED"]):
        document = caller.read(page.id)
        change = replace_span(document, Span(1, 0, 4), "Hola,")
        assert codes(write_changes(caller, document, {"k": change}).rejected) == expected
    assert page.lines() == ["Hola, amic"]


def test_a_place_is_found_after_edits_and_after_its_own_change(writer, caller):
    page = writer("Un\n\nHola mon bonic\n\nText que marxa")
    proposal = page.propose(("mon", "planeta"), ("Text que marxa", "Res"))
    page.type("Zero\n", before="Un")
    assert locate(caller, proposal, Span(2, 5, 8)).text == "mon"
    page.accept(proposal, [1])
    place = locate(caller, proposal, Span(2, 5, 8))
    assert (place.paragraph_id, place.text) == (3, "planeta")
    page.retype("Text que marxa", "Una cosa diferent")
    assert failure(locate, caller, proposal, Span(3, 0, 14)) == "PLACE_LOST"
    assert failure(locate, caller, proposal, Span(1, 0, 1)) == "NOT_FOUND"


def test_a_cited_paragraph_is_found_though_it_has_been_edited(writer, caller):
    page = writer("Un\n\nEl pressupost puja un deu per cent")
    document = caller.read(page.id)
    reply = save_reply(caller, document, cited=[document[2].span])
    page.retype("El", "Enguany el")
    page.retype("cent", "mil")
    assert (
        locate(caller, reply, document[2].span).text == "Enguany el pressupost puja un deu per mil"
    )


def everywhere(page, occurrences):
    document = page.caller.read(page.id)
    change = replace_span(document, Span(1, 3, 6), "gos")
    change = replace(change, replace_all=ReplaceAll("gat", "gos", (), occurrences))
    return write_changes(page.caller, document, {"k": change})


def test_a_proved_replacement_is_sent_as_one_request(writer, google):
    page = writer("Un gat")
    assert everywhere(page, 1).warnings == []
    assert [next(iter(request)) for request in google.writes[0].body["requests"]] == [
        "replaceAllText"
    ]
    page.undo()
    assert page.lines() == ["Un gat"]


def test_a_replacement_that_matched_too_much_is_reported_and_wholly_undone(writer):
    page = writer("Un gat\n\nUn **gat**zell")
    assert codes(everywhere(page, 1).warnings) == ["UNEXPECTED_MATCHES"]
    page.undo()
    assert page.lines() == ["Un gat", "Un **gat**zell"]


def test_awkward_characters_are_stored_on_either_database(google, make_caller, either_database_url):
    page = Writer(google, make_caller(google, database_url=either_database_url), "😀 Hola mon")
    page.accept(page.propose(("mon", "m\x00ón 🇫🇷")))
    assert page.lines() == ["😀 Hola món 🇫🇷"]
    page.undo()
    assert page.lines() == ["😀 Hola mon"]
