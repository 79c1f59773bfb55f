"""Takes each HTTP request to its method, through the faults, and logs it."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import unquote

from docmile.sandbox.accounts import Accounts, Bearer, Token, authorize
from docmile.sandbox.discovery import check_query
from docmile.sandbox.docs_api import DocsApi, encode
from docmile.sandbox.errors import GoogleError, Json, not_found
from docmile.sandbox.faults import Faults
from docmile.sandbox.server import Request, Response

Reply = Response | Json | bytes


@dataclass(slots=True)
class Call:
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


class Route(NamedTuple):
    kind: str
    pattern: str
    """A regular expression for the method and the path. Its group is the file's id."""
    handle: Callable[[Request, Call, Token | None], Reply]


def api_route(
    kind: str, pattern: str, method: str, handle: Callable[[Bearer, str, Call], Reply]
) -> Route:
    """A route whose scopes and parameters are those of ``method`` in its discovery document."""
    api, resource, name = method.split("/")

    def guarded(request: Request, call: Call, token: Token | None) -> Reply:
        bearer = authorize(token, api, resource, name)
        check_query(call.query, api, resource, name)
        return handle(bearer, call.document or "", call)

    return Route(kind, pattern, guarded)


def docs_routes(docs: DocsApi) -> list[Route]:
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
    routes: Sequence[Route]
    accounts: Accounts
    faults: Faults
    calls: list[Call]

    def __call__(self, request: Request) -> Response:
        for route in self.routes:
            if match := re.fullmatch(route.pattern, f"{request.method} {request.path}"):
                return self._serve(route, request, unquote(match[1]) if match.groups() else None)
        return _response(not_found())

    def _serve(self, route: Route, request: Request, file_id: str | None) -> Response:
        token = self.accounts.live(request.headers.get("Authorization", "").removeprefix("Bearer "))
        email = token.email if token else None
        call = Call(route.kind, file_id, email, _json(request.body), request.query)
        self.calls.append(call)
        fault = self.faults.next(call.kind, call.document, call.email)

        def attempt() -> Reply:
            if fault and not fault.after:
                fault.strike()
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


def _json(body: bytes) -> Any:
    try:
        return json.loads(body)
    except ValueError:
        return None


def _response(reply: Reply | GoogleError) -> Response:
    if isinstance(reply, Response):
        return reply
    if isinstance(reply, GoogleError):
        return Response(reply.code, encode(reply.body()))
    return Response(200, reply if isinstance(reply, bytes) else encode(reply))
