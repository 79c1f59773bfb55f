"""Takes an edit back, keeping whatever anyone has written since."""

from collections.abc import Iterator

from docmile.document import Document
from docmile.edits import Change, Splice
from docmile.edits.plan.requests import withdraw
from docmile.edits.rebase.snapshot import Snapshot
from docmile.edits.step import Step
from docmile.edits.suggestions import in_paragraphs_with, still_pending, typed_into
from docmile.edits.words import word_around
from docmile.errors import Conflict, NotFound, Unavailable
from docmile.messages import Notice
from docmile.store import journal
from docmile.store.journal import EditContent, JournalEntry
from docmile.writer.author import Author
from docmile.writer.delivery import deliver, open_document
from docmile.writer.history import EditHistory, shortened
from docmile.writer.recovery import recovered_write
from docmile.writer.write import (
    NOWHERE,
    NumberedChange,
    WriteOrder,
    WriteResult,
    undo_changes,
    write,
)


def undo_edit(author: Author, document_id: str, edit_id: str | None = None) -> WriteResult:
    """Undoes an edit, or else the newest that still stands. Undoing an undo redoes the edit.

    A part whose text has been edited since is left as it is, and listed as rejected.
    """
    document = open_document(author, document_id)
    command = f"undo {edit_id or ''}" if (edit_id or "0").isalnum() else None
    if command and (earlier := recovered_write(author, document_id, command, newest=True)):
        return earlier
    edits = EditHistory(journal.entries(author.db, author.user_id, document_id))
    if edit_id is not None:
        return _undo(author, document, edits, _named(edits, edit_id), command)
    passed_over = None
    for entry in _newest_standing(edits):
        written = _undo(author, document, edits, entry, command)
        # An edit that cannot be undone is reported once, and then does not bar the way back.
        if written.entry or not entry.conflict_reported:
            return written
        passed_over = passed_over or written
    if passed_over:
        return passed_over
    raise NotFound("NOTHING_TO_UNDO")


def _named(edits: EditHistory, edit_id: str) -> JournalEntry:
    entry = next((entry for entry in edits.entries if entry.id == edit_id), None)
    if entry is None:
        raise NotFound("NOT_FOUND.edit")
    if entry.status == "pending":
        raise Conflict("WRITE_PENDING", edit_id=entry.id)
    if not edits.standing(entry):
        raise Conflict("ALREADY_UNDONE")
    return entry


def _newest_standing(edits: EditHistory) -> Iterator[JournalEntry]:
    for entry in reversed(edits.entries):
        if not edits.reverses(entry) and entry.views is not None and edits.standing(entry):
            yield entry


def _undo(
    author: Author, document: Document, edits: EditHistory, entry: JournalEntry, command: str | None
) -> WriteResult:
    content = journal.content(author.db, entry.id)
    if content is None:
        raise Conflict("EDIT_EXPIRED", days=author.settings.retention_days)
    if entry.mode == "edit":
        base, items = undo_changes(content)
    else:
        base = content.before
        items = [
            NumberedChange(
                part.number, Change(tool="undo", span=NOWHERE, steps=part.steps), None, part.id
            )
            for part in content.parts
        ]
    standing = edits.standing(entry)
    order = WriteOrder(
        items=[
            item._replace(key=edits.next_key(entry, item.part_id))
            for item in items
            if item.part_id in standing
        ],
        base=base,
        since=entry.created_at,
        suggest=entry.mode == "withdraw",
        undoes=entry.id,
        command=command,
    )
    if entry.mode == "suggest":
        written = _withdraw(author, document, edits, entry, content, order)
    else:
        written = write(author, document, order)
    written.refused = [(item, _explained(base, item, notice)) for item, notice in written.refused]
    if written.refused:
        journal.note_conflict(author.db, entry.id)
    return written


def _explained(base: Snapshot, item: NumberedChange, notice: Notice) -> Notice:
    """Says which part was left, since its paragraph may no longer be there to point at."""
    if notice.code in ("ALREADY_APPLIED", "NO_CHANGE"):
        return Notice("ALREADY_UNDONE")
    if notice.code != "STALE":
        return notice
    text = " … ".join(_in_whole_words(base, step) for step in item.change.steps)
    return Notice("UNDO_CONFLICT", number=item.number, text=shortened(text))


def _in_whole_words(base: Snapshot, step: Step) -> str:
    """A fix may have changed one digit, by which nobody would know it."""
    if not isinstance(step, Splice) or step.is_structural:
        return step.old_text or step.new_text
    text = base[step.segment]
    start, end = word_around(text, step.start, step.end)
    return text[start : step.start] + step.old_text + text[step.end : end] or step.new_text


def _joined(
    edits: EditHistory, suggested: JournalEntry, content: EditContent, ours: list[str]
) -> set[str]:
    """Those of an edit's suggestions that Google has made one with an earlier or a later one."""
    others = (e for e in edits.entries if e.mode == "suggest" and e.id != suggested.id)
    theirs = {each for entry in others for each in entry.suggestion_ids}
    return {*ours} & {*theirs, *content.earlier_suggestions}


def _withdraw(
    author: Author,
    document: Document,
    edits: EditHistory,
    suggested: JournalEntry,
    content: EditContent,
    order: WriteOrder,
) -> WriteResult:
    ours = still_pending(document, content.before, suggested.suggestion_ids)
    if not ours:
        return WriteResult(None, [(order.items[0], Notice("SUGGESTIONS_SETTLED"))])
    joined = _joined(edits, suggested, content, ours)
    shared = typed_into(document, content.wide, {*ours} - joined)
    left = [(order.items[0], Notice("UNDO_CONFLICT.joined"))] if joined else []
    left += [
        (order.items[0], Notice("UNDO_CONFLICT.suggestion", text=shortened(text)))
        for text in dict.fromkeys(shared.values())
    ]
    # Half of a replacement is worse than all of it, so a paragraph's are left together.
    held = {*shared, *in_paragraphs_with(document, content.before, joined)}
    if not (ours := [each for each in ours if each not in held]):
        return WriteResult(None, left)
    # Suggestions are withdrawn by id, so no revision is required and no edit can get in the way.
    entry = JournalEntry(
        user_id=author.user_id,
        document_id=document.id,
        mode="withdraw",
        revision_id=None,
        undoes=suggested.id,
        command=order.command,
        part_ids=suggested.part_ids,
        suggestion_ids=ours,
        views=[view.undone() for view in suggested.views or ()],
    )
    if not journal.begin(author.db, entry, content, [item.key for item in order.items if item.key]):
        raise Conflict("ALREADY_UNDONE")
    landed = deliver(author, entry, content, [withdraw(each) for each in ours]).landed
    if landed is None:
        raise Unavailable("NOT_WITHDRAWN")
    return WriteResult(landed, left)
