"""Changes as people are shown them."""

from docmile.document import Document
from docmile.edits import Change, word_diff
from docmile.messages import Language
from docmile.service.results import ChangeView, DiffPart, Message, Place


def change_view(document: Document, change: Change, number: int, language: Language) -> ChangeView:
    """``document`` is the revision that the change was made for."""
    return ChangeView(
        number=number,
        paragraph_id=change.paragraph_id,
        tool=change.tool,
        find=change.find,
        replace=change.replace,
        original_text=change.original_text,
        new_text=change.new_text,
        reason=change.reason,
        arguments=dict(change.arguments),
        diff=[DiffPart(kind=kind, text=text) for kind, text in word_diff(document, change.splices)],
        warnings=[
            Message.of(warning, language, change.paragraph_id, number)
            for warning in change.warnings
        ],
        recovery=list(change.recovery),
        place=Place.of(document, change.span),
    )
