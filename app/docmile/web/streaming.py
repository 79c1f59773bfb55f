"""Server-sent events from a use case that reports its progress to a listener."""

import contextvars
import queue
import selectors
import socket
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from flask import Response, request
from pydantic import BaseModel

from docmile.errors import Conflict, DocmileError
from docmile.messages import Language
from docmile.web.failures import Failure, as_known

EVENT_STREAM = "text/event-stream"
HEARTBEAT_SECONDS = 2.0
"""A server learns that its client has left only when it next writes."""

Emit = Callable[[str, BaseModel], None]
StreamedWork = Callable[[Emit, Callable[[], None]], BaseModel]
"""Is given a way to report, and a check that stops it if the client has left."""


class _Event(NamedTuple):
    name: str
    data: BaseModel

    def encode(self) -> str:
        return f"event: {self.name}\ndata: {self.data.model_dump_json()}\n\n"


class _ClientLeft(BaseException):
    """Not an ``Exception``, so that nothing on the way up takes it for a fault to recover from."""


class _Job:
    """Runs the work on a thread of its own, leaving the request's thread free for heartbeats."""

    def __init__(self, work: StreamedWork, connection: socket.socket | None) -> None:
        self._work, self._connection = work, connection
        self._outbox: queue.SimpleQueue[_Event | DocmileError] = queue.SimpleQueue()
        self._abandoned = threading.Event()
        # Not a daemon: a write that has begun is finished and recorded before the process ends.
        run = partial(contextvars.copy_context().run, self._run)
        threading.Thread(target=run, name="docmile-stream", daemon=False).start()

    def next(self) -> _Event | DocmileError | None:
        """The next event or failure, or None when it is time for a heartbeat."""
        try:
            return self._outbox.get(timeout=HEARTBEAT_SECONDS)
        except queue.Empty:
            return None

    def abandon(self) -> None:
        """Has the work stop when it next has something to report, or to write."""
        self._abandoned.set()

    def _run(self) -> None:
        try:
            self._emit("result", self._work(self._emit, self._check_client))
        except _ClientLeft:
            self._outbox.put(Conflict("STOPPED"))
        except Exception as error:
            self._outbox.put(as_known(error))

    def _check_client(self) -> None:
        """Stops the work if the client has left. A write cannot wait two heartbeats to know."""
        if self._abandoned.is_set() or (self._connection and _is_closed(self._connection)):
            raise _ClientLeft

    def _emit(self, name: str, data: BaseModel) -> None:
        if self._abandoned.is_set():
            raise _ClientLeft
        self._outbox.put(_Event(name, data))


def _is_closed(connection: socket.socket) -> bool:
    """Whether the other end has hung up. Anything that it has sent is left unread."""
    try:
        with selectors.DefaultSelector() as selector:
            selector.register(connection, selectors.EVENT_READ)
            return bool(selector.select(0)) and not socket.socket.recv(
                connection, 1, socket.MSG_PEEK
            )
    except (OSError, ValueError):
        return True


def stream(work: StreamedWork, language: Language) -> Response:
    """What ``work`` emits, and then one ``result`` or one ``error``.

    A failure before anything was sent is an ordinary error reply, with its own HTTP status.
    """
    job = _Job(
        work, request.environ.get("gunicorn.socket") or request.environ.get("werkzeug.socket")
    )
    first = job.next()
    if isinstance(first, DocmileError):
        raise first
    response = Response(_events(job, first, language), mimetype=EVENT_STREAM)
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(job.abandon)
    return response


def _events(job: _Job, item: _Event | DocmileError | None, language: Language) -> Iterator[str]:
    while not isinstance(item, DocmileError):
        yield item.encode() if item else ": heartbeat\n\n"
        if item and item.name == "result":
            return
        item = job.next()
    yield _Event("error", Failure.of(item, language)).encode()
