import pytest

from docmile import limits
from docmile.messages import in_browser
from docmile.sandbox import USER
from docmile.service.ask import AskRequest, ask
from docmile.service.caller import Caller
from docmile.workspace.errors import NoConnection
from docmile.workspace.ids import document_url
from tests.support.models import uses
from tests.support.snapshots import texts

MINUTES = "# Minutes\n\nThe board approved the cleaning contract for 84,000 euros."
CONTRACT = "# Contract\n\nThe deposit is 4,200 euros.\n\nThe cleaning contract costs 86,000 euros."


@pytest.fixture
def docs(google):
    return google.add_markdown(MINUTES, title="Minutes"), google.add_markdown(
        CONTRACT, title="Contract"
    )


def asked(caller, doc, instruction, *others, **fields):
    return ask(caller, doc, AskRequest(instruction=instruction, with_documents=others, **fields))


def codes(result):
    return [warning.code for warning in result.warnings]


def test_an_answer_from_another_document_names_it(caller, docs):
    minutes, contract = docs
    named = asked(caller, minutes, "How much is the deposit?", contract)
    by_address = asked(caller, minutes, f"How much is the deposit? {document_url(contract)}")
    for result in named, by_address:
        (citation,) = result.citations
        assert (citation.document_id, citation.paragraph_id) == (contract, 2)
        assert (citation.place.text, citation.title) == ("The deposit is 4,200 euros.", "Contract")
        assert f"[[§{citation.marker}]]" in result.answer


def test_mentions_are_found_in_every_document_of_a_folder(caller, google, docs):
    folder = google.add_folder("Contracts")
    inside = google.add_markdown(CONTRACT, title="Inside", parent=folder)
    result = asked(caller, docs[0], 'Where does "cleaning" appear?', folder)
    assert [found.text_to_highlight for found in result.highlights] == ["cleaning"]
    assert [(each.document_id, each.paragraph_id) for each in result.citations] == [(inside, 3)]


def test_what_changed_is_answered_with_no_model(caller, google, docs):
    newer = google.add_markdown(CONTRACT.replace("4,200", "4,300"))
    result = asked(caller, newer, "What changed since this version?", docs[1])
    assert "4,200 euros → 4,300 euros [[§2]]" in result.answer


def test_what_was_not_read_is_said(caller, google, docs, monkeypatch):
    google.share(docs[1], USER, None)
    result = asked(caller, docs[0], "How much is the deposit?", document_url(docs[1]))
    assert ("DOCUMENTS_UNREAD" in codes(result), "4,200" in result.answer) == (True, False)

    monkeypatch.setattr(limits, "OTHER_DOCUMENTS", 1)
    folder = google.add_folder("Many")
    for _ in range(2):
        google.add_markdown(CONTRACT, parent=folder)
    result = asked(caller, docs[0], "How much is the deposit?", folder)
    assert ("DOCUMENTS_UNREAD" in codes(result), len(result.citations)) == (True, 1)


def test_only_the_open_document_is_edited(caller, google, docs):
    result = asked(caller, docs[0], 'Replace "cleaning" with "care"', docs[1], apply=True)
    assert (bool(result.edit_id), "DOCUMENTS_UNREAD" in codes(result)) == (True, True)
    assert "cleaning" in texts(google.document(docs[1]))[-1]


@pytest.mark.parametrize(("figure", "supported"), [("86,000", True), ("68,000", False)])
def test_a_models_claims_are_checked_against_the_document_that_they_cite(
    model_desk, model_server, google, figure, supported
):
    desk, contract = model_desk(MINUTES), google.add_markdown(CONTRACT, title="Contract")
    model_server.queue(
        uses("search", query="cleaning contract", document=2),
        f"The minutes say 84,000 euros [[§2]]. The contract costs {figure} euros [[§1000003]].",
    )
    result = desk.ask("Is the amount the same as in the contract?", with_documents=[contract])
    assert [(each.document_id == contract, each.supported) for each in result.citations] == [
        (False, True),
        (True, supported),
    ]


def test_a_browser_is_told_plainly_why_a_document_was_not_read(caller, docs, monkeypatch):
    def read(self, id_, usual=Caller.read):
        if id_ == docs[1]:
            raise NoConnection("NO_CONNECTION")
        return usual(self, id_)

    monkeypatch.setattr(Caller, "read", read)
    token = in_browser.set(True)
    try:
        result = asked(caller, docs[0], "How much is the deposit?", document_url(docs[1]))
    finally:
        in_browser.reset(token)
    assert any("Docmile could not connect to Google" in w.message for w in result.warnings)


def test_too_many_documents_are_refused_before_any_is_opened(docmile, google, docs):
    others = [each for n in range(limits.OTHER_DOCUMENTS + 1) for each in ("--with", f"{n}.md")]
    refused = docmile.json("ask", docs[0], "How much?", *others, status=1)
    assert (refused["error"]["code"], google.kinds()) == ("TOO_MANY_DOCUMENTS", [])
