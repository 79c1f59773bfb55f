"""Lists a user's edits to a document."""

import re
from collections.abc import Sequence
from contextlib import suppress

from docmile.document import Document
from docmile.edits.suggestions import pending_suggestions
from docmile.errors import DocmileError
from docmile.messages import Language, Notice
from docmile.service.caller import Caller
from docmile.service.schemas.results import ChangeView, DiffPart, History, HistoryEntry, Message
from docmile.service.views import worded
from docmile.store import journal
from docmile.store.journal import JournalEntry
from docmile.workspace.ids import document_id
from docmile.writer.delivery import open_document
from docmile.writer.history import EditHistory, shortened

_SUMMARY_CHANGES = 3
# Marks with a letter or digit on both sides, as in 412.000 or l'acta, do not end a word.
_REST_OF_WORD = re.compile(r"(?:[^\w\s]?\w+)*")


def history(caller: Caller, doc: str) -> History:
    """The caller's own edits, with their text only if Google says that they can still read it."""
    wanted, document, warnings = document_id(doc), None, []
    entries = journal.entries(caller.db, caller.user_id, wanted)
    try:
        if any(entry.status == "pending" for entry in entries):
            document = open_document(caller, wanted)
            entries = journal.entries(caller.db, caller.user_id, wanted)
        elif entries:
            caller.check_access(wanted)
    except DocmileError as error:
        warnings.append(Message.of(error.notice, caller.language))
    edits = EditHistory(entries)
    settled = set() if warnings else _settled(caller, edits, document)
    listed = [_described(e, edits, e.id in settled, caller.language) for e in entries[::-1]]
    if warnings:
        summary = Notice("EDIT_SUMMARY.hidden").text(caller.language)
        hidden = {"summary": summary, "changes": [], "undoable": False}
        listed = [entry.model_copy(update=hidden) for entry in listed]
    return History(document_id=wanted, edits=listed, warnings=warnings)


def _settled(caller: Caller, edits: EditHistory, document: Document | None) -> set[str]:
    """The edits of whose suggestions none is left to withdraw."""
    suggested = [e for e in edits.entries if e.mode == "suggest" and e.views and edits.standing(e)]
    if suggested and document is None:
        # The history is worth listing even when Google cannot be asked.
        with suppress(DocmileError):
            document = caller.read(suggested[0].document_id)
    if document is None or not document.suggestions_inline:
        return set()
    pending = pending_suggestions(document, document.segments)
    return {entry.id for entry in suggested if pending.keys().isdisjoint(entry.suggestion_ids)}


def _described(
    entry: JournalEntry, edits: EditHistory, settled: bool, language: Language
) -> HistoryEntry:
    changes = [worded(view, language) for view in entry.views or ()]
    lasting = all(any(w.code == "CANNOT_UNDO" for w in each.warnings) for each in changes)
    return HistoryEntry.model_validate(
        {
            "edit_id": entry.id,
            "created_at": entry.created_at,
            "kind": "undo" if entry.undoes else "suggestion" if entry.mode == "suggest" else "edit",
            "status": edits.status(entry),
            "settled": settled,
            "summary": _summary(changes, language),
            "undoes": entry.undoes,
            "undoable": bool(edits.standing(entry)) and not lasting and not settled,
            "changes": changes,
        }
    )


def _summary(changes: Sequence[ChangeView], language: Language) -> str:
    shown = "; ".join(map(_in_brief, changes[:_SUMMARY_CHANGES]))
    if (more := len(changes) - _SUMMARY_CHANGES) > 0:
        return Notice("EDIT_SUMMARY.more", shown=shown, count=more).text(language)
    return shown or Notice("EDIT_SUMMARY.expired").text(language)


def _in_brief(change: ChangeView) -> str:
    if change.address or change.move:
        return change.formatting[0]
    # A term that is replaced in many places is said once.
    sides = zip(*dict.fromkeys(zip(*_whole_words(change.diff), strict=True)), strict=True)
    old, new = (shortened(" … ".join(filter(None, side))) for side in sides)
    if old and new:
        return f"{old} → {new}"
    if old or new:
        return f"− {old}" if old else f"+ {new}"
    return next(iter(change.formatting), f"§{change.paragraph_id}")


def _whole_words(diff: Sequence[DiffPart]) -> tuple[list[str], list[str]]:
    """The stretches that were replaced and those that replaced them, none cut inside a word."""
    old, new, lead = [""], [""], ""
    for part in diff:
        if part.kind != "keep":
            lead = lead if part.text[:1].strip() else ""
            old[-1] += lead + part.text * (part.kind == "delete")
            new[-1] += lead + part.text * (part.kind == "insert")
            lead = ""
            continue
        changed = old[-1] + new[-1]
        rest = _word_start(part.text) if changed[-1:].strip() else ""
        old[-1] += rest
        new[-1] += rest
        if rest != part.text:
            lead = _word_start(part.text[len(rest) :][::-1])[::-1]
            old.append("")
            new.append("")
    return old, new


def _word_start(text: str) -> str:
    found = _REST_OF_WORD.match(text)
    return found[0] if found else ""
