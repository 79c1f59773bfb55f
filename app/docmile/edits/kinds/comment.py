"""Posting or deleting a comment, as a kind of step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from docmile.document import Anchor, Document, Json, Segment, Span
from docmile.document.rebuild import with_threads
from docmile.document.threads import CommentThread, anchored_spans, comment_threads, shows_comments
from docmile.edits.plan.requests import Requests
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase, known
from docmile.edits.step import Addition, DiffText, Range, Request, StepKind
from docmile.errors import Refused
from docmile.messages import Notice, excerpt


@dataclass(frozen=True)
class Comment(Addition):
    """A comment that is posted on a range of indexes, or else deleted from it."""

    kind: ClassVar[str] = "comment"

    segment: Segment
    start: int
    end: int
    text: str
    quote: str
    """The words that it is on."""
    twins: tuple[str, ...] = ()
    """The ids of the comments that said the same before it. It is known by not being one."""
    removes: bool = False
    id: str | None = None
    """Of the one to delete, once that has been found."""

    def checked(self, document: Document) -> "Comment":
        """The new comment with its twins in the document. Raises ``Refused`` if it is there."""
        if not shows_comments(document):
            raise Refused("COMMENTS_UNAVAILABLE")
        twins = [t for t in comment_threads(document).values() if t.head.text == self.text]
        place = Range(self.segment, self.start, self.end)
        if any(not twin.resolved and lies_on(twin, place) for twin in twins):
            raise Refused("ALREADY_POSTED")
        return replace(self, twins=tuple(twin.id for twin in twins), id=None)


Steps = Sequence[Comment]


class CommentKind(StepKind[Comment]):
    discusses = True

    def turn(self, step: Comment) -> int:
        """First, so that Google moves it with its words."""
        return -3

    def apply(self, document: Document, steps: Steps) -> Document:
        gone = {step.id for step in steps if step.removes}
        threads = [t for t in document.raw.get("comments", ()) if t.get("commentId") not in gone]
        anchors = []
        for step in (step for step in steps if not step.removes):
            id_ = f"new.{len(threads)}"
            post = {"content": step.text, "author": {"me": True}}
            ids = {"commentId": id_, "anchorId": id_}
            threads.append({**ids, "headPost": post, "plainTextQuote": step.quote})
            anchors.append(Anchor(id_, step.segment, step.start, step.end))
        return with_threads(document, threads, anchors)

    def invert(self, step: Comment, starts: Sequence[int], rank: int) -> Comment:
        return replace(step, removes=not step.removes, id=None)

    def advance(self, step: Comment, past: Advance) -> Comment:
        _, start, end = past.range(Range(step.segment, step.start, step.end))
        return replace(step, start=start, end=end)

    def rebase(self, step: Comment, onto: Rebase) -> Comment:
        if not step.removes:
            size = step.end - step.start
            start = known(onto.alignment(step.segment).span(step.start, step.end) if size else None)
            return replace(step, start=start, end=start + size).checked(onto.document)
        if (thread := _posted(step, onto)) is None:
            raise Refused("NO_CHANGE" if shows_comments(onto.document) else "COMMENTS_UNAVAILABLE")
        # Its replies would be deleted with it. One's own resolving and reopening say nothing.
        if any(post.text or not post.me for post in thread.replies):
            raise Refused("UNDO_CONFLICT.answered", text=excerpt(step.text))
        start, end = (thread.anchors[0].start, thread.anchors[-1].end) if thread.anchors else (0, 0)
        return replace(step, start=start, end=end, id=thread.id)

    def is_unwritten(self, step: Comment, rebase: Rebase) -> bool:
        return (_posted(step, rebase) is not None) == step.removes

    def fit(self, document: Document, groups: Sequence[Steps]) -> Sequence[Steps]:
        first = {step: n for n, group in reversed([*enumerate(groups)]) for step in group}
        return [[step for step in group if first[step] == n] for n, group in enumerate(groups)]

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        requests: list[Request] = []
        for step in steps:
            out = Requests(step.segment)
            out.comment(step.start, step.end, step.text)
            requests += [{"deleteComment": {"commentId": step.id}}] if step.removes else out.all
        return requests

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.comment")

    def spans(self, document: Document, step: Comment) -> list[Span]:
        anchor = Anchor("", step.segment, step.start, step.end)
        return anchored_spans(document, [anchor]) or [Span(1, 0, 0)]

    def diff(self, document: Document, steps: Steps) -> list[DiffText]:
        return [("keep", excerpt(step.quote, 120)) for step in steps]

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        return [
            Notice(f"THREAD.{'deleted' if s.removes else 'posted'}", text=s.text) for s in steps
        ]

    def to_json(self, step: Comment) -> dict[str, Any]:
        return dict(vars(step))

    def from_json(self, data: Json) -> Comment:
        plain = {name: data[name] for name in ("start", "end", "text", "quote", "removes", "id")}
        return Comment(Segment(*data["segment"]), twins=tuple(data["twins"]), **plain)


KIND = CommentKind()


def lies_on(thread: CommentThread, place: Range) -> bool:
    """Whether it is attached to at least one character of the range."""
    return any(
        segment == place.segment and start < place.end and place.start < end
        for _, segment, start, end in thread.anchors
    )


def _posted(step: Comment, rebase: Rebase) -> CommentThread | None:
    """The step's own thread: on its words, or else the only one that was posted on such words."""
    threads = comment_threads(rebase.document)
    if step.id:
        return threads.get(step.id)
    own = [
        thread
        for thread in threads.values()
        if thread.head.me and thread.head.text == step.text and thread.id not in step.twins
    ]
    if near := rebase.alignment(step.segment).vicinity(step.start, step.end):
        for thread in own:
            if lies_on(thread, Range(step.segment, *near)):
                return thread
    alike = [thread for thread in own if thread.quote == step.quote]
    paragraph = rebase.alignment(step.segment).paragraph(step.start)
    if paragraph and len(alike) == 1 and lies_on(alike[0], Range(step.segment, *paragraph)):
        return alike[0]
    return next((thread for thread in alike if not (near and thread.anchors)), None)
