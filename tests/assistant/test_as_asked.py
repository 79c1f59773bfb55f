"""What was asked is done, or the reply says that it was not."""

import pytest

from tests.support.editing import codes

TYPOS = "La documentacio és aquí.\n\nEl text és correcte.\n\nDura trenta (60) dies, segons XXXXXX."
STEPS = "Primer ve això de dalt.\n\nDesprés ve el del mig.\n\nI al final el de baix."
DELETION = {"tool": "delete_paragraph", "paragraph_id": 1}
INSERTION = {"tool": "insert_paragraph", "paragraph_id": 3, "text": "Primer ve això de dalt."}


def test_fixing_it_all_after_a_review_makes_its_mends_once_confirmed(offline_desk):
    desk = offline_desk(TYPOS)
    talk = desk.ask("Revisa-ho").conversation_id
    result = desk.ask("Corregeix-ho tot", conversation_id=talk, apply=True)
    assert desk.untouched
    assert {"CANNOT_DO", "SIDE_TAKEN", "NEEDS_CONFIRMATION"} == set(codes(result.warnings))
    assert [found.text_to_highlight for found in result.highlights] == ["XXXXXX"]
    talk = desk.ask("Revisa-ho").conversation_id
    desk.ask("Fix everything", conversation_id=talk, apply=True, confirm=True)
    assert desk.texts[::2] == ["La documentació és aquí.", "Dura trenta (30) dies, segons XXXXXX."]


def test_the_whole_document_beats_a_selection_after_a_preview(offline_desk):
    desk = offline_desk(TYPOS)
    result = desk.ask("Corregeix les faltes a tot el document", selection="El text", apply=True)
    assert ([change.paragraph_id for change in result.changes], desk.untouched) == ([1], True)
    assert codes(result.warnings) == ["SELECTION_IGNORED", "NEEDS_CONFIRMATION"]


def test_a_reply_limited_by_a_selection_says_so(offline_desk):
    result = offline_desk(TYPOS).ask("Are there errors?", selection="El text és correcte.")
    assert (codes(result.warnings), result.checked.paragraph_ids) == (["SELECTION_ONLY"], [2])
    assert "part of the document only" in result.answer


@pytest.mark.parametrize(
    ("instruction", "waits"),
    [
        ("Corrige el tutor las faltas", True),
        ("Corrige las faltas el tutor", True),
        ("Corregeix la Marta els errors", True),
        ("Corrige el profesor", True),
        ("Corrige las faltas del contrato", False),
        ("Corregeix tota l'acta", False),
        ("Corrígeme las faltas", False),
        ("Fix the tutor's typos", False),
    ],
)
def test_what_may_be_a_question_is_never_written_unseen(offline_desk, instruction, waits):
    desk = offline_desk(TYPOS)
    result = desk.ask(instruction, apply=True)
    assert (desk.untouched, "MAYBE_A_QUESTION" in codes(result.warnings)) == (waits, waits)


@pytest.mark.parametrize(
    ("instruction", "writes"),
    [
        ("Write a short email to Elena summarising the plan", False),
        ("Redacta un certificat de l'acord", False),
        ("Hazme una carta para el cliente", False),
        ("Escriu una carta al final del document", True),
        ("Respon als comentaris", True),
        ("Aplica els canvis dels comentaris", True),
        ("Can you reply to Anna's comment?", True),
        ("Resuelve todos los comentarios", True),
        ("Qui ha de respondre als comentaris?", False),
    ],
)
def test_a_draft_is_a_reply_and_answering_comments_is_an_edit(model_desk, instruction, writes):
    assert model_desk().ask(instruction, dry_run=True).intent.writes == writes


def test_a_draft_needs_no_citations(model_desk, model_server):
    model_server.queue("Dear Elena, the budget is 1.500 euros.")
    result = model_desk().ask("Write an email to Elena about the budget", apply=True)
    assert (result.intent.is_draft, result.changes, result.warnings) == (True, [], [])


def test_an_empty_document_is_written_in(model_desk):
    assert model_desk("").ask("Write a letter to the bank", dry_run=True).intent.writes


@pytest.mark.parametrize(
    "instruction",
    ["Resume el informe en inglés en 10 puntos", "Change Marta to Anna and tell me who signs"],
)
def test_a_part_that_needs_a_model_is_named(offline_desk, instruction):
    assert "CANNOT_DO" in codes(offline_desk().ask(instruction).warnings)


def test_a_deletion_and_its_insertion_are_one_change(model_desk, model_server):
    model_server.queue({"changes": [DELETION, INSERTION]})
    desk = model_desk(STEPS)
    result = desk.ask("Mou el primer paràgraf al final", apply=True, confirm=True)
    assert (result.applied, desk.texts[::2]) == ([1], ["Després ve el del mig.", INSERTION["text"]])


@pytest.mark.parametrize("rest", [[], [INSERTION | {"paragraph_id": 99}]])
def test_half_a_move_is_refused(model_desk, model_server, rest):
    model_server.default = {"changes": [DELETION, *rest]}
    desk = model_desk(STEPS)
    result = desk.ask("Mou el primer paràgraf al final", apply=True, confirm=True)
    assert (codes(result.rejected), desk.untouched) == (
        ["HALF_A_MOVE", *["UNKNOWN_PARAGRAPH"] * len(rest)],
        True,
    )
