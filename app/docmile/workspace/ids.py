"""File ids, from whatever a person pastes: an id or any form of Docs or Drive address."""

import re
from typing import Literal, NamedTuple
from urllib.parse import SplitResult, parse_qs, urlsplit

from docmile.errors import BadInput

_ID = re.compile(r"[A-Za-z0-9_-]{1,200}")
_BARE_ID = re.compile(rf"(?P<id>{_ID.pattern})(?:/edit(?:[?#].*)?)?")
_SCHEME = re.compile("https?://", re.IGNORECASE)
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


class DriveTarget(NamedTuple):
    """A Drive file. A bare id, and some of Drive's addresses, do not tell its kind."""

    id: str
    kind: FileKind


def target(text: str) -> DriveTarget:
    """The document or folder that ``text`` names. No call is made."""
    text = text.strip().strip("<>")
    if bare := _BARE_ID.fullmatch(text):
        return DriveTarget(bare["id"], "unknown")
    address = _split(text)
    if address.hostname == "www.google.com" and address.path == "/url":
        # Gmail and Docs wrap links in a redirect of their own.
        address = _split(parse_qs(address.query).get("q", [""])[0])
    if address.hostname not in _HOSTS:
        raise BadInput("BAD_DOCUMENT_ID")
    found = _from_address(_FILLER.sub("", address.path), address.query)
    if not _ID.fullmatch(found.id):
        raise BadInput("BAD_DOCUMENT_ID")
    return found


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


def document_url(document_id: str) -> str:
    """Where a person opens the document."""
    return f"https://docs.google.com/document/d/{document_id}/edit"
