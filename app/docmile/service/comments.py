"""Posts findings as comments attached to their exact words, each one once."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from docmile.document import Document, Span
from docmile.edits import Range
from docmile.edits.anchors import anchors_over
from docmile.edits.build.rewrites import range_of
from docmile.edits.plan.requests import Request, Requests
from docmile.edits.rebase.snapshot import Snapshot, take_snapshot
from docmile.edits.rebase.splices import Rebase
from docmile.errors import Conflict, Refused
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.service.caller import Caller
from docmile.service.delivery import pause
from docmile.service.replies import chosen, load_reply
from docmile.service.schemas.results import CommentResult, Message
from docmile.service.write import ATTEMPTS
from docmile.store import journal
from docmile.workspace.errors import FeatureUnavailable, LostReply, NoAccess, StaleRevision

_COMMENT_BYTES = 2048


class _Comment(NamedTuple):
    number: int
    key: str
    paragraph_id: int
    place: Range
    text: str


def post_comments(
    caller: Caller, reply_id: str, numbers: Iterable[int] | None = None
) -> CommentResult:
    """Posts a reply's highlights, or some of them, wherever their text now is."""
    reply = load_reply(caller, reply_id)
    marks = {mark.number: mark for mark in reply.marks}
    comments = [
        _Comment(n, f"{reply.id}/comment/{n}", span.paragraph_id, reply.places[span], _fitted(text))
        for n, span, text, _ in (marks[number] for number in chosen(marks, numbers))
    ]
    return _post(caller, caller.read(reply.document_id), reply.snapshot, comments)


def write_comments(
    caller: Caller, document: Document, comments: Mapping[str, tuple[Span, str]]
) -> CommentResult:
    """Posts comments on spans of ``document``, each at most once ever under its key.

    They are numbered from 1 in the order given.
    """
    wanted = [
        _Comment(number, key, span.paragraph_id, range_of(document, [span]), _fitted(text))
        for number, (key, (span, text)) in enumerate(comments.items(), 1)
    ]
    base = take_snapshot(document, (comment.place.segment for comment in wanted))
    return _post(caller, document, base, wanted)


def _post(
    caller: Caller, document: Document, base: Snapshot, comments: list[_Comment]
) -> CommentResult:
    if not document.suggestions_inline:
        raise NoAccess("NO_ACCESS.write")
    taken = journal.holders(caller.db, caller.user_id, (comment.key for comment in comments))
    refused = {comment: Notice("ALREADY_POSTED") for comment in comments if comment.key in taken}
    wanted = [comment for comment in comments if comment not in refused]
    refused |= _send(caller, document, base, wanted)
    posted = [comment for comment in comments if comment not in refused]
    journal.claim(caller.db, caller.user_id, [comment.key for comment in posted])
    return CommentResult(
        posted=[comment.number for comment in posted],
        rejected=[
            Message.of(refused[comment], caller.language, comment.paragraph_id, comment.number)
            for comment in comments
            if comment in refused
        ],
    )


def _send(
    caller: Caller, document: Document, base: Snapshot, comments: list[_Comment]
) -> dict[_Comment, Notice]:
    """Returns those that could not be posted.

    A comment that is in the document already is not sent, so the document is its own journal.
    """
    for attempt in range(ATTEMPTS):
        if document.raw.get("commentsViewMode") == "COMMENTS_VIEW_MODE_OMITTED":
            return dict.fromkeys(comments, Notice("COMMENTS_UNAVAILABLE"))
        requests, refused = _requests(document, base, comments)
        if not requests:
            return refused
        try:
            with STAGE_SECONDS.labels("write").time():
                reply = caller.docs.batch_update(
                    document.id, [*requests.values()], document.revision_id
                )
        except FeatureUnavailable:
            return refused | dict.fromkeys(requests, Notice("COMMENTS_UNAVAILABLE"))
        except (LostReply, StaleRevision) as failure:
            pause(attempt)
            document = caller.read(document.id)
            unguarded = isinstance(failure, LostReply) and document.revision_id is None
            if unguarded and _requests(document, base, comments)[0]:
                raise
            continue
        if reply.get("commentUpdateState") == "ALL_FAILED_UNKNOWN_REASON":
            return refused | dict.fromkeys(requests, Notice("COMMENTS_UNAVAILABLE.unsaved"))
        return refused
    raise Conflict("DOCUMENT_BUSY")


def _requests(
    document: Document, base: Snapshot, comments: Sequence[_Comment]
) -> tuple[dict[_Comment, Request], dict[_Comment, Notice]]:
    rebase, requests, refused = Rebase(base, document), {}, {}
    said = {
        thread.get("commentId"): thread.get("headPost", {}).get("content")
        for thread in document.raw.get("comments", ())
    }
    for comment in comments:
        try:
            if not comment.text or comment.place.start == comment.place.end:
                raise Refused("EMPTY_COMMENT")
            span = rebase.exact_span(comment.place)
            if not document[span.paragraph_id].editable:
                raise Refused("NOT_EDITABLE")
        except Refused as refusal:
            refused[comment] = refusal.notice
            continue
        place = range_of(document, [span])
        if all(said.get(anchor.name) != comment.text for anchor in anchors_over(document, place)):
            out = Requests(place.segment)
            out.comment(place.start, place.end, comment.text)
            requests[comment] = out.all[0]
    return requests, refused


def _fitted(text: str) -> str:
    """As much of a text as Google takes in a comment."""
    data = text.strip().encode(errors="replace")
    if len(data) <= _COMMENT_BYTES:
        return data.decode()
    return data[: _COMMENT_BYTES - len("…".encode())].decode(errors="ignore") + "…"
