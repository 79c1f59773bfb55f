import subprocess
import sys

import pytest

from docmile.checks.proofreading.proofreader import Proofreader, skipped_notice
from docmile.text.detection import guess_language, language_of
from tests.support.prose import prose

CATALAN = "La junta ha aprovat els comptes de l'any passat i també el pressupost d'aquest any."


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Corregeix les faltes", "ca"),
        ("Qui signa l'informe?", "ca"),
        ("Tradueix-ho", "ca"),
        ("¿Quién firma el informe?", "es"),
        ("Resume el documento", "es"),
        ("Fix the typos", "en"),
        (CATALAN * 2000, "ca"),
    ],
    ids=lambda value: value[:30],
)
def test_the_language_of_an_instruction_or_document_is_guessed(text, language):
    assert {guess_language(text, default) for default in ("ca", "es", "en")} == {language}


@pytest.mark.parametrize("text", ["", "Formal", "12 + 3"])
def test_a_text_that_tells_nothing_gets_the_default(text):
    assert guess_language(text, "es") == "es"


def test_guessing_loads_no_dictionary():
    program = (
        "import sys, docmile.text.detection as found; found.guess_language('Hola, què tal?');"
        "sys.exit('hunspell' in sys.modules or 'wordfreq' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    ("text", "detected"),
    [
        ("Total", "ca"),
        ("Politica economica", "ca"),
        ("La memoria anual", "ca"),
        ("La memoria del proyecto", "es"),
        ("The minutes were approved.", "en"),
        ("Le projet est très important pour la ville.", "fr"),
        ("Il progetto è molto importante per la città.", "it"),
        ("O projeto é muito importante para a cidade.", "pt"),
        ("Das Projekt ist sehr wichtig für die Stadt.", "de"),
        ("Projekt jest bardzo ważny dla miasta.", "und"),
        ("Проект очень важен", "und"),
        ("这个项目很重要", "und"),
    ],
)
def test_each_paragraph_has_its_own_language_and_short_ones_follow_the_document(text, detected):
    assert Proofreader().check([CATALAN, CATALAN, text])[2].detected == detected


def test_an_unsupported_document_is_skipped_and_reported():
    results = Proofreader().check(
        ["Introduction generale", "Nous avons une reunion avec les élèves dans la salle."]
    )
    assert [(result.language, result.findings) for result in results] == [(None, ())] * 2
    assert skipped_notice(results).text().endswith("2 (fr).")
    assert skipped_notice(Proofreader().check([CATALAN])) is None


def test_a_foreign_sentence_inside_a_paragraph_is_left_alone(proofreads):
    proofreads(f"{CATALAN} {CATALAN} Este es el informe que hemos hecho para ellos.")


def test_the_language_of_a_document_full_of_tables_is_that_of_its_prose():
    rows = [f"|Item {n}|1.{n:03},00|2.{n:03},00|" for n in range(40)]
    text = "El precio se pagará en los treinta días siguientes a la aprobación de las facturas."
    assert language_of(prose("Total", text, *rows), "en") == "es"
