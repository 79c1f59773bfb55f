"""The other documents that an instruction may read. They are settled before any text is seen."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import NamedTuple

from docmile import limits
from docmile.document import Document
from docmile.errors import DocmileError, NotFound, TooLarge, Unauthenticated
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.files import is_file_id
from docmile.workspace.ids import addresses_in, target

_AT_ONCE = 4


class OtherDocuments(NamedTuple):
    documents: Sequence[Document] = ()
    warnings: Sequence[Notice] = ()
    """Of those that were left unread."""


def read_others(
    caller: Caller, open_id: str, named: Sequence[str], instruction: str
) -> OtherDocuments:
    """Reads, with the caller's rights, the documents named and those the instruction links to."""
    wanted = list(dict.fromkeys([*named, *addresses_in(instruction)]))
    if len(wanted) > limits.OTHER_DOCUMENTS:
        raise TooLarge("TOO_MANY_DOCUMENTS", limit=limits.OTHER_DOCUMENTS)
    warnings: list[Notice] = []
    ids = _distinct((id_ for each in wanted for id_ in _ids(caller, each, warnings)), open_id)
    chosen = list(islice(ids, limits.OTHER_DOCUMENTS))
    if next(ids, None):
        warnings.append(Notice("DOCUMENTS_UNREAD.too_many", limit=limits.OTHER_DOCUMENTS))

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        reads = {id_: pool.submit(caller.read, id_) for id_ in chosen}
    documents = []
    for id_, read in reads.items():
        try:
            documents.append(read.result())
        except DocmileError as error:
            warnings.append(_unread(caller, id_, error))
    return OtherDocuments(documents, warnings)


def _distinct(ids: Iterator[str], open_id: str) -> Iterator[str]:
    seen = {open_id}
    for id_ in ids:
        if id_ not in seen:
            seen.add(id_)
            yield id_


def _ids(caller: Caller, name: str, warnings: list[Notice]) -> Iterator[str]:
    """The documents that a name stands for.

    Drive is asked only about what may be a folder, since that takes a scope of its own.
    """
    from docmile.workspace.discovery import discover

    named = target(name)
    if named.kind == "document" or is_file_id(named.id):
        yield named.id
        return
    empty = True
    for listed in discover(caller.drive, [name]):
        empty = False
        if listed.failed and listed.error:
            warnings.append(_unread(caller, listed.title or listed.id, NotFound.of(listed.error)))
        else:
            yield listed.id
    if empty:
        warnings.append(Notice("DOCUMENTS_UNREAD.empty", name=named.id))


def _unread(caller: Caller, name: str, error: DocmileError) -> Notice:
    if isinstance(error, Unauthenticated):
        raise error
    return Notice("DOCUMENTS_UNREAD", name=name, reason=error.notice.text(caller.language))
