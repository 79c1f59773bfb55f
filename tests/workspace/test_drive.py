import pytest

from docmile.errors import DocmileError, NotFound
from docmile.settings import Settings
from docmile.workspace import drive as kinds
from docmile.workspace import scopes
from docmile.workspace.credentials import AccessToken
from docmile.workspace.docs import Docs
from docmile.workspace.drive import Drive
from docmile.workspace.errors import MissingScope


@pytest.fixture
def drive(google):
    return Drive(AccessToken(google.access_token()), Settings(google_url=google.url))


def test_a_folder_is_listed_through_short_empty_and_throttled_pages(google, drive, backoff_waits):
    folder = google.add_folder("Reports")
    documents = {google.add_text("Text.", parent=folder) for _ in range(5)}
    google.trash(google.add_text("Old.", parent=folder))
    google.features.page_sizes = [2, 0, 1]
    google.faults.fail("list", 403)
    assert sorted(file.id for file in drive.children(folder)) == sorted(documents)
    assert len(backoff_waits) == 1


def test_a_shared_drive_is_listed_with_its_shortcuts(google, drive):
    folder = drive.get(google.add_folder("Team", parent=google.add_shared_drive("Office")))
    elsewhere = google.add_text("Text.")
    google.add_shortcut(elsewhere, parent=folder.id)
    [shortcut] = drive.children(folder.id, folder.drive_id)
    assert folder.mime_type == kinds.FOLDER
    assert shortcut.mime_type == kinds.SHORTCUT
    assert (shortcut.target_id, shortcut.target_mime_type) == (elsewhere, kinds.DOCUMENT)


def test_the_version_moves_with_an_edit(google, drive):
    doc = google.add_text("Text.")
    before = drive.get(doc).version
    google.edit(doc, [{"insertText": {"location": {"index": 1}, "text": "More. "}}])
    assert int(drive.get(doc).version) > int(before)


def test_quotes_in_an_id_stay_inside_the_query_string(google, drive):
    try:
        found = list(drive.children("it's a \\"))
    except DocmileError:
        found = []
    assert found == []
    assert google.calls[-1].query["q"] == r"'it\'s a \\' in parents and trashed = false"


def test_a_scratch_document_can_be_deleted(google, drive):
    docs = Docs(AccessToken(google.access_token()), Settings(google_url=google.url))
    scratch = docs.create("Scratch")["documentId"]
    drive.delete(scratch)
    with pytest.raises(NotFound):
        drive.get(scratch)


def test_the_usual_sign_in_cannot_list_folders_and_is_told_how_to(google):
    token = google.access_token(scopes=scopes.SIGN_IN)
    drive = Drive(AccessToken(token), Settings(google_url=google.url))
    with pytest.raises(MissingScope, match="login --drive"):
        list(drive.children(google.add_folder("Reports")))


def test_a_folder_is_listed_for_someone_who_is_no_member_of_its_shared_drive(google, drive):
    folder = drive.get(google.add_folder("Team", parent=google.add_shared_drive("Office")))
    doc = google.add_text("Text.", parent=folder.id)
    google.faults.fail("list", 404)
    assert [file.id for file in drive.children(folder.id, folder.drive_id)] == [doc]
    assert "driveId" not in google.calls[-1].query
