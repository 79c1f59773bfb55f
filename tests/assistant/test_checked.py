"""A review runs the checks, says which, and has a model look for contradictions."""

import pytest

from tests.support.assistant import long_markdown
from tests.support.editing import codes

DRAFT = """\
La documentacio es lliura a Girona.

El termini és de trenta (60) dies.

Signa: XXXXXX

El lliurament es fa a Lleida.
"""


def contradiction(first, quote, second, other):
    place = {"paragraph_id": first, "text_to_highlight": quote, "replacement": "x"}
    related = {"related_paragraph_id": second, "related_text": other}
    return {"highlights": [place | related | {"severity": "error", "comment": "Dos llocs."}]}


@pytest.mark.parametrize(
    ("instruction", "first"),
    [
        ("Revisa-ho abans de signar", "words-and-figures"),
        ("hi ha xifres que no quadrin?", "words-and-figures"),
        ("quadra el total", "words-and-figures"),
        ("¿Son correctos los importes?", "words-and-figures"),
        ("Comprueba las fechas", "words-and-figures"),
        ("Do the numbers add up?", "words-and-figures"),
        ("Any contradictions?", "words-and-figures"),
        ("queda algun camp per omplir?", "placeholder"),
        ("¿Falta algo por rellenar?", "placeholder"),
        ("Is anything left blank?", "placeholder"),
    ],
)
def test_a_question_that_checks_answer_runs_them_gravest_first(offline_desk, instruction, first):
    result = offline_desk(DRAFT).ask(instruction)
    assert result.highlights[0].rule == first
    assert result.highlights[0].check in result.checked.checks
    assert result.answer.endswith(result.checked.text(result.intent.language))


@pytest.mark.parametrize(
    "question",
    [
        "Quin és el total?",
        "Què passa si l'import és incorrecte?",
        "¿Quién tiene que rellenar el formulario?",
        "Does the price include errors and omissions cover?",
    ],
)
def test_a_question_about_what_the_document_says_is_still_answered(offline_desk, question):
    result = offline_desk(DRAFT).ask(question)
    assert (result.intent.mode, result.checked) == ("CHAT_ONLY", None)


def test_a_contradiction_quotes_both_places_beside_the_rules(model_desk, model_server):
    model_server.queue(contradiction(1, "Girona", 4, "Lleida"))
    result = model_desk(DRAFT).ask("Revisa-ho")
    assert [found.check for found in result.highlights] == ["consistency", "model", "structure"]
    found = result.highlights[1]
    assert ([place.text for place in found.related], found.replacement) == (["Lleida"], None)
    assert (result.checked.checks, result.usage.calls) == (["structure", "consistency", "model"], 1)


def test_a_contradiction_with_an_invented_side_is_not_shown(model_desk, model_server):
    model_server.queue(contradiction(1, "Girona", 4, "Tarragona"))
    result = model_desk(DRAFT).ask("Revisa-ho")
    assert "model" not in [found.check for found in result.highlights]
    assert codes(result.warnings) == ["HIGHLIGHTS_MISPLACED"]


def test_a_long_review_has_one_view_of_everything(model_desk, model_server):
    model_server.default = {"highlights": []}
    model_desk(long_markdown(8)).ask("Revisa-ho")
    inputs = [call.input for call in model_server.calls]
    assert len(inputs) > 2
    assert sum("Nota 1.0." in text and "30 de juny" in text for text in inputs) == 1


def test_beyond_the_budget_the_view_is_a_digest_and_says_so(model_desk, model_server):
    model_server.default = {"highlights": []}
    result = model_desk(long_markdown(8), review_budget=9000).ask("Hi ha contradiccions?")
    (call,) = model_server.calls
    assert "30 de juny" in call.input
    assert "a la junta" not in call.input
    assert (codes(result.warnings), result.used_full_context) == (["PARTIAL_CONTEXT"], False)


def test_what_a_model_cannot_do_is_never_nothing_to_change(model_desk, model_server):
    model_server.queue({"changes": [], "cannot_do": [{"part": "al klingon", "reason": "No en sé"}]})
    result = model_desk().ask("Tradueix-ho al klingon")
    assert (result.answer, codes(result.warnings)) == ("No s'ha pogut fer.", ["CANNOT_DO"])
    assert "No en sé" in result.warnings[0].message
