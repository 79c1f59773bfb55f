"""A local stand-in for Google that the real client libraries talk to: see ``docs/sandbox.md``.

Of Docmile it imports only the importers, so that it can judge it.
"""

from docmile.sandbox.accounts import COLLABORATOR, USER
from docmile.sandbox.behaviour import DIALECTS, Dialect
from docmile.sandbox.errors import GoogleError
from docmile.sandbox.handle import Sandbox
from docmile.sandbox.router import LoggedCall

__all__ = [
    "COLLABORATOR",
    "DIALECTS",
    "USER",
    "Dialect",
    "GoogleError",
    "LoggedCall",
    "Sandbox",
]
