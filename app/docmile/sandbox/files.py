"""What Drive holds: files, who may do what with them, and each document's current content."""

import secrets
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from docmile.sandbox.docs.model import DocState

Role = Literal["viewer", "commenter", "editor"]

DOCUMENT = "application/vnd.google-apps.document"
FOLDER = "application/vnd.google-apps.folder"
SHORTCUT = "application/vnd.google-apps.shortcut"
OTHER_TYPES = {
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "pdf": "application/pdf",
    "sheet": "application/vnd.google-apps.spreadsheet",
    "slides": "application/vnd.google-apps.presentation",
}


def new_file_id() -> str:
    return "1" + secrets.token_urlsafe(32)


@dataclass(slots=True, eq=False)
class File:
    id: str
    name: str
    mime_type: str
    parent: str | None = None
    drive_id: str | None = None
    target_id: str | None = None
    """What a shortcut points at."""
    resource_key: str | None = None
    """If set, a call about the file must give it."""
    creator: str | None = None
    """Who made it through the API. Only such files are within the ``drive.file`` scope."""
    roles: dict[str | None, Role | None] = field(default_factory=dict)
    """By address. ``None`` stands for everybody else."""
    trashed: bool = False
    version: int = 1
    modified: datetime = field(default_factory=lambda: datetime.now(UTC))
    document: DocState | None = None
    """Replaced whole by each batch, never changed in place."""
    revision: int = 1
    replies: dict[object, bytes] = field(default_factory=dict)
    """The current revision as it has been served, by view."""
    lock: threading.Lock = field(default_factory=threading.Lock)

    def role(self, email: str) -> Role | None:
        return self.roles.get(email, self.roles.get(None))

    def revise(self, document: DocState) -> None:
        self.document = document
        self.revision += 1
        self.version += 1
        self.modified = datetime.now(UTC)
        self.replies = {}


class Library:
    """Every file, by id and by folder."""

    def __init__(self) -> None:
        self.files: dict[str, File] = {}
        self._children = defaultdict[str | None, list[File]](list)

    def add(self, file: File) -> str:
        if file.id in self.files:
            raise ValueError(f"The sandbox already has a file with the id {file.id}.")
        if file.parent:
            file.drive_id = self.files[file.parent].drive_id
        self.files[file.id] = file
        self._children[file.parent].append(file)
        return file.id

    def children(self, folder_id: str) -> list[File]:
        return list(self._children.get(folder_id, ()))

    def trash(self, file: File) -> None:
        file.trashed = True
        file.version += 1
        for child in self.children(file.id):
            self.trash(child)

    def delete(self, file: File) -> None:
        for child in self.children(file.id):
            self.delete(child)
        self._children[file.parent].remove(file)
        del self.files[file.id]
