"""Gets a journalled batch to Google exactly once, and finds out what became of a lost one."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from time import sleep
from typing import NamedTuple

from docmile.document import Document, Json
from docmile.edits.plan.requests import Request, withdraw
from docmile.edits.rebase.evidence import signs, still_pending, suggestions_made
from docmile.errors import Conflict, DocmileError, Unavailable
from docmile.metrics import GOOGLE_RETRIES, STAGE_SECONDS
from docmile.service.caller import Caller
from docmile.store import journal
from docmile.store.base import now
from docmile.store.journal import Content, Entry
from docmile.workspace.errors import LostReply, StaleRevision

SENDS = 4
"""Of one batch, while its replies are lost."""

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2.0


class Delivery(NamedTuple):
    landed: Entry | None
    """None if the write certainly did not happen, and never will."""
    reply: Json | None = None
    document: Document | None = None
    """As it is now, if it had to be read again."""


def deliver(
    caller: Caller,
    entry: Entry,
    content: Content,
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
                reply = caller.docs.batch_update(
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
                journal.discard(caller.db, entry.id)
                raise
            failure = refusal
            break
        else:
            return _confirmed(caller, entry, content, reply)
    return _investigate(caller, entry, content, doubtful, failure)


def pause(attempt: int) -> None:
    """Nothing before the first try; then longer and longer, by chance, so that rivals part."""
    if attempt:
        sleep(random.uniform(0, min(_FIRST_PAUSE * 2**attempt, _LONGEST_PAUSE)))


def _confirmed(caller: Caller, entry: Entry, content: Content, reply: Json) -> Delivery:
    responses = reply.get("suggestionResponses", ())
    created = [made for each in responses for made in each.get("createdSuggestionIds", ())]
    if entry.mode == "suggest" and not (created and entry.revision_id):
        # A project without suggestions has been seen to answer 200 and edit directly; and with no
        # revision to require, someone may have moved the text from under a commenter's batch.
        document = caller.read(entry.document_id)
        ours = suggestions_made(document, content.wide, content.earlier_suggestions)
        if set(made := still_pending(document, content.before, created)) - set(ours):
            caller.docs.batch_update(entry.document_id, [withdraw(each) for each in made], None)
            journal.discard(caller.db, entry.id)
            return Delivery(None, None, caller.read(entry.document_id))
        created = created or ours
    if entry.mode == "suggest":
        mode: journal.Mode = "suggest" if created else "edit"
        entry = replace(entry, mode=mode, suggestion_ids=list(dict.fromkeys(created)))
    with STAGE_SECONDS.labels("record").time():
        return Delivery(journal.confirm(caller.db, entry, content), reply)


def _investigate(
    caller: Caller, entry: Entry, content: Content, doubtful: bool, failure: DocmileError | None
) -> Delivery:
    try:
        document = caller.read(entry.document_id)
    except DocmileError:
        if doubtful:
            raise Unavailable("WRITE_PENDING", edit_id=entry.id) from None
        journal.discard(caller.db, entry.id)
        raise
    settled = _settle(caller, entry, content, document, doubtful)
    if settled and settled.status == "pending":
        raise failure or Unavailable("WRITE_PENDING", edit_id=entry.id)
    if settled and settled.status == "unknown":
        raise Conflict("WRITE_UNKNOWN", edit_id=entry.id)
    return Delivery(settled, None, document)


def _settle(
    caller: Caller, entry: Entry, content: Content, document: Document, doubtful: bool
) -> Entry | None:
    """Records what ``document``, read since the entry was made, says of it. None if it is void."""
    outcome = _outcome(entry, content, document, doubtful)
    if outcome is None and doubtful and _may_yet_land(caller, entry, document):
        return entry
    if outcome is None:
        journal.discard(caller.db, entry.id)
    else:
        journal.conclude(caller.db, outcome)
    return journal.entry(caller.db, entry.id)


def _outcome(entry: Entry, content: Content, document: Document, doubtful: bool) -> Entry | None:
    if entry.revision_id and entry.revision_id == document.revision_id:
        return None
    applied = replace(entry, status="applied")
    if entry.mode == "withdraw":
        return None if still_pending(document, content.before, entry.suggestion_ids) else applied
    if entry.mode == "suggest" and (
        made := suggestions_made(document, content.wide, content.earlier_suggestions)
    ):
        return replace(applied, suggestion_ids=made)
    found = signs(content.before, content.splices, document)
    # A batch is all or nothing, so one clear sign speaks for the rest. But with no reply lost,
    # something on the way would have had to send it twice, and only every sign can show that.
    if found == {True} or (doubtful and found == {True, None}):
        return replace(applied, mode="edit")
    if not doubtful or (False in found and True not in found):
        return None
    return replace(entry, status="unknown")


def _may_yet_land(caller: Caller, entry: Entry, document: Document) -> bool:
    patience = timedelta(seconds=SENDS * caller.settings.google_timeout)
    unguarded = entry.revision_id is None and entry.mode == "suggest"
    still_valid = entry.revision_id is not None and entry.revision_id == document.revision_id
    return (unguarded or still_valid) and now() - entry.created_at < patience


class Opened(NamedTuple):
    document: Document
    recovered: list[Entry]
    """Interrupted writes that have just been found to have landed."""


def open_document(caller: Caller, document_id: str, at_hand: Document | None = None) -> Opened:
    """The document, with every interrupted write to it settled as far as it can tell.

    One ``at_hand`` saves the read, unless it has no revision to guard a write, or could be older
    than a write that is to be judged by it.
    """
    pending = journal.entries(caller.db, caller.user_id, document_id, status="pending")
    usable = at_hand is not None and at_hand.revision_id is not None and not pending
    document = at_hand if at_hand and usable else caller.read(document_id)
    settled = [
        _settle(caller, entry, content, document, doubtful=True)
        for entry in pending
        if document.suggestions_inline and (content := journal.content(caller.db, entry.id))
    ]
    return Opened(document, [entry for entry in settled if entry and entry.status == "applied"])
