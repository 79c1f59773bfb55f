"""Words changes and writes for people."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from docmile import limits
from docmile.checks.finding import Finding
from docmile.document import Document
from docmile.edits import Change
from docmile.edits.batch import only_discuss, refuse_unsuggestable
from docmile.edits.change import HELD_CODES
from docmile.edits.occurrences import occurrence_replacements, occurrence_spans
from docmile.edits.preview import ChangePreview, changed_spans
from docmile.errors import Refused
from docmile.messages import Language, Notice, excerpt
from docmile.service.schemas.results import (
    Access,
    ApplyResult,
    ChangeView,
    Highlight,
    MendView,
    Message,
    Occurrence,
    Place,
)
from docmile.text.excerpts import words_around
from docmile.writer.creation import new_document

if TYPE_CHECKING:
    from docmile.tools import Verdict
    from docmile.writer.write import WriteResult

_LONGEST_REFUSED = 400
_LABEL_CHARACTERS = 40


def change_view(document: Document, change: Change, number: int, language: Language) -> ChangeView:
    """A change as it is shown. ``document`` is the revision that it was made for."""
    view = worded(ChangePreview.of(document, change, number), language)
    ways = {"needs": _needs(change), "can_suggest": _can_suggest(document, change)}
    view = view.model_copy(update=ways)
    if not (spans := occurrence_spans(document, change)):
        return view.model_copy(update={"cell": _cell_labels(document, change)})
    titles = {tab.id: tab.title for tab in document.tabs}
    by_tab = Counter(document[span.paragraph_id].segment.tab_id for span in spans)
    tabs = ", ".join(f"{titles[tab]}: {count}" for tab, count in by_tab.items())
    note = Notice("OCCURRENCES", count=len(spans))
    if len(titles) > 1:
        note = Notice("OCCURRENCES.by_tab", count=len(spans), tabs=tabs)
    listed = []
    news = (
        occurrence_replacements(document, change) if len(spans) <= limits.LISTED_OCCURRENCES else ()
    )
    for n, (span, new) in enumerate(zip(spans, news, strict=False), 1):
        paragraph = document[span.paragraph_id]
        before, after = words_around(paragraph.text, span.start, span.end)
        place, tab = Place.of(document, span), titles[paragraph.segment.tab_id]
        listed.append(
            Occurrence(
                number=n,
                place=place,
                tab=tab,
                before=before,
                after=after,
                replacement=None if new == place.text else new,
            )
        )
    formatting = [*view.formatting, note.text(language)]
    return view.model_copy(update={"formatting": formatting, "occurrences": listed})


def _needs(change: Change) -> Access:
    if new_document(change.steps):
        return "read"
    return "comment" if only_discuss(change.steps) else "edit"


def _can_suggest(document: Document, change: Change) -> bool:
    try:
        refuse_unsuggestable(document, change.steps)
    except Refused:
        return False
    return True


def _cell_labels(document: Document, change: Change) -> str | None:
    """The first cells of the row and of the column, for an edit that keeps to one other cell."""
    cells = {document[span.paragraph_id].cell for span in changed_spans(document, change)}
    if len(cells) > 1 or len(change.splices) < len(change.steps) or not (cell := cells.pop()):
        return None
    rows = document.tables[cell.table]
    if cell.row >= len(rows) or cell.column >= len(rows[0]):
        return None
    heads = (rows[cell.row][0][0], rows[0][cell.column][0])
    labels = (head.text for head in heads if head.cell != cell)
    return " · ".join(excerpt(text, _LABEL_CHARACTERS) for text in labels if text.strip()) or None


def worded(preview: ChangePreview, language: Language) -> ChangeView:
    about = {"paragraph_id": preview.paragraph_id, "number": preview.number}
    warnings = [
        {"code": w.code, "message": w.text(language), **about, **_quotes(w)}
        for w in preview.warnings
    ]
    held = any(warning.code in HELD_CODES for warning in preview.warnings)
    formatting = [notice.text(language) for notice in preview.formatting]
    return ChangeView.model_validate(
        preview.to_json() | {"formatting": formatting, "warnings": warnings, "held": held}
    )


def _quotes(warning: object) -> dict[str, object]:
    if not isinstance(warning, Notice) or warning.code != "MEANING_CHANGED":
        return {}
    return {f"{side}_text": text for side, text in warning.details}


def refusal_view(verdict: "Verdict", language: Language, number: int | None = None) -> Message:
    """Why a change was refused, with the text that it proposed unless the reason quotes that."""
    assert verdict.refusal is not None
    message = Message.of(verdict.refusal, language, verdict.paragraph_id, number)
    old, new = (excerpt(text, _LONGEST_REFUSED) for text in verdict.texts)
    if new in message.message:
        return message
    notice = Notice("REFUSED_TEXT.replacement", reason=message.message, old=old, new=new)
    if not old or len(old) > _LONGEST_REFUSED // 2:
        notice = Notice("REFUSED_TEXT", reason=message.message, new=new)
    return message.model_copy(update={"message": notice.text(language)})


def held_back(number: int, paragraph_id: int, language: Language) -> Message:
    notice = Notice("NEEDS_CONFIRMATION.held", number=number)
    return Message.of(notice, language, paragraph_id, number)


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
        address=next((view.address for view in applied if view.address), None),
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
            mends=[
                MendView(place=Place.of(document, span), replacement=text)
                for span, text in finding.mends
            ],
        )
        for number, finding in enumerate(findings, 1)
    ]
