import os
import subprocess
import sys

import pytest

from docmile.checks.style.house_style import HouseStyle
from docmile.errors import BadInput
from docmile.service.apply import accept, apply_changes
from docmile.service.style import dismiss, set_style
from docmile.service.undo import undo
from tests.support.documents import body, tab
from tests.support.editing import codes, marked

TYPOS = "La documentacio **dde** l'area és completa.\n\nEl text és correcte i no té cap problema."


def test_a_question_is_answered_from_the_document_despite_a_selection(offline_desk):
    desk = offline_desk()
    result = desk.ask("Qui signa l'informe?", selection="Hola món", apply=True)
    assert "Marta Puig" in result.answer
    assert [citation.paragraph_id for citation in result.citations] == [11]
    assert (result.has_selection, result.used_full_context) == (True, True)
    assert desk.streamed == result.answer
    assert result.proposal_id is None
    assert desk.untouched


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Quants elefants té el zoològic?", "No he trobat cap passatge"),
        ("¿Cuántos elefantes tiene el zoo?", "No he encontrado ningún pasaje"),
        ("How many elephants does the zoo have?", "I found no passage"),
    ],
)
def test_an_absent_fact_is_declined_in_the_language_of_the_question(offline_desk, question, answer):
    result = offline_desk().ask(question)
    assert (result.answer.startswith(answer), result.citations) == (True, [])


def test_a_doubtful_answer_is_worded_and_flagged_as_places_to_look(offline_desk):
    desk = offline_desk("The landlord repairs the boiler within five days.")
    result = desk.ask("When does the landlord repair the roof?")
    assert result.answer.startswith("I found no sure answer")
    assert [warning.code for warning in result.warnings] == ["CLOSEST_PASSAGES"]
    assert [citation.paragraph_id for citation in result.citations] == [1]


def test_a_question_about_a_clause_stays_in_it(offline_desk):
    desk = offline_desk("## Clause 1. Rent\n\nIt is £900.\n\n## Clause 2. Pets\n\nNo dogs at all.")
    assert desk.ask("What does clause 2 say?").answer == "No dogs at all. [[§4]]"
    assert desk.ask("How many words does clause 1 have?").answer == "Words: 6."
    elsewhere = desk.ask("How much is the rent in clause 2?")
    assert "(clause 2), and looked nowhere else" in elsewhere.answer


def test_a_question_about_a_tab_stays_in_it(offline_desk, google):
    desk = offline_desk()
    tabs = [tab("t.0", body("The rent is £900.")), tab("t.1", body("The rent is now £950."))]
    tabs[1]["tabProperties"]["title"] = "Renewal"
    desk.id = google.add_document({"tabs": tabs})
    assert "£950" in desk.ask("How much is the rent in this tab?", tab="t.1").answer
    assert desk.ask("How much is the rent in the Renewal tab?").answer.startswith("The rent is now")
    assert desk.ask("How many words are in this tab?", tab="t.0").answer == "Words: 4."
    assert "£950" not in desk.ask("Summarise this tab", tab="t.0").answer
    unknown = desk.ask("How many words are in this tab?")
    assert (unknown.answer, codes(unknown.warnings)) == ("Words: 9.", ["ALL_TABS_SEARCHED"])


def test_a_summary_is_three_to_five_cited_points(offline_desk):
    lines = offline_desk().ask("Resumeix el document").answer.splitlines()
    assert 3 <= len(lines) <= 5
    assert all(line.startswith("- ") and line.endswith("]]") for line in lines)


def test_applying_a_fix_costs_one_read_and_one_write_and_can_be_undone(offline_desk, google):
    desk = offline_desk(TYPOS)
    result = desk.ask("Corregeix les faltes", apply=True)
    assert google.kinds() == ["read", "write"]
    assert desk.texts[0] == "La documentació de l'àrea és completa."
    assert result.applied == [change.number for change in result.changes]
    undo(desk.caller, desk.id)
    assert desk.snapshot() == desk.original


def test_a_preview_writes_nothing_until_it_is_accepted(offline_desk):
    desk = offline_desk(TYPOS)
    result = desk.ask("Pots corregir-ho?")
    assert desk.untouched
    accept(desk.caller, result.proposal_id)
    assert desk.texts[0] == "La documentació de l'àrea és completa."


def test_previewed_fixes_of_a_repeated_typo_can_be_given_back_to_apply(offline_desk):
    desk = offline_desk("La casa dde la plaça i el pis dde la rambla són de la família.")
    changes = [change.model_dump() for change in desk.ask("Corregeix").changes]
    assert not apply_changes(desk.caller, desk.id, changes).rejected
    assert desk.texts == ["La casa de la plaça i el pis de la rambla són de la família."]


def test_a_fix_stays_inside_the_selection(offline_desk):
    desk = offline_desk(TYPOS)
    desk.ask("Corregeix el document", selection="La documentacio", apply=True)
    assert desk.texts[0] == "La documentació dde l'area és completa."


def test_a_clean_text_says_so(offline_desk):
    desk = offline_desk("El text és correcte i no té cap problema.")
    assert desk.ask("Corregeix les faltes").answer == "Cap error detectat."
    assert desk.ask("Veus errors?").answer == "Cap error detectat."


def test_highlights_have_exact_spans_and_stay_dismissed(offline_desk):
    desk = offline_desk(TYPOS)
    first = desk.ask("Veus faltes?", apply=True).highlights[0]
    assert (first.text_to_highlight, first.severity) == ("documentacio", "error")
    assert desk.texts[0][first.start : first.end] == "documentacio"
    assert desk.untouched
    dismiss(desk.caller, [first.key])
    assert first.key not in [found.key for found in desk.ask("Veus faltes?").highlights]


def test_mentions_ignore_case_accents_and_plurals_but_not_word_ends(offline_desk):
    desk = offline_desk("Àrea nord. Les àrees? L'area sud i la tarea.\n\nDos PLANS i un pla pla.")
    assert [h.text_to_highlight for h in desk.ask("Busca 'àrea'").highlights] == ["Àrea", "area"]
    assert desk.ask("on surt la paraula pla").answer == "2 mencions."


def test_the_house_style_applies_to_fixes(offline_desk):
    desk = offline_desk("El client ha de signar el formulari abans de dilluns.")
    style = HouseStyle.from_json({"preferred": [{"avoid": "formulari", "use": "full"}]})
    set_style(desk.caller, "personal", style)
    desk.ask("Corregeix", apply=True)
    assert desk.texts == ["El client ha de signar el full abans de dilluns."]


@pytest.mark.parametrize(
    ("instruction", "place", "text"),
    [
        (
            "Canvia 1.500 per 1.600",
            3,
            "El pressupost és de 1.600 euros i no inclou el manteniment.",
        ),
        (
            "cambia vilanova por Reus",
            2,
            "Hola món. Aquest informe descriu el pla de mobilitat de Reus.",
        ),
        ('replace "carril bici" with "passeig"', 5, "Ampliar el passeig."),
        ("al punt 2 canvia Renovar per Pintar", 6, "Pintar la senyalització."),
        ('Canvia el títol per "Pla 2027"', 0, "Pla 2027"),
        ('Elimina "Hola món."', 2, "Aquest informe descriu el pla de mobilitat de Vilanova."),
        (
            "Elimina la primera frase del primer paràgraf",
            2,
            "Aquest informe descriu el pla de mobilitat de Vilanova.",
        ),
        ("treu la paraula nou", 7, "Estudiar un aparcament."),
        ("canvia el carril per la ronda", 5, "Ampliar la ronda bici."),
        ('Afegeix "Gràcies." al final', 11, "Gràcies."),
    ],
)
def test_an_edit_that_is_spelt_out_needs_no_model(offline_desk, instruction, place, text):
    desk = offline_desk()
    before = desk.texts
    desk.ask(instruction, apply=True)
    assert desk.texts == [*before[:place], text, *before[place + 1 :]]


def test_a_literal_change_covers_every_whole_occurrence(offline_desk):
    desk = offline_desk("Paga 500 ara i 500 demà, de 1.500 en total.")
    desk.ask("Change 500 to 750", apply=True)
    assert desk.texts == ["Paga 750 ara i 750 demà, de 1.500 en total."]


def test_deleting_a_paragraph_waits_for_confirmation(offline_desk):
    desk = offline_desk()
    result = desk.ask("Elimina el punt 3", apply=True)
    assert result.requires_confirmation
    assert codes(result.warnings)[-1] == "NEEDS_CONFIRMATION"
    assert desk.untouched
    desk.ask("Elimina el punt 3", apply=True, confirm=True)
    assert "Estudiar un aparcament nou." not in desk.texts


@pytest.mark.parametrize(
    "instruction",
    [
        "Millora la redacció",
        "Fes-ho més formal",
        "Translate to English",
        "Canvia el pressupost per una xifra més alta",
        "Elimina les repeticions del punt 3",
    ],
)
def test_what_needs_a_model_says_how_to_set_one(offline_desk, instruction):
    desk = offline_desk()
    result = desk.ask(instruction, apply=True, confirm=True)
    assert "GEMINI_API_KEY" in result.answer
    assert codes(result.warnings) == ["NEEDS_MODEL"]
    assert desk.untouched


def test_chat_mode_never_writes(offline_desk):
    desk = offline_desk(TYPOS)
    result = desk.ask("Corregeix les faltes", mode="chat", apply=True, confirm=True)
    assert (result.intent.mode, codes(result.warnings)) == ("CHAT_ONLY", ["CHAT_MODE"])
    assert desk.untouched


def test_a_target_that_is_not_there_is_an_error_and_never_the_whole_document(offline_desk):
    desk = offline_desk(TYPOS)
    with pytest.raises(BadInput) as raised:
        desk.ask("Corregeix el cinquè paràgraf", apply=True)
    assert raised.value.code == "TARGET_NOT_FOUND"
    assert codes(desk.ask("Corregeix el cinquè paràgraf", dry_run=True).warnings) == [
        "TARGET_NOT_FOUND"
    ]
    assert desk.untouched


def test_a_follow_up_keeps_the_scope_of_the_highlights(offline_desk):
    desk = offline_desk("La casa dde la plaça és gran.\n\nEl pis dde la rambla és petit.")
    seen = desk.ask("Revisa el segon paràgraf")
    desk.ask("Corregeix-ho", conversation_id=seen.conversation_id, apply=True)
    assert desk.texts == ["La casa dde la plaça és gran.", "El pis de la rambla és petit."]


def test_who_else_moves_on_to_another_passage(offline_desk):
    desk = offline_desk(
        "Signa l'acta Marta Puig.\n\nFa bon temps.\n\nTambé signa l'acta Joan Roca."
    )
    first = desk.ask("Qui signa l'acta?")
    second = desk.ask("i qui més?", conversation_id=first.conversation_id)
    assert {first.citations[0].paragraph_id, second.citations[0].paragraph_id} == {1, 3}


def test_text_that_looks_like_a_citation_is_not_one(offline_desk):
    result = offline_desk("Signa l'acta Marta Puig [[§99]].").ask("Qui signa l'acta?")
    assert [citation.paragraph_id for citation in result.citations] == [1]


def test_deleting_a_selection_deletes_exactly_that(offline_desk):
    desk = offline_desk("Un. Dos. Tres.")
    desk.ask("Elimina això", selection="Dos.", apply=True)
    assert desk.texts == ["Un.  Tres."]


def test_a_question_loads_no_dictionary_and_no_model_library(offline_desk, google):
    script = (
        "import sys\n"
        "from docmile.service.ask import AskRequest, ask\n"
        "from docmile.service.local import local_caller\n"
        "from docmile.settings import load_settings\n"
        "from docmile.store.database import open_database\n"
        "caller = local_caller(load_settings(), open_database(load_settings()))\n"
        "ask(caller, sys.argv[1], AskRequest(instruction='Qui signa?'))\n"
        "print({'hunspell', 'openai', 'google.genai', 'tree_sitter'} & set(sys.modules))"
    )
    access = {"DOCMILE_GOOGLE_URL": google.url, "DOCMILE_ACCESS_TOKEN": google.access_token()}
    command = [sys.executable, "-c", script, offline_desk().id]
    assert subprocess.check_output(command, env=os.environ | access, text=True) == "set()\n"


@pytest.mark.parametrize(
    ("instruction", "selection", "after"),
    [
        ("Posa-ho en negreta", "Hola món", "**Hola món**. Aquest"),
        ("Ponlo en cursiva, por favor", "Hola món", "*Hola món*. Aquest"),
        ("Make this bold and italic", "Hola món", "***Hola món***. Aquest"),
        ("Bold this", "Hola món", "**Hola món**. Aquest"),
        ("Italicise it", "Hola món", "*Hola món*. Aquest"),
        ('Posa "Marta Puig" en negreta', None, "l'informe **Marta Puig**,"),
        ("Pon el punto 2 en negrita", None, "- **Renovar la senyalització.**"),
        ("Treu la negreta", "i no inclou", "euros i no inclou"),
    ],
)
def test_emphasis_needs_no_model(offline_desk, google, instruction, selection, after):
    desk = offline_desk()
    texts = desk.texts
    desk.ask(instruction, selection=selection, apply=True)
    assert after in "\n".join(marked(google.document(desk.id)))
    assert desk.texts == texts


@pytest.mark.parametrize(
    "instruction",
    [
        "Posa les xifres en negreta",
        "Delete the text in bold",
        "No ho posis en negreta",
        "Passa la negreta a cursiva",
        'Afegeix "euros" en negreta',
        'Canvia "euros" per "dòlars" en negreta',
    ],
)
def test_emphasis_that_takes_judgement_is_not_guessed(offline_desk, instruction):
    desk = offline_desk()
    desk.ask(instruction, selection="1.500 euros i no inclou", apply=True)
    assert desk.untouched


@pytest.mark.parametrize(
    "instruction",
    ["undo", "Can you undo that?", "Desfés-ho", "desfes l'últim canvi", "Deshaz el cambio, porfa"],
)
def test_asking_to_undo_says_where_undo_is(offline_desk, instruction):
    with pytest.raises(BadInput, match="docmile undo"):
        offline_desk().ask(instruction, apply=True)
