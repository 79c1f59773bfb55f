"""Tells what has become of a change since it was written: undone, redone, or settled in Docs."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice

from docmile.document import Document
from docmile.edits import Range
from docmile.edits.batch import were_written
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.snapshot import Snapshot
from docmile.edits.step import Step
from docmile.edits.suggestions import still_pending
from docmile.service.caller import Caller
from docmile.service.schemas.states import ItemState, State
from docmile.store import journal
from docmile.store.journal import JournalEntry
from docmile.writer.history import EditHistory


class WriteStates:
    """The state of whatever has reached the journal. Each edit is looked into once."""

    def __init__(self, caller: Caller, document: Document) -> None:
        self._db, self._document = caller.db, document
        self.edits = EditHistory(journal.entries(caller.db, caller.user_id, document.id))
        self._entries = {entry.id: entry for entry in self.edits.entries}
        self._latest = {
            (self.edits.family(entry), view.number): (entry, view)
            for entry in self.edits.entries
            for view in entry.views or ()
        }
        self._partly_left = cache(self._find_partly_left)
        self._suggestion_states = cache(self._find_suggestion_states)

    def state(self, number: int, edit_id: str | None) -> ItemState:
        """The state of a change that ``edit_id`` wrote, after any undoing and redoing."""
        if (latest := self._latest.get((edit_id or "", number))) is None:
            return ItemState(number=number, state="applied")
        entry, view = latest
        state = self._state(entry, number)
        reversible = state in ("applied", "suggested", "undone", "partly_undone")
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
        if self.edits.reverses(entry):
            partly = number in self._partly_left(self.edits.family(entry))
            return "partly_undone" if partly else "undone"
        if entry.mode == "suggest":
            return self._suggestion_states(entry.id).get(number, "settled")
        return "applied"

    def _find_partly_left(self, edit_id: str) -> set[int]:
        """The numbers of an edit's changes that have some part still standing."""
        standing = self.edits.standing(self._entries[edit_id])
        content = journal.content(self._db, edit_id) if standing else None
        return {part.number for part in content.parts if part.id in standing} if content else set()

    def _find_suggestion_states(self, edit_id: str) -> dict[int, State]:
        """What has become of each change that an edit suggested, by number."""
        if (content := journal.content(self._db, edit_id)) is None:
            return {}
        steps: dict[int, list[Step]] = {}
        for part in content.parts:
            steps.setdefault(part.number, []).extend(part.steps)
        suggested = self._entries[edit_id].suggestion_ids
        pending = set(still_pending(self._document, content.before, suggested))
        rebase = Rebase(content.before, self._document)
        settled = {n: own for n, own in steps.items() if not _holds_any(rebase, own, pending)}
        states: dict[int, State] = dict.fromkeys(steps, "suggested")
        for number, signs in signs_of_writing(content.before, settled, self._document).items():
            if len(signs - {None}) != 1:
                states[number] = "settled"
            else:
                states[number] = "accepted_in_docs" if True in signs else "rejected_in_docs"
        return states


def signs_of_writing(
    before: Snapshot, changes: Mapping[int, Sequence[Step]], document: Document
) -> dict[int, set[bool | None]]:
    """``were_written`` for each of several changes, at the cost of one."""
    steps = [step for own in changes.values() for step in own]
    signs = iter(were_written(before, steps, document) if steps else ())
    return {number: set(islice(signs, len(own))) for number, own in changes.items()}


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
