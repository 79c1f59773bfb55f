"""Everyday jobs reach the task that can do them, and what they leave behind is said."""

import pytest

from docmile.assistant.routing.destination import destination_of
from docmile.errors import BadInput
from tests.support.editing import codes
from tests.support.models import uses

TERMS = "## 1. Scope\n\nSee clause 2 and clause 14.\n\n## 2. Fees\n\nIt is 900 euros."
MINUTES = (
    "## Agenda\n\n1. Budget\n2. Library\n\n## 1. Budget\n\nPassed.\n\n## 2. Library\n\nPut off."
)


@pytest.mark.parametrize(
    "instruction",
    [
        "rent goes up to 950, fix the knock-on numbers",
        "El preu ara és 950, corregeix el que en depengui",
        "make the deposit £300",
        "make delivery 10 days and flag the fee with a comment for Ann",
        "Marca el precio con un comentario para Ana",
        "Corregeix la referència a la clàusula 14",
        "Corrige la remisión al apartado 14",
        "Fix the reference to clause 2",
    ],
)
def test_a_change_of_fact_is_an_edit_that_may_look_anywhere(model_desk, instruction):
    result = model_desk(TERMS).ask(instruction, dry_run=True)
    assert (result.intent.modification_type, result.intent.scope) == ("edit", "document")
    assert "TARGET_NOT_FOUND" not in codes(result.warnings)


@pytest.mark.parametrize(
    "instruction",
    [
        "make a top 5",
        "fes la suma de 2025",
        "find the paragraphs with a comment",
        "fix whatever you find",
        "fix the text except the figures",
    ],
)
def test_what_only_resembles_one_is_not(model_desk, instruction):
    assert model_desk(TERMS).ask(instruction, dry_run=True).intent.modification_type != "edit"


@pytest.mark.parametrize(
    ("instruction", "is_a_place"),
    [
        ("Say that the link opens in a new tab", False),
        ("Add a sentence saying that the form opens in a new tab", False),
        ("Afegeix que cal desar-ho en un document nou", False),
        ("Indica que el enlace se abre en una pestaña nueva", False),
        ("Translate it and open in a new tab", True),
        ("Translate the part that is about fees in a new tab", True),
        ("Add that it opens at nine, in a new document", True),
    ],
)
def test_a_tab_that_the_text_speaks_of_is_no_destination(instruction, is_a_place):
    assert bool(destination_of(instruction)) == is_a_place


def test_a_follow_up_to_a_copy_does_not_change_the_original_unseen(offline_desk):
    desk = offline_desk(TERMS)
    talk = {"conversation_id": desk.ask("Replace 900 with 950 in a copy").conversation_id}
    with pytest.raises(BadInput, match="new document or tab"):
        desk.ask("Make it shorter", apply=True, confirm=True, **talk)
    assert desk.ask("Replace 900 with 990 in a copy", **talk).warnings[0].code == "CANNOT_UNDO"
    result = desk.ask("Replace 900 with 800", apply=True, **talk)
    assert (desk.untouched, "NOT_THE_COPY" in codes(result.warnings)) == (True, True)


def test_whether_two_documents_agree_is_answered_from_both(model_desk, model_server, google):
    other = google.add_markdown("It is 950 euros.")
    model_server.queue(uses("read", document=2), "No: it is 950 euros [[§1000001]].")
    result = model_desk(TERMS).ask("Do the amounts match?", with_documents=[other])
    assert ([each.document_id for each in result.citations], result.warnings) == ([other], [])


@pytest.mark.parametrize(("removed", "listed"), [([6, 7], True), ([3, 6, 7], False)])
def test_an_agenda_line_that_outlives_its_section_is_told(
    model_desk, model_server, removed, listed
):
    changes = [{"tool": "delete_paragraph", "paragraph_id": id_} for id_ in removed]
    model_server.queue({"changes": changes})
    result = model_desk(MINUTES).ask("Remove what was put off")
    assert (len(result.changes), "STILL_LISTED" in codes(result.warnings)) == (len(removed), listed)


def test_renumbering_after_a_new_clause_keeps_its_references(model_desk, model_server):
    added = uses("upsert_section", heading="2. Code", after="1. Scope", markdown="It is ours.")
    model_server.queue(added, uses("renumber"), "Added.")
    desk = model_desk(TERMS)
    result = desk.ask("Add a new clause on code and renumber", apply=True, confirm=True)
    assert (desk.texts[1], desk.texts[4]) == ("See clause 3 and clause 14.", "3. Fees")
    assert "REFERENCE_UNSURE" not in codes(result.warnings)
