"""Recognises a command that is run again because its first run was cut off after writing."""

import hashlib
import json
from datetime import timedelta

from docmile.messages import Notice
from docmile.store import journal
from docmile.store.base import now
from docmile.writer.author import Author
from docmile.writer.history import EditHistory
from docmile.writer.write import WriteResult

RUN_AGAIN_WITHIN = timedelta(days=1)


def command_of(*arguments: object) -> str:
    """The same for the same arguments, and with none of their text."""
    return hashlib.sha256(json.dumps(arguments, default=repr).encode()).hexdigest()


def recovered_write(
    author: Author, document_id: str, command: str, *, newest: bool = False
) -> WriteResult | None:
    """What an interrupted run of the command wrote, if that still stands. It is reported once.

    The document must have been opened first. With ``newest``, a later edit shows that this run is
    no repetition.
    """
    if ids := journal.take_unreported(author.db, author.user_id, document_id, command):
        edits = EditHistory(journal.entries(author.db, author.user_id, document_id))
        for entry in reversed(edits.entries[-1:] if newest else edits.entries):
            recent = now() - entry.created_at < RUN_AGAIN_WITHIN
            if entry.id in ids and entry.status == "applied" and recent and edits.standing(entry):
                return WriteResult(entry, warnings=[Notice("WRITE_RECOVERED")])
    return None
