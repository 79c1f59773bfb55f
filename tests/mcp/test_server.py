"""The server as the SDK's own client sees it."""

import asyncio
import sys
from contextlib import contextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from docmile import Docmile
from docmile.mcp.server import create_server
from tests.support.snapshots import snapshot, texts

TEXT = "# Lease\n\nThe tenant may not keep **animals** here.\n\nTeh rent is 900 euros."
TYPO = {"paragraph_id": 3, "find": "Teh", "replace": "The"}
REVERSAL = {"paragraph_id": 2, "find": "may not", "replace": "may"}


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):

        def call(tool, **arguments):
            result = portal.call(client.call_tool, tool, arguments)
            assert result.is_error == ("error" in result.structured_content)
            return result.structured_content

        yield call


@pytest.fixture
def call(google, tmp_path):
    (tmp_path / "drafts").mkdir()
    with (
        Docmile(google_url=google.url, access_token=google.access_token()) as client,
        connected(create_server(client, read_only=False, folder=tmp_path / "drafts")) as call,
    ):
        yield call


def test_changes_are_previewed_guarded_accepted_once_and_undone(call, google):
    doc = google.add_markdown(TEXT)
    before = snapshot(google.document(doc))
    invented = {"paragraph_id": 3, "find": "deposit", "replace": "bond"}
    preview = call("preview_changes", document=doc, changes=[REVERSAL, TYPO, invented, {"x": 1}])
    assert [change["held"] for change in preview["changes"]] == [True, False]
    assert (len(preview["rejected"]), google.kinds()) == (2, ["read"])

    written = call("accept_proposal", proposal_id=preview["proposal_id"])
    assert [change["number"] for change in written["applied"]] == [2]
    call("accept_proposal", proposal_id=preview["proposal_id"], only=[1, 2])
    assert texts(google.document(doc))[1:] == [
        "The tenant may keep animals here.",
        "The rent is 900 euros.",
    ]
    for edit in call("list_history", document=doc)["edits"]:
        call("undo_edit", document=doc, edit_id=edit["edit_id"])
    assert snapshot(google.document(doc)) == before


def test_a_change_of_meaning_must_be_named_even_when_it_is_the_only_one(call, google):
    doc = google.add_markdown(TEXT)
    proposal_id = call("preview_changes", document=doc, changes=[REVERSAL])["proposal_id"]
    assert call("accept_proposal", proposal_id=proposal_id)["applied"] == []
    assert "write" not in google.kinds()
    call("accept_proposal", proposal_id=proposal_id, only=[1])
    assert texts(google.document(doc))[1] == "The tenant may keep animals here."


def test_formatting_needs_no_instruction(call, google):
    bold = {"tool": "format_text", "paragraph_id": 3, "find": "rent", "bold": True}
    preview = call("preview_changes", document=google.add_markdown(TEXT), changes=[bold])
    assert (len(preview["changes"]), preview["warnings"]) == (1, [])


def test_asking_checking_and_comparing_write_nothing(call, google):
    doc, other = google.add_markdown(TEXT), google.add_markdown(TEXT.replace("900", "950"))
    assert call("ask_document", document=doc, instruction="Fix the typos")["proposal_id"]
    assert call("check_document", document=doc)["highlights"][0]["replacement"] == "The"
    assert call("compare_documents", old=doc, new=other)["changes"][0]["of_substance"]
    assert set(google.kinds()) == {"read"}


def test_a_long_document_comes_in_pages(call, google):
    lines = [f"Line {number} " + "word " * 100 + "ends." for number in range(200)]
    doc, pages, offset = google.add_markdown("\n\n".join(lines)), [], 0
    while offset is not None:
        pages.append(call("read_document", document=doc, offset=offset))
        offset = pages[-1]["next_offset"]
    assert len(pages) > 1
    assert [each["text"] for page in pages for each in page["paragraphs"]] == lines


def test_files_are_read_only_from_the_folder_given(call, tmp_path):
    for path in (tmp_path / "drafts" / "lease.md", tmp_path / "private.md"):
        path.write_text(TEXT)
    assert call("read_document", document="lease.md")["title"] == "Lease"
    for name in ("../private.md", str(tmp_path / "private.md")):
        assert call("read_document", document=name)["error"]["code"] == "FILE_NOT_ALLOWED"


def test_the_command_serves_over_standard_streams_and_read_only_offers_no_write(google, tmp_path):
    settings = {"GOOGLE_URL": google.url, "ACCESS_TOKEN": google.access_token(), "HOME": tmp_path}
    command = StdioServerParameters(
        command=sys.executable,
        args=["-m", "docmile", "mcp", "--read-only"],
        env={f"DOCMILE_{name}": str(value) for name, value in settings.items()},
    )

    async def use():
        async with Client(command) as client:
            read = await client.call_tool("read_document", {"document": google.add_markdown(TEXT)})
            return (await client.list_tools()).tools, read.structured_content

    tools, read = asyncio.run(use())
    assert read["total"] == 3
    assert [tool.annotations.read_only_hint for tool in tools] == [True] * 7
