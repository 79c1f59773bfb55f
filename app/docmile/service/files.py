"""Documents that are files on this computer. Only commands and Python programs can name one."""

import hashlib
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from docmile import limits
from docmile.document import Document, Json, read_document
from docmile.errors import BadInput, NotFound, TooLarge
from docmile.files import read_json, read_text
from docmile.importers import markdown_document, text_document
from docmile.importers.schema import mistyped
from docmile.service.caller import Caller

_NOT_READ = (".doc", ".odt", ".fodt", ".pdf", ".rtf", ".pages", ".xlsx", ".pptx", ".gdoc", ".html")
_SHORTEST_ID = 20
_ID_PREFIX = "local-file-"
_READ = (".docx", ".md", ".markdown", ".txt", ".json")


@dataclass(frozen=True)
class FileCaller(Caller):
    """A caller who can also read some files, as documents that cannot be written."""

    files: Mapping[str, Document] = field(default_factory=dict)
    """By document id."""

    def read(self, document_id: str) -> Document:
        return self.files.get(document_id) or super().read(document_id)


def is_file(doc: str | os.PathLike[str]) -> bool:
    """Whether ``doc`` is meant as a path. An id is long with no dot; an address has a host."""
    if not isinstance(doc, str):
        return True
    may_be_an_id = len(doc) >= _SHORTEST_ID and not {".", "/", "\\"} & set(doc)
    if "://" in doc or "google.com/" in doc or may_be_an_id or not doc:
        return False
    # Path.exists raises for a name that is too long, such as a pasted paragraph.
    return doc.lower().endswith(_READ + _NOT_READ) or os.path.exists(doc)  # noqa: PTH110


def is_file_id(document_id: str) -> bool:
    return document_id.startswith(_ID_PREFIX)


def with_file(caller: Caller, doc: str | os.PathLike[str]) -> tuple[Caller, str]:
    """A caller who can read ``doc``, and the name to read it by."""
    if not is_file(doc):
        return caller, str(doc)
    document = read_file(Path(doc))
    known = caller.files if isinstance(caller, FileCaller) else {}
    own = {name: getattr(caller, name) for name in Caller.__dataclass_fields__}
    return FileCaller(**own, files={**known, document.id: document}), document.id


def read_file(path: Path) -> Document:
    """A Word, Markdown, text or Docs JSON file. Its id follows its path, so dismissals last."""
    if path.suffix.lower() in _NOT_READ:
        raise BadInput("BAD_FILE.format", name=str(path), suffix=path.suffix)
    try:
        with path.open("rb") as file, refusing_bad_content(path):
            source = _source(file, path)
            digest = hashlib.sha256(bytes(path.resolve())).hexdigest()
            id_, title = _ID_PREFIX + digest[:20], source.get("title") or path.stem
            return read_document({**source, "documentId": id_, "title": title})
    except FileNotFoundError:
        raise NotFound("NOT_FOUND.path", name=str(path)) from None
    except OSError as error:
        raise BadInput("BAD_FILE.unreadable", name=str(path), cause=str(error.strerror)) from None


@contextmanager
def refusing_bad_content(path: Path) -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise BadInput("BAD_FILE.document", name=str(path)) from error


def _source(file: BinaryIO, path: Path) -> Json:
    suffix = path.suffix.lower()
    if suffix == ".docx":
        return _word(file, path)
    if suffix == ".json":
        return _docs_json(file, path)
    text = read_text(file, limits.TEXT_FILE_BYTES)
    if "\0" in text:
        raise BadInput("BAD_FILE.document", name=str(path))
    is_markdown = suffix in (".md", ".markdown")
    lines = max(text.count("\n"), text.count("\r"))
    if max(lines, text.count("|") * is_markdown) > limits.FILE_PARAGRAPHS:
        raise _too_many_paragraphs(path)
    if not is_markdown:
        return text_document(text, path.stem)
    first = text.lstrip().partition("\n")[0].strip()
    return markdown_document(text, first[2:].strip() if first.startswith("# ") else path.stem)


def _word(file: BinaryIO, path: Path) -> Json:
    from docmile.importers.docx import docx_document

    try:
        # An archive never unpacks to more than its directory says: zipfile stops there.
        members = ZipFile(file).infolist()
        markup = [member for member in members if member.filename.endswith((".xml", ".rels"))]
        for some, limit in (markup, limits.DOCX_MARKUP_BYTES), (members, limits.DOCX_BYTES):
            if sum(member.file_size for member in some) > limit:
                raise TooLarge("TOO_LARGE.docx", name=str(path), megabytes=limit // 1_000_000)
        return docx_document(file, path.stem, limits.FILE_PARAGRAPHS)
    except OverflowError:
        raise _too_many_paragraphs(path) from None
    except (BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError, KeyError, ValueError):
        raise BadInput("BAD_FILE.docx", name=str(path)) from None


def _too_many_paragraphs(path: Path) -> TooLarge:
    return TooLarge("TOO_LARGE.paragraphs", name=str(path), limit=limits.FILE_PARAGRAPHS)


def _docs_json(file: BinaryIO, path: Path) -> Json:
    source = read_json(file, limits.DOCUMENT_BYTES)
    if where := next(mistyped(source, {"$ref": "Document"}), None):
        raise BadInput("BAD_FILE.field", name=str(path), where=where)
    if not isinstance(source, dict) or not {"tabs", "body"} & source.keys():
        raise BadInput("BAD_FILE.document", name=str(path))
    return source
