"""Finds the documents that some addresses of documents and folders stand for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docmile.errors import DocmileError, Unauthenticated
from docmile.messages import Notice
from docmile.workspace.drive import DOCUMENT, FOLDER, SHORTCUT, Drive, DriveFile
from docmile.workspace.ids import DriveTarget, target


class Listed(NamedTuple):
    """A document, or whatever could not be opened."""

    id: str
    title: str = ""
    version: str | None = None
    """None when Drive cannot be asked, and then the document is read on every run."""
    error: Notice | None = None
    """What Drive answered instead of describing it."""
    failed: bool = False


def discover(drive: Drive, targets: Iterable[str]) -> Iterator[Listed]:
    """Every document outside the trash, through subfolders and shortcuts.

    A document may come twice. Remembering them all would take memory in proportion, and the table
    that they go to holds each once.
    """
    walk = _Walk(drive)
    for named in dict.fromkeys(map(target, targets)):
        yield from walk.from_target(named)
    while walk.folders:
        yield from walk.through(walk.folders.pop())


class _Walk:
    def __init__(self, drive: Drive) -> None:
        self.folders: list[DriveFile] = []
        self._drive = drive
        self._visited: set[str] = set()

    def from_target(self, named: DriveTarget) -> Iterator[Listed]:
        try:
            file = self._drive.get(named.id)
        except DocmileError as error:
            failure = _failure(named.id, "", error)
            # Reading a document takes no Drive scope, and Docs will say what else is wrong.
            yield failure._replace(failed=named.kind == "folder")
            return
        if file.mime_type in (DOCUMENT, FOLDER, SHORTCUT):
            yield from self._take(file)
        else:
            yield Listed(file.id, file.name)

    def through(self, folder: DriveFile) -> Iterator[Listed]:
        try:
            for child in self._drive.children(folder.id, folder.drive_id):
                yield from self._take(child)
        except DocmileError as error:
            yield _failure(folder.id, folder.name, error)

    def _take(self, file: DriveFile) -> Iterator[Listed]:
        if file.trashed:
            return
        if file.mime_type == DOCUMENT:
            yield Listed(file.id, file.name, file.version or None)
        elif file.mime_type == FOLDER and file.id not in self._visited:
            self._visited.add(file.id)
            self.folders.append(file)
        elif file.target_id and file.target_mime_type in (DOCUMENT, FOLDER):
            try:
                yield from self._take(self._drive.get(file.target_id))
            except DocmileError as error:
                yield _failure(file.target_id, file.name, error)


def _failure(file_id: str, name: str, error: DocmileError) -> Listed:
    """One file's failure. Dead credentials are everyone's, so they end the listing."""
    if isinstance(error, Unauthenticated):
        raise error
    return Listed(file_id, name, error=error.notice, failed=True)
