"""Accepting, rejecting and deleting suggestions, and the views that preview doing so."""

from collections.abc import Set
from dataclasses import replace
from functools import partial

from docmile.importers import JsonDict
from docmile.sandbox.docs.deletion import is_deletable, remove
from docmile.sandbox.docs.edit import Edit, IndexRange
from docmile.sandbox.docs.model import DocState, TabState, Thread, without
from docmile.sandbox.docs.segment import (
    BULLET_CHANGED,
    DELETED,
    INSERTED,
    PARAGRAPH_RESTYLED,
    RESTYLED,
    Look,
    SegmentState,
)
from docmile.sandbox.docs.styles import changed
from docmile.sandbox.errors import Invalid, denied

_CHANGED_BY = {
    RESTYLED: "textStyle",
    PARAGRAPH_RESTYLED: "paragraphStyle",
    BULLET_CHANGED: "bullet",
}


def accept_suggestion(edit: Edit, request: JsonDict) -> JsonDict:
    return _close(edit, request, "accepted", editors_may=True, author_may=False)


def reject_suggestion(edit: Edit, request: JsonDict) -> JsonDict:
    return _close(edit, request, "rejected", editors_may=True, author_may=True)


def delete_suggestion(edit: Edit, request: JsonDict) -> JsonDict:
    return _close(edit, request, "deleted", editors_may=False, author_may=True)


def _close(
    edit: Edit, request: JsonDict, outcome: str, *, editors_may: bool, author_may: bool
) -> JsonDict:
    suggestion_id, threads = request.get("suggestionId", ""), edit.document.suggestions
    if edit.pending is None:
        edit.pending = edit.document.pending_suggestions()
    if suggestion_id not in edit.pending:
        raise Invalid(f"Suggestion with ID {suggestion_id} does not exist.")
    thread = threads.pop(suggestion_id, Thread(None, {"suggestionId": suggestion_id}))
    if not ((editors_may and edit.may_edit) or (author_may and thread.author == edit.author)):
        raise denied()
    if outcome != "deleted":
        threads[suggestion_id] = replace(thread, fields=thread.fields | {"status": outcome.upper()})
    edit.pending.remove(suggestion_id)
    for tab, segment in list(edit.document.segments()):
        _settle(tab, segment, {suggestion_id}, outcome == "accepted", edit.contrary)
    edit.report(outcome, suggestion_id)
    return {}


def preview(document: DocState, *, accept: bool, contrary: bool) -> DocState:
    """A copy with every suggestion accepted, or rejected."""
    copy, pending = document.copy(), document.pending_suggestions()
    for tab, segment in list(copy.segments()):
        _settle(tab, segment, pending, accept, contrary)
    return copy


def _settle(
    tab: TabState, segment: SegmentState, ids: Set[str], accept: bool, contrary: bool
) -> None:
    def settled_look(look: Look) -> Look:
        return look._replace(fields=_settled(look.fields, ids, accept))

    doomed: list[IndexRange] = []
    mark, index, span = DELETED if accept else INSERTED, 0, partial(IndexRange, tab, segment)
    for number, block in enumerate(segment.blocks):
        if not block.suggestion_ids.isdisjoint(ids):
            for start, end, look in block.runs:
                if not ids.isdisjoint(look.fields.get(mark, ())):
                    joins = doomed and doomed[-1].end == index + start
                    doomed.append(span(doomed.pop().start if joins else index + start, index + end))
            cleared = block.repainted(0, len(block.text), settled_look)
            segment.blocks[number] = replace(cleared, fields=_settled(block.fields, ids, accept))
        index += len(block.text)
    for where in reversed(doomed):
        # A suggestion may have come to include a newline that has to stay, such as a cell's last.
        for attempt in (where, where._replace(end=where.end - 1)):
            if attempt.start < attempt.end and is_deletable(attempt):
                remove(attempt, contrary)
                break


def _settled(fields: JsonDict, ids: Set[str], accept: bool) -> JsonDict:
    """The fields of a run or a paragraph without those suggestions, applied first if accepted."""
    for mark in (INSERTED, DELETED):
        left = [each for each in fields.get(mark, ()) if each not in ids]
        fields = without(fields, mark) | ({mark: left} if left else {})
    for mark, kind in _CHANGED_BY.items():
        pending = fields.get(mark, {})
        others = {each: change for each, change in pending.items() if each not in ids}
        fields = without(fields, mark) | ({mark: others} if others else {})
        for each, change in pending.items():
            if accept and each in ids:
                fields = _accepted(fields, kind, change)
    return fields


def _accepted(fields: JsonDict, kind: str, change: JsonDict) -> JsonDict:
    proposed = change.get(kind, {})
    if kind == "bullet":
        return changed(fields, {kind: proposed if "listId" in proposed else None}, {})
    state = change.get(f"{kind}SuggestionState", {})
    names = [flag.removesuffix("Suggested") for flag, raised in state.items() if raised is True]
    return fields | {kind: changed(fields.get(kind, {}), {n: proposed.get(n) for n in names}, {})}
