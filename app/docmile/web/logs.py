"""One JSON object per log line, holding no document text and no tokens.

Text and tokens reach logs as the messages of exceptions and as the arguments of other libraries'
log calls, so both are left out. What stays is enough to find the line of code.
"""

import json
import logging
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_BUILT_IN = {*vars(logging.makeLogRecord({})), "message", "asctime"}


class JsonFormatter(logging.Formatter):
    """Docmile's own records also bring their ``extra`` fields."""

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "severity": record.levelname,
            "logger": record.name,
            "message": _message(record),
        }
        if current := request_id.get():
            line["request_id"] = current
        if _is_ours(record):
            line |= {name: value for name, value in vars(record).items() if name not in _BUILT_IN}
        if record.exc_info and record.exc_info[1]:
            line["exceptions"] = list(_chain(record.exc_info[1]))
        return json.dumps(line, default=lambda value: type(value).__name__)


def _is_ours(record: logging.LogRecord) -> bool:
    return record.name.partition(".")[0] == "docmile"


def _message(record: logging.LogRecord) -> str:
    # Gunicorn's routine notes name ports and process ids; only its complaints quote requests.
    routine = record.name.startswith("gunicorn") and record.levelno <= logging.INFO
    if _is_ours(record) or routine:
        return record.getMessage()
    # Libraries that format the message themselves put the particulars after a colon.
    return record.msg.partition(": ")[0] if isinstance(record.msg, str) else ""


def _chain(error: BaseException | None) -> Iterator[dict[str, Any]]:
    """The exception and its causes: what kind each is, and where it was raised."""
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield {
            "type": f"{type(error).__module__}.{type(error).__qualname__}",
            "stack": [
                f"{frame.f_code.co_filename}:{line} {frame.f_code.co_name}"
                for frame, line in traceback.walk_tb(error.__traceback__)
            ],
        }
        error = error.__cause__ or error.__context__


def configuration(level: str) -> dict[str, Any]:
    """The logging setup, for ``logging.config.dictConfig``.

    Other libraries stay at warnings whatever the level, since their debug lines hold whole
    requests, tokens and all.
    """
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"level": "WARNING", "handlers": ["stderr"]},
        "loggers": {
            "docmile": {"level": level.upper()},
            "gunicorn.error": {"level": "INFO", "handlers": [], "propagate": True},
            "gunicorn.access": {"level": "WARNING", "handlers": [], "propagate": False},
        },
    }
