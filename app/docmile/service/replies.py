"""Keeps what an instruction was answered with, and finds its places again after edits."""

from collections.abc import Iterable, Sequence

from docmile.checks.finding import Finding
from docmile.document import Document, Span
from docmile.edits import Change, Range
from docmile.edits.build.rewrites import range_of
from docmile.edits.occurrences import count_occurrences, leaving_out, occurrence_spans
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.snapshot import take_snapshot
from docmile.errors import BadInput, Conflict, NotFound, Refused
from docmile.messages import Language
from docmile.metrics import STAGE_SECONDS
from docmile.service.caller import Caller
from docmile.service.schemas.selections import Located
from docmile.store import journal, proposals
from docmile.store.base import new_id
from docmile.store.proposals import StoredHighlight, StoredReply
from docmile.writer.history import EditHistory
from docmile.writer.trail import trail_since


def save_reply(
    caller: Caller,
    document: Document,
    changes: Sequence[Change] = (),
    findings: Sequence[Finding] = (),
    cited: Iterable[Span] = (),
    language: Language | None = None,
    *,
    as_suggestion: bool = False,
) -> str:
    """Stores a reply and returns its id, which is also that of its proposal.

    Changes and findings are numbered from 1. ``language`` is the reply's, if not the caller's.
    """
    language = language or caller.language
    with STAGE_SECONDS.labels("record").time():
        marks = [_stored(document, n, f, language) for n, f in enumerate(findings, 1)]
        spans = {*cited, *(mark.span for mark in marks), *(change.span for change in changes)}
        spans.update(span for finding in findings for span in finding.related)
        spans.update(mend.span for finding in findings for mend in finding.mends)
        spans.update(span for change in changes for span in occurrence_spans(document, change))
        places = {span: range_of(document, [span]) for span in spans}
        segments = [place.segment for place in places.values()]
        segments += [step.segment for change in changes for step in change.steps]
        snapshot = take_snapshot(document, segments)
        reply = StoredReply(
            new_id(),
            document.id,
            document.revision_id,
            snapshot,
            changes,
            marks,
            places,
            as_suggestion,
            language,
        )
        proposals.save(caller.db, caller.user_id, reply)
    return reply.id


def _stored(document: Document, number: int, found: Finding, language: Language) -> StoredHighlight:
    comment, grounds = found.notice.text(language), found.related if found.mends else ()
    own, *cells = (document[span.paragraph_id].cell for span in (found.span, *grounds))
    in_other_rows = own and any(c and c.table == own.table and c.row != own.row for c in cells)
    rows = _table_rows(document, found.span) if in_other_rows else None
    check = found.check if found.key and found.check in ("structure", "consistency") else None
    return StoredHighlight(
        number, found.span, comment, found.replacement, found.key, found.mends, grounds, rows, check
    )


def _table_rows(document: Document, span: Span) -> int | None:
    cell = document[span.paragraph_id].cell
    return len(document.tables[cell.table]) if cell else None


def refuse_outdated_mends(reply: StoredReply, mark: StoredHighlight, rebase: Rebase) -> None:
    """Once a figure that was compared has changed, or a row has come, they may agree already."""
    try:
        for span in (*(place for place, _ in mark.mends), *mark.grounds):
            rebase.exact_span(reply.places[span])
    except Refused:
        raise Refused("STALE.grounds") from None
    if mark.table_rows is not None:
        now = rebase.exact_span(reply.places[mark.span])
        if _table_rows(rebase.document, now) != mark.table_rows:
            raise Refused("STALE.grounds")


def load_reply(caller: Caller, reply_id: str) -> StoredReply:
    if reply := proposals.load(caller.db, caller.user_id, reply_id):
        return reply
    raise NotFound("NOT_FOUND.proposal")


def change_key(reply: StoredReply, number: int) -> str:
    return f"{reply.id}/change/{number}"


def fix_key(reply: StoredReply, number: int) -> str:
    return f"{reply.id}/fix/{number}"


def comment_key(reply: StoredReply, number: int) -> str:
    return f"{reply.id}/comment/{number}"


def past_accepted(
    caller: Caller, reply: StoredReply, edits: EditHistory | None = None
) -> Advance | None:
    """Moves the reply's places past those of its own changes that have been written, if any.

    ``edits`` is the document's history, if it has been loaded already.
    """
    keys = {change_key(reply, n): change for n, change in enumerate(reply.changes, 1)}
    if not (taken := journal.holders(caller.db, caller.user_id, keys)):
        return None
    edits = edits or EditHistory(journal.entries(caller.db, caller.user_id, reply.document_id))
    undone = {entry.id for entry in edits.entries if edits.status(entry) == "undone"}
    standing = (key for key in keys if key in taken and taken[key].edit_id not in undone)
    written = [step for key in standing for step in keys[key].steps]
    return Advance(reply.snapshot, written) if written else None


def rebase_reply(caller: Caller, reply: StoredReply, document: Document) -> Rebase:
    """Moves the reply's places to a document, with all the care that a write needs."""
    return Rebase(reply.snapshot, document, trail_since(caller, document, reply.created_at))


def chosen(known: Iterable[int], numbers: Iterable[int] | None) -> list[int]:
    """The numbers asked for, in order and once each; all of them if none is given."""
    valid = set(known)
    wanted = valid if numbers is None else set(numbers)
    if unknown := wanted - valid:
        raise BadInput("UNKNOWN_NUMBER", number=min(unknown), count=len(valid))
    return sorted(wanted)


def narrowed(reply: StoredReply, number: int, left_out: Iterable[int]) -> Change:
    """One of the reply's changes, without some of its occurrences."""
    change, places = reply.changes[number - 1], set(left_out)
    count = count_occurrences(change) if places else 0
    if unknown := [place for place in places if not 1 <= place <= count]:
        raise BadInput("UNKNOWN_NUMBER.occurrence", number=number, place=min(unknown))
    if places and len(places) == count:
        raise BadInput("NO_CHANGE.all_left_out", number=number)
    return leaving_out(change, places)


def locate(caller: Caller, reply_id: str, span: Span) -> Located:
    """Where a span that the reply cited, highlighted or changed is now."""
    reply = load_reply(caller, reply_id)
    if span not in reply.places:
        raise NotFound("NOT_FOUND.place")
    document = caller.read(reply.document_id)
    if found := _find(reply, reply.places[span], past_accepted(caller, reply), document):
        return Located.of(document, found)
    raise Conflict("PLACE_LOST")


def _find(
    reply: StoredReply, place: Range, accepted: Advance | None, document: Document
) -> Span | None:
    # An accepted change may have been undone since, so the text as it was is looked for too.
    moved = accepted and Rebase(accepted.snapshot, document).span(accepted.range(place))
    return moved or Rebase(reply.snapshot, document).span(place)
