"""Finds the fixes that a person has taken back, so that an audit never insists on one.

A fix is known by its place, followed through later edits, and not by its words: the same typo in a
new place is a new fault, and an old one is the same however its paragraph has changed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from docmile.audits.findings import FindingRecord, FixState
from docmile.document import Document, Span
from docmile.edits import Range, Splice
from docmile.edits.rebase.places import Rebase
from docmile.errors import Refused
from docmile.service.caller import Caller
from docmile.store import journal
from docmile.store.journal import EditContent, JournalEntry
from docmile.writer.history import EditHistory
from docmile.writer.write import undo_changes


def fix_key(record: FindingRecord) -> str:
    return f"fix:{record.id}"


def taken_back(
    caller: Caller, document: Document, records: Sequence[FindingRecord]
) -> dict[str, FixState]:
    """By id, those of the findings that lie where the caller's fix was and is no longer."""
    edits = EditHistory(journal.entries(caller.db, caller.user_id, document.id))
    holders = journal.holders(caller.db, caller.user_id, map(fix_key, records))
    # Of an expired edit only its keys are left, which name a finding in an unchanged paragraph.
    expired = {entry.id: entry for entry in edits.entries if entry.views is None}
    found: dict[str, FixState] = {
        record.id: _state(edits, expired[holder.edit_id])
        for record in records
        if (holder := holders.get(fix_key(record))) and holder.edit_id in expired
    }
    in_paragraph = defaultdict(list)
    for record in records:
        in_paragraph[record.span.paragraph_id].append(record)
    for entry in edits.entries:
        if _is_a_refused_suggestion(edits, entry) or entry.undoes or entry.status == "pending":
            continue
        content = journal.content(caller.db, entry.id)
        for place in _reverted(document, entry, content) if content else ():
            for record in in_paragraph[place.paragraph_id]:
                if record.span.start <= place.start and place.end <= record.span.end:
                    found[record.id] = _state(edits, entry)
    return found


def _state(edits: EditHistory, entry: JournalEntry) -> FixState:
    if entry.mode != "suggest":
        return "undone"
    return "rejected" if edits.standing(entry) else "withdrawn"


def _is_a_refused_suggestion(edits: EditHistory, entry: JournalEntry) -> bool:
    """Whether Google took it for a direct edit, which the writer then undid by itself."""
    return any(e.undoes == entry.id and e.command is None for e in edits.entries)


def _reverted(document: Document, entry: JournalEntry, content: EditContent) -> Iterator[Span]:
    """Where the text now is that an edit replaced, for each part whose own text has gone."""
    if not all(isinstance(step, Splice) for step in content.steps):
        return
    after, inverses = undo_changes(content)
    from_before, from_after = Rebase(content.before, document), Rebase(after, document)
    for part, inverse in zip(content.parts, inverses, strict=True):
        with suppress(Refused):
            from_after.change(inverse.change)
            if all(step.new_text for step in part.steps):
                continue
        for step in part.steps:
            first = step.replacements[0]
            if place := from_before.span(Range(step.segment, first.start, first.end)):
                yield place
