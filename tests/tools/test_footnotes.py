import sys

import pytest

from docmile.edits.kinds.footnote import FootnoteKind
from tests.support.editing import codes
from tests.support.snapshots import snapshot, texts

TEXT = "Un gat i un gos."


def note(find, text, paragraph_id=1):
    return {"tool": "add_footnote", "paragraph_id": paragraph_id, "find": find, "text": text}


def test_footnotes_are_written_beside_other_edits(bench):
    page = bench(TEXT)
    fix = {"paragraph_id": 1, "find": "Un", "replace": "Aquell"}
    after = page.make(note("gat", "Miolava."), fix, note("gos.", "Bordava 😀."))
    assert texts(after)[0] == "Aquell gat\ufffc i un gos.\ufffc"
    assert [p.text.strip() for p in page.read().paragraphs[1:]] == ["Miolava.", "Bordava 😀."]
    assert page.refusal(note("Miolava", "No.", 2)) == "NOT_EDITABLE"


def test_a_footnote_that_someone_has_edited_is_not_undone(writer):
    page = writer(TEXT)
    page.apply(note("gat", "Miolava."))
    page.type(" molt", after="Miolava")
    assert codes(page.undo().rejected) == ["UNDO_CONFLICT"]


def test_a_footnote_left_without_its_text_is_finished_once(writer, monkeypatch):
    page = writer(TEXT)
    with monkeypatch.context() as crash:
        crash.setattr(FootnoteKind, "finish", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            page.apply(note("gat", "Miolava."))
    page.type("Ara: ", before="Un")
    assert page.statuses() == page.statuses() == ["applied"]
    assert texts(page.raw()) == ["Ara: Un gat\ufffc i un gos.", " Miolava."]


def test_a_footnote_can_be_suggested_and_withdrawn(writer):
    page = writer(TEXT)
    before = snapshot(page.raw())
    page.apply(("Un", "El"), note("gos", "Bordava."), suggest=True)
    assert texts(page.raw()) == ["UnEl gat i un gos\ufffc.", " Bordava."]
    assert page.read()[2].runs[1].suggestion == "insertion"
    assert page.undo().rejected == []
    assert snapshot(page.raw()) == before
