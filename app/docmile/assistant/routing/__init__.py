"""Understands an instruction by its grammar, in Catalan, Spanish or English.

``words`` → ``clauses`` (command or question) → ``meaning`` (which task) → ``reading`` (which clause
prevails) → ``scoping`` (which text) → ``router``. The word lists are in ``data/``.
"""

from docmile.assistant.routing.routed import Route
from docmile.assistant.routing.router import Classification, route
from docmile.assistant.routing.scoping import Previous

__all__ = ["Classification", "Previous", "Route", "route"]
