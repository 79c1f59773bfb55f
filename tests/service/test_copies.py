import pytest

from docmile.assistant.routing.destination import destination_of
from docmile.document import read_document
from docmile.service.apply import accept
from docmile.service.ask import AskRequest, ask
from docmile.workspace.ids import document_id
from tests.support.editing import codes
from tests.support.models import uses
from tests.support.snapshots import texts
from tests.support.tables import grids

SOURCE = "# Casa\n\nLa casa de **Acme** és blanca.\n\n| Què | Preu |\n|-|-|\n| Casa | 900 |\n\nFi."


@pytest.fixture
def doc(google):
    return google.add_markdown(SOURCE, title="Pla")


@pytest.fixture
def asking(google, doc):
    """Asks to write at once, and holds that the original's own tab is left as it was."""
    before = google.document(doc)["tabs"][0]

    def asking(caller, instruction, **fields):
        fields = {"apply": True, "confirm": True} | fields
        result = ask(caller, doc, AskRequest(instruction=instruction, **fields))
        assert google.document(doc)["tabs"][0] == before
        return result

    return asking


@pytest.fixture
def with_model(model_desk):
    return model_desk("").caller


def opened(google, result):
    return google.document(document_id(result.address))


@pytest.mark.parametrize(
    "instruction",
    [
        "tradueix-ho a l'anglès en un document nou, sense tocar l'original",
        "Tradúcelo al inglés en un documento nuevo",
        "Translate it into English, without touching the original.",
    ],
)
def test_a_translation_goes_to_a_copy(asking, with_model, model_server, google, instruction):
    news = {1: "House", 5: "House", 7: "The end."}
    model_server.default = {
        "changes": [{"paragraph_id": n, "new_text": t} for n, t in news.items()]
    }
    result = asking(with_model, instruction)
    assert [change.tool for change in result.changes] == ["create_document"]
    copy = opened(google, result)
    heading, text, *_ = read_document(copy).paragraphs
    assert (heading.text, heading.kind, text.runs[1].style) == ("House", "heading", {"bold": True})
    assert grids(copy) == [[["Què", "Preu"], ["House", "900"]]]
    assert "original" not in model_server.calls[0].input.split("⟦INSTRUCTION⟧")[-1]


def test_a_filled_template_needs_no_model(asking, caller, google):
    result = asking(caller, "Canvia «Acme» per «Beta» en una còpia anomenada «Beta»", apply=False)
    assert (result.address, result.changes[0].formatting) == (None, ["Document nou: «Beta»"])
    copy = opened(google, accept(caller, result.proposal_id))
    assert texts(copy)[:2] == ["Casa", "La casa de Beta és blanca."]


def test_only_the_selection_or_the_new_text_is_taken(asking, with_model, model_server, google):
    model_server.queue({"changes": [{"paragraph_id": 7, "new_text": "The end."}]})
    result = asking(with_model, "Translate it into English in a new document", selection="Fi.")
    assert texts(opened(google, result)) == ["The end."]
    model_server.queue(uses("upsert_section", heading="Letter", markdown="Dear all"), "Done.")
    result = asking(with_model, "Write an introduction in a new document")
    assert texts(opened(google, result)) == ["Letter", "Dear all"]
    model_server.queue("Dear Sir")
    result = asking(with_model, "Write a cover letter in a new document")
    assert texts(opened(google, result)) == ["Dear Sir"]


def test_a_model_that_makes_the_tab_itself_may_not_edit_too(asking, with_model, model_server):
    tab = uses("add_tab", title="Carta", markdown="# Carta\n\nHola")
    edit = uses("find_replace", paragraph_id=7, find="Fi", replace="Final")
    model_server.queue(tab, edit, "Fet.")
    result = asking(with_model, "Redacta una presentació en una pestanya nova")
    assert ("?tab=" in result.address, codes(result.rejected)) == (True, ["CANNOT_DO"])


def test_an_answer_is_saved_and_a_plain_copy_is_made(asking, caller, google):
    answer = asking(caller, "De quin color és la casa?")
    saved = asking(caller, "Desa-ho en un document nou", conversation_id=answer.conversation_id)
    text = "\n".join(texts(opened(google, saved)))
    assert ("blanca" in text, "§" in text, grids(opened(google, saved))) == (True, False, [])
    assert "?tab=" in asking(caller, "Resumeix-ho en una pestanya nova").address
    assert "Fi." in texts(opened(google, asking(caller, "Make a copy of this document")))


def test_nothing_is_made_in_chat_mode_or_with_nothing_to_put_in_it(asking, caller, google):
    asking(caller, "Resumeix-ho en un document nou", mode="chat")
    missing = asking(caller, "Replace «Zeta» with «Beta» in a new document")
    assert "CANNOT_DO" in codes(missing.warnings)
    assert {*google.kinds()} == {"read"}


@pytest.mark.parametrize(
    "instruction",
    [
        'Replace "in a new tab" with "here"',
        "Does the link open in a new tab?",
        "Es pot posar en un document nou?",
        "Say that the tenant must make a copy of the key",
        "Afegeix que cal fer una còpia de seguretat",
    ],
)
def test_words_that_only_mention_a_copy_ask_for_none(instruction):
    assert destination_of(instruction) is None
