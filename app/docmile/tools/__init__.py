"""Turns a change, as a person or a model wrote it, into checked splices. Pure."""

from docmile.tools.checks import check, conflicts
from docmile.tools.description import describe
from docmile.tools.recovery import RETRYABLE, steps_tried
from docmile.tools.resolution import Outcome, resolve, resolve_all
from docmile.tools.selector import CODE_TOOLS, called_for, change_shape, choose_tools, tool_guide
from docmile.tools.shapes import TEXTUAL, paragraph_of, parse_change, tool_of

__all__ = [
    "CODE_TOOLS",
    "RETRYABLE",
    "TEXTUAL",
    "Outcome",
    "called_for",
    "change_shape",
    "check",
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
]
