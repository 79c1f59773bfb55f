"""What has become of the changes and highlights of earlier replies."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from docmile.service.schemas.documents import DocumentLayout
from docmile.service.schemas.results import Access, Result

State = Literal[
    "open",
    "discarded",
    "dismissed",
    "outdated",
    "already_made",
    "pending",
    "unknown",
    "applied",
    "commented",
    "suggested",
    "accepted_in_docs",
    "rejected_in_docs",
    "settled",
    "undone",
    "partly_undone",
]


class SpanView(Result):
    paragraph_id: int
    start: int
    end: int


class ItemState(Result):
    """A change or a highlight, as things stand."""

    number: int
    state: State
    """``outdated``: its text has been edited. ``already_made``: edited just as it proposed.
    ``settled``: its suggestion was accepted or rejected, and the text does not tell which."""
    span: SpanView | None = None
    """Where an open one is now."""
    reason: str | None = None
    """Why it is outdated."""
    edit_id: str | None = None
    """Undoing this edit takes it back, or redoes it if it is undone. Null if nothing would."""
    left_out: list[int] = Field(default_factory=list)
    """The occurrences that it was written without."""
    written_at: datetime | None = None
    address: str | None = None
    """Where the tab or the document that it made can be opened."""


class ReplyState(Result):
    reply_id: str
    changes: list[ItemState]
    highlights: list[ItemState]


class DocumentState(Result):
    revision_id: str | None
    access: Access
    """Someone who may comment may also suggest."""
    replies: list[ReplyState]
    """Without those that have expired."""
    layout: DocumentLayout | None
