"""Posts comments as comments attached to their exact words, each one once."""

from collections.abc import Sequence
from typing import NamedTuple

from docmile.document import Document
from docmile.edits import Range
from docmile.edits.anchors import anchors_over
from docmile.edits.build.rewrites import range_of
from docmile.edits.plan.requests import Requests
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.snapshot import Snapshot
from docmile.edits.step import Request
from docmile.errors import Conflict, Refused
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.store import journal
from docmile.workspace.errors import FeatureUnavailable, LostReply, NoAccess, StaleRevision
from docmile.writer.author import Author
from docmile.writer.delivery import ATTEMPTS, pause

_COMMENT_BYTES = 2048


class NewComment(NamedTuple):
    number: int
    key: str
    paragraph_id: int
    place: Range
    text: str


def post_once(
    author: Author, document: Document, base: Snapshot, comments: list[NewComment]
) -> dict[NewComment, Notice]:
    """Posts comments whose places are in ``base``. Returns those that were refused."""
    if not document.suggestions_inline:
        raise NoAccess("NO_ACCESS.write")
    taken = journal.holders(author.db, author.user_id, (comment.key for comment in comments))
    refused = {comment: Notice("ALREADY_POSTED") for comment in comments if comment.key in taken}
    wanted = [comment for comment in comments if comment not in refused]
    new, unfit = _requests(document, base, wanted)
    there = [comment for comment in wanted if comment not in new and comment not in unfit]
    refused |= _send(author, document, base, wanted)
    posted = [comment for comment in comments if comment not in refused]
    journal.claim(author.db, author.user_id, [comment.key for comment in posted])
    return dict.fromkeys(there, Notice("ALREADY_POSTED")) | refused


def _send(
    author: Author, document: Document, base: Snapshot, comments: list[NewComment]
) -> dict[NewComment, Notice]:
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
                reply = author.docs.batch_update(
                    document.id, [*requests.values()], document.revision_id
                )
        except FeatureUnavailable:
            return refused | dict.fromkeys(requests, Notice("COMMENTS_UNAVAILABLE"))
        except (LostReply, StaleRevision) as failure:
            pause(attempt)
            document = author.read(document.id)
            unguarded = isinstance(failure, LostReply) and document.revision_id is None
            if unguarded and _requests(document, base, comments)[0]:
                raise
            continue
        if reply.get("commentUpdateState") == "ALL_FAILED_UNKNOWN_REASON":
            return refused | dict.fromkeys(requests, Notice("COMMENTS_UNAVAILABLE.unsaved"))
        return refused
    raise Conflict("DOCUMENT_BUSY")


def _requests(
    document: Document, base: Snapshot, comments: Sequence[NewComment]
) -> tuple[dict[NewComment, Request], dict[NewComment, Notice]]:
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


def comment_text(text: str) -> str:
    """As much of a text as Google takes in a comment."""
    data = text.strip().encode(errors="replace")
    if len(data) <= _COMMENT_BYTES:
        return data.decode()
    return data[: _COMMENT_BYTES - len("…".encode())].decode(errors="ignore") + "…"
