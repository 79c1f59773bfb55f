"""Files that are shared by link, and found only with the key in that link."""

from docmile.service.apply import accept
from docmile.service.ask import AskRequest, ask
from docmile.workspace.credentials import AccessToken
from docmile.workspace.discovery import discover
from docmile.workspace.drive import Drive
from docmile.workspace.ids import document_url
from tests.support.editing import failure

KEY = "0-abc_DEF"


def test_the_key_in_an_address_serves_later_runs_of_that_person_only(google, make_caller):
    doc = google.add_text("Hola mon", resource_key=KEY)
    assert failure(make_caller(google).read, doc) == "NOT_FOUND"
    request = AskRequest(instruction='Replace "mon" with "món"')
    reply = ask(make_caller(google), f"{document_url(doc)}?usp=sharing&resourcekey={KEY}", request)
    assert accept(make_caller(google), reply.proposal_id).applied
    assert failure(make_caller(google, "other@example.com").read, doc) == "NOT_FOUND"


def test_a_shortcut_is_followed_with_its_key(google, caller):
    folder = google.add_folder("Actes")
    doc = google.add_text("Hola", resource_key=KEY)
    google.add_shortcut(doc, parent=folder)
    (listed,) = discover(Drive(AccessToken(google.access_token()), caller.settings), [folder])
    caller.keep_keys([listed.id])
    assert caller.read(doc)[1].text == "Hola"
