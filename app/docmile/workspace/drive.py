"""The Google Drive API: what a file is, and what a folder holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from docmile.errors import NotFound
from docmile.workspace.endpoints import Endpoint
from docmile.workspace.errors import NoAccess
from docmile.workspace.ids import with_key
from docmile.workspace.transport import ApiJson, Client, collection

DOCUMENT = "application/vnd.google-apps.document"
FOLDER = "application/vnd.google-apps.folder"
SHORTCUT = "application/vnd.google-apps.shortcut"

_FIELDS = (
    "id,resourceKey,name,mimeType,version,trashed,driveId,"
    "shortcutDetails(targetId,targetResourceKey,targetMimeType)"
)


@dataclass(frozen=True, slots=True)
class DriveFile:
    id: str
    name: str
    mime_type: str
    version: str
    """Rises with every change on Google's side, even one that no reader sees."""
    trashed: bool
    drive_id: str | None
    """The shared drive that holds the file, if one does."""
    target_id: str | None
    """What a shortcut points at."""
    target_mime_type: str | None

    @classmethod
    def from_json(cls, data: ApiJson) -> Self:
        shortcut = data.get("shortcutDetails", {})
        return cls(
            id=with_key(data["id"], data.get("resourceKey")),
            name=data.get("name", ""),
            mime_type=data.get("mimeType", ""),
            version=str(data.get("version", "")),
            trashed=data.get("trashed", False),
            drive_id=data.get("driveId"),
            target_id=with_key(shortcut.get("targetId", ""), shortcut.get("targetResourceKey"))
            or None,
            target_mime_type=shortcut.get("targetMimeType"),
        )


class Drive(Client):
    api = "drive"

    def get(self, file_id: str) -> DriveFile:
        request = self._files.get(
            fileId=file_id, fields=_FIELDS, supportsAllDrives=True, prettyPrint=False
        )
        return DriveFile.from_json(self._execute(request, "read", file_id))

    def children(self, folder_id: str, drive_id: str | None = None) -> Iterator[DriveFile]:
        """What is directly in a folder and not in the trash, fetched a page at a time.

        Give the folder's ``drive_id`` when it is in a shared drive, so that all of it is searched.
        """
        corpus = {"corpora": "drive", "driveId": drive_id} if drive_id else {}
        try:
            page = self._page(folder_id, corpus)
        except (NoAccess, NotFound):
            if not corpus:
                raise
            # Only members may search a shared drive, but a folder in it can be shared with anyone.
            corpus = {}
            page = self._page(folder_id, corpus)
        while True:
            yield from map(DriveFile.from_json, page.get("files", ()))
            # A page may be short or even empty. Only a missing token ends the list.
            if not (token := page.get("nextPageToken")):
                return
            page = self._page(folder_id, corpus, token)

    def _page(self, folder_id: str, corpus: dict[str, str], token: str | None = None) -> ApiJson:
        request = self._files.list(
            q=f"{_quoted(folder_id)} in parents and trashed = false",
            fields=f"nextPageToken,files({_FIELDS})",
            pageSize=1000,
            pageToken=token,
            supportsAllDrives=True,
            includeItemsFromAllDrives=True,
            prettyPrint=False,
            **corpus,
        )
        return self._execute(request, "read", folder_id)

    def delete(self, file_id: str) -> None:
        """Delete a file for good, without passing through the trash."""
        self._execute(self._files.delete(fileId=file_id, supportsAllDrives=True), "write")

    @property
    def _files(self) -> Any:
        return collection("drive", "v3", "files", Endpoint.DRIVE.url(self._settings))


def _quoted(text: str) -> str:
    """``text`` as a string literal of Drive's query language."""
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"
