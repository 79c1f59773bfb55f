"""The three methods of the Docs API: who may call them, on which files, at which revision."""

import json
from collections.abc import Mapping
from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from docmile.importers import JsonDict, text_document
from docmile.importers.schema import discovery
from docmile.sandbox.accounts import Bearer
from docmile.sandbox.behaviour import Dialect, Features
from docmile.sandbox.discovery import checked
from docmile.sandbox.docs.batch import apply_batch, unavailable
from docmile.sandbox.docs.edit import Edit
from docmile.sandbox.docs.load import load
from docmile.sandbox.docs.model import DocState
from docmile.sandbox.docs.render import render, render_threads
from docmile.sandbox.docs.suggestions import preview
from docmile.sandbox.errors import GoogleError, denied, not_found
from docmile.sandbox.files import DOCUMENT, OTHER_TYPES, File, Library, Role, new_file_id
from docmile.sandbox.masks import masked, parse_mask

INLINE = "SUGGESTIONS_INLINE"
_ACCEPTED, _WITHOUT = "PREVIEW_SUGGESTIONS_ACCEPTED", "PREVIEW_WITHOUT_SUGGESTIONS"
_INCLUDED = "COMMENTS_VIEW_MODE_INCLUDED"
_COMMENTS_BY_ACCESS = "COMMENTS_VIEW_MODE_DEFAULT_FOR_CURRENT_ACCESS"


class View(NamedTuple):
    tabs: bool = True
    suggestions: str = INLINE
    comments: bool = False


class DocsApi:
    def __init__(self, library: Library, dialect: Dialect, features: Features) -> None:
        self._library = library
        self._contrary = dialect == "contrary"
        # One revision id means one content, even for a file id that another sandbox has used.
        self._salt = token_hex()
        self._features = features

    def get(self, bearer: Bearer, document_id: str, query: Mapping[str, str]) -> bytes | JsonDict:
        file, role = self._open(bearer, document_id)
        mask = parse_mask(query.get("fields", ""), "Document", discovery("docs.v1")["schemas"])
        tabs = query.get("includeTabsContent") == "true" or "tabs" in mask
        if tabs and "body" in mask:
            raise GoogleError(400, "Field mask may not contain legacy fields with tabs content.")
        view = View(tabs, _suggestions_view(query, role), self._shows_comments(query, role, tabs))
        reply = self.read(file, view, bearer.email, with_revision=role == "editor")
        return masked(json.loads(reply), mask) if mask else reply

    def _shows_comments(self, query: Mapping[str, str], role: Role, tabs: bool) -> bool:
        if (mode := query.get("commentsViewMode")) is None:
            return False
        if self._features.comments == "refused":
            raise unavailable("commentsViewMode")
        suggestions = query.get("suggestionsViewMode")
        if not tabs:
            raise GoogleError(400, "commentsViewMode requires includeTabsContent.")
        if (mode == _INCLUDED and suggestions != INLINE) or (
            mode == _COMMENTS_BY_ACCESS and suggestions in (_ACCEPTED, _WITHOUT)
        ):
            raise GoogleError(400, f"commentsViewMode requires {INLINE}.")
        return mode == _INCLUDED or (mode == _COMMENTS_BY_ACCESS and role != "viewer")

    def read(self, file: File, view: View, email: str | None, *, with_revision: bool) -> bytes:
        """The document as JSON. Its content is written once for each revision and view."""
        with file.lock:
            document = _document(file)
            personal: JsonDict = {"documentId": file.id, "suggestionsViewMode": view.suggestions}
            if with_revision:
                personal["revisionId"] = self._revision_id(file, email)
            if view.comments:
                personal |= {"commentsViewMode": _INCLUDED} | render_threads(document, email)
            if view not in file.replies:
                file.replies[view] = b"," + encode(self._render(document, view))[1:]
            return encode(personal)[:-1] + file.replies[view]

    def _render(self, document: DocState, view: View) -> JsonDict:
        if view.suggestions != INLINE:
            accept = view.suggestions == _ACCEPTED
            document = preview(document, accept=accept, contrary=self._contrary)
        return render(document, tabs=view.tabs, comments=view.comments)

    def create(self, bearer: Bearer, body: object) -> bytes:
        if bearer.email.endswith(".gserviceaccount.com"):
            # A service account can own no file.
            raise denied()
        title = checked(body, "Document").get("title") or "Untitled document"
        file = File(new_file_id(), title, DOCUMENT, creator=bearer.email)
        file.document = load(text_document("", title=title))
        file.roles[bearer.email] = "editor"
        self._library.add(file)
        return self.read(file, View(tabs=False), bearer.email, with_revision=True)

    def batch_update(self, bearer: Bearer, document_id: str, body: object) -> JsonDict:
        file, role = self._open(bearer, document_id)
        if role == "viewer":
            raise denied()
        features = self._features
        return self.write(file, body, bearer.email, features, may_edit=role == "editor")

    def write(
        self, file: File, body: object, email: str, features: Features, *, may_edit: bool
    ) -> JsonDict:
        """Apply all of a batch or none of it."""
        batch = checked(body, "BatchUpdateDocumentRequest")
        control = batch.get("writeControl", {})
        suggesting = control.get("writeMode") == "SUGGEST" and features.suggestions != "ignored"
        with file.lock:
            self._check_revision(file, control, email)
            edit = Edit(_document(file).copy(), email, self._contrary, suggesting, may_edit)
            reply = apply_batch(edit, batch.get("requests", []), features)
            file.revise(edit.document)
            if may_edit:
                reply["writeControl"] = {"requiredRevisionId": self._revision_id(file, email)}
        return reply | {"documentId": file.id}

    def _check_revision(self, file: File, control: JsonDict, email: str) -> None:
        if "targetRevisionId" in control:
            raise GoogleError(400, "The sandbox does not implement targetRevisionId.")
        required = control.get("requiredRevisionId")
        if required and required not in (self._revision_id(file, each) for each in (email, None)):
            message = f"The required revision ID '{required}' does not match the latest revision."
            raise GoogleError(400, message)

    def _revision_id(self, file: File, email: str | None) -> str:
        reader = email if self._contrary else None
        return sha256(f"{self._salt} {file.id} {file.revision} {reader}".encode()).hexdigest()

    def _open(self, bearer: Bearer, document_id: str) -> tuple[File, Role]:
        file = self._library.files.get(document_id)
        if file is None or (bearer.own_files_only and file.creator != bearer.email):
            raise not_found()
        if (role := file.role(bearer.email)) is None:
            raise denied()
        return file, role


def _document(file: File) -> DocState:
    if file.document is not None:
        return file.document
    if file.mime_type in (OTHER_TYPES["sheet"], OTHER_TYPES["slides"]):
        raise not_found()
    if file.mime_type == OTHER_TYPES["docx"]:
        raise GoogleError(
            400,
            "This operation is not supported for this document. "
            "The document must not be an Office file.",
            status="FAILED_PRECONDITION",
        )
    raise GoogleError(400, "Request contains an invalid argument.")


def _suggestions_view(query: Mapping[str, str], role: Role) -> str:
    mode = query.get("suggestionsViewMode", "DEFAULT_FOR_CURRENT_ACCESS")
    if mode == "DEFAULT_FOR_CURRENT_ACCESS":
        return _WITHOUT if role == "viewer" else INLINE
    if role == "viewer" and mode != _WITHOUT:
        raise GoogleError(403, "You do not have permission to access the document suggestions.")
    return mode


def encode(value: JsonDict) -> bytes:
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    # Half a surrogate pair comes out as its JSON escape.
    return text.encode(errors="backslashreplace")
