"""Words changes and writes for people."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.preview import ChangePreview
from docmile.messages import Language
from docmile.service.schemas.results import ApplyResult, ChangeView, Message

if TYPE_CHECKING:
    from docmile.writer.write import WriteResult


def change_view(document: Document, change: Change, number: int, language: Language) -> ChangeView:
    """A change as it is shown. ``document`` is the revision that it was made for."""
    return worded(ChangePreview.of(document, change, number), language)


def worded(preview: ChangePreview, language: Language) -> ChangeView:
    about = {"paragraph_id": preview.paragraph_id, "number": preview.number}
    warnings = [{"code": w.code, "message": w.text(language), **about} for w in preview.warnings]
    formatting = [notice.text(language) for notice in preview.formatting]
    return ChangeView.model_validate(
        preview.to_json() | {"formatting": formatting, "warnings": warnings}
    )


def apply_result(
    written: "WriteResult", language: Language, rejected: Sequence[Message] = ()
) -> ApplyResult:
    """A write as it is reported. ``rejected`` are the changes that never got as far as it."""
    entry = written.entry
    applied = [worded(view, language) for view in (entry and entry.views) or ()]
    refused = [
        Message.of(notice, language, item.change.paragraph_id or None, item.number)
        for item, notice in written.refused
    ]
    return ApplyResult(
        edit_id=entry.id if entry else None,
        applied=applied,
        rejected=sorted([*rejected, *refused], key=lambda message: message.number or 0),
        warnings=[
            *(warning for view in applied for warning in view.warnings),
            *(Message.of(notice, language) for notice in written.warnings),
        ],
        suggested=entry is not None and entry.mode == "suggest",
    )
