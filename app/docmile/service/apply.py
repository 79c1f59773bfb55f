"""Writes changes: given ones, a proposal's, or the fixes that highlights carry."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from docmile.document import Document, Span
from docmile.edits import Change, replace_span, without_overlaps
from docmile.edits.rebase.snapshot import is_of
from docmile.errors import BadInput, Refused
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.service.caller import Caller
from docmile.service.metering import record_attempts
from docmile.service.replies import (
    change_key,
    chosen,
    fix_key,
    load_reply,
    narrowed,
    past_accepted,
    rebase_reply,
    refuse_outdated_mends,
)
from docmile.service.schemas.results import ApplyResult, Message
from docmile.service.views import apply_result, held_back, refusal_view
from docmile.store import conversations, journal
from docmile.store.proposals import StoredHighlight
from docmile.tools import resolve_all
from docmile.workspace.ids import document_id
from docmile.writer.delivery import open_document
from docmile.writer.recovery import command_of, recovered_write
from docmile.writer.write import NumberedChange, WriteOrder, write


def apply_changes(
    caller: Caller, doc: str, changes: Sequence[object], *, suggest: bool = False
) -> ApplyResult:
    """Checks changes in the shapes of CHANGES.json, and writes those that pass in one batch."""
    document = open_document(caller, document_id(doc))
    command = command_of(changes, suggest)
    if earlier := recovered_write(caller, document.id, command):
        return apply_result(earlier, caller.language)
    with STAGE_SECONDS.labels("validate").time():
        verdicts = resolve_all(document, changes)
    record_attempts(caller, verdicts)
    items = [
        NumberedChange(n, verdict.change) for n, verdict in enumerate(verdicts, 1) if verdict.change
    ]
    rejected = [
        refusal_view(verdict, caller.language, n)
        for n, verdict in enumerate(verdicts, 1)
        if verdict.refusal
    ]
    order = WriteOrder(items=items, suggest=suggest, command=command)
    return apply_result(write(caller, document, order), caller.language, rejected)


def accept(
    caller: Caller,
    proposal_id: str,
    only: Iterable[int] | None = None,
    *,
    suggest: bool = False,
    leave_out: Mapping[int, Sequence[int]] | None = None,
    document: Document | None = None,
    command: str | None = None,
    name_held: bool = False,
) -> ApplyResult:
    """Writes a proposal's changes, or ``only`` some, wherever their text now is; each at most once.

    A change that may alter the meaning is written only if it is named, or is the only one.
    With ``name_held``, for a caller who may not have shown its warning, only if it is named.
    ``leave_out`` gives, by a change's number, those of the occurrences to spare.
    Given the ``document`` that was just read, it is not read again. The ``command`` that asked is
    what ``recovered`` knows the write by.
    """
    reply = load_reply(caller, proposal_id)
    caller = caller.following(reply.language)
    if not reply.changes:
        raise BadInput("NOTHING_PROPOSED")
    suggest = suggest or reply.as_suggestion
    numbers = chosen(range(1, len(reply.changes) + 1), only)
    document = open_document(caller, reply.document_id, document)
    spared = {n: leave_out[n] for n in chosen(numbers, leave_out)} if leave_out else {}
    items = [
        NumberedChange(n, narrowed(reply, n, spared.get(n, ())), change_key(reply, n))
        for n in numbers
    ]
    waiting = []
    if only is None and (name_held or len(items) > 1):
        held = (item for item in items if item.change.held)
        waiting = [held_back(i.number, i.change.paragraph_id, caller.language) for i in held]
        items = [item for item in items if not item.change.held]
    order = WriteOrder(items=items, suggest=suggest, command=command)
    same_revision = reply.revision_id and reply.revision_id == document.revision_id
    if not (same_revision and is_of(reply.snapshot, document)):
        accepted = past_accepted(caller, reply)
        order = replace(order, base=reply.snapshot, since=reply.created_at, accepted=accepted)
    result = apply_result(write(caller, document, order), caller.language, waiting)
    left = [(f"occurrence/{c.number}", n) for c in result.applied for n in spared.get(c.number, ())]
    conversations.set_discarded(caller.db, caller.user_id, reply.id, left, True)
    return result


def recovered(caller: Caller, document: Document, command: str) -> ApplyResult | None:
    """What an interrupted run of a command accepted, if it did."""
    open_document(caller, document.id, document)
    earlier = recovered_write(caller, document.id, command)
    return apply_result(earlier, caller.language) if earlier else None


def fix_highlights(
    caller: Caller,
    reply_id: str,
    numbers: Iterable[int] | None = None,
    *,
    suggest: bool = False,
    mend: int | None = None,
) -> ApplyResult:
    """Writes the replacements of some highlights; with no numbers, of all that have one.

    A highlight that offers mends gets the one that ``mend`` names, and otherwise none.
    """
    reply = load_reply(caller, reply_id)
    marks = {m.number: m for m in reply.marks if numbers is not None or m.replacement is not None}
    keys = {number: fix_key(reply, number) for number in chosen(marks, numbers)}
    document = open_document(caller, reply.document_id)
    taken = journal.holders(caller.db, caller.user_id, keys.values())
    rebase, items, rejected = rebase_reply(caller, reply, document), [], []
    for number, key in keys.items():
        mark = marks[number]
        try:
            place, text = _chosen_fix(mark, mend)
            if key in taken and taken[key].status == "applied":
                raise Refused("ALREADY_APPLIED", edit_id=taken[key].edit_id or "")
            span = rebase.exact_span(reply.places[place])
            refuse_outdated_mends(reply, mark, rebase)
            items.append(NumberedChange(number, replace_span(document, span, text), key))
        except Refused as refusal:
            rejected.append(
                Message.of(refusal.notice, caller.language, mark.span.paragraph_id, number)
            )
    return _write_apart(caller, document, items, rejected, suggest)


def _chosen_fix(mark: StoredHighlight, mend: int | None) -> tuple[Span, str]:
    if mark.mends:
        if mend is None or not 1 <= mend <= len(mark.mends):
            raise Refused("NO_REPLACEMENT.choose", count=len(mark.mends))
        return mark.mends[mend - 1]
    if mark.replacement is None:
        raise Refused("NO_REPLACEMENT")
    return mark.span, mark.replacement


def write_changes(
    caller: Caller,
    document: Document,
    changes: Mapping[str, Change],
    *,
    suggest: bool = False,
    command: str | None = None,
) -> ApplyResult:
    """Writes changes made for ``document``, each at most once ever under its key.

    They are numbered from 1 in the order given.
    """
    items = [NumberedChange(n, change, key) for n, (key, change) in enumerate(changes.items(), 1)]
    return _write_apart(caller, document, items, [], suggest, command)


def _write_apart(
    caller: Caller,
    document: Document,
    items: list[NumberedChange],
    rejected: list[Message],
    suggest: bool,
    command: str | None = None,
) -> ApplyResult:
    """Writes items that have yet to be checked against each other."""
    colliding = set(without_overlaps([item.change for item in items])[1])
    overlaps = [
        Message.of(Notice("OVERLAP"), caller.language, item.change.paragraph_id, item.number)
        for place, item in enumerate(items)
        if place in colliding
    ]
    apart = [item for place, item in enumerate(items) if place not in colliding]
    order = WriteOrder(items=apart, suggest=suggest, command=command)
    return apply_result(write(caller, document, order), caller.language, [*rejected, *overlaps])
