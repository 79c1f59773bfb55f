"""Makes a new document: one call creates it and another fills it, with the journal in between.

Google cannot be asked whether a creation happened, so one whose reply is lost is never sent again.
It is reported, and a document that was created is filled by whoever next opens the first one.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from docmile.document import Segment
from docmile.edits.fresh import still_to_fill
from docmile.edits.kinds.document import NewDocument
from docmile.edits.step import Step
from docmile.errors import DocmileError, NotFound, Refused, Unavailable
from docmile.store import journal
from docmile.store.base import now
from docmile.store.journal import EditContent, JournalEntry
from docmile.workspace.errors import InvalidRequest, LostReply, NoAccess, StaleRevision
from docmile.workspace.ids import document_url
from docmile.writer.addresses import with_addresses
from docmile.writer.author import Author

_FILLS = 4


def new_document(steps: Sequence[Step]) -> NewDocument | None:
    """The step, if that is what a change does. It never does anything else besides."""
    return next((step for step in steps if isinstance(step, NewDocument)), None)


def refuse_removal(steps: Sequence[Step]) -> None:
    if (step := new_document(steps)) and step.removes:
        raise Refused("CANNOT_UNDO.made", address=document_url(step.id or ""))


def create(
    author: Author, entry: JournalEntry, content: EditContent, key: str | None
) -> JournalEntry:
    """Records, creates and fills. Raises ``Refused`` rather than risk a second document."""
    step = _step(content)
    if earlier := _interrupted(author, entry, step):
        return earlier
    author.before_write()
    if not journal.begin(author.db, entry, content, [key] if key else []):
        holder = journal.holders(author.db, author.user_id, [key or ""]).get(key or "")
        if holder and holder.status == "applied":
            raise Refused("ALREADY_APPLIED", edit_id=holder.edit_id or "")
        raise Refused("WRITE_UNKNOWN.document", title=step.title)
    try:
        step = replace(step, id=author.docs.create(step.title)["documentId"])
    except LostReply:
        raise _given_up(author, entry, step) from None
    except DocmileError:
        journal.discard(author.db, entry.id)
        raise
    content = content._replace(parts=[content.parts[0]._replace(steps=(step,))])
    journal.rewrite(author.db, entry := with_addresses(entry, content), content)
    try:
        _fill(author, step)
    except (InvalidRequest, NoAccess, NotFound):
        raise _given_up(author, entry, step) from None
    except DocmileError:
        raise Unavailable("WRITE_PENDING", edit_id=entry.id) from None
    return journal.confirm(author.db, entry, content)


def settle_creation(author: Author, entry: JournalEntry, content: EditContent) -> JournalEntry:
    """Finishes a pending creation, or records that nobody can tell. It may still be under way."""
    step, status = _step(content), entry.status
    if step.id:
        try:
            _fill(author, step)
            status = "applied"
        except (InvalidRequest, NoAccess, NotFound):
            status = "unknown"
        except DocmileError:
            # The document that was opened must not suffer for the other.
            return entry
    elif now() - entry.created_at > timedelta(seconds=_FILLS * author.settings.google_timeout):
        status = "unknown"
    if status != entry.status:
        journal.conclude(author.db, entry := replace(entry, status=status))
    return entry


def _interrupted(author: Author, entry: JournalEntry, step: NewDocument) -> JournalEntry | None:
    """An earlier try at a document of that title, finished. One that cannot be is told of, once."""
    for other in journal.entries(author.db, entry.user_id, entry.document_id):
        if other.status == "applied" or other.conflict_reported:
            continue
        content = journal.content(author.db, other.id)
        earlier = content and new_document(content.steps)
        if not (content and earlier and earlier.title == step.title):
            continue
        settled = settle_creation(author, other, content)
        if settled.status == "applied":
            return settled if earlier.new_text == step.new_text else None
        if settled.status == "pending" and earlier.id:
            raise Unavailable("WRITE_PENDING", edit_id=other.id)
        raise _given_up(author, other, earlier)
    return None


def _given_up(author: Author, entry: JournalEntry, step: NewDocument) -> Refused:
    """Once a person has been told, asking again makes a document."""
    journal.conclude(author.db, replace(entry, status="unknown"))
    journal.note_conflict(author.db, entry.id)
    if step.id:
        return Refused("WRITE_UNKNOWN.unfilled", address=document_url(step.id))
    return Refused("WRITE_UNKNOWN.document", title=step.title)


def _fill(author: Author, step: NewDocument) -> None:
    """The revision guards it, so two who fill it at once write it once."""
    for _ in range(_FILLS):
        made = author.read(step.id or "")
        if not (requests := still_to_fill(made, Segment(made.tabs[0].id), step.blocks)):
            return
        with suppress(LostReply, StaleRevision):
            author.docs.batch_update(made.id, requests, made.revision_id)
            return
    raise LostReply("GOOGLE_UNAVAILABLE.write")


def _step(content: EditContent) -> NewDocument:
    step = new_document(content.steps)
    assert step is not None
    return step
