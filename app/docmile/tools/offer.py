"""Chooses the tools to offer a model for a target, and words the offer."""

from collections.abc import Collection, Sequence

from docmile.document import Document
from docmile.tools.registry import TOOLS
from docmile.tools.tool import Tool


def choose_tools(
    document: Document, paragraph_ids: Collection[int] | None, topics: Sequence[str] = ()
) -> tuple[str, ...]:
    """The tools that can act on the target, best first. No ids means the whole document.

    Those for the instruction's ``topics`` lead, then those that suit the paragraphs best.
    """
    target = [document[n] for n in paragraph_ids] if paragraph_ids else document.paragraphs
    usable = [tool for tool in TOOLS.values() if tool.fit(document, target)]
    if paragraph_ids:
        usable.sort(key=lambda tool: -tool.fit(document, target))
    wanted = [tool for topic in topics for tool in usable if tool.topic == topic]
    return tuple(dict.fromkeys(tool.name for tool in (*wanted, *usable)))


def tool_guide(tools: Sequence[str]) -> str:
    """A numbered line for each tool: its fields, with ``?`` on the optional, and what it does."""
    return "\n".join(f"{place}. {_usage(TOOLS[name])}" for place, name in enumerate(tools, 1))


def _usage(tool: Tool) -> str:
    fields = [
        name if field.is_required() else f"{name}?"
        for name, field in tool.arguments.model_fields.items()
        if name != "tool"
    ]
    listed = ", ".join([f'"tool": "{tool.name}"', *fields])
    return f"{{{listed}}} {tool.description}"
