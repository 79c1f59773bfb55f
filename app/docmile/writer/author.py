"""The user for whom documents are read and written."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import Engine

from docmile.document import Document, read_document
from docmile.errors import NotFound
from docmile.metrics import STAGE_SECONDS
from docmile.settings import Settings
from docmile.store import resource_keys
from docmile.workspace.errors import NoAccess
from docmile.workspace.ids import key_of, with_key

if TYPE_CHECKING:
    from docmile.workspace.docs import Docs
    from docmile.workspace.drive import Drive

T = TypeVar("T")


@dataclass(frozen=True)
class Author:
    """A user, with their Docs client and the database."""

    user_id: str
    """Owns whatever is stored. No use case reaches another user's records."""
    settings: Settings
    db: Engine
    connect: "Callable[[], Docs]"
    """Called on first need, so that a use case that never asks Google needs no credentials."""
    before_write: Callable[[], None] = field(default=lambda: None, kw_only=True)
    """Raises if whoever asked has stopped waiting."""

    @cached_property
    def docs(self) -> "Docs":
        return self.connect()

    @cached_property
    def drive(self) -> "Drive":
        from docmile.workspace.drive import Drive

        return self.docs.sibling(Drive)

    def read(self, document_id: str) -> Document:
        """The document as it is now, in one call to Google."""
        with STAGE_SECONDS.labels("read").time():
            return read_document(self._with_key(self.docs.get, document_id))

    def check_access(self, document_id: str) -> None:
        """What is stored of a document is shown only to someone who can still open it."""
        self._with_key(self.docs.check_access, document_id)

    def _with_key(self, call: Callable[[str], T], document_id: str) -> T:
        try:
            reply = call(document_id)
        except (NotFound, NoAccess):
            # An id that was stored, as a proposal's is, has lost its resource key.
            if not (key := resource_keys.find(self.db, self.user_id, document_id)):
                raise
            reply = call(with_key(document_id, key))
        self.keep_keys([document_id])
        return reply

    def keep_keys(self, file_ids: Iterable[str]) -> None:
        """Stores the resource keys that any of the ids carry, for later reads."""
        if keys := {str(each): key for each in file_ids if (key := key_of(each))}:
            resource_keys.save(self.db, self.user_id, keys)
