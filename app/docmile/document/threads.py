"""A document's comment threads, with who said what and where they are attached."""

from typing import NamedTuple

from docmile.document.model import Document
from docmile.document.paragraph import Span


class CommentPost(NamedTuple):
    author: str
    text: str


class CommentThread(NamedTuple):
    id: str
    resolved: bool
    span: Span | None
    """The start of its text, within one paragraph. None if it is resolved or the text is gone."""
    posts: tuple[CommentPost, ...]


def read_threads(document: Document) -> list[CommentThread]:
    """Empty if the document was read without its comments."""
    spans: dict[str, Span] = {}
    for anchor in document.comments:
        if paragraph := document.paragraph_at(anchor.segment, anchor.start):
            end = paragraph.offset_at(min(anchor.end, paragraph.end - 1))
            spans.setdefault(
                anchor.name, Span(paragraph.id, paragraph.offset_at(anchor.start), end)
            )
    return [
        CommentThread(
            thread.get("commentId", ""),
            thread.get("status") == "RESOLVED",
            spans.get(thread.get("commentId", "")),
            tuple(
                CommentPost(post.get("author", {}).get("displayName", ""), post.get("content", ""))
                for post in (thread.get("headPost", {}), *thread.get("replies", ()))
            ),
        )
        for thread in document.raw.get("comments", ())
    ]
