"""Earlier conversations about a document."""

from datetime import datetime

from docmile.service.schemas.ask import AskResult
from docmile.service.schemas.results import Rating, Result
from docmile.service.schemas.states import SpanView


class ConversationSummary(Result):
    conversation_id: str
    title: str
    """The start of its first instruction."""
    turns: int
    updated_at: datetime


class ConversationList(Result):
    conversations: list[ConversationSummary]
    """The last used first."""


class PastSelection(Result):
    spans: list[SpanView]
    text: str


class PastTurn(Result):
    instruction: str
    selection: PastSelection | None = None
    result: AskResult | None = None
    """As it was before anything was written."""
    gist: str | None = None
    """In place of ``result``, for a turn that release 1.0 stored."""
    rating: Rating | None


class Transcript(Result):
    turns: list[PastTurn]
    """Oldest first."""
