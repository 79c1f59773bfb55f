"""Replies to a comment, resolves it or reopens it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from docmile.document import Document, Paragraph
from docmile.document.threads import shows_comments
from docmile.edits import Change
from docmile.edits.kinds.comment_reply import KIND, CommentReply
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.tools.shared.posts import post_text
from docmile.tools.tool import Arguments, Fit, Name, Number, Options, Text, tool


class ReplyToComment(Arguments):
    """Replies to a comment with `text`. `resolve` true also resolves it; false, with no text,
    reopens it."""

    tool: Literal["reply_to_comment"]
    comment_id: Name
    text: Text | None = None
    resolve: bool | None = None
    paragraph_id: Number | None = None


def _fit(document: Document, target: Sequence[Paragraph]) -> Fit:
    return Fit.POSSIBLE if document.raw.get("comments") else Fit.NONE


@tool(ReplyToComment, rank=201, fit=_fit, topic="comment", quotes=("comment_id",))
def reply_to_comment(document: Document, given: ReplyToComment, options: Options) -> Change:
    if not shows_comments(document):
        raise Refused("COMMENTS_UNAVAILABLE")
    text = post_text(given.text or "")
    if not text and given.resolve is None:
        raise Refused("MISSING_FIELDS", fields="text")
    blank = CommentReply(document[1].segment, given.comment_id)
    thread, span = blank.thread(document), KIND.spans(document, blank)[0]
    steps = [replace(blank, text=text).checked(document)] if text else []
    # Beside a text, false is only what a model fills the field with.
    settles = (given.resolve or not text) and given.resolve != thread.resolved
    steps += [replace(blank, resolves=given.resolve)] if settles else []
    if not steps:
        raise Refused("NO_CHANGE")
    warnings = (Notice("UNDO_INEXACT.thread"),) if settles else ()
    return Change(tool=given.tool, span=span, steps=tuple(steps), warnings=warnings)
