import re

import pytest

from docmile.document import read_document
from docmile.edits import apply_steps
from docmile.edits.build.copies import copy_of
from docmile.edits.build.creations import document_of
from docmile.importers import markdown_document
from docmile.tools import resolve
from docmile.writer.write import NumberedChange, WriteOrder, write
from tests.support.editing import Writer, codes, failure, marked
from tests.support.snapshots import snapshot
from tests.support.tables import grids

MARKDOWN = """# Pla 😀

Un text en **negreta** i un [enllaç](https://example.com/).

1. Primer
    1. Dins
2. Segon

| Què | 2026 |
|---|---|
| Renda | 900 |

- Final"""
TAB = {"tool": "add_tab", "title": "Annex", "markdown": MARKDOWN}
DOCUMENT = TAB | {"tool": "create_document"}


class Crash(BaseException):
    pass


@pytest.fixture
def page(either_google, make_caller, no_pauses):
    return Writer(either_google, make_caller(either_google), "Hola mon")


def made(page, address):
    """The new document, or the new tab as if it were one."""
    document_id, tab_id = re.search(r"/d/([^/]+)/edit(?:\?tab=(.+))?", address).groups()
    raw = page.google.document(document_id)
    return raw | {"tabs": [t for t in raw["tabs"] if tab_id in (None, t["tabProperties"]["tabId"])]}


def reading(raw):
    document = read_document(raw)
    return [
        (
            p.text,
            p.kind,
            document.item_numbers.get(p.id),
            [r.text for r in p.runs if r.style.get("bold")],
        )
        for p in document.paragraphs
        if p.text and not p.cell
    ], grids(raw)


def creations(page):
    return [kind for kind in page.google.kinds() if kind == "create"]


def crash_at(page, monkeypatch, method, call, *, after):
    """The process dies at that call of the Docs client, before or after Google has it."""
    real, calls = getattr(page.caller.docs, method), []

    def dying(*arguments, **options):
        calls.append(method)
        reply = real(*arguments, **options) if after or len(calls) != call else None
        if len(calls) == call:
            raise Crash
        return reply

    monkeypatch.setattr(page.caller.docs, method, dying)


@pytest.mark.parametrize("change", [TAB, DOCUMENT], ids=["tab", "document"])
def test_markdown_is_written_whole_at_the_address_given(page, change):
    first = page.raw()["tabs"][0]
    assert codes(page.apply(change, suggest=True).rejected) == ["CANNOT_SUGGEST"]
    result = page.apply(change)
    assert reading(made(page, result.address)) == reading(markdown_document(MARKDOWN))
    assert page.raw()["tabs"][0] == first
    assert page.history()[0].changes[0].address == result.address
    assert page.history()[0].summary.endswith(": “Annex”")


@pytest.mark.parametrize("markdown", ["", "Una línia", "| a |\n|-|\n| b |", "- a\n\n```\nx\n```"])
def test_a_tab_is_as_previewed_and_is_undone_and_redone(page, markdown):
    before, change = page.read(), TAB | {"markdown": markdown}
    assert page.apply(change).rejected == []
    after = marked(page.raw())
    assert after == marked(apply_steps(before, resolve(before, change).steps).raw)
    assert codes(page.apply(change).rejected) == ["NAME_TAKEN"]
    undone = page.undo()
    assert snapshot(page.raw()) == snapshot(before.raw)
    assert page.undo(undone.edit_id).address
    assert marked(page.raw()) == after


@pytest.mark.parametrize("act", ["type", "style", "comment", "nest"])
def test_a_tab_that_someone_has_touched_is_left(page, act):
    tab_id = page.apply(TAB).address.partition("=")[2]
    at = {"tabId": tab_id, "startIndex": 1, "endIndex": 3}
    requests = {
        "type": {"insertText": {"location": {"tabId": tab_id, "index": 1}, "text": "x"}},
        "style": {
            "updateTextStyle": {"range": at, "textStyle": {"italic": True}, "fields": "italic"}
        },
        "comment": {"insertComment": {"range": at, "content": "?"}},
        "nest": {"addDocumentTab": {"tabProperties": {"parentTabId": tab_id}}},
    }
    page.google.edit(page.id, [requests[act]])
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]
    assert len(page.raw()["tabs"]) == 2


@pytest.mark.parametrize(
    ("change", "call", "after"),
    [(TAB, 1, True), (TAB, 2, False), (TAB, 2, True), (DOCUMENT, 1, False), (DOCUMENT, 1, True)],
)
def test_a_crash_between_calls_is_finished_by_asking_again(page, monkeypatch, change, call, after):
    crash_at(page, monkeypatch, "batch_update", call, after=after)
    with pytest.raises(Crash):
        page.apply(change)
    result = page.apply(change)
    assert "WRITE_RECOVERED" in codes(result.warnings)
    assert reading(made(page, result.address)) == reading(markdown_document(MARKDOWN))
    assert len(page.raw()["tabs"]) + len(creations(page)) == 2
    assert page.statuses() == ["applied"]


@pytest.mark.parametrize("how", ["crash", "lost reply"])
def test_a_creation_that_may_have_happened_is_reported_and_not_repeated(page, monkeypatch, how):
    if how == "crash":
        crash_at(page, monkeypatch, "create", 1, after=True)
        with pytest.raises(Crash):
            page.apply(DOCUMENT)
    else:
        page.google.faults.drop("create", after=True)
    assert codes(page.apply(DOCUMENT).rejected) == ["WRITE_UNKNOWN"]
    assert (len(creations(page)), page.statuses()) == (1, ["unknown"])
    assert page.apply(DOCUMENT).address


def test_a_proposed_document_is_made_once_and_does_not_bar_undo(page):
    page.apply(("mon", "món"))
    proposal = page.propose(DOCUMENT)
    assert codes(page.accept(proposal).warnings) == ["CANNOT_UNDO"]
    assert codes(page.accept(proposal).rejected) == ["ALREADY_APPLIED"]
    assert (len(creations(page)), page.history()[0].undoable) == (1, False)
    assert codes(page.undo().rejected) == ["CANNOT_UNDO"]
    assert page.undo().applied
    assert page.read()[1].text == "Hola mon"


def test_a_document_beside_an_edit_is_reported_with_it(page):
    result = page.apply(("mon", "món"), DOCUMENT)
    assert [bool(view.address) for view in result.applied] == [False, True]
    assert page.undo(result.edit_id).rejected == []


def test_a_viewer_can_make_a_document_but_no_tab(page):
    page.google.share(page.id, page.caller.email, "viewer")
    assert page.apply(DOCUMENT).address
    assert failure(page.apply, TAB) == "NO_ACCESS"


@pytest.mark.parametrize("name", ["tables-small", "lists-nested", "footnotes"])
def test_a_recorded_document_is_copied_or_says_what_is_not(
    either_google, make_caller, load_recorded, name
):
    page = Writer(either_google, make_caller(either_google), load_recorded(name))
    document = page.read()
    blocks, lost = copy_of(document, document.tabs, lambda paragraph: True)
    order = WriteOrder(items=[NumberedChange(1, document_of(document, "Copy", blocks))])
    copy = made(page, write(page.caller, document, order).entry.views[0].details["address"])
    if name == "footnotes":
        assert "NOT_COPIED.footnotes" in [notice.key for notice in lost]
        text = "".join(paragraph.text for paragraph in read_document(copy).paragraphs)
        assert all(p.text.strip() in text for p in document.paragraphs if p.segment.segment_id)
    elif name == "lists-nested":
        # It has a picture, and numbers under bullets, which none of Google's presets makes.
        assert [notice.key for notice in lost] == ["NOT_COPIED.numbers", "NOT_COPIED.objects"]
        texts = [
            p.text.replace("⟨image⟩", "") for p in document.paragraphs if not p.segment.segment_id
        ]
        assert [p.text for p in read_document(copy).paragraphs] == texts
    else:
        assert (reading(copy), lost) == (reading(document.raw), [])


def test_a_copied_list_goes_on_past_the_paragraphs_between_its_items(page):
    page = Writer(page.google, page.caller, "1. Objecte\n2. Text\n3. Preu")
    page.apply({"tool": "format_paragraph", "paragraph_id": 2, "kind": "paragraph"})
    document = page.read()
    blocks, lost = copy_of(document, document.tabs, lambda paragraph: True)
    order = WriteOrder(items=[NumberedChange(1, document_of(document, "Copy", blocks))])
    copy = made(page, write(page.caller, document, order).entry.views[0].details["address"])
    assert (read_document(copy).item_numbers, lost) == ({1: 1, 3: 2}, [])
