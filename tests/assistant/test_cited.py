import pytest

from docmile.assistant.prompting.excerpts import render
from docmile.assistant.routing import route
from docmile.document import read_document
from docmile.importers import markdown_document

CONTRACT = """# Contracte

## Clàusula 1. Objecte

1.1. La neteja.

1.2. Inclou:

a) els vidres;

b) els terres.

## Clàusula 3. Preu

3.1. Mil euros.

Es paga cada mes.

3.2. Sense revisió.

## Annex I. Edificis

L'escola.

## Annex II. Tasques

Escombrar.
"""
MINUTES = """# Acta

## Ordre del dia

1. Pressupost
2. Taxes

## 1. Pressupost

S'aprova.

## 2. Taxes

Es retira.
"""
STATUTE = "Article 1\n\n1. U.\n2. Dos.\n\nArticle 2\n\n1. Tres.\n2. Quatre.\n"


def read(markdown):
    return read_document(markdown_document(markdown))


@pytest.mark.parametrize(
    ("markdown", "instruction", "ids"),
    [
        (CONTRACT, "Simplifica la clàusula 3.1", [8, 9]),
        (CONTRACT, "Simplify clause 1.2", [4, 5, 6]),
        (CONTRACT, "Corregeix la clàusula 1.2.b)", [6]),
        (CONTRACT, "Corregeix la lletra a) de la clàusula 1.2", [5]),
        (CONTRACT, "Corregeix la clàusula tercera", [7, 8, 9, 10]),
        (CONTRACT, "Corrige las cláusulas 1.1 y 3.2", [3, 10]),
        (CONTRACT, "Tradueix l'annex II", [13, 14]),
        (CONTRACT, "tradueix l'annex i", [11, 12]),
        (CONTRACT, "Corregeix el punt 3.2", [10]),
        (CONTRACT, "Corregeix la clàusula 3.2 del contracte", [10]),
        (CONTRACT, "Posa el preu de la clàusula 3.1 a 30.000 euros", [8, 9]),
        (CONTRACT, "Set the price in clause 3 to 500", [7, 8, 9, 10]),
        (CONTRACT, "Corregeix les clàusules 1.1 a 1.2", [3, 4, 5, 6]),
        (MINUTES, "Escurça el punt 2", [7, 8]),
        (MINUTES, "Corregeix el punt 2 de l'ordre del dia", [4]),
        (STATUTE, "Corregeix l'article 2", [4, 5, 6]),
        (STATUTE, "Corregeix l'apartat 2 de l'article 1", [3]),
        (STATUTE, "Corregeix el punt 1 de l'article 2", [5]),
    ],
)
def test_a_clause_is_found_by_the_number_that_it_shows(markdown, instruction, ids):
    routed = route(instruction, read(markdown))
    assert (routed.intent.target_paragraphs, routed.obstacle) == (ids, None)


@pytest.mark.parametrize("clause", ["la clàusula 2", "la clàusula 3.4", "l'annex III"])
def test_a_missing_clause_is_never_taken_for_another(clause):
    assert route(f"Elimina {clause}", read(CONTRACT)).obstacle.code == "TARGET_NOT_FOUND"


def test_a_model_sees_the_numbers_that_a_list_draws():
    document = read("1. U\n   1. Dos\n   2. Tres\n")
    shown = render(document, [paragraph.span for paragraph in document.paragraphs]).text
    assert shown == "⟦item 1⟧\n{{1}} U\n⟦item a⟧\n{{2}} Dos\n⟦item b⟧\n{{3}} Tres"


def test_a_model_is_told_which_clause_an_excerpt_is_from():
    document = read(CONTRACT)
    assert "⟦text, in Clàusula 1 > 1.2⟧\n{{6}} b)" in render(document, [document[6].span]).text
