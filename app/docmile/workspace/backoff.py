"""Trying a call to Google again, after a wait that doubles."""

import random
from collections.abc import Callable
from time import sleep
from typing import NamedTuple, TypeVar

from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_before_delay

from docmile.metrics import GOOGLE_RETRIES
from docmile.workspace.errors import LostReply, NoConnection, QuotaExceeded

T = TypeVar("T")


class _Policy(NamedTuple):
    cause: str
    attempts: int
    first_wait: float


# Quotas are counted by the minute, so they deserve more patience than a hiccup does.
_POLICIES: dict[type[BaseException], _Policy] = {
    QuotaExceeded: _Policy("quota", attempts=7, first_wait=0.5),
    LostReply: _Policy("lost_reply", attempts=6, first_wait=0.1),
    NoConnection: _Policy("no_connection", attempts=3, first_wait=0.1),
}


def with_backoff(call: Callable[[], T], *, repeatable: bool, seconds: float) -> T:
    """Make ``call`` until it succeeds, starting no attempt later than ``seconds`` from now.

    A call that Google may have acted on is made again only if it is ``repeatable``.
    """
    passing = tuple(kind for kind in _POLICIES if repeatable or kind is not LostReply)
    too_late = stop_before_delay(seconds)
    retrying = Retrying(
        retry=retry_if_exception_type(passing),
        wait=_wait,
        stop=lambda state: state.attempt_number >= _policy(state).attempts or too_late(state),
        before_sleep=lambda state: GOOGLE_RETRIES.labels(_policy(state).cause).inc(),
        sleep=sleep,
        reraise=True,
    )
    return retrying(call)


def _failure(state: RetryCallState) -> BaseException:
    failure = state.outcome.exception() if state.outcome else None
    assert failure is not None
    return failure


def _policy(state: RetryCallState) -> _Policy:
    return _POLICIES[type(_failure(state))]


def _wait(state: RetryCallState) -> float:
    longest = _policy(state).first_wait * 2.0 ** (state.attempt_number - 1)
    failure = _failure(state)
    asked = failure.retry_after if isinstance(failure, QuotaExceeded) else 0
    return max(asked, random.uniform(longest / 2, longest))
