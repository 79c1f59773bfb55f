"""Instructions that spell the work out reach the tools with no model."""

import pytest

from docmile.service.apply import accept
from docmile.service.undo import undo
from tests.support.editing import codes

DEAL = """\
# Contracte de neteja

## Clàusula 1. Objecte

El Contractista neteja. La feina del Contractista dura 30 dies.

## Clàusula 2. Preus

| Lloc | Hores | Import |
|---|---|---|
| Escola nova | 40 | 900 |
| Biblioteca | 10 | 250 |
| Total | 50 | 1.150 |

Es paga en 30 dies.

## Clàusula 3. Garantia

La signa Marta.
"""
ROW = {"tool": "insert_table_row", "cells": ["Pavelló", "7,5", "1.200"]}
MOVE = {"tool": "move_paragraphs", "paragraph_id": 2, "last_id": 3}
NOTE = {"tool": "add_comment", "paragraph_id": 2, "text": "falta X, canvia-ho"}


@pytest.mark.parametrize(
    ("instruction", "wanted"),
    [
        ("Afegeix una fila: Pavelló, 7,5, 1.200", ROW),
        ("Añade una fila a la tabla con Pavelló, 7,5 y 1.200", ROW),
        ("Add a row after Escola nova: Pavelló | 7,5 | 1.200", ROW | {"paragraph_id": 8}),
        ("Afegeix una fila sota Escola nova als preus: Pavelló; 7,5; 1.200", ROW),
        ("Remove the row for the Biblioteca", {"tool": "delete_table_row", "paragraph_id": 11}),
        ("Treu la fila de l'escola", {"tool": "delete_table_row", "paragraph_id": 8}),
        ("Delete the Hores column", {"tool": "delete_table_column", "paragraph_id": 6}),
        ("Mou la clàusula 1 després de la 3", MOVE | {"after_id": 19}),
        ("Mueve el apartado Objecte antes de Garantia", MOVE | {"after_id": 17}),
        ("Move clause 1 to the end", MOVE | {"after_id": 19}),
        (
            "Centre the title",
            {"tool": "format_paragraph", "paragraph_id": 1, "alignment": "center"},
        ),
        (
            "Pon Contractista en negrita",
            {"tool": "format_text", "find": "Contractista", "bold": True},
        ),
        ("Deixa un comentari a la clàusula 1 dient que falta X, canvia-ho", NOTE),
        ("Comment on clause 1: falta X, canvia-ho", NOTE),
    ],
)
def test_an_order_reaches_its_tool(offline_desk, instruction, wanted):
    (change,) = offline_desk(DEAL).ask(instruction).changes
    assert ({"tool": change.tool} | change.arguments).items() >= wanted.items()


def test_a_clause_goes_in_one_change_with_its_table_and_comes_back(offline_desk):
    desk = offline_desk(DEAL)
    before = desk.texts
    result = desk.ask("Elimina la clàusula 2", apply=True, confirm=True)
    assert result.applied == [1]
    assert desk.texts[3:] == ["Clàusula 2. Garantia", "La signa Marta."]
    undo(desk.caller, desk.id)
    assert desk.texts == before


def test_several_replacements_are_made_and_articles_follow(offline_desk):
    desk = offline_desk(DEAL)
    desk.ask("Canvia el Contractista per l'Empresa, 30 per 45 i Marta per Pla, SL", apply=True)
    assert desk.texts[2] == "L'Empresa neteja. La feina de l'Empresa dura 45 dies."
    assert desk.texts[-1] == "La signa Pla, SL."


@pytest.mark.parametrize(
    "instruction",
    [
        "Canvia 30 per 45 excepte a la clàusula 2",
        "Cambia 30 por 45, salvo en los preus",
        "Canvia 30 per 45 a l'objecte",
    ],
)
def test_words_about_where_are_obeyed(offline_desk, instruction):
    desk = offline_desk(DEAL)
    desk.ask(instruction, apply=True)
    assert (desk.texts[2].endswith("dura 45 dies."), "Es paga en 30 dies." in desk.texts) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    "instruction",
    [
        "Canvia 30 per 45 al pressupost",
        'Change "30" to "45" in the small print',
        "Change 30 to 45 except in the small print",
        "Cambia 30 por 45 solo la primera vez",
        "Canvia 30 per 45 i recompta els dies",
        "Mou la durada de la clàusula 1 després de la clàusula 3",
        "Afegeix una fila amb les dades del pavelló",
    ],
)
def test_what_is_not_understood_is_queried_and_never_typed(offline_desk, instruction):
    desk = offline_desk(DEAL)
    result = desk.ask(instruction, apply=True, confirm=True)
    assert (bool(result.warnings), result.changes, desk.untouched) == (True, [], True)


def test_as_a_suggestion_is_obeyed(offline_desk, google):
    desk = offline_desk(DEAL)
    assert codes(desk.ask("Change Marta to Anna as a suggestion").warnings) == ["SUGGESTION_ASKED"]
    desk.ask("Canvia Marta per Anna, com a suggeriment", apply=True)
    runs = desk.caller.read(desk.id).paragraphs[-1].runs
    assert [run.text for run in runs if run.suggestion == "insertion"] == ["Anna"]
    desk.ask("Accepta tots els suggeriments", apply=True, confirm=True)
    assert desk.texts[-1] == "La signa Anna."


def test_a_previewed_suggestion_is_accepted_as_one(offline_desk):
    desk = offline_desk(DEAL)
    done = accept(desk.caller, desk.ask("Change Marta to Anna as a suggestion").proposal_id)
    runs = desk.caller.read(desk.id).paragraphs[-1].runs
    assert done.suggested
    assert [run.text for run in runs if run.suggestion == "insertion"] == ["Anna"]


def test_a_preview_says_what_cannot_be_suggested(offline_desk):
    result = offline_desk(DEAL).ask("Delete the Biblioteca row as a suggestion")
    assert "cannot show" in result.warnings[-1].message


def test_of_several_orders_all_are_made_or_none(offline_desk):
    desk = offline_desk(DEAL)
    both = desk.ask("Centra el títol i elimina la clàusula 3")
    assert [change.tool for change in both.changes] == ["format_paragraph", "delete_paragraph"]
    neither = desk.ask("Centra el títol i afegeix una conclusió")
    assert (neither.changes, codes(neither.warnings)) == ([], ["NEEDS_MODEL", "CANNOT_DO"])
