"""Shares a process's threads, so that nobody's slow requests can keep the others waiting."""

import threading
from collections import Counter

from flask import Response, g

from docmile.errors import Throttled

_FOR_HEALTH_AND_PAGES = 0.1
_FOR_SHORT_REQUESTS = 0.25
"""Shares of the threads: that no API request may take, and that no long one may."""
_SHORT_FOR_EACH_LONG = 4
_RETRY_SECONDS = 5


class Capacity:
    """Counts the requests under way. A long one is one that may wait for a model."""

    def __init__(self, long_for_each_user: int, threads: int | None) -> None:
        self._user_limits = {
            True: long_for_each_user,
            False: long_for_each_user * _SHORT_FOR_EACH_LONG,
        }
        self._threads = threads
        self._by_user: Counter[tuple[str, bool]] = Counter()
        self._lock = threading.Lock()

    def take(self, user_id: str, *, long: bool) -> None:
        """Holds a place until the reply has been sent."""
        with self._lock:
            if self._by_user[user_id, long] >= (limit := self._user_limits[long]):
                raise Throttled("TOO_MANY_AT_ONCE", limit=limit, seconds=_RETRY_SECONDS)
            reserved = _FOR_SHORT_REQUESTS if long else _FOR_HEALTH_AND_PAGES
            if self._threads and self._by_user.total() >= max(
                int(self._threads * (1 - reserved)), 1
            ):
                raise Throttled("SERVER_BUSY", seconds=_RETRY_SECONDS)
            self._by_user[user_id, long] += 1
        g.place = user_id, long

    def release_after(self, response: Response) -> Response:
        if place := g.pop("place", None):
            if response.is_streamed:
                response.call_on_close(lambda: self._release(place))
            else:
                self._release(place)
        return response

    def _release(self, place: tuple[str, bool]) -> None:
        with self._lock:
            self._by_user -= Counter([place])
