import pytest

from docmile.cli import views
from docmile.service.apply import apply_changes
from tests.support.editing import codes
from tests.support.models import Says
from tests.support.steps import swap

CONTRACT = """\
# Contracte del 2027

El Contractista no pot subcontractar el servei de neteja.

La neteja ordinària costa 1.500 euros i la dels vidres, 300 euros.

Les factures es paguen en trenta dies hàbils.

| Edifici | Hores |
|---|---|
| Escola | 40 |
| Pavelló | 18 |

El termini era de ~~sis mesos~~ un any.
"""


@pytest.fixture
def answered(model_desk, model_server):
    def answer(text, markdown=CONTRACT):
        model_server.queue(Says(list(text)))
        desk = model_desk(markdown)
        result = desk.ask("Què diu el contracte?")
        assert desk.streamed == result.answer
        return result

    return answer


@pytest.mark.parametrize(
    ("answer", "supported"),
    [
        ("Es paga en 30 dies hàbils [[§4]].", True),
        ("En total són 1.800 € [[§3]].", True),
        ("El 2027, la neteja costa mil cinc-cents euros [[§3]].", True),
        ("De 300 a 1.500 euros hi van 1.200 euros [[§3]].", True),
        ("It costs €1,500 [[§3]].", True),
        ("L'escola té 40 hores [[§7]].", True),
        ("Hi ha dos edificis [[§7]][[§9]].", True),
        ("El termini és de dotze mesos [[§11]].", True),
        ("La feina l'ha de fer ell mateix [[§2]].", None),
        ("Es paga en 60 dies hàbils [[§4]].", False),
        ("Es paga en 30 dies naturals [[§4]].", False),
        ("La neteja ordinària costa 300 euros i la dels vidres, 1.500 euros [[§3]].", False),
        ("El Contractista pot subcontractar la neteja [[§2]].", False),
        ("La neteja dels vidres costa 300 euros [[§3]].", True),
        ("La neteja ordinària costa 300 euros [[§3]].", False),
        ("El termini és de sis mesos [[§11]].", False),
    ],
)
def test_a_claim_is_checked_against_what_it_cites(answered, answer, supported):
    result = answered(answer)
    assert {c.supported for c in (*result.citations, *result.claims)} == {supported}
    assert codes(result.warnings) == ["UNSUPPORTED_CLAIM"] * (supported is False)


@pytest.mark.parametrize(
    ("source", "claim", "supported"),
    [
        ("La quota és de 30 euros al mes.", "Es paguen 30 euros a l'any", False),
        ("Es vota a la segona sessió.", "Es vota a la tercera sessió", False),
        ("Es compren tres cotxes i un camió.", "Es compren quatre vehicles en total", True),
        ("L'examen compta un 40 %.", "L'examen compta un 60 %", False),
        ("L'examen compta un 40 %.", "La resta compta un 60 %", True),
        ("Obre el 3 i el 5 de maig.", "Obre el 3 de maig", True),
        (
            "Obre el 5 de maig, segons diu el cartell que hi ha penjat al portal 3.",
            "Obre el 3 de maig",
            False,
        ),
    ],
)
def test_a_figure_is_backed_only_in_its_own_sense(answered, source, claim, supported):
    [checked] = answered(f"{claim} [[§1]].", source).claims
    assert checked.supported is supported


def test_only_the_wrong_sentence_is_marked(answered):
    result = answered(
        "- Costa 1.500 euros [[§3]].\n- Es paga en 9 dies. És un termini curt [[§4]]."
    )
    [wrong] = [claim for claim in result.claims if claim.supported is False]
    assert result.answer[wrong.start : wrong.end] == wrong.text == "Es paga en 9 dies."
    assert [citation.supported for citation in result.citations] == [True, False]
    assert "Es paga en 9 dies. [unsupported]" in views.reply(result).plain
    assert "«Es paga en 9 dies.»" in views.reply(result, with_answer=False).plain


def test_claims_beside_an_edit_are_checked_unless_they_tell_of_it(model_desk, model_server):
    told = "Ara costarà 1.700 euros [[§3]]. Es paga en 9 dies [[§4]]. He fet 1 canvi."
    model_server.queue(swap(3, "1.500", "1.700"), told)
    result = model_desk(CONTRACT).ask("Canvia el preu a 1.700 euros i tot el que en depengui")
    assert [(c.text, c.supported) for c in result.claims] == [("Es paga en 9 dies", False)]
    assert len(result.changes) == 1


def test_an_uncited_figure_must_be_somewhere_in_the_document(answered):
    assert "UNSUPPORTED_CLAIM" in codes(answered("Costa 7.000 euros.").warnings)
    assert "UNSUPPORTED_CLAIM" not in codes(answered("Costa 1.500 euros.").warnings)


@pytest.mark.parametrize(
    ("claim", "cited", "source"),
    [("Es paga en 30 dies hàbils", 3, 4), ("No pot subcontractar el servei", 3, 2)],
)
def test_a_citation_off_by_a_paragraph_is_moved_as_it_streams(answered, claim, cited, source):
    result = answered(f"{claim} [[§{cited}]].")
    assert (result.answer, result.warnings) == (f"{claim} [[§{source}]].", [])


@pytest.mark.parametrize(
    ("answer", "supported"),
    [
        ("El pressupost és de 420.000 euros [[§1]].", False),
        ("El pressupost és de 380.000 euros [[§1]].", True),
        ("Hi ha un suggeriment de pujar-lo a 420.000 euros [[§1]].", True),
    ],
)
def test_a_pending_suggestion_is_not_the_documents_word(
    model_desk, model_server, answer, supported
):
    desk = model_desk("El pressupost és de 380.000 euros.")
    change = {"paragraph_id": 1, "find": "380.000", "replace": "420.000"}
    apply_changes(desk.caller, desk.id, [change], suggest=True)
    model_server.queue(answer)
    result = desk.ask("Quin és el pressupost?")
    assert "«de 380.000 euros.» → «de 420.000 euros.»" in result.warnings[0].message
    assert "⟦suggested⟧42" in model_server.calls[0].input
    assert "⟦suggested deletion⟧38" in model_server.calls[0].input
    assert (result.citations[0].supported, result.warnings[0].code) == (supported, "PENDING_CHANGE")
