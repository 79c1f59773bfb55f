"""Tells what has become of a change since it was written: undone, redone, or settled in Docs."""

from collections.abc import Sequence

from docmile.document import Document
from docmile.edits import Range
from docmile.edits.batch import were_written
from docmile.edits.rebase.places import Rebase
from docmile.edits.step import Step
from docmile.edits.suggestions import still_pending
from docmile.service.caller import Caller
from docmile.service.schemas.states import ItemState, State
from docmile.store import journal
from docmile.store.journal import JournalEntry
from docmile.writer.history import EditHistory


class WriteStates:
    """The state of whatever has reached the journal."""

    def __init__(self, caller: Caller, document: Document) -> None:
        self._db, self._document = caller.db, document
        self._edits = EditHistory(journal.entries(caller.db, caller.user_id, document.id))
        self._latest = {
            (self._edits.family(entry), view.number): entry
            for entry in self._edits.entries
            for view in entry.views or ()
        }
        self._contents: dict[str, journal.EditContent | None] = {}
        self._rebases: dict[str, Rebase] = {}
        self._pending: dict[str, set[str]] = {}

    def state(self, number: int, edit_id: str | None) -> ItemState:
        """The state of a change that ``edit_id`` wrote, after any undoing and redoing."""
        entry = self._latest.get((edit_id or "", number))
        if entry is None:
            return ItemState(number=number, state="applied")
        state = self._state(entry, number)
        reversible = state in ("applied", "suggested", "undone", "partly_undone")
        view = next(view for view in entry.views or () if view.number == number)
        reversible &= all(warning.code != "CANNOT_UNDO" for warning in view.warnings)
        return ItemState(
            number=number,
            state=state,
            edit_id=entry.id if reversible else None,
            written_at=entry.created_at,
            address=view.details.get("address"),
        )

    def _state(self, entry: JournalEntry, number: int) -> State:
        if entry.status != "applied":
            return entry.status
        if self._edits.reverses(entry):
            return "partly_undone" if self._is_partly_left(entry, number) else "undone"
        return self._suggestion(entry, number) if entry.mode == "suggest" else "applied"

    def _is_partly_left(self, undo: JournalEntry, number: int) -> bool:
        first = next(e for e in self._edits.entries if e.id == self._edits.family(undo))
        standing = self._edits.standing(first)
        content = self._content(first) if standing else None
        parts = content.parts if content else ()
        return any(part.number == number and part.id in standing for part in parts)

    def _suggestion(self, entry: JournalEntry, number: int) -> State:
        content = self._content(entry)
        if content is None:
            return "settled"
        if entry.id not in self._pending:
            pending = still_pending(self._document, content.before, entry.suggestion_ids)
            self._pending[entry.id] = set(pending)
            self._rebases[entry.id] = Rebase(content.before, self._document)
        steps = [step for part in content.parts if part.number == number for step in part.steps]
        if _holds_any(self._rebases[entry.id], steps, self._pending[entry.id]):
            return "suggested"
        found = were_written(content.before, steps, self._document)
        if len(found - {None}) != 1:
            return "settled"
        return "accepted_in_docs" if True in found else "rejected_in_docs"

    def _content(self, entry: JournalEntry) -> journal.EditContent | None:
        if entry.id not in self._contents:
            self._contents[entry.id] = journal.content(self._db, entry.id)
        return self._contents[entry.id]


def _holds_any(rebase: Rebase, steps: Sequence[Step], suggestion_ids: set[str]) -> bool:
    """Whether one of the suggestions may be these steps'. Google does not say which is whose."""
    if not suggestion_ids:
        return False
    for step in steps:
        if "\n" in step.old_text + step.new_text or not step.replacements:
            return True
        first = step.replacements[0]
        span = rebase.span(Range(step.segment, first.start, first.end))
        if span is None:
            return True
        runs = rebase.document[span.paragraph_id].runs
        if any(suggestion_ids.intersection(run.suggestion_ids) for run in runs):
            return True
    return False
