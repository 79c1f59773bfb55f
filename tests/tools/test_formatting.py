"""format_text, and what a preview says of formatting."""

import pytest

from docmile.document import read_document
from docmile.service.apply import apply_changes
from docmile.service.history import history
from docmile.service.undo import undo
from docmile.service.views import change_view
from tests.support.editing import marked
from tests.support.tools import as_json, refusal, resolved

SOURCE = "# Pla\n\nUn **gat** 😀 i [un gos](https://example.com) i un gat.\n\n- Peix"


def emphasis(find=None, paragraph_id=2, **marks):
    return {"tool": "format_text", "paragraph_id": paragraph_id, "find": find, **marks}


def section(markdown):
    return {"tool": "upsert_section", "heading": "Pla", "markdown": markdown}


def said(change, source=SOURCE):
    return change_view(read_document(as_json(source)), resolved(source, change), 1, "en").formatting


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (
            emphasis("i un gat", italic=True),
            "Un **gat** 😀 i [un gos](https://example.com) *i un gat*.",
        ),
        (emphasis("gos", bold=True), "[un ](https://example.com)[**gos**](https://example.com)"),
        (emphasis(bold=False), "Un gat 😀 i [un gos](https://example.com) i un gat."),
        (emphasis("Un gat", bold=True), "**Un gat** 😀"),
    ],
)
def test_emphasis_changes_and_all_other_style_stays(edit, change, after):
    assert after in marked(edit(SOURCE, change))[1]


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (emphasis("gat", italic=True), "AMBIGUOUS"),
        (emphasis("lloro", bold=True), "HALLUCINATION"),
        (emphasis("gos"), "MISSING_FIELDS"),
        (emphasis("gos", italic=False), "NO_CHANGE"),
    ],
)
def test_emphasis_is_refused_with_its_cause(change, code):
    assert refusal(SOURCE, change).code == code


def test_emphasis_stays_inside_the_selection():
    (splice,) = resolved(SOURCE, emphasis(italic=True), select="i un gat").splices
    assert splice.old_text == "i un gat"
    assert refusal(SOURCE, emphasis("i un gat", bold=True), "un gat.").code == "OUT_OF_SCOPE"


@pytest.mark.parametrize(
    ("change", "notes"),
    [
        (emphasis("Un gat", italic=True), ["“Un gat”: italic"]),
        (emphasis(bold=False), ["“gat”: not bold"]),
        ({"tool": "set_heading_level", "paragraph_id": 1, "level": 3}, ["“Pla”: heading 3"]),
        ({"tool": "set_heading_level", "paragraph_id": 1, "level": 0}, ["“Pla”: normal text"]),
        ({"paragraph_id": 2, "find": "un gos", "replace": "un gran gos"}, []),
    ],
)
def test_a_preview_says_what_its_diff_cannot_show(change, notes):
    assert said(change) == notes


@pytest.mark.parametrize(
    ("markdown", "notes"),
    [
        ("Un [gat](https://a.example).", ["“gat”: link to https://a.example"]),
        ("Un gat [nou](https://a.example).", ["“nou”: link to https://a.example"]),
        ("Un gat.\n\n[Més](https://a.example)", ["“Més”: link to https://a.example"]),
        ("1. Un gat.", ["“Un gat.”: numbered item, level 1"]),
    ],
)
def test_a_new_link_or_bullet_never_goes_unseen(markdown, notes):
    assert said(section(markdown), "# Pla\n\nUn gat.") == notes


def test_the_history_names_a_change_of_formatting_and_its_undo(google, caller):
    doc = google.add_markdown(SOURCE)
    apply_changes(caller, doc, [emphasis("Peix", 3, bold=True)])
    undo(caller, doc)
    summaries = [entry.summary for entry in history(caller, doc).edits]
    assert summaries == ["“Peix”: not bold", "“Peix”: bold"]
