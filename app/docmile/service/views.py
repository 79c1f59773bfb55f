"""Changes as people are shown them."""

from itertools import groupby

from docmile.document import Document
from docmile.edits import Change, formatting, word_diff
from docmile.messages import Language
from docmile.service.schemas.results import ChangeView, DiffPart, Message, Place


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
        formatting=[notice.text(language) for notice in formatting(document, change.splices)],
        warnings=[
            Message.of(warning, language, change.paragraph_id, number)
            for warning in change.warnings
        ],
        recovery=list(change.recovery),
        place=Place.of(document, change.span),
    )


def reversed_view(view: ChangeView) -> ChangeView:
    """The undo of a change that was only suggested, and so has no splices of its own."""
    diff: list[DiffPart] = []
    for kept, group in groupby(view.diff, key=lambda part: part.kind == "keep"):
        parts = list(group)
        if kept:
            diff += parts
        else:
            diff += [DiffPart(kind="delete", text=p.text) for p in parts if p.kind == "insert"]
            diff += [DiffPart(kind="insert", text=p.text) for p in parts if p.kind == "delete"]
    return ChangeView(
        number=view.number, paragraph_id=view.paragraph_id, tool="undo", diff=diff, place=view.place
    )
