"""Gets a journalled batch to Google exactly once, and finds out what became of a lost one."""

import random
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import timedelta
from time import sleep
from typing import NamedTuple

from docmile.document import Document, Json
from docmile.edits.batch import only_discuss, were_written
from docmile.edits.plan.requests import withdraw
from docmile.edits.rebase.places import Rebase
from docmile.edits.step import Request, step_kind
from docmile.edits.suggestions import still_pending, suggestions_made
from docmile.errors import Conflict, DocmileError, Unavailable
from docmile.metrics import GOOGLE_RETRIES, STAGE_SECONDS
from docmile.store import journal
from docmile.store.base import now
from docmile.store.database import database_failure_as
from docmile.store.journal import EditContent, JournalEntry
from docmile.workspace.errors import InvalidRequest, LostReply, StaleRevision
from docmile.workspace.replies import reported_suggestions
from docmile.writer.addresses import with_addresses
from docmile.writer.author import Author
from docmile.writer.creation import new_document, settle_creation
from docmile.writer.trail import trail_of

ATTEMPTS = 12
"""Revisions tried before giving up on a document that others keep changing."""

SENDS = 4
"""Of one batch, while its replies are lost."""

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0


class Delivery(NamedTuple):
    landed: JournalEntry | None
    """None if the write certainly did not happen, and never will."""
    reply: Json | None = None
    document: Document | None = None
    """As it is now, if it had to be read again."""
    unsaved: Collection[int] = ()
    """The numbers of the changes to comments that Google did not keep."""


def deliver(
    author: Author,
    entry: JournalEntry,
    content: EditContent,
    requests: Sequence[Request],
    *,
    attempt: int = 0,
    doubtful: bool = False,
) -> Delivery:
    """Sends a pending entry's batch. It is ``doubtful`` if it may have been sent before."""
    failure: DocmileError | None = None
    for send in range(SENDS if entry.revision_id else 1):
        pause(send)
        try:
            with STAGE_SECONDS.labels("write").time():
                reply = author.docs.batch_update(
                    entry.document_id, requests, entry.revision_id, suggest=entry.mode == "suggest"
                )
        except LostReply:
            # The revision guard makes the identical batch, and nothing else, safe to send again.
            GOOGLE_RETRIES.labels("lost_reply").inc()
            doubtful = True
        except StaleRevision:
            GOOGLE_RETRIES.labels("stale_revision").inc()
            pause(attempt)
            break
        except DocmileError as refusal:
            if not doubtful:
                journal.discard(author.db, entry.id)
                raise
            failure = refusal
            break
        else:
            with database_failure_as("DATABASE_UNAVAILABLE.written", edit_id=entry.id):
                return _confirmed(author, entry, content, reply)
    with database_failure_as("DATABASE_UNAVAILABLE.sent", edit_id=entry.id):
        return _investigate(author, entry, content, doubtful, failure)


def pause(attempt: int) -> None:
    """Nothing before the first try; then longer and longer, by chance, so that rivals part."""
    if attempt:
        sleep(random.uniform(0, min(_FIRST_PAUSE * 2**attempt, _LONGEST_PAUSE)))


def _confirmed(author: Author, entry: JournalEntry, content: EditContent, reply: Json) -> Delivery:
    if entry.mode == "suggest":
        made = reported_suggestions(reply)
        if not (made and entry.revision_id):
            # A project without suggestions has been seen to answer 200 and edit directly; and with
            # no revision to require, the text may have moved from under a commenter's batch.
            document = author.read(entry.document_id)
            ours = suggestions_made(document, content.wide, content.earlier_suggestions)
            if {*still_pending(document, content.before, made)} - {*ours}:
                return _astray(author, entry, content, document, made)
            made = made or ours
            if not made and True in were_written(content.before, content.steps, document):
                entry = replace(entry, mode="edit")
        entry = replace(entry, suggestion_ids=made)
    unsaved = set()
    if reply.get("commentUpdateState") == "ALL_FAILED_UNKNOWN_REASON":
        unsaved = {part.number for part in content.parts if only_discuss(part.steps)}
    if unsaved:
        entry, content = _without(entry, content, unsaved)
        if not content.parts:
            journal.discard(author.db, entry.id)
            return Delivery(None, reply, unsaved=unsaved)
        journal.rewrite(author.db, entry, content)
    entry, content = _finish(author, entry, content, reply)
    with STAGE_SECONDS.labels("record").time():
        return Delivery(journal.confirm(author.db, entry, content), reply, unsaved=unsaved)


def _without(
    entry: JournalEntry, content: EditContent, numbers: Collection[int]
) -> tuple[JournalEntry, EditContent]:
    parts = [part for part in content.parts if part.number not in numbers]
    views = [view for view in entry.views or () if view.number not in numbers]
    entry = replace(entry, views=views, part_ids=[part.id for part in parts])
    return entry, content._replace(parts=parts)


def _astray(
    author: Author, entry: JournalEntry, content: EditContent, document: Document, made: list[str]
) -> Delivery:
    """Withdraws suggestions that fell on other words, unless an earlier one would go with them."""
    if not content.earlier_suggestions.keys().isdisjoint(made):
        journal.conclude(author.db, replace(entry, status="unknown", suggestion_ids=made))
        raise Conflict("WRITE_UNKNOWN", edit_id=entry.id)
    requests = [withdraw(each) for each in still_pending(document, content.before, made)]
    author.docs.batch_update(entry.document_id, requests, None)
    journal.discard(author.db, entry.id)
    return Delivery(None, None, author.read(entry.document_id))


def _finish(
    author: Author, entry: JournalEntry, content: EditContent, reply: Json | None
) -> tuple[JournalEntry, EditContent]:
    """Sends what steps still need after their batch. Until then the entry stays pending."""
    if not any(step_kind(step.kind).needs_finishing for step in content.steps):
        return entry, content
    for attempt in range(ATTEMPTS):
        pause(attempt)
        # A suggestion leaves the old text standing, so its steps do not say what is there.
        trail = trail_of(content) if entry.mode == "edit" else None
        rebase = Rebase(content.before, author.read(entry.document_id), trail)
        parts, requests = [], []
        for part in content.parts:
            finished = [step_kind(step.kind).finish(step, rebase, reply) for step in part.steps]
            parts.append(part._replace(steps=tuple(step for step, _ in finished)))
            requests += [request for _, needed in finished for request in needed]
        content = content._replace(parts=parts)
        journal.rewrite(author.db, entry := with_addresses(entry, content), content)
        if not requests:
            return entry, content
        try:
            revision, suggest = rebase.document.revision_id, entry.mode == "suggest"
            author.docs.batch_update(entry.document_id, requests, revision, suggest=suggest)
        except (LostReply, StaleRevision):
            continue
        except InvalidRequest:
            # Left pending, it would be sent and refused each time that the document is opened.
            journal.conclude(author.db, replace(entry, status="unknown"))
            raise Conflict("WRITE_UNKNOWN", edit_id=entry.id) from None
    raise Unavailable("WRITE_PENDING", edit_id=entry.id)


def _investigate(
    author: Author,
    entry: JournalEntry,
    content: EditContent,
    doubtful: bool,
    failure: DocmileError | None,
) -> Delivery:
    try:
        document = author.read(entry.document_id)
    except DocmileError:
        if doubtful:
            raise Unavailable("WRITE_PENDING", edit_id=entry.id) from None
        journal.discard(author.db, entry.id)
        raise
    settled = _settle(author, entry, content, document, doubtful)
    if settled and settled.status == "pending":
        raise failure or Unavailable("WRITE_PENDING", edit_id=entry.id)
    if settled and settled.status == "unknown":
        raise Conflict("WRITE_UNKNOWN", edit_id=entry.id)
    return Delivery(settled, None, document)


def _settle(
    author: Author, entry: JournalEntry, content: EditContent, document: Document, doubtful: bool
) -> JournalEntry | None:
    """Records what ``document``, read since the entry was made, says of it. None if it is void."""
    if new_document(content.steps):
        return settle_creation(author, entry, content)
    outcome = _outcome(entry, content, document, doubtful)
    if outcome is None and doubtful and _may_yet_land(author, entry, document):
        return entry
    if outcome is None:
        journal.discard(author.db, entry.id)
    else:
        if outcome.status == "applied":
            _finish(author, outcome, content, None)
        journal.conclude(author.db, outcome)
    return journal.entry(author.db, entry.id)


def _outcome(
    entry: JournalEntry, content: EditContent, document: Document, doubtful: bool
) -> JournalEntry | None:
    if entry.revision_id and entry.revision_id == document.revision_id:
        return None
    applied = replace(entry, status="applied")
    if entry.mode == "withdraw":
        return None if still_pending(document, content.before, entry.suggestion_ids) else applied
    if entry.mode == "suggest" and (
        made := suggestions_made(document, content.wide, content.earlier_suggestions)
    ):
        return replace(applied, suggestion_ids=made)
    found = set(were_written(content.before, content.steps, document))
    # A batch is all or nothing, so one clear sign speaks for the rest. But with no reply lost,
    # something on the way would have had to send it twice, and only every sign can show that.
    if found == {True} or (doubtful and found == {True, None}):
        return replace(applied, mode="edit")
    if not doubtful or (False in found and True not in found):
        return None
    return replace(entry, status="unknown")


def _may_yet_land(author: Author, entry: JournalEntry, document: Document) -> bool:
    patience = timedelta(seconds=SENDS * author.settings.google_timeout)
    unguarded = entry.revision_id is None and entry.mode != "withdraw"
    still_valid = entry.revision_id is not None and entry.revision_id == document.revision_id
    return (unguarded or still_valid) and now() - entry.created_at < patience


def open_document(author: Author, document_id: str, at_hand: Document | None = None) -> Document:
    """The document, with every interrupted write to it settled as far as it can tell.

    One ``at_hand`` saves the read, unless it has no revision to guard a write, or could be older
    than a write that is to be judged by it.
    """
    pending = journal.entries(author.db, author.user_id, document_id, status="pending")
    usable = at_hand is not None and at_hand.revision_id is not None and not pending
    document = at_hand if at_hand and usable else author.read(document_id)
    for entry in pending if document.suggestions_inline else ():
        if content := journal.content(author.db, entry.id):
            _settle(author, journal.unreported(entry), content, document, doubtful=True)
    return document
