"""Counts how changes fare and what people think of replies, and enforces the daily token limit."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from docmile.errors import NotFound, Throttled
from docmile.metrics import EDIT_TOOLS, VERDICTS
from docmile.service.caller import Caller
from docmile.store import usage
from docmile.store.base import now

Rating = Literal["up", "down"]


def count_attempts(caller: Caller, attempts: Sequence[usage.Attempt]) -> None:
    """In the metrics, and in the database for ``docmile stats``."""
    for attempt in attempts:
        VERDICTS.labels(attempt.outcome, attempt.code or "").inc()
        EDIT_TOOLS.labels(attempt.tool, attempt.outcome).inc()
    usage.record_attempts(caller.db, caller.user_id, attempts)


def give_feedback(caller: Caller, reply_id: str, rating: Rating | None) -> None:
    if not usage.rate(caller.db, caller.user_id, reply_id, rating):
        raise NotFound("NOT_FOUND.feedback")


def check_token_allowance(caller: Caller) -> int:
    """How many of the day's tokens are left. Raises ``Throttled`` if none is."""
    limit = caller.settings.tokens_per_day
    left = limit - usage.tokens_since(caller.db, caller.user_id, now() - timedelta(days=1))
    if left <= 0:
        raise Throttled("TOKEN_LIMIT", limit=limit)
    return left
