"""The ``Sandbox`` class, through which tests and the demo fill and inspect the sandbox."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack
from urllib.parse import parse_qsl, urlsplit

from docmile.importers import UNTITLED, JsonDict, markdown_document, text_document
from docmile.sandbox.accounts import COLLABORATOR, TOKEN_LIFETIME, USER, Accounts, full_scopes
from docmile.sandbox.behaviour import DIALECTS, Dialect, Features
from docmile.sandbox.docs.load import load
from docmile.sandbox.docs_api import INLINE, DocsApi, View
from docmile.sandbox.drive_api import DriveApi
from docmile.sandbox.faults import Faults
from docmile.sandbox.files import (
    DOCUMENT,
    FOLDER,
    OTHER_TYPES,
    SHORTCUT,
    File,
    Library,
    Role,
    new_file_id,
)
from docmile.sandbox.keys import KEY_ID, key_pair
from docmile.sandbox.oauth import CLIENT_ID, CLIENT_SECRET, OAuth
from docmile.sandbox.router import LoggedCall, Router, docs_routes
from docmile.sandbox.server import HOST, Server


class Placement(TypedDict, total=False):
    id: str
    parent: str | None
    """A folder or a shared drive."""
    everybody: Role | None
    """The role of anyone it is not shared with by name: ``editor`` unless given."""
    resource_key: str


class Sandbox:
    """Docs, Drive and OAuth at one loopback address, served from the first use of ``url``.

    Its methods act behind Google's back: they need no rights, meet no faults and are not logged.
    """

    client_id = CLIENT_ID
    client_secret = CLIENT_SECRET

    def __init__(self, dialect: Dialect = "observed", port: int = 0) -> None:
        if dialect not in DIALECTS:
            raise ValueError(f"The dialect is one of {', '.join(DIALECTS)}, not {dialect!r}.")
        self.dialect = dialect
        self.features = Features()
        self.faults = Faults()
        self.calls: list[LoggedCall] = []
        self._port = port
        self._server: Server | None = None
        self._accounts = Accounts()
        self._library = Library()
        self._docs = DocsApi(self._library, dialect, self.features)
        self._oauth = OAuth(self._accounts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop serving for good. The documents can still be read and edited through the handle."""
        if self._server:
            self._server.stop()

    @property
    def url(self) -> str:
        """What ``DOCMILE_GOOGLE_URL`` should be."""
        if self._server is None:
            drive = DriveApi(self._library, self._accounts, self.features)
            routes = [*docs_routes(self._docs), *drive.routes(), *self._oauth.routes()]
            self._server = Server(
                Router(routes, self._accounts, self.faults, self.calls, self._library), self._port
            )
        return f"http://{HOST}:{self._server.port}"

    def kinds(self) -> list[str]:
        """The kind of each call so far, in order."""
        return [call.kind for call in self.calls]

    @property
    def reads(self) -> list[LoggedCall]:
        return [call for call in self.calls if call.kind == "read"]

    @property
    def writes(self) -> list[LoggedCall]:
        return [call for call in self.calls if call.kind == "write"]

    def add_document(self, source: JsonDict, **placement: Unpack[Placement]) -> str:
        """Add the reply of a ``documents.get``, and give the new document's id."""
        document = load({"title": UNTITLED} | json.loads(json.dumps(source)))
        return self._add(document.fields["title"], DOCUMENT, placement, document=document)

    def add_markdown(self, text: str, title: str = UNTITLED, **placement: Unpack[Placement]) -> str:
        return self.add_document(markdown_document(text, title), **placement)

    def add_text(self, text: str, title: str = UNTITLED, **placement: Unpack[Placement]) -> str:
        return self.add_document(text_document(text, title), **placement)

    def add_folder(self, name: str, **placement: Unpack[Placement]) -> str:
        return self._add(name, FOLDER, placement)

    def add_shared_drive(self, name: str) -> str:
        drive_id = new_file_id()
        return self._add(name, FOLDER, {"id": drive_id}, drive_id=drive_id)

    def add_shortcut(self, target_id: str, **placement: Unpack[Placement]) -> str:
        name = self._library.files[target_id].name
        return self._add(name, SHORTCUT, placement, target_id=target_id)

    def add_file(self, name: str, kind: str, **placement: Unpack[Placement]) -> str:
        """Add a file that is not a Doc: ``docx``, ``pdf``, ``sheet`` or ``slides``."""
        return self._add(name, OTHER_TYPES[kind], placement)

    def _add(self, name: str, mime_type: str, placement: Placement, **fields: Any) -> str:
        file_id = placement.get("id") or new_file_id()
        file = File(file_id, name, mime_type, placement.get("parent"), **fields)
        file.resource_key = placement.get("resource_key")
        file.roles[None] = placement.get("everybody", "editor")
        return self._library.add(file)

    def share(self, file_id: str, email: str | None, role: Role | None) -> None:
        """Give a person, or with no address everybody else, a role or no access at all."""
        file = self._library.files[file_id]
        file.roles[email] = role
        file.version += 1

    def trash(self, file_id: str) -> None:
        self._library.trash(self._library.files[file_id])

    def document(
        self, document_id: str, view: str = INLINE, comments: bool = False, email: str | None = None
    ) -> JsonDict:
        """The document now, with its tabs. Without ``email``, its revision id suits anyone."""
        file = self._library.files[document_id]
        reply = self._docs.read(file, View(True, view, comments), email, with_revision=True)
        document: JsonDict = json.loads(reply)
        return document

    def edit(
        self,
        document_id: str,
        requests: Sequence[Mapping[str, Any]],
        *,
        suggest: bool = False,
        email: str = COLLABORATOR,
    ) -> JsonDict:
        """Apply a batch as a collaborator, and give its reply or raise ``GoogleError``."""
        body = {
            "requests": json.loads(json.dumps(list(requests))),
            "writeControl": {"writeMode": "SUGGEST" if suggest else "EDIT"},
        }
        file = self._library.files[document_id]
        return self._docs.write(file, body, email, Features(), may_edit=True)

    def access_token(
        self,
        email: str = USER,
        scopes: Iterable[str] | None = None,
        lifetime: float = TOKEN_LIFETIME,
    ) -> str:
        """A token for those scopes, by short name or full, or for all."""
        return self._accounts.access_token(email, full_scopes(scopes), lifetime)

    def refresh_token(self, email: str = USER, scopes: Iterable[str] | None = None) -> str:
        return self._accounts.refresh_token(email, full_scopes(scopes))

    def expire_tokens(self) -> None:
        """End every access token given so far. Refresh tokens go on working."""
        self._accounts.access_tokens.clear()

    def revoke(self, email: str = USER) -> None:
        """End a person's grant, as they can in their account's settings."""
        self._accounts.revoke(email)

    def id_token(self, email: str = USER, audience: str = CLIENT_ID, **claims: object) -> str:
        """A signed ID token. ``claims`` override the usual ones, and ``None`` leaves one out."""
        return self._oauth.id_token(email, audience, claims)

    def consent(
        self, url: str, email: str = USER, *, without: Iterable[str] = (), allow: bool = True
    ) -> str:
        """Answer the consent page at ``url`` with no browser, and give the address it sends to."""
        asked = dict(parse_qsl(urlsplit(url).query))
        return self._oauth.decide(asked, email if allow else None, full_scopes(without))

    def service_account_key(self, path: Path, email: str = "robot@sandbox.example.com") -> str:
        """Write a key file that only this sandbox honours, and give its account's address."""
        key = {
            "type": "service_account",
            "project_id": "sandbox",
            "private_key_id": KEY_ID,
            "private_key": key_pair().private_pem,
            "client_email": email,
            "token_uri": f"{self.url}/token",
        }
        path.write_text(json.dumps(key), encoding="utf-8")
        return email
