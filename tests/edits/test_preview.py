from dataclasses import replace

from docmile.edits import codec
from docmile.edits.preview import ChangePreview
from docmile.service.views import worded
from docmile.tools import resolve
from tests.support.documents import document


def test_a_preview_that_was_stored_as_sentences_reads_as_it_was():
    stored = {
        "number": 2,
        "paragraph_id": 5,
        "tool": "find_replace",
        "diff": [{"kind": "delete", "text": "gat"}],
        "formatting": ["Negreta: «gos»"],
        "warnings": [
            {"code": "LINK_REMOVED", "message": "Es perd.", "paragraph_id": 5, "number": 2}
        ],
    }
    assert worded(ChangePreview.from_json(stored), "en").model_dump(exclude_defaults=True) == stored


def test_a_move_is_shown_as_one_whatever_its_tool_is_called_and_after_storage():
    story = document("First of all.", "Then this.", "The end.")
    move = resolve(story, {"tool": "move_paragraphs", "paragraph_id": 1, "after_id": 2})
    stored = codec.change_from_json(codec.change_to_json(replace(move, tool="reorder")))
    assert ChangePreview.of(story, stored, 1).details["move"]["text"] == "First of all."
