"""Ends a model's reply on time.

The SDKs time each read, which a server that sends keep-alives or never stops always satisfies.
So a timer shuts the connection under the reader.
"""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Timer
from time import monotonic
from typing import Any

from docmile.models.protocol import CallFailed

_responses: ContextVar[list[Any]] = ContextVar("responses")


def event_hooks() -> dict[str, list[Any]]:
    """The hooks that put an SDK's HTTP client under ``deadline``."""
    return {"response": [lambda response: _responses.get([]).append(response)]}


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Raises ``CallFailed`` if the replies that arrive inside take longer than this."""
    end = monotonic() + seconds
    responses: list[Any] = []
    token = _responses.set(responses)
    timer = Timer(seconds, _hang_up, [responses])
    timer.daemon = True
    timer.start()
    try:
        yield
    except CallFailed:
        if monotonic() < end:
            raise
    finally:
        timer.cancel()
        _responses.reset(token)
    if monotonic() >= end:
        raise CallFailed("timeout")


def _hang_up(responses: list[Any]) -> None:
    for response in responses:
        # A closed one has given its connection back, perhaps to another call.
        if not response.is_closed:
            with suppress(OSError):
                stream = response.extensions["network_stream"]
                stream.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
