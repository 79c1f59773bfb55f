"""The registry of tools, and the reading of a change as one tool's arguments."""

from collections.abc import Iterable, Mapping
from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import Any

from pydantic import ValidationError

from docmile import limits
from docmile.errors import Refused
from docmile.tools import builtin
from docmile.tools.tool import Arguments, Tool

_UNKNOWN = "unknown"
_FOUND = (
    getattr(import_module(f"{builtin.__name__}.{module.name}"), module.name)
    for module in iter_modules(builtin.__path__)
)
TOOLS: Mapping[str, Tool] = {tool.name: tool for tool in sorted(_FOUND, key=lambda t: t.rank)}


def change_shape(tools: Iterable[str] = TOOLS) -> Any:
    """The type of one change made with any of these tools, from which to take a JSON schema."""
    return reduce(or_, (TOOLS[tool].arguments for tool in tools))


def parse_change(raw: object) -> Arguments:
    """Unknown keys and nulls are ignored, so the changes that ``ask`` prints can be given back."""
    if isinstance(raw, Arguments):
        return raw
    fields, tool = _fields(raw), tool_of(raw)
    if tool == _UNKNOWN:
        if "tool" in fields:
            named = (name for name, each in TOOLS.items() if each.structural)
            raise Refused("UNKNOWN_TOOL", tools=", ".join(named))
        raise Refused("MISSING_FIELDS.shape")
    try:
        return TOOLS[tool].arguments.model_validate(fields)
    except ValidationError as error:
        if any(problem["type"] in ("string_too_long", "too_long") for problem in error.errors()):
            raise Refused("TOO_LARGE.text", limit=limits.TEXT_CHARACTERS) from None
        # An error about several fields together names them in its message.
        names = (str(p["loc"][0] if p["loc"] else p["ctx"]["error"]) for p in error.errors())
        raise Refused("MISSING_FIELDS", fields=", ".join(dict.fromkeys(names))) from None


def tool_of(raw: object) -> str:
    """The tool that a change names or implies, however broken it is."""
    fields = _fields(raw)
    if "tool" in fields:
        return fields["tool"] if str(fields["tool"]) in TOOLS else _UNKNOWN
    if "new_text" in fields and not fields.get("find"):
        return "rewrite"
    if "find" in fields or "replace" in fields:
        return "find_replace"
    return "rewrite" if "original_text" in fields else _UNKNOWN


def paragraph_of(raw: object) -> int | None:
    """The paragraph that a change names, however broken it is."""
    named = _fields(raw).get("paragraph_id")
    return named if type(named) is int and abs(named) < 2**31 else None


def _fields(raw: object) -> dict[str, Any]:
    if isinstance(raw, Arguments):
        raw = dict(raw)
    if not isinstance(raw, Mapping):
        return {}
    if isinstance(arguments := raw.get("arguments"), Mapping) and arguments:
        raw = {"tool": raw.get("tool"), **arguments}
    return {key: value for key, value in raw.items() if value is not None}
