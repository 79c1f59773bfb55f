"""As much of Drive v3 as finds documents and tells whether they changed."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

from docmile.importers import JsonDict
from docmile.importers.schema import discovery
from docmile.sandbox.accounts import Accounts, Bearer, subject
from docmile.sandbox.behaviour import Features
from docmile.sandbox.drive_query import invalid_value, parse_query
from docmile.sandbox.errors import drive_error
from docmile.sandbox.files import FOLDER, File, Library
from docmile.sandbox.masks import masked, parse_mask
from docmile.sandbox.router import ApiMethod, LoggedCall, api_route
from docmile.sandbox.server import Response

_FILE_FIELDS = "kind,id,name,mimeType,driveId"
_LIST_FIELDS = f"kind,nextPageToken,incompleteSearch,files({_FILE_FIELDS})"
_LARGEST_PAGE = 1000


class DriveApi:
    def __init__(self, library: Library, accounts: Accounts, features: Features) -> None:
        self._library = library
        self._accounts = accounts
        self._features = features

    def routes(self) -> list[ApiMethod]:
        return [
            api_route("list", "GET /drive/v3/files", "drive.v3/files/list", self._list),
            api_route("file", "GET /drive/v3/files/([^/]+)", "drive.v3/files/get", self._get),
            api_route(
                "delete", "DELETE /drive/v3/files/([^/]+)", "drive.v3/files/delete", self._delete
            ),
            api_route("about", "GET /drive/v3/about", "drive.v3/about/get", self._about),
        ]

    def _list(self, bearer: Bearer, _: str, call: LoggedCall) -> JsonDict:
        size = int(call.query.get("pageSize", 100))
        token = re.fullmatch(r"(\d+)-(\d+)", call.query.get("pageToken", "0-0"))
        if not token or size < 1:
            raise invalid_value()
        page, offset = int(token[1]), int(token[2])
        if sizes := self._features.page_sizes:
            size = min(size, sizes[page % len(sizes)])
        size = min(size, _LARGEST_PAGE)
        found = list(islice(self._search(bearer, call.query), offset, offset + size + 1))
        files = [self._describe(file, bearer) for file in found[:size]]
        reply = {"kind": "drive#fileList", "incompleteSearch": False, "files": files}
        if len(found) > size:
            reply["nextPageToken"] = f"{page + 1}-{offset + size}"
        return _select(reply, call.query.get("fields", _LIST_FIELDS), "FileList")

    def _search(self, bearer: Bearer, query: Mapping[str, str]) -> Iterator[File]:
        matches, drive_id = parse_query(query.get("q", "")), query.get("driveId")
        shared = query.get("supportsAllDrives") == query.get("includeItemsFromAllDrives") == "true"
        if (query.get("corpora") == "drive") != bool(drive_id) or (drive_id and not shared):
            raise drive_error(
                403,
                "teamDriveIdRequiresTeamDriveCorpora",
                "The driveId parameter goes with corpora=drive and includeItemsFromAllDrives.",
            )
        for file in list(self._library.files.values()):
            in_corpus = drive_id in (None, file.drive_id) and (shared or not file.drive_id)
            if in_corpus and file.id != file.drive_id and _visible(file, bearer) and matches(file):
                yield file

    def _get(self, bearer: Bearer, file_id: str, call: LoggedCall) -> JsonDict:
        described = self._describe(self._open(bearer, file_id, call), bearer)
        return _select(described, call.query.get("fields", _FILE_FIELDS), "File")

    def _delete(self, bearer: Bearer, file_id: str, call: LoggedCall) -> Response:
        file = self._open(bearer, file_id, call)
        if file.role(bearer.email) != "editor":
            message = "The user does not have sufficient permissions for this file."
            raise drive_error(403, "insufficientFilePermissions", message)
        self._library.delete(file)
        return Response(204)

    def _about(self, bearer: Bearer, _: str, call: LoggedCall) -> JsonDict:
        if "fields" not in call.query:
            message = "The 'fields' parameter is required for this method."
            raise drive_error(400, "required", message)
        user = {
            "kind": "drive#user",
            "displayName": self._accounts.name(bearer.email),
            "emailAddress": bearer.email,
            "permissionId": subject(bearer.email),
            "me": True,
        }
        return _select({"kind": "drive#about", "user": user}, call.query["fields"], "About")

    def _open(self, bearer: Bearer, file_id: str, call: LoggedCall) -> File:
        """Drive does not tell a missing file from one that the caller may not see."""
        file = self._library.files.get(file_id)
        shared = call.query.get("supportsAllDrives") == "true"
        if file is None or not _visible(file, bearer) or (file.drive_id and not shared):
            raise drive_error(404, "notFound", f"File not found: {file_id}.")
        return file

    def _describe(self, file: File, bearer: Bearer) -> JsonDict:
        role = file.role(bearer.email)
        target = self._library.files.get(file.target_id or "")
        shortcut = {"targetId": file.target_id} | (
            {"targetMimeType": target.mime_type} if target else {}
        )
        if target and target.resource_key:
            shortcut["targetResourceKey"] = target.resource_key
        described = {
            "kind": "drive#file",
            "id": file.id,
            "resourceKey": file.resource_key,
            "name": file.name,
            "mimeType": file.mime_type,
            "parents": [file.parent] if file.parent else None,
            "driveId": file.drive_id,
            "shortcutDetails": shortcut if file.target_id else None,
            "trashed": file.trashed,
            "version": str(file.version),
            "modifiedTime": file.modified.isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "capabilities": {
                "canEdit": role == "editor",
                "canDelete": role == "editor",
                "canComment": role != "viewer",
                "canListChildren": file.mime_type == FOLDER,
            },
        }
        return {name: value for name, value in described.items() if value is not None}


def _visible(file: File, bearer: Bearer) -> bool:
    in_scope = not bearer.own_files_only or file.creator == bearer.email
    return in_scope and file.role(bearer.email) is not None


def _select(reply: JsonDict, fields: str, schema: str) -> JsonDict:
    selected: JsonDict = masked(reply, parse_mask(fields, schema, discovery("drive.v3")["schemas"]))
    return selected
