"""A document's comments and pending suggestions, with their authors and their places."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docmile.document.model import Anchor, Document, anchors_of
from docmile.document.paragraph import Paragraph, Span
from docmile.document.runs import PLAIN, Json

INSERTED, DELETED = "suggestedInsertionIds", "suggestedDeletionIds"
_ACTIONS = {"RESOLVE": "resolve", "REOPEN": "reopen"}


class Post(NamedTuple):
    id: str
    author: str | None
    """A display name. Google gives no address."""
    me: bool
    text: str
    created_at: str | None
    action: str | None
    """``resolve`` or ``reopen``."""


class CommentThread(NamedTuple):
    id: str
    resolved: bool
    quote: str
    """Its words as they were when it was posted."""
    anchors: tuple[Anchor, ...]
    """None if its words were deleted, or it was made through Drive."""
    head: Post
    replies: tuple[Post, ...]


class SuggestedPart(NamedTuple):
    """One element of a paragraph that a suggestion inserts, deletes or restyles."""

    paragraph: Paragraph
    start: int
    end: int
    effect: str
    """``INSERTED``, ``DELETED``, or another of Google's keys."""

    @property
    def span(self) -> Span:
        return _span(self.paragraph, self.start, self.end)

    @property
    def text(self) -> str:
        _, start, end = self.span
        return self.paragraph.text[start:end] + "\n" * (self.end == self.paragraph.end)


class SuggestionThread(NamedTuple):
    id: str
    parts: tuple[SuggestedPart, ...]
    author: str | None
    replies: tuple[Post, ...]

    def text(self, effect: str) -> str:
        return "".join(part.text for part in self.parts if part.effect == effect)

    @property
    def spans(self) -> list[Span]:
        """One for each paragraph."""
        spans: dict[int, Span] = {}
        for span in (part.span for part in self.parts):
            first = spans.get(span.paragraph_id, span)
            spans[span.paragraph_id] = first._replace(end=max(span.end, first.end))
        return list(spans.values())


def shows_comments(document: Document) -> bool:
    """False if Google withheld them, so that there may be some."""
    return document.raw.get("commentsViewMode") != "COMMENTS_VIEW_MODE_OMITTED"


def comment_threads(document: Document) -> dict[str, CommentThread]:
    """By id, open and resolved."""
    held = {
        anchor_id: (ranges, tab)
        for tab in document.tabs
        for anchor_id, ranges in tab.raw.get("commentAnchors", PLAIN).items()
    }
    threads = {}
    for raw in document.raw.get("comments", ()):
        id_, anchor = raw.get("commentId", ""), held.get(raw.get("anchorId"))
        threads[id_] = CommentThread(
            id_,
            raw.get("status") == "RESOLVED",
            raw.get("plainTextQuote", ""),
            tuple(anchors_of(id_, *anchor)) if anchor else (),
            _post(raw.get("headPost", PLAIN)),
            _replies(raw),
        )
    return threads


def suggestion_threads(document: Document) -> dict[str, SuggestionThread]:
    """The pending ones by id, in reading order. Authors are known only where comments are."""
    parts: dict[str, list[SuggestedPart]] = {}
    for paragraph in document.paragraphs:
        for id_, part in _suggested(paragraph):
            parts.setdefault(id_, []).append(part)
    raws = {raw.get("suggestionId"): raw for raw in document.raw.get("suggestions", ())}
    threads = {}
    for id_, own in parts.items():
        raw = raws.get(id_, PLAIN)
        author = _post(raw.get("headPost", PLAIN)).author
        threads[id_] = SuggestionThread(id_, tuple(own), author, _replies(raw))
    return threads


def anchored_spans(document: Document, anchors: Iterable[Anchor]) -> list[Span]:
    """The text under some anchors, paragraph by paragraph."""
    return [
        _span(paragraph, start, end)
        for _, segment, start, end in anchors
        for paragraph in document.segments.get(segment, ())
        if paragraph.start < end and start < paragraph.end
    ]


def _span(paragraph: Paragraph, start: int, end: int) -> Span:
    indexes = (min(max(index, paragraph.start), paragraph.end - 1) for index in (start, end))
    return Span(paragraph.id, *map(paragraph.offset_at, indexes))


def _suggested(paragraph: Paragraph) -> Iterator[tuple[str, SuggestedPart]]:
    holders = [
        (element.get("startIndex", 0), element.get("endIndex", 0), detail)
        for element in paragraph.raw.get("elements", ())
        for detail in element.values()
        if isinstance(detail, dict)
    ]
    for start, end, detail in (*holders, (paragraph.end - 1, paragraph.end, paragraph.raw)):
        for key in (key for key in detail if key.startswith("suggested")):
            yield from ((id_, SuggestedPart(paragraph, start, end, key)) for id_ in detail[key])


def _replies(thread: Json) -> tuple[Post, ...]:
    return tuple(_post(raw) for raw in thread.get("replies", ()) if not raw.get("deleted"))


def _post(raw: Json) -> Post:
    author = raw.get("author", PLAIN)
    return Post(
        raw.get("postId", ""),
        author.get("displayName"),
        author.get("me", False),
        raw.get("content", ""),
        raw.get("createTime"),
        _ACTIONS.get(raw.get("commentAction", "")),
    )
