"""Takes an edit back, keeping whatever anyone has written since."""

from collections.abc import Iterator

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.plan.requests import withdraw
from docmile.edits.rebase.evidence import still_pending, typed_into
from docmile.errors import Conflict, NotFound, Unavailable
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.delivery import deliver, open_document
from docmile.service.history import Ledger, shortened
from docmile.service.schemas.results import ApplyResult, ChangeView
from docmile.service.views import reversed_view
from docmile.service.write import NOWHERE, Item, Job, Written, taking_back, write
from docmile.store import journal
from docmile.store.journal import Content, Entry
from docmile.workspace.ids import document_id


def undo(caller: Caller, doc: str, edit_id: str | None = None) -> ApplyResult:
    """Undoes an edit, or else the newest that still stands. Undoing an undo redoes the edit.

    A part whose text has been edited since is left as it is, and listed as rejected.
    """
    document, recovered = open_document(caller, wanted := document_id(doc))
    command = f"undo {edit_id or ''}" if (edit_id or "0").isalnum() else None
    if earlier := next((e for e in recovered if command and e.command == command), None):
        return Written(earlier, warnings=[Notice("WRITE_RECOVERED")]).result(caller)
    ledger = Ledger(journal.entries(caller.db, caller.user_id, wanted))
    if edit_id is not None:
        return _undo(caller, document, ledger, _named(ledger, edit_id), command).result(caller)
    passed_over = None
    for entry in _newest_standing(ledger):
        written = _undo(caller, document, ledger, entry, command)
        # An edit that cannot be undone is reported once, and then does not bar the way back.
        if written.entry or not entry.conflict_reported:
            return written.result(caller)
        passed_over = passed_over or written
    if passed_over:
        return passed_over.result(caller)
    raise NotFound("NOTHING_TO_UNDO")


def _named(ledger: Ledger, edit_id: str) -> Entry:
    entry = next((entry for entry in ledger.entries if entry.id == edit_id), None)
    if entry is None:
        raise NotFound("NOT_FOUND.edit")
    if entry.status == "pending":
        raise Conflict("WRITE_PENDING", edit_id=entry.id)
    if not ledger.standing(entry):
        raise Conflict("ALREADY_UNDONE")
    return entry


def _newest_standing(ledger: Ledger) -> Iterator[Entry]:
    for entry in reversed(ledger.entries):
        if not ledger.reverses(entry) and entry.views is not None and ledger.standing(entry):
            yield entry


def _undo(
    caller: Caller, document: Document, ledger: Ledger, entry: Entry, command: str | None
) -> Written:
    content = journal.content(caller.db, entry.id)
    if content is None:
        raise Conflict("EDIT_EXPIRED", days=caller.settings.retention_days)
    if entry.mode == "edit":
        base, items = taking_back(content)
    else:
        base = content.before
        items = [
            Item(
                part.number, Change(tool="undo", span=NOWHERE, splices=part.splices), None, part.id
            )
            for part in content.parts
        ]
    standing = ledger.standing(entry)
    job = Job(
        items=[
            item._replace(key=ledger.next_key(entry, item.part_id))
            for item in items
            if item.part_id in standing
        ],
        base=base,
        suggest=entry.mode == "withdraw",
        undoes=entry.id,
        command=command,
    )
    if entry.mode == "suggest":
        written = _withdraw(caller, document, entry, content, job)
    else:
        written = write(caller, document, job)
    written.refused = [(item, _explained(item, notice)) for item, notice in written.refused]
    if written.refused:
        journal.note_conflict(caller.db, entry.id)
    return written


def _explained(item: Item, notice: Notice) -> Notice:
    """Says which part was left, since its paragraph may no longer be there to point at."""
    if notice.code == "ALREADY_APPLIED":
        return Notice("ALREADY_UNDONE")
    if notice.code != "STALE":
        return notice
    text = " … ".join(splice.old_text or splice.new_text for splice in item.change.splices)
    return Notice("UNDO_CONFLICT", number=item.number, text=shortened(text))


def _withdraw(
    caller: Caller, document: Document, suggested: Entry, content: Content, job: Job
) -> Written:
    ours = still_pending(document, content.before, suggested.suggestion_ids)
    if not ours:
        return Written(None, [(job.items[0], Notice("SUGGESTIONS_SETTLED"))])
    shared = typed_into(document, content.wide, ours)
    left = [
        (job.items[0], Notice("UNDO_CONFLICT.suggestion", text=shortened(text)))
        for text in dict.fromkeys(shared.values())
    ]
    if not (ours := [each for each in ours if each not in shared]):
        return Written(None, left)
    # Suggestions are withdrawn by id, so no revision is required and no edit can get in the way.
    entry = Entry(
        user_id=caller.user_id,
        document_id=document.id,
        mode="withdraw",
        revision_id=None,
        undoes=suggested.id,
        command=job.command,
        part_ids=suggested.part_ids,
        suggestion_ids=ours,
        views=[
            reversed_view(ChangeView(**view)).model_dump(exclude_defaults=True)
            for view in suggested.views or ()
        ],
    )
    if not journal.begin(caller.db, entry, content, [item.key for item in job.items if item.key]):
        raise Conflict("ALREADY_UNDONE")
    landed = deliver(caller, entry, content, [withdraw(each) for each in ours]).landed
    if landed is None:
        raise Unavailable("NOT_WITHDRAWN")
    return Written(landed, left)
