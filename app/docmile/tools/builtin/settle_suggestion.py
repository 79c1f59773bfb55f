"""Accepts or rejects a pending suggestion."""

from collections.abc import Sequence
from typing import Literal

from docmile.document import Document, Paragraph
from docmile.document.threads import suggestion_threads
from docmile.edits import Change
from docmile.edits.change import Footprint
from docmile.edits.kinds.settlement import Settlement, pending
from docmile.messages import Notice
from docmile.tools.shared.targets import once_per_document, paragraph_in
from docmile.tools.tool import Arguments, Fit, Name, Number, Options, tool

_has_suggestions = once_per_document(lambda document: bool(suggestion_threads(document)))


class SettleSuggestion(Arguments):
    """Accepts a pending suggestion, or with `accept` false rejects it. It cannot be undone."""

    tool: Literal["settle_suggestion"]
    suggestion_id: Name
    accept: bool
    paragraph_id: Number | None = None


def _fit(document: Document, target: Sequence[Paragraph]) -> Fit:
    return Fit.POSSIBLE if _has_suggestions(document) else Fit.NONE


@tool(SettleSuggestion, rank=202, fit=_fit, topic="comment", quotes=("suggestion_id",))
def settle_suggestion(document: Document, given: SettleSuggestion, options: Options) -> Change:
    thread = pending(document, given.suggestion_id)
    for span in thread.spans:
        paragraph_in(document, span.paragraph_id, options.scope)
    parts = {(part.paragraph.segment, part.start, part.end) for part in thread.parts}
    return Change(
        tool=given.tool,
        span=thread.spans[0],
        steps=(Settlement.of(document, thread.id, given.accept),),
        footprint=tuple(Footprint(segment, 3 * a + 2, 3 * b - 1) for segment, a, b in parts),
        warnings=(Notice("CANNOT_UNDO.suggestion"),),
        needs_confirmation=True,
    )
