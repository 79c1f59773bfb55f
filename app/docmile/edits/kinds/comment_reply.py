"""Replying to a comment, and resolving or reopening it, as a kind of step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from docmile.document import Document, Json, Segment, Span
from docmile.document.rebuild import with_threads
from docmile.document.threads import CommentThread, Post, anchored_spans, comment_threads
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.step import Addition, DiffText, Request, StepKind
from docmile.errors import Refused
from docmile.messages import Notice, excerpt


@dataclass(frozen=True)
class CommentReply(Addition):
    """One post that is added to a thread, or else deleted from it.

    It has a text or it resolves, never both: Google deletes no post that holds an action.
    """

    kind: ClassVar[str] = "comment_reply"

    segment: Segment
    comment_id: str
    text: str = ""
    resolves: bool | None = None
    """False reopens the thread."""
    earlier: tuple[str, ...] = ()
    """The ids of the replies before it. It is known by not being one."""
    removes: bool = False
    id: str | None = None
    """Of the post to delete, once that has been found."""

    def thread(self, document: Document) -> CommentThread:
        if thread := comment_threads(document).get(self.comment_id):
            return thread
        raise Refused("UNKNOWN_TARGET.comment", id=excerpt(self.comment_id))

    def checked(self, document: Document) -> "CommentReply":
        """The new post, after the replies that there are. Raises ``Refused`` if it is the last."""
        replies = self.thread(document).replies
        said = [post for post in replies if post.text]
        if said and said[-1].me and said[-1].text == self.text:
            raise Refused("ALREADY_POSTED")
        return replace(self, earlier=tuple(post.id for post in replies), id=None)


Steps = Sequence[CommentReply]


class CommentReplyKind(StepKind[CommentReply]):
    discusses = True

    def apply(self, document: Document, steps: Steps) -> Document:
        threads = {thread.get("commentId"): thread for thread in document.raw.get("comments", ())}
        for step in steps:
            thread = dict(threads[step.comment_id])
            kept = [p for p in thread.get("replies", ()) if p.get("postId", "") != step.id]
            thread["replies"] = kept if step.removes else [*kept, _post(step) | {"author": _ME}]
            if step.resolves is not None:
                thread["status"] = "RESOLVED" if step.resolves else "OPEN"
            threads[step.comment_id] = thread
        return with_threads(document, list(threads.values()))

    def invert(self, step: CommentReply, starts: Sequence[int], rank: int) -> CommentReply:
        if step.resolves is None:
            return replace(step, removes=not step.removes, id=None)
        return replace(step, resolves=not step.resolves)

    def advance(self, step: CommentReply, past: Advance) -> CommentReply:
        return step

    def rebase(self, step: CommentReply, onto: Rebase) -> CommentReply:
        if not step.removes:
            return step.checked(onto.document)
        post = _posted(step, step.thread(onto.document))
        return replace(step, id=post.id if post else None)

    def is_unwritten(self, step: CommentReply, rebase: Rebase) -> bool:
        thread = comment_threads(rebase.document).get(step.comment_id)
        if thread and step.resolves is not None:
            return thread.resolved != step.resolves
        return thread is not None and (_posted(step, thread) is not None) == step.removes

    def fit(self, document: Document, groups: Sequence[Steps]) -> Sequence[Steps]:
        """Leaves out what someone, or an earlier change, has done already."""
        seen: set[CommentReply] = set()

        def is_due(step: CommentReply) -> bool:
            done = step in seen or step.thread(document).resolved == step.resolves
            seen.add(step)
            return not done and (step.id is not None or not step.removes)

        return [[*filter(is_due, group)] for group in groups]

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        return [
            {"deleteCommentReply": {"commentId": step.comment_id, "postId": step.id}}
            if step.removes
            else {"addCommentReply": {"commentId": step.comment_id, "post": _post(step)}}
            for step in steps
        ]

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.comment")

    def spans(self, document: Document, step: CommentReply) -> list[Span]:
        return anchored_spans(document, step.thread(document).anchors) or [Span(1, 0, 0)]

    def diff(self, document: Document, steps: Steps) -> list[DiffText]:
        head = steps[0].thread(document).head
        return [("keep", f"{head.author or '?'}: {excerpt(head.text, 120)}")]

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        return [
            Notice("THREAD.no_reply" if step.removes else "THREAD.reply", text=step.text)
            if step.resolves is None
            else Notice("THREAD.resolved" if step.resolves else "THREAD.reopened")
            for step in steps
        ]

    def to_json(self, step: CommentReply) -> dict[str, Any]:
        return dict(vars(step))

    def from_json(self, data: Json) -> CommentReply:
        plain = {name: data[name] for name in ("comment_id", "text", "resolves", "removes", "id")}
        return CommentReply(Segment(*data["segment"]), earlier=tuple(data["earlier"]), **plain)


KIND = CommentReplyKind()
_ME = {"me": True}


def _post(step: CommentReply) -> dict[str, Any]:
    if step.resolves is None:
        return {"content": step.text}
    return {"commentAction": "RESOLVE" if step.resolves else "REOPEN"}


def _posted(step: CommentReply, thread: CommentThread) -> Post | None:
    own = (post for post in thread.replies if post.me and post.id not in step.earlier)
    return next((post for post in own if post.text == step.text), None)
