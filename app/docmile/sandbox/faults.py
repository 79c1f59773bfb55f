"""Failures, delays and quotas, put between a client and the call that it makes."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from docmile.sandbox.errors import GoogleError, drive_error

_DRIVE_KINDS = ("list", "file", "delete", "about")
_API_KINDS = ("read", "write", "create", *_DRIVE_KINDS)
_MESSAGES = {
    400: "Request contains an invalid argument.",
    401: "Request had invalid authentication credentials.",
    403: "The caller does not have permission",
    404: "Requested entity was not found.",
    500: "Internal error encountered.",
}
_QUOTA_SECONDS = 60


class Dropped(Exception):
    """The connection is to be closed with no reply."""


@dataclass(slots=True)
class Fault:
    strike: Callable[[], object]
    after: bool = False
    """Whether the call takes effect first."""
    times: int = 1
    document: str | None = None


class Faults:
    """Scripted faults queue by kind of call, and each call takes at most one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.clear()

    def clear(self) -> None:
        self.latency = 0.0
        """Seconds added to every Docs and Drive call."""
        self.quotas: dict[str, int] = {}
        """Calls a minute for each user, by kind."""
        self._scripts = defaultdict[str, list[Fault]](list)
        self._recent = defaultdict[tuple[str, str | None], deque[float]](deque)
        self._rate, self._random = 0.0, Random(0)

    def fail(
        self,
        kind: str,
        status: int,
        times: int = 1,
        *,
        after: bool = False,
        document: str | None = None,
    ) -> None:
        """Answer with an error. From Drive, 403 is its rate limit."""
        self._scripts[kind].append(Fault(_failure(kind, status), after, times, document))

    def drop(self, kind: str, times: int = 1, *, after: bool = False) -> None:
        self._scripts[kind].append(Fault(_drop, after, times))

    def delay(self, kind: str, seconds: float, times: int = 1, *, after: bool = False) -> None:
        self._scripts[kind].append(Fault(lambda: time.sleep(seconds), after, times))

    def before(self, kind: str, callback: Callable[[], object], times: int = 1) -> None:
        """Run ``callback`` just before the call, as a collaborator who gets there first."""
        self._scripts[kind].append(Fault(callback, False, times))

    def after(self, kind: str, callback: Callable[[], object], times: int = 1) -> None:
        """Run ``callback`` once the call has taken effect, before its reply is sent."""
        self._scripts[kind].append(Fault(callback, True, times))

    def random(self, rate: float, seed: int = 0) -> None:
        """Fail or drop that share of Docs and Drive calls, half of them after taking effect."""
        self._rate, self._random = rate, Random(seed)

    def next(self, kind: str, document: str | None, email: str | None) -> Fault | None:
        """Wait out the latency, and give the fault that this call is to meet, if any."""
        if self.latency and kind in _API_KINDS:
            time.sleep(self.latency)
        with self._lock:
            return (
                self._over_quota(kind, email) or self._scripted(kind, document) or self._draw(kind)
            )

    def _over_quota(self, kind: str, email: str | None) -> Fault | None:
        if kind not in self.quotas:
            return None
        now, recent = time.monotonic(), self._recent[kind, email]
        while recent and recent[0] <= now - _QUOTA_SECONDS:
            recent.popleft()
        if len(recent) >= self.quotas[kind]:
            return Fault(_failure(kind, 403 if kind in _DRIVE_KINDS else 429))
        recent.append(now)
        return None

    def _scripted(self, kind: str, document: str | None) -> Fault | None:
        for fault in self._scripts[kind]:
            if fault.times > 0 and fault.document in (None, document):
                fault.times -= 1
                return fault
        return None

    def _draw(self, kind: str) -> Fault | None:
        if kind not in _API_KINDS or self._random.random() >= self._rate:
            return None
        strike = self._random.choice([_drop, _failure(kind, 500), _failure(kind, 503)])
        return Fault(strike, after=self._random.random() < 0.5)


def _drop() -> None:
    raise Dropped


def _failure(kind: str, status: int) -> Callable[[], None]:
    def strike() -> None:
        raise _error(kind, status)

    return strike


def _error(kind: str, status: int) -> GoogleError:
    if kind in _DRIVE_KINDS and status in (403, 429):
        reason = "userRateLimitExceeded" if status == 403 else "rateLimitExceeded"
        return drive_error(status, reason, "User rate limit exceeded.", "usageLimits")
    if status == 429:
        group = f"Quota group for {'read' if kind == 'read' else 'write'} operations"
        return GoogleError(
            429,
            f"Quota exceeded for quota metric '{group}' and limit '{group} per minute per user' "
            "of service 'docs.googleapis.com' for consumer 'project_number:1'.",
        )
    return GoogleError(status, _MESSAGES.get(status, "The service is currently unavailable."))
