"""Records tokens, how changes fare and what people think of replies; enforces the daily limit."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from docmile.errors import NotFound, Throttled
from docmile.metrics import EDIT_TOOLS, VERDICTS
from docmile.service.caller import Caller
from docmile.service.schemas.results import Rating
from docmile.store import usage
from docmile.store.base import new_id, now

if TYPE_CHECKING:
    from docmile.assistant.engines.configured import Engines
    from docmile.tools import Verdict


def metered_engines(caller: Caller) -> "Engines":
    """The engines, kept within the caller's tokens for the day."""
    from docmile.assistant.engines.configured import Engines

    return Engines(caller.settings, partial(check_token_allowance, caller))


def record_attempts(caller: Caller, verdicts: "Sequence[Verdict]") -> None:
    """Counts how changes fared, in the metrics and in the database for ``docmile stats``."""
    attempts = [usage.Attempt(v.tool, v.outcome, v.code, v.recovery, v.seconds) for v in verdicts]
    for attempt in attempts:
        VERDICTS.labels(attempt.outcome, attempt.code or "").inc()
        EDIT_TOOLS.labels(attempt.tool, attempt.outcome).inc()
    usage.record_attempts(caller.db, caller.user_id, attempts)


def record_usage(
    caller: Caller, engines: "Engines", task: str, reply_id: str | None = None
) -> None:
    """Every reply is recorded, and so are the tokens of work that gave none."""
    spent = engines.calls.usage
    if reply_id or engines.calls.count:
        tokens = spent.input_tokens, spent.output_tokens
        id_ = reply_id or new_id()
        usage.record_ask(caller.db, caller.user_id, id_, task, engines.name, tokens)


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
