import pytest
from hypothesis import given
from hypothesis import strategies as st

from docmile.errors import BadInput
from docmile.workspace.ids import DriveTarget, document_id, document_url, target

ID = "1aB-c_D2e3F4g5H6i7J8k9L0mNoPqRsTuVwXyZ012345"


@pytest.mark.parametrize(
    "text",
    [
        ID,
        f"  {ID}\n",
        f"{ID}/edit?tab=t.0",
        document_url(ID),
        f"<{document_url(ID)}>",
        f"https://docs.google.com/document/d/{ID}",
        f"https://docs.google.com/document/d/{ID}/edit?tab=t.0#heading=h.abc",
        f"https://docs.google.com/document/d/{ID}?usp=sharing",
        f"https://docs.google.com/document/u/1/d/{ID}/mobilebasic",
        f"https://docs.google.com/u/0/document/d/{ID}/preview",
        f"https://docs.google.com/a/example.org/document/d/{ID}/edit",
        f"https://docs.google.com/document/edit?id={ID}",
        f"http://DOCS.GOOGLE.COM/document/d/{ID}/",
        f"docs.google.com/document/d/{ID}/edit",
        f"docs.google.com/document/d/{ID}/edit?from=https://example.org",
        f"https://drive.google.com/open?id={ID}&authuser=0",
        f"https://drive.google.com/file/d/{ID}/view",
        f"https://www.google.com/url?q=https%3A%2F%2Fdocs.google.com%2Fdocument%2Fd%2F{ID}%2Fedit",
    ],
)
def test_every_form_of_address_gives_the_id(text):
    assert document_id(text) == ID


@pytest.mark.parametrize(
    "text",
    [
        f"https://drive.google.com/drive/folders/{ID}?usp=sharing",
        f"https://drive.google.com/drive/u/2/folders/{ID}",
        f"https://drive.google.com/drive/mobile/folders/{ID}",
        f"https://drive.google.com/folderview?id={ID}",
    ],
)
def test_a_folder_is_a_target_but_not_a_document(text):
    assert target(text) == DriveTarget(ID, "folder")
    with pytest.raises(BadInput, match="folder"):
        document_id(text)


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (f"https://docs.google.com/spreadsheets/d/{ID}/edit", "NOT_A_DOCUMENT", "Sheets"),
        (f"https://docs.google.com/presentation/u/0/d/{ID}", "NOT_A_DOCUMENT", "Slides"),
        ("https://docs.google.com/document/d/e/2PACX-1v/pub", "BAD_DOCUMENT_ID", "published"),
        ("https://docs.google.com/document/u/0/", "BAD_DOCUMENT_ID", "copy its address"),
        (f"https://example.org/document/d/{ID}", "BAD_DOCUMENT_ID", "copy its address"),
        ("reports/annual.docx", "BAD_DOCUMENT_ID", "copy its address"),
        ("https://[", "BAD_DOCUMENT_ID", "copy its address"),
        ("", "BAD_DOCUMENT_ID", "copy its address"),
    ],
)
def test_anything_else_is_refused_with_the_reason(text, code, words):
    with pytest.raises(BadInput, match=words) as refusal:
        document_id(text)
    assert refusal.value.code == code


@given(st.sampled_from(["", "docs.google.com/", document_url("")[:-5]]), st.text())
def test_an_id_never_holds_what_could_change_a_url(prefix, rest):
    try:
        found = document_id(prefix + rest)
    except BadInput:
        return
    assert found.isascii()
    assert found.replace("-", "a").replace("_", "a").isalnum()
