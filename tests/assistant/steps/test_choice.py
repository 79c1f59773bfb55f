"""Which instructions are worked in steps, and which of those may write."""

import pytest

from tests.support.assistant import long_markdown
from tests.support.steps import CONTRACT, RAISE


@pytest.mark.parametrize(
    "instruction",
    [
        RAISE,
        "Sube el precio un 10% y recalcula los totales",
        "Raise the price to 30,000 and update everything that depends on it",
        "Change the company and the date, and tell me where else they appear",
        "The price is now 30,000, update everything that needs it",
        "Add a conclusion",
        "Elimina la clàusula 2 i renumera les altres",
        "Corrige las faltas y dime quién firma",
        "Simplify clause 1 and translate it into English",
        "Añade un apartado de penalizaciones después de Garantia",
        "Canvia el text segons els comentaris",
    ],
)
def test_several_parts_consequences_and_new_text_take_steps(contract, instruction):
    intent = contract.ask(instruction, dry_run=True).intent
    assert (intent.in_steps, intent.writes, intent.requires_confirmation) == (True, True, True)
    assert intent.target_paragraphs == []


@pytest.mark.parametrize(
    "instruction",
    ["Resume los comentarios abiertos", "What comments are there?", "Quins comentaris hi ha?"],
)
def test_a_question_about_comments_takes_steps_and_only_reads(contract, instruction):
    intent = contract.ask(instruction, dry_run=True).intent
    assert (intent.in_steps, intent.writes) == (True, False)


@pytest.mark.parametrize(
    "instruction",
    [
        "Qui signa el contracte?",
        "De què depèn el preu?",
        "What happens if we change the price and update the totals?",
        "Corregeix les faltes",
        "Corregeix tot el que calgui",
        "Corregeix les faltes i millora el text",
        "Fix the typos and tell me what you changed",
        "Canvia «Parc» per «Jardí» i canvia «Plaça» per «Pati»",
        "Replace comments with remarks",
        "Posa el total a 25.000",
        "Redáctalo de nuevo",
        "Revisa el contracte",
    ],
)
def test_everyday_instructions_keep_their_single_call(contract, instruction):
    assert not contract.ask(instruction, dry_run=True).intent.in_steps


def test_rewording_a_long_document_is_left_to_the_calls_that_take_it_in_parts(model_desk):
    desk = model_desk(long_markdown(8))
    assert not desk.ask("Simplify it and translate it into English", dry_run=True).intent.in_steps


def test_without_a_model_there_are_no_steps(offline_desk):
    assert not offline_desk(CONTRACT).ask(RAISE, dry_run=True).intent.in_steps
