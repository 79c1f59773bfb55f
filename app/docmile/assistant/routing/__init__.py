"""Understands an instruction by its grammar, in Catalan, Spanish or English.

``words`` → ``utterances`` (command or question) → ``meaning`` (which task) → ``reading`` (which
utterance prevails) → ``scoping`` (which text) → ``router``. The word lists are in ``text/data/``.
"""

from docmile.assistant.routing.instruction import Route
from docmile.assistant.routing.router import Classification, route
from docmile.assistant.routing.scoping import Previous

__all__ = ["Classification", "Previous", "Route", "route"]
