"""Edits as busy people type them, with no model: asides are never written, and cells are found."""

import pytest

DEAL = """\
# Cleaning contract

## Clause 1. Work

Acme cleans promptly for thirty days, as the Annex says.

## Clause 2. Prices

| Place | Weekly hours | Manager |
|---|---|---|
| Old school | 40 | Anna |
| Library | 10 | Joan |

## Annex

Version 2 of the summary.
"""


@pytest.mark.parametrize(
    ("instruction", "written"),
    [
        ("canvia Acme per Zenit ràpidament", "Zenit cleans"),
        ("oye, cambia Version 2 por Version 3 cuanto antes, gracias", "Version 3 of"),
        ("cambia Library por Museo solo en la cláusula 2", "|Museo|"),
        ("change thirty to sixty, asap", "sixty days"),
        ("change cleans promptly to cleans quickly", "cleans quickly for"),
        ("change summary to final report", "the final report."),
        ("canvia Acme per Zenit i també Version 2 per Version 3", "Version 3 of"),
        ("change the title to New Plan quickly", "|New Plan|"),
        ("add a row: Gym, 6, 7 too", "|Gym|6|7|"),
        ("add a row: Gym | 6 | not urgently", "|Gym|6|not urgently|"),
        ("set hours for Library to 12", "|Library|12|"),
        ("pon Priya Nair en el manager de Old school", "|40|Priya Nair|"),
        ("quita la fila de Library de Prices", "|Anna|Annex|"),
        ("Suprimeix la clàusula 2 sencera", "says.|Annex|"),
    ],
)
def test_only_the_text_meant_is_written(offline_desk, instruction, written):
    desk = offline_desk(DEAL)
    desk.ask(instruction, apply=True, confirm=True)
    assert written in "|".join(["", *filter(None, desk.texts), ""])


@pytest.mark.parametrize(
    "instruction",
    [
        "change thirty to sixty carefully",
        "change thirty to sixty if possible",
        "change Acme to very quickly",
        "canvia Acme per Zenit perquè és un error",
        "cambia Acme por Zenit como hablamos",
        "cambia Version 2 por Version 3 volando",
        "Do you suggest changing Acme to Zenith?",
    ],
)
def test_an_end_that_may_be_a_remark_is_not_written(offline_desk, instruction):
    assert offline_desk(DEAL).ask(instruction).changes == []


@pytest.mark.parametrize(
    "instruction",
    [
        "Suggereix canviar Acme per Zenit",
        "sugiere cambiar Acme por Zenit",
        "Suggest replacing Acme with Zenit",
    ],
)
def test_a_suggested_replacement_is_a_suggestion(offline_desk, instruction):
    result = offline_desk(DEAL).ask(instruction)
    assert (len(result.changes), result.intent.as_suggestion) == (1, True)


@pytest.mark.parametrize(
    ("instruction", "count", "wanted"),
    [
        ("justifica la clàusula 1", 1, {"alignment": "justify"}),
        ("right-align the Manager column", 3, {"alignment": "right"}),
        ("posa la fila Library en negreta", 3, {"bold": True}),
        ("make Acme red everywhere it appears", 1, {"find": "Acme", "color": "red"}),
        ("Comenta en la cláusula 1: la cláusula 8 falta", 1, {"text": "la cláusula 8 falta"}),
        ('comenta a "Acme" que està malament', 1, {"find": "Acme", "text": "està malament"}),
        ('Comment "or 60?" on thirty days', 1, {"find": "thirty days", "text": "or 60?"}),
    ],
)
def test_formats_and_comments_reach_their_place(offline_desk, instruction, count, wanted):
    changes = offline_desk(DEAL).ask(instruction).changes
    assert [change.arguments.items() >= wanted.items() for change in changes] == [True] * count


def test_every_mention_of_a_heading_is_not_that_section(offline_desk):
    desk = offline_desk("# Plan\n\n## Work\n\nSee Annex I.\n\n## Annex I\n\nNothing.")
    (change,) = desk.ask("italicise all mentions of Annex I").changes
    assert (change.arguments["find"], change.arguments.get("paragraph_id")) == ("Annex I", None)
