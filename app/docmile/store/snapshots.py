"""The text of documents as it was, cut into chunks so that what is unchanged is stored once.

Every reply and every edit keeps a snapshot. A chunk ends where its last line's own checksum says
so, and an edit therefore alters only the chunks that it touches.
"""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Engine,
    Integer,
    LargeBinary,
    String,
    Table,
    exists,
    select,
)

from docmile.document import Segment
from docmile.edits.rebase.snapshot import Snapshot
from docmile.store.base import Moment, batches, metadata, now, upsert
from docmile.store.packed import Packed

_USUAL_CHARACTERS, _MOST_CHARACTERS = 200, 8000
_KEPT_WHOLE = 2000
"""A shorter text stays in its record, as all did in release 1.0."""
_TOUCH_EVERY = timedelta(hours=1)
"""PostgreSQL copies a row to update it, so a chunk in constant use is not marked at each use."""

chunks = Table(
    "chunks",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    Column("digest", LargeBinary, nullable=False, unique=True),
    Column("user_id", String, nullable=False),
    Column("document_id", String, nullable=False),
    Column("used_at", Moment, nullable=False),
    Column("text", Packed, nullable=False),
)


def save(connection: Connection, user_id: str, document_id: str, snapshot: Snapshot) -> list[Any]:
    """Stores the text, and returns what stands for it in a record."""
    owner = {"user_id": user_id, "document_id": document_id}
    return [
        (segment, text if len(text) < _KEPT_WHOLE else _save_text(connection, owner, text))
        for segment, text in snapshot.items()
    ]


def load(connection: Connection, stored: Sequence[Any]) -> Snapshot:
    return load_all(connection, [stored])[0]


def load_all(connection: Connection, records: Sequence[Sequence[Any]]) -> list[Snapshot]:
    """Several snapshots. A chunk that they share is read once."""
    chunked = (text for stored in records for _, text in stored if not isinstance(text, str))
    texts: dict[int, str] = {}
    for some in batches(list({id_ for distances in chunked for id_ in accumulate(distances)})):
        query = select(chunks.c.id, chunks.c.text).where(chunks.c.id.in_(some))
        texts |= dict(connection.execute(query).all())

    def whole(text: str | Sequence[int]) -> str:
        return text if isinstance(text, str) else "".join(texts[id_] for id_ in accumulate(text))

    return [{Segment(*segment): whole(text) for segment, text in stored} for stored in records]


def expire(db: Engine, before: datetime, holders: Iterable[Table]) -> None:
    """Erases the chunks that no record in those tables can need, once those have expired."""
    in_use = [
        exists().where(
            table.c.user_id == chunks.c.user_id,
            table.c.document_id == chunks.c.document_id,
            table.c.content.is_not(None),
        )
        for table in holders
    ]
    with db.begin() as connection:
        connection.execute(chunks.delete().where(chunks.c.used_at < before - _TOUCH_EVERY))
        connection.execute(chunks.delete().where(chunks.c.used_at < before, *(~e for e in in_use)))


def cut(text: str) -> Iterator[str]:
    start = end = 0
    for line in text.split("\n")[:-1]:
        end += len(line) + 1
        chance = zlib.crc32(line.encode(errors="surrogatepass")) % _USUAL_CHARACTERS
        if chance < len(line) or end - start > _MOST_CHARACTERS:
            yield text[start:end]
            start = end
    if start < len(text):
        yield text[start:]


def _save_text(connection: Connection, owner: dict[str, str], text: str) -> list[int]:
    """The ids of its chunks, each as its distance from the last, which compresses to nothing."""
    salt, pieces = "{user_id}\0{document_id}\0".format(**owner), list(cut(text))
    digests = [
        hashlib.sha256((salt + p).encode(errors="surrogatepass")).digest()[:16] for p in pieces
    ]
    texts = dict(zip(digests, pieces, strict=True))
    ids: dict[bytes, int] = {}
    for some in batches(list(texts)):
        ids |= _in_use(connection, some)
        if new := [digest for digest in some if digest not in ids]:
            fresh = owner | {"used_at": now()}
            rows = [fresh | {"digest": digest, "text": texts[digest]} for digest in new]
            connection.execute(upsert(connection, chunks).on_conflict_do_nothing(), rows)
            ids |= _in_use(connection, new)
    return [b - a for a, b in pairwise([0, *(ids[digest] for digest in digests)])]


def _in_use(connection: Connection, digests: Sequence[bytes]) -> dict[bytes, int]:
    """The ids of those that are stored, which are then safe from expiry."""
    found = select(chunks.c.digest, chunks.c.id, chunks.c.used_at < now() - _TOUCH_EVERY)
    rows = connection.execute(found.where(chunks.c.digest.in_(digests))).all()
    ids = {digest: id_ for digest, id_, is_stale in rows if not is_stale}
    if stale := [id_ for _, id_, is_stale in rows if is_stale]:
        touch = chunks.update().where(chunks.c.id.in_(stale)).values(used_at=now())
        ids |= dict(connection.execute(touch.returning(chunks.c.digest, chunks.c.id)).all())
    return ids
