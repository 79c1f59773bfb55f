"""Words changes and writes for people."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from docmile.checks.finding import Finding
from docmile.document import Document
from docmile.edits import Change
from docmile.edits.preview import ChangePreview
from docmile.messages import Language
from docmile.service.schemas.results import ApplyResult, ChangeView, Highlight, Message, Place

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


def highlights_of(
    document: Document, findings: Sequence[Finding], language: Language
) -> list[Highlight]:
    return [
        Highlight(
            number=number,
            **finding.span._asdict(),
            text_to_highlight=document.text_of(finding.span),
            severity=finding.severity,
            comment=finding.notice.text(language),
            replacement=finding.replacement,
            key=finding.key,
            place=Place.of(document, finding.span),
            rule=finding.rule,
            check=finding.check,
            related=[Place.of(document, span) for span in finding.related],
        )
        for number, finding in enumerate(findings, 1)
    ]
