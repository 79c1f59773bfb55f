"""Docmile: a writing assistant for Google Docs.

The names exported here are the public Python API; every other module is internal. They are loaded
on first use, so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docmile.client import Docmile
    from docmile.errors import DocmileError
    from docmile.web.app import create_app

__all__ = ["Docmile", "DocmileError", "create_app"]

_HOMES = {"Docmile": "client", "DocmileError": "errors", "create_app": "web.app"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
