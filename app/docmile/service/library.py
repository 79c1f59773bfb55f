"""Recent documents and saved instructions."""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from docmile import limits
from docmile.service.caller import Caller
from docmile.service.schemas.results import Result
from docmile.store import library

_RECENT = 30

SavedInstruction = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=limits.INSTRUCTION_CHARACTERS
    ),
]


class RecentDocument(Result):
    id: str
    title: str
    opened_at: datetime


class RecentDocuments(Result):
    documents: list[RecentDocument]
    """The last opened first."""


class SavedInstructions(Result):
    instructions: list[SavedInstruction] = Field(max_length=limits.SAVED_INSTRUCTIONS)


def remember_document(caller: Caller, document_id: str, title: str) -> None:
    library.remember_document(caller.db, caller.user_id, document_id, title)


def recent_documents(caller: Caller) -> RecentDocuments:
    return RecentDocuments(
        documents=[
            RecentDocument(id=row.document_id, title=row.title, opened_at=row.opened_at)
            for row in library.load_recent(caller.db, caller.user_id, _RECENT)
        ]
    )


def saved_instructions(caller: Caller) -> SavedInstructions:
    return SavedInstructions(instructions=library.load_instructions(caller.db, caller.user_id))


def save_instructions(caller: Caller, saved: SavedInstructions) -> SavedInstructions:
    library.save_instructions(caller.db, caller.user_id, list(dict.fromkeys(saved.instructions)))
    return saved_instructions(caller)
