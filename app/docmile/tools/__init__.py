"""The tools, which turn a change as a person or a model wrote it into checked steps. Pure."""

from docmile.tools.builtin.find_replace import FindReplace
from docmile.tools.builtin.rewrite import Rewrite
from docmile.tools.description import describe
from docmile.tools.guards import conflicts
from docmile.tools.offer import choose_tools, tool_guide
from docmile.tools.registry import TOOLS, change_shape, paragraph_of, parse_change, tool_of
from docmile.tools.resolution import Verdict, resolve, resolve_all, with_numbers_following
from docmile.tools.shared.recovery import RETRYABLE, steps_tried
from docmile.tools.tool import Arguments, Tool

__all__ = [
    "RETRYABLE",
    "TOOLS",
    "Arguments",
    "FindReplace",
    "Rewrite",
    "Tool",
    "Verdict",
    "change_shape",
    "choose_tools",
    "conflicts",
    "describe",
    "paragraph_of",
    "parse_change",
    "resolve",
    "resolve_all",
    "steps_tried",
    "tool_guide",
    "tool_of",
    "with_numbers_following",
]
