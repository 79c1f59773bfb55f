"""Holds a change to its task's limit on length."""

import re

from docmile.assistant.tasks import Task
from docmile.errors import Refused
from docmile.messages import Notice

_DOUBLED = re.compile(r"(?<!\w)(\w{1,40}+)(?:\s+\1(?!\w))+", re.IGNORECASE)


def undoubled(text: str) -> str:
    return _DOUBLED.sub(r"\1", text)


def check_length(task: Task, length: int, growth: int) -> list[Notice]:
    """The warning, if any. Raises ``Refused`` where the limit blocks."""
    if (limit := task.length) is None:
        return []
    change = 100 * growth / max(length, 1)
    if limit.least <= change <= limit.most or (limit.slack and abs(growth) <= limit.slack):
        return []
    details = {"change": f"{change:+.0f}", "least": f"{limit.least:+}", "most": f"{limit.most:+}"}
    if limit.blocks:
        raise Refused("LENGTH_CHANGE", **details)
    return [Notice("LENGTH_CHANGE", **details)]
