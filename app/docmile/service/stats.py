"""Totals of how Docmile is doing, from what ``service.metering`` records."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import Engine

from docmile.service.schemas.results import Result
from docmile.store import usage
from docmile.store.base import Record, now
from docmile.tools import TOOLS


class ToolStats(Result):
    tool: str
    structural: bool
    changes: int
    succeeded: int
    recovered: int
    """Changes that went through at least one step of recovery."""
    success_rate: float
    mean_seconds: float


class TaskStats(Result):
    task: str
    asks: int
    input_tokens: int
    output_tokens: int
    thumbs_up: int
    thumbs_down: int


class Stats(Result):
    days: int
    structural_share: float | None
    """Of the changes that passed, those made by a structural tool. Null when there are none."""
    tools: list[ToolStats]
    rejections: dict[str, int]
    """Changes rejected, by code, the commonest first."""
    tasks: list[TaskStats]


def stats(db: Engine, days: int) -> Stats:
    """Totals for every user of this installation."""
    since = now() - timedelta(days=days)
    attempts = usage.attempt_totals(db, since)
    tools = [_tool(tool, rows) for tool, rows in _grouped(attempts, "tool")]
    passed = sum(tool.succeeded for tool in tools)
    structural = sum(tool.succeeded for tool in tools if tool.structural)
    rejections: Counter[str] = Counter()
    for row in attempts:
        if row.outcome == "rejected":
            rejections[row.code] += row.changes
    return Stats(
        days=days,
        structural_share=structural / passed if passed else None,
        tools=tools,
        rejections=dict(rejections.most_common()),
        tasks=[_task(task, rows) for task, rows in _grouped(usage.ask_totals(db, since), "task")],
    )


def _grouped(rows: Sequence[Record], column: str) -> list[tuple[str, list[Record]]]:
    groups = defaultdict(list)
    for row in rows:
        groups[getattr(row, column)].append(row)
    return sorted(groups.items())


def _tool(tool: str, rows: list[Record]) -> ToolStats:
    changes = sum(row.changes for row in rows)
    succeeded = sum(row.changes for row in rows if row.outcome != "rejected")
    return ToolStats(
        tool=tool,
        structural=tool not in TOOLS or TOOLS[tool].structural,
        changes=changes,
        succeeded=succeeded,
        recovered=sum(row.recovered for row in rows),
        success_rate=succeeded / changes,
        mean_seconds=sum(row.seconds for row in rows) / changes,
    )


def _task(task: str, rows: list[Record]) -> TaskStats:
    return TaskStats(
        task=task,
        asks=sum(row.asks for row in rows),
        input_tokens=sum(row.input_tokens for row in rows),
        output_tokens=sum(row.output_tokens for row in rows),
        thumbs_up=sum(row.asks for row in rows if row.rating == "up"),
        thumbs_down=sum(row.asks for row in rows if row.rating == "down"),
    )
