from docmile.edits.preview import ChangePreview
from docmile.service.views import worded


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
