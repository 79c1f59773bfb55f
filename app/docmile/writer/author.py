"""The user for whom documents are read and written."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from sqlalchemy import Engine

from docmile.document import Document, read_document
from docmile.metrics import STAGE_SECONDS
from docmile.settings import Settings

if TYPE_CHECKING:
    from docmile.workspace.docs import Docs


@dataclass(frozen=True)
class Author:
    """A user, with their Docs client and the database."""

    user_id: str
    """Owns whatever is stored. No use case reaches another user's records."""
    settings: Settings
    db: Engine
    connect: "Callable[[], Docs]"
    """Called on first need, so that a use case that never asks Google needs no credentials."""

    @cached_property
    def docs(self) -> "Docs":
        return self.connect()

    def read(self, document_id: str) -> Document:
        """The document as it is now, in one call to Google."""
        with STAGE_SECONDS.labels("read").time():
            return read_document(self.docs.get(document_id))
