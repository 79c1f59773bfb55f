"""A document's comments and pending suggestions."""

from datetime import datetime
from typing import Literal

from docmile.service.schemas.results import Message, Place, Result


class PostView(Result):
    post_id: str
    author: str | None
    """A display name. Null for someone anonymous."""
    me: bool
    text: str
    created_at: datetime | None
    action: Literal["resolve", "reopen"] | None


class CommentView(Result):
    comment_id: str
    resolved: bool
    quote: str
    """Its words as they were when it was posted."""
    places: list[Place]
    """Where they are now. Empty if it is attached to no text."""
    posts: list[PostView]
    """The comment, and then its replies."""


class SuggestionView(Result):
    suggestion_id: str
    author: str | None
    inserted: str
    deleted: str
    """Both are empty if it only changes formatting."""
    places: list[Place]
    posts: list[PostView]


class ThreadList(Result):
    document_id: str
    comments: list[CommentView]
    """In reading order, open ones first."""
    suggestions: list[SuggestionView]
    """Those that are pending, in reading order."""
    warnings: list[Message]
    """Says if Google withheld some, so that an empty list is no proof of none."""
