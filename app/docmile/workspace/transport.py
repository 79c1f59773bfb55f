"""HTTP to Google: one pool of connections for the process, under Google's client library.

The library's own transport, httplib2, is replaced. It cannot be shared between threads, and it
sends a POST a second time by itself when a connection closes without a reply.
"""

import gc
import json
from collections.abc import Callable, Mapping
from functools import cache
from http.cookiejar import DefaultCookiePolicy
from typing import Any, ClassVar, TypeVar

import httplib2
import requests
import urllib3
from google.auth.credentials import Credentials
from google.auth.exceptions import RefreshError, TransportError
from google_auth_httplib2 import AuthorizedHttp
from googleapiclient.discovery import build_from_document
from googleapiclient.discovery_cache import get_static_doc
from googleapiclient.errors import HttpError
from googleapiclient.http import HttpRequest

from docmile import limits
from docmile.errors import TooLarge
from docmile.settings import Settings
from docmile.workspace.backoff import with_backoff
from docmile.workspace.errors import NoConnection
from docmile.workspace.ids import key_of
from docmile.workspace.refusals import Api, CallKind, Refusal, lost_reply, refresh_failure

ApiJson = dict[str, Any]

_CONNECT_SECONDS = 10
_POOLED_CONNECTIONS = 64
_BEFORE_SENDING = (
    urllib3.exceptions.ConnectTimeoutError,  # Includes a refused connection and an unknown host.
    urllib3.exceptions.ProxyError,
)


def new_session() -> requests.Session:
    """A pool that every user's calls can share: it keeps no cookies and reads no ``.netrc``."""
    session = requests.Session()
    session.cookies.set_policy(DefaultCookiePolicy(allowed_domains=()))
    session.auth = lambda request: request
    for scheme in ("http://", "https://"):
        session.mount(scheme, requests.adapters.HTTPAdapter(pool_maxsize=_POOLED_CONNECTIONS))
    return session


_shared_session = cache(new_session)


class PooledHttp:
    """The part of ``httplib2.Http`` that Google's libraries call. Sends each request once."""

    def __init__(
        self, settings: Settings, kind: CallKind = "read", session: requests.Session | None = None
    ) -> None:
        self._session = session or _shared_session()
        self._timeout = min(_CONNECT_SECONDS, settings.google_timeout), settings.google_timeout
        self._kind = kind

    def request(
        self,
        uri: str,
        method: str = "GET",
        body: str | bytes | None = None,
        headers: Mapping[str, str] | None = None,
        **_: object,
    ) -> tuple[httplib2.Response, bytes]:
        try:
            with self._session.request(
                method,
                uri,
                data=body,
                headers=headers,
                timeout=self._timeout,
                stream=True,
                allow_redirects=False,
            ) as reply:
                content = _content(reply)
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            cause = getattr(error.args[0], "reason", None) if error.args else None
            if isinstance(cause, _BEFORE_SENDING):
                raise NoConnection("NO_CONNECTION") from error
            raise lost_reply(self._kind) from error
        return httplib2.Response({**reply.headers, "status": reply.status_code}), content


def _content(reply: requests.Response) -> bytes:
    chunks, size = [], 0
    for chunk in reply.iter_content(8 << 20):
        chunks.append(chunk)
        size += len(chunk)
        if size > limits.DOCUMENT_BYTES:
            raise TooLarge("DOCUMENT_TOO_LARGE.reply", megabytes=limits.DOCUMENT_BYTES // 10**6)
    return b"".join(chunks)


@cache
def collection(api: Api, version: str, name: str, base_url: str) -> Any:
    """One of the library's resources, such as ``documents``. It only builds requests."""
    description = json.loads(get_static_doc(api, version))
    # Of the schemas the library makes nothing but docstrings: 9 MB, in a quarter of a second.
    description["schemas"] = {schema: {"type": "object"} for schema in description["schemas"]}
    service = build_from_document(
        description, http=httplib2.Http(), client_options={"api_endpoint": base_url}
    )
    return getattr(service, name)()


C = TypeVar("C", bound="Client")


class Client:
    """Calls to one of Google's APIs as one account. Cheap to make, and safe between threads.

    ``before_call`` runs before every attempt, and may block to keep within a quota.
    """

    api: ClassVar[Api]

    def __init__(
        self,
        credentials: Credentials,
        settings: Settings,
        *,
        before_call: Callable[[CallKind], None] | None = None,
    ) -> None:
        self._credentials = credentials
        self._settings = settings
        self._before_call = before_call
        self._keys: dict[str, str] = {}

    def sibling(self, kind: "type[C]") -> "C":
        """A client of another API, as the same account."""
        return kind(self._credentials, self._settings, before_call=self._before_call)

    def _execute(self, request: HttpRequest, kind: CallKind, file_id: str = "") -> ApiJson:
        """A file's resource key, once seen, goes with each later call about that file."""
        if key := key_of(file_id) or self._keys.get(file_id):
            self._keys[file_id] = key
            request.headers["X-Goog-Drive-Resource-Keys"] = f"{file_id}/{key}"
        request.postproc = _parse
        return with_backoff(
            lambda: self._attempt(request, kind),
            repeatable=kind == "read",
            seconds=self._settings.google_timeout,
        )

    def _attempt(self, request: HttpRequest, kind: CallKind) -> ApiJson:
        if self._before_call:
            self._before_call(kind)
        pool = PooledHttp(self._settings, kind)
        try:
            reply: ApiJson = request.execute(
                http=AuthorizedHttp(self._credentials, pool, max_refresh_attempts=1)
            )
        except HttpError as error:
            wait = error.resp.get("retry-after", "")
            raise Refusal.parse(error.resp.status, error.content, wait).failure(
                self.api, kind
            ) from None
        except RefreshError as error:
            # A person's credentials raise Docmile's own errors, so these are a service account's.
            raise refresh_failure(error, person=False) from None
        except (TransportError, _Garbled) as error:
            raise lost_reply(kind) from error
        return reply


class _Garbled(Exception):
    """A reply that claims success is not a JSON object, as from a captive portal."""


def _parse(response: httplib2.Response, content: bytes) -> ApiJson:
    if response.status == 204:
        return {}
    # Parsing makes no cycles, yet the collector's search for them doubles its time on a long Doc.
    # Only a thread that found it on turns it off, or two could between them leave it off for good.
    if collecting := gc.isenabled():
        gc.disable()
    try:
        reply = json.loads(content)
    except (ValueError, RecursionError):
        raise _Garbled from None
    finally:
        if collecting:
            gc.enable()
    if not isinstance(reply, dict):
        raise _Garbled
    return reply
