"""A local stand-in for Google that the real client libraries talk to: see ``docs/sandbox.md``.

It imports nothing from the rest of Docmile, so that it can judge it.
"""

from docmile.sandbox.accounts import COLLABORATOR, USER
from docmile.sandbox.behaviour import DIALECTS, Dialect
from docmile.sandbox.errors import GoogleError
from docmile.sandbox.handle import Sandbox
from docmile.sandbox.markdown import markdown_document, text_document
from docmile.sandbox.router import Call

__all__ = [
    "COLLABORATOR",
    "DIALECTS",
    "USER",
    "Call",
    "Dialect",
    "GoogleError",
    "Sandbox",
    "markdown_document",
    "text_document",
]
