"""Understands an instruction by its grammar, in Catalan, Spanish or English.

``words`` → ``utterances`` (command or question) → ``meaning`` and ``inquiries`` (which
task) → ``reading`` (which utterance prevails) → ``scoping`` (which text) → ``router``.
The word lists are in ``text/data/``.
"""

from docmile.assistant.routing.instruction import Instruction
from docmile.assistant.routing.router import Classification, Route, route
from docmile.assistant.routing.scoping import Previous

__all__ = ["Classification", "Instruction", "Previous", "Route", "route"]
