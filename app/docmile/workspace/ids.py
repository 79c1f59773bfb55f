"""File ids, from whatever a person pastes: an id or any form of Docs or Drive address."""

import re
from contextlib import suppress
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, parse_qs, urlsplit

from docmile.errors import BadInput

_ID = re.compile(r"[A-Za-z0-9_-]{1,200}")
_BARE_ID = re.compile(rf"(?P<id>{_ID.pattern})(?:/edit(?:[?#].*)?|\?resourcekey=[\w-]+)?")
_SCHEME = re.compile("https?://", re.IGNORECASE)
_TAB = re.compile(r"[?&]tab=(t\.\w+)")
_KEY = re.compile(r"[?&]resourcekey=([\w-]+)")
_ADDRESS = re.compile(r"\b(?:docs|drive)\.google\.com/[^\s<>()«»“”\"']+")
_HOSTS = ("docs.google.com", "drive.google.com")
# Between the host and the id come any of /a/DOMAIN, /u/ACCOUNT and /mobile, in varying order.
_FILLER = re.compile(r"/(?:a/[^/]+|u/\d+|mobile)(?=/)")
_PATH = re.compile(r"/(?P<product>[a-z]+)/(?:d|folders)/(?P<published>e/)?(?P<id>[^/]+)")
_OTHER_PRODUCTS = {
    "spreadsheets": "Google Sheets",
    "presentation": "Google Slides",
    "forms": "Google Forms",
    "drawings": "Google Drawings",
    "videos": "Google Vids",
}

FileKind = Literal["document", "folder", "unknown"]


class KeyedId(str):
    """A file's id with its resource key, without which some files shared by link are not found."""

    __slots__ = ("key",)
    key: str


def with_key(file_id: str, key: str | None) -> str:
    if not (key and _ID.fullmatch(key)):
        return file_id
    keyed = KeyedId(file_id)
    keyed.key = key
    return keyed


def key_of(file_id: str) -> str | None:
    return file_id.key if isinstance(file_id, KeyedId) else None


class DriveTarget(NamedTuple):
    """A Drive file. A bare id, and some of Drive's addresses, do not tell its kind."""

    id: str
    kind: FileKind


def target(text: str) -> DriveTarget:
    """The document or folder that ``text`` names. No call is made."""
    text = text.strip().strip("<>")
    if bare := _BARE_ID.fullmatch(text):
        return DriveTarget(with_key(bare["id"], _key_in(text)), "unknown")
    address = _split(text)
    if address.hostname == "www.google.com" and address.path == "/url":
        # Gmail and Docs wrap links in a redirect of their own.
        address = _split(parse_qs(address.query).get("q", [""])[0])
    if address.hostname not in _HOSTS:
        raise BadInput("BAD_DOCUMENT_ID")
    found = _from_address(_FILLER.sub("", address.path), address.query)
    if not _ID.fullmatch(found.id):
        raise BadInput("BAD_DOCUMENT_ID")
    return found._replace(id=with_key(found.id, _key_in(f"?{address.query}")))


def _key_in(address: str) -> str | None:
    found = _KEY.search(address)
    return found[1] if found else None


def _split(text: str) -> SplitResult:
    try:
        return urlsplit(text if _SCHEME.match(text) else f"https://{text}")
    except ValueError:
        raise BadInput("BAD_DOCUMENT_ID") from None


def _from_address(path: str, query: str) -> DriveTarget:
    match = _PATH.match(path)
    if match is None:
        kind: FileKind = "folder" if path.endswith("folderview") else "unknown"
        return DriveTarget(parse_qs(query).get("id", [""])[0], kind)
    if match["product"] in _OTHER_PRODUCTS:
        raise BadInput("NOT_A_DOCUMENT.product", product=_OTHER_PRODUCTS[match["product"]])
    if match["published"]:
        raise BadInput("BAD_DOCUMENT_ID.published")
    kinds: dict[str, FileKind] = {"document": "document", "drive": "folder"}
    return DriveTarget(match["id"], kinds.get(match["product"], "unknown"))


def document_id(text: str) -> str:
    """The id of the document that ``text`` names."""
    found = target(text)
    if found.kind == "folder":
        raise BadInput("NOT_A_DOCUMENT.folder")
    return found.id


def addresses_in(text: str) -> list[str]:
    """The addresses of documents and folders that stand in some text."""
    found = []
    for address in _ADDRESS.findall(text):
        with suppress(BadInput):
            target(address := address.rstrip(".,;:!?"))
            found.append(address)
    return found


def tab_in_address(text: str) -> str | None:
    """The tab that was open when the address was copied."""
    found = _TAB.search(text)
    return found[1] if found else None


def document_url(document_id: str) -> str:
    """Where a person opens the document."""
    return f"https://docs.google.com/document/d/{document_id}/edit"
