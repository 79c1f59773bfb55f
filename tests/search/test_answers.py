import pytest

from docmile.document import read_document
from docmile.search.answers import answer
from docmile.search.passages import rank
from docmile.search.summary import summarise
from docmile.text.letters import bare
from tests.support.prose import prose

REPORT = prose(
    "! Informe de la biblioteca",
    "> Pressupost 2",
    "# Introducció",
    "Aquest informe descriu la reforma de la biblioteca del barri. "
    "Les obres començaran el 3 de març de 2027 i duraran vuit mesos.",
    "# Pressupost",
    "El total previst és de 45.000 €.~~ Abans era de 30.000 €.~~",
    "|Partida|2026|2027|",
    "|Mobiliari|4.000 €|9.000 €|",
    "|Il·luminació|1.500 €|2.500 €|",
    "# Equip",
    "Assistents:",
    "- Pau Serra",
    "- Laia Font",
    "La coordinació de les obres anirà a càrrec de ⟨Marta Vidal⟩. Les obres no tancaran la sala.",
    "Signat: Anna Puig, directora",
)
CONTRACT = prose(
    "CONTRATO DE ARRENDAMIENTO",
    "El presente contrato se celebra entre Luis Mora, arrendador, y Eva Sanz, arrendataria.",
    "**Duración**",
    "El contrato entra en vigor el 1 de enero de 2027. Finalizará el 31 de diciembre de 2029.",
    "La renta mensual será de 850 euros, que se abonarán por transferencia.",
    "|Fianza|1.700 euros|",
    "|Teléfono|600 123 456|",
    "Fdo.: Luis Mora",
)
MINUTES = prose(
    "# Board meeting",
    "The meeting was held in Leeds and chaired by Ruth Cole.",
    "## Decisions",
    "- Buy two vans.",
    "- Close the old depot.",
    "## Actions",
    "|Task|Owner|Due|",
    "|Order the vans|Tom Hill|4 May|",
    "|Sell the depot|Ann Lee|9 June|",
    "The next meeting is on 12 July at 10:30.",
    title="Minutes, April",
)
LANGUAGE = {REPORT: "ca", CONTRACT: "es", MINUTES: "en"}


def said(document, question, **options):
    return [quote.text for quote in answer(document, question, LANGUAGE[document], **options)]


@pytest.mark.parametrize("typed", [str, bare, str.upper])
@pytest.mark.parametrize(
    ("document", "question", "expected"),
    [
        (REPORT, "Qui signa l'informe?", "Signat: Anna Puig, directora"),
        (REPORT, "Qui és l'autora?", "Signat: Anna Puig, directora"),
        (REPORT, "Quin és el pressupost?", "El total previst és de 45.000 €."),
        (REPORT, "Quan comencen les obres?", "3 de març de 2027"),
        (REPORT, "Quant duren les obres?", "vuit mesos"),
        (REPORT, "Qui coordina les obres?", "a càrrec de Marta Vidal."),
        (REPORT, "Quant costa el mobiliari el 2027?", "Mobiliari, 2027: 9.000 €"),
        (REPORT, "Quant costa la il·luminació?", "2026: 1.500 €; 2027: 2.500 €"),
        (REPORT, "Qui va assistir a la reunió?", "Pau Serra Laia Font"),
        (REPORT, "Quin és el títol del document?", "Informe de la biblioteca"),
        (REPORT, "Quins apartats té?", "Introducció Pressupost Equip"),
        (CONTRACT, "¿Cuándo vence el contrato?", "Finalizará el 31 de diciembre de 2029."),
        (CONTRACT, "¿Cuándo empieza el contrato?", "1 de enero de 2027"),
        (CONTRACT, "¿Cuánto cuesta el alquiler?", "850 euros"),
        (CONTRACT, "¿De cuánto es la fianza?", "Fianza: 1.700 euros"),
        (CONTRACT, "¿Cuál es el teléfono?", "Teléfono: 600 123 456"),
        (CONTRACT, "¿Quién firma?", "Luis Mora"),
        (MINUTES, "Who chaired the meeting?", "Ruth Cole"),
        (MINUTES, "Where was the meeting?", "Leeds"),
        (MINUTES, "What was decided?", "Buy two vans. Close the old depot."),
        (MINUTES, "Who is responsible for selling the depot?", "Ann Lee"),
        (MINUTES, "When is the next meeting?", "12 July"),
        (MINUTES, "What's the title?", "Minutes, April"),
    ],
)
def test_everyday_questions_are_answered_however_they_are_typed(
    document, question, expected, typed
):
    assert expected in " ".join(said(document, typed(question)))


@pytest.mark.parametrize(
    ("document", "question"),
    [
        (REPORT, "Quina és la capital de França?"),
        (REPORT, "Quin és el telèfon de l'Anna Puig?"),
        (REPORT, "Quin és el pressupost de màrqueting?"),
        (REPORT, "Quants llibres té la biblioteca?"),
        (REPORT, "Què?"),
        (CONTRACT, "¿Permite el contrato tener mascotas?"),
        (CONTRACT, "¿Quién es el avalista del contrato?"),
        (MINUTES, "What colour are the vans?"),
        (MINUTES, "What is the title of Ruth's novel?"),
    ],
)
def test_what_the_document_does_not_say_is_declined(document, question):
    assert said(document, question) == []


def test_an_answer_cites_its_paragraph_and_can_be_kept_to_some():
    [quote] = answer(REPORT, "Qui signa?", "ca")
    assert REPORT[quote.paragraph_id].text == quote.text
    assert said(REPORT, "Qui signa?", paragraph_ids=[4]) == []


def test_ranking_uses_headings_and_passes_over_the_table_of_contents():
    ranked = [match.paragraph.text for match in rank(REPORT, "pressupostos totals", "ca")]
    assert ranked[0].startswith("El total")
    assert "Mobiliari" in ranked
    assert "Pressupost 2" not in ranked


def test_a_term_is_not_found_inside_another_word():
    assert rank(prose("The party is smart.", "Article one."), "art", "en") == []


def test_a_summary_is_three_to_five_sentences_in_order_that_keep_to_the_subject():
    document = prose(
        "# The bridge",
        "The council will rebuild the river bridge next year. Thank you all.",
        "The bridge carries nine thousand cars over the river daily. Lunch was served on the lawn.",
        "# Money",
        "Rebuilding the bridge will cost the council 4 million. My cousin likes green parrots.",
    )
    assert [quote.text.split()[1] for quote in summarise(document)] == ["council", "bridge", "the"]
    assert {quote.paragraph_id for quote in summarise(document, [3])} == {3}
    assert summarise(prose("")) == []


def test_recorded_documents_give_quotes_from_their_own_paragraphs(recorded):
    document = read_document(recorded)
    points = summarise(document)
    assert len(points) <= 5
    for point in points[:2]:
        for quote in (point, *answer(document, point.text, "en")):
            assert document[quote.paragraph_id].text
            assert "⟨image⟩" not in quote.text


NOTICE = (
    "! Acta de la reunió",
    "Data: 4 de març de 2025",
    "Lloc: sala gran",
    "## Pressupost",
    "El tresorer presenta els comptes del 2024, amb un superàvit de 3.200 euros. "
    "El pressupost és de 48.000 euros.",
    "## Local",
    "Les obres començaran al maig.",
    "Per a qualsevol dubte, truqueu al 93 555 12 12.",
    "Signatura: ________",
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("on es fa la reunió?", ["Lloc: sala gran"]),
        ("quin és el pressupost", ["El pressupost és de 48.000 euros."]),
        ("quin és el telèfon de contacte?", ["Per a qualsevol dubte, truqueu al 93 555 12 12."]),
        ("quin és el telèfon del tresorer?", []),
        ("quant costen les obres?", []),
        ("quan es va signar?", []),
    ],
)
def test_the_kind_of_thing_asked_for_picks_the_answer_or_rules_it_out(question, expected):
    assert [quote.text for quote in answer(prose(*NOTICE), question, "ca")] == expected
