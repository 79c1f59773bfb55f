"""Takes each HTTP request to its method, through the faults, and logs it."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import unquote

from docmile.importers import JsonDict
from docmile.sandbox.accounts import Accounts, Bearer, IssuedToken, authorize
from docmile.sandbox.discovery import check_query
from docmile.sandbox.docs_api import DocsApi, encode
from docmile.sandbox.errors import GoogleError, not_found
from docmile.sandbox.faults import Faults
from docmile.sandbox.files import Library
from docmile.sandbox.server import HttpRequest, Response

HttpReply = Response | JsonDict | bytes


@dataclass(slots=True)
class LoggedCall:
    """One call as it was received."""

    kind: str
    document: str | None
    """The id in the path, of a document or any other file."""
    email: str | None
    body: Any
    """Parsed, if it was JSON."""
    query: dict[str, str]
    status: int | None = None
    """``None`` until it is answered, and for ever if the connection was dropped."""


class ApiMethod(NamedTuple):
    kind: str
    pattern: str
    """A regular expression for the method and the path. Its group is the file's id."""
    handle: Callable[[HttpRequest, LoggedCall, IssuedToken | None], HttpReply]


def api_route(
    kind: str, pattern: str, method: str, handle: Callable[[Bearer, str, LoggedCall], HttpReply]
) -> ApiMethod:
    """A route whose scopes and parameters are those of ``method`` in its discovery document."""
    api, resource, name = method.split("/")

    def guarded(request: HttpRequest, call: LoggedCall, token: IssuedToken | None) -> HttpReply:
        bearer = authorize(token, api, resource, name)
        check_query(call.query, api, resource, name)
        return handle(bearer, call.document or "", call)

    return ApiMethod(kind, pattern, guarded)


def docs_routes(docs: DocsApi) -> list[ApiMethod]:
    return [
        api_route(
            "read",
            "GET /v1/documents/([^/]+)",
            "docs.v1/documents/get",
            lambda bearer, document_id, call: docs.get(bearer, document_id, call.query),
        ),
        api_route(
            "write",
            "POST /v1/documents/([^/]+):batchUpdate",
            "docs.v1/documents/batchUpdate",
            lambda bearer, document_id, call: docs.batch_update(bearer, document_id, call.body),
        ),
        api_route(
            "create",
            "POST /v1/documents",
            "docs.v1/documents/create",
            lambda bearer, _, call: docs.create(bearer, call.body),
        ),
    ]


@dataclass(frozen=True, slots=True)
class Router:
    routes: Sequence[ApiMethod]
    accounts: Accounts
    faults: Faults
    calls: list[LoggedCall]
    library: Library

    def __call__(self, request: HttpRequest) -> Response:
        for route in self.routes:
            if match := re.fullmatch(route.pattern, f"{request.method} {request.path}"):
                return self._serve(route, request, unquote(match[1]) if match.groups() else None)
        return _response(not_found())

    def _serve(self, route: ApiMethod, request: HttpRequest, file_id: str | None) -> Response:
        token = self.accounts.live(request.headers.get("Authorization", "").removeprefix("Bearer "))
        email = token.email if token else None
        call = LoggedCall(route.kind, file_id, email, _json(request.body), request.query)
        self.calls.append(call)
        fault = self.faults.next(call.kind, call.document, call.email)

        def attempt() -> HttpReply:
            if fault and not fault.after:
                fault.strike()
            self._check_key(request, file_id)
            try:
                return route.handle(request, call, token)
            finally:
                if fault and fault.after:
                    fault.strike()

        try:
            response = _response(attempt())
        except GoogleError as error:
            response = _response(error)
        call.status = response.status
        return response

    def _check_key(self, request: HttpRequest, file_id: str | None) -> None:
        file = self.library.files.get(file_id or "")
        given = request.headers.get("X-Goog-Drive-Resource-Keys", "").split(",")
        if file and file.resource_key and f"{file.id}/{file.resource_key}" not in given:
            raise not_found()


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError:
        return None


def _response(reply: HttpReply | GoogleError) -> Response:
    if isinstance(reply, Response):
        return reply
    if isinstance(reply, GoogleError):
        return Response(reply.code, encode(reply.body()))
    return Response(200, reply if isinstance(reply, bytes) else encode(reply))
