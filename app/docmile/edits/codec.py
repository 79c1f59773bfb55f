"""Steps and changes as JSON values. Old records must always read back."""

from typing import Any

from docmile.document import Json, Segment, Span
from docmile.edits.change import Change, ReplaceAll
from docmile.edits.step import Range, Step, step_kind
from docmile.messages import Notice

_PLAIN_FIELDS = (
    "tool",
    "needs_confirmation",
    "reason",
    "find",
    "replace",
    "original_text",
    "new_text",
)


def step_to_json(step: Step) -> dict[str, Any]:
    return {"kind": step.kind, **step_kind(step.kind).to_json(step)}


def step_from_json(data: Json) -> Step:
    # Release 1.0 had only splices, and did not tag them.
    step: Step = step_kind(data.get("kind", "splice")).from_json(data)
    return step


def range_from_json(data: list[Any]) -> Range:
    segment, start, end = data
    return Range(Segment(*segment), start, end)


def change_to_json(change: Change) -> dict[str, Any]:
    """All but the footprint, whose work is done once the changes of a proposal are chosen."""
    return {name: getattr(change, name) for name in _PLAIN_FIELDS} | {
        "span": change.span,
        "steps": [step_to_json(step) for step in change.steps],
        "quoted": change.quoted,
        "warnings": [warning.to_json() for warning in change.warnings],
        "recovery": change.recovery,
        "arguments": dict(change.arguments),
        "replace_all": change.replace_all,
        "indivisible": change.indivisible,
        "is_move": change.is_move,
        "group_size": change.group_size,
    }


def change_from_json(data: dict[str, Any]) -> Change:
    return Change(
        **{name: data[name] for name in _PLAIN_FIELDS},
        span=Span(*data["span"]),
        steps=tuple(map(step_from_json, data["steps" if "steps" in data else "splices"])),
        quoted=tuple(map(range_from_json, data["quoted"])),
        warnings=tuple(map(Notice.from_json, data["warnings"])),
        recovery=tuple(data["recovery"]),
        arguments=data["arguments"],
        replace_all=data["replace_all"] and ReplaceAll(*data["replace_all"]),
        indivisible=data.get("indivisible", False),
        # A change stored without it was known for a move by its tool.
        is_move=data.get("is_move", data["tool"].startswith("move")),
        group_size=data.get("group_size", 1),
    )
