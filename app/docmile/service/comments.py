"""Posts highlights and findings as comments."""

from collections.abc import Iterable, Mapping

from docmile.document import Document, Span
from docmile.edits.build.rewrites import range_of
from docmile.edits.rebase.snapshot import Snapshot, take_snapshot
from docmile.service.caller import Caller
from docmile.service.replies import chosen, comment_key, load_reply
from docmile.service.schemas.results import CommentResult, Message
from docmile.writer.comments import NewComment, comment_text, post_once


def post_comments(
    caller: Caller, reply_id: str, numbers: Iterable[int] | None = None
) -> CommentResult:
    """Posts a reply's highlights, or some of them, wherever their text now is."""
    reply = load_reply(caller, reply_id)
    marks = {mark.number: mark for mark in reply.marks}
    comments = [
        NewComment(
            n, comment_key(reply, n), span.paragraph_id, reply.places[span], comment_text(text)
        )
        for n, span, text, *_ in (marks[number] for number in chosen(marks, numbers))
    ]
    return _post(caller, caller.read(reply.document_id), reply.snapshot, comments)


def write_comments(
    caller: Caller, document: Document, comments: Mapping[str, tuple[Span, str]]
) -> CommentResult:
    """Posts comments on spans of ``document``, each at most once ever under its key.

    They are numbered from 1 in the order given.
    """
    wanted = [
        NewComment(number, key, span.paragraph_id, range_of(document, [span]), comment_text(text))
        for number, (key, (span, text)) in enumerate(comments.items(), 1)
    ]
    base = take_snapshot(document, (comment.place.segment for comment in wanted))
    return _post(caller, document, base, wanted)


def _post(
    caller: Caller, document: Document, base: Snapshot, comments: list[NewComment]
) -> CommentResult:
    refused = post_once(caller, document, base, comments)
    return CommentResult(
        posted=[comment.number for comment in comments if comment not in refused],
        rejected=[
            Message.of(refused[comment], caller.language, comment.paragraph_id, comment.number)
            for comment in comments
            if comment in refused
        ],
    )
