"""Lists a user's edits to a document."""

from collections.abc import Sequence

from docmile.messages import Language, Notice
from docmile.service.caller import Caller
from docmile.service.schemas.results import ChangeView, History, HistoryEntry
from docmile.service.views import worded
from docmile.store import journal
from docmile.store.journal import JournalEntry
from docmile.workspace.ids import document_id
from docmile.writer.delivery import open_document
from docmile.writer.history import EditHistory, shortened

_SUMMARY_CHANGES = 3


def history(caller: Caller, doc: str) -> History:
    """The caller's own edits. Google is asked only if one of them was interrupted."""
    wanted = document_id(doc)
    if journal.entries(caller.db, caller.user_id, wanted, status="pending"):
        open_document(caller, wanted)
    edits = EditHistory(journal.entries(caller.db, caller.user_id, wanted))
    listed = [_described(entry, edits, caller.language) for entry in reversed(edits.entries)]
    return History(document_id=wanted, edits=listed)


def _described(entry: JournalEntry, edits: EditHistory, language: Language) -> HistoryEntry:
    changes = [worded(view, language) for view in entry.views or ()]
    return HistoryEntry.model_validate(
        {
            "edit_id": entry.id,
            "created_at": entry.created_at,
            "kind": "undo" if entry.undoes else "suggestion" if entry.mode == "suggest" else "edit",
            "status": edits.status(entry),
            "summary": _summary(changes, language),
            "undoes": entry.undoes,
            "undoable": bool(edits.standing(entry)) and entry.views is not None,
            "changes": changes,
        }
    )


def _summary(changes: Sequence[ChangeView], language: Language) -> str:
    shown = "; ".join(map(_in_brief, changes[:_SUMMARY_CHANGES]))
    if (more := len(changes) - _SUMMARY_CHANGES) > 0:
        return Notice("EDIT_SUMMARY.more", shown=shown, count=more).text(language)
    return shown or Notice("EDIT_SUMMARY.expired").text(language)


def _in_brief(change: ChangeView) -> str:
    old, new = (
        shortened(" … ".join(part.text for part in change.diff if part.kind == kind))
        for kind in ("delete", "insert")
    )
    if old and new:
        return f"{old} → {new}"
    if old or new:
        return f"− {old}" if old else f"+ {new}"
    return next(iter(change.formatting), f"§{change.paragraph_id}")
