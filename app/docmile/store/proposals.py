"""Every reply to an instruction, kept so that it can be accepted or followed after other edits."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Column, Engine, String, Table, select

from docmile.checks.finding import CheckName
from docmile.document import Span
from docmile.edits import Change, Range, codec
from docmile.edits.rebase.snapshot import Snapshot
from docmile.messages import Language
from docmile.store import snapshots
from docmile.store.base import Moment, metadata, now
from docmile.store.packed import Packed

replies = Table(
    "replies",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", String, nullable=False, index=True),
    Column("document_id", String, nullable=False),
    Column("revision_id", String),
    Column("created_at", Moment, nullable=False, index=True),
    Column("content", Packed, nullable=False),
)


class StoredHighlight(NamedTuple):
    """A finding as it was shown: what is needed to fix it or post it as a comment."""

    number: int
    span: Span
    comment: str
    replacement: str | None
    key: str | None = None
    """By which it is dismissed."""
    mends: Sequence[tuple[Span, str]] = ()
    """Each with the place that it rewrites."""
    grounds: Sequence[Span] = ()
    """The other places that its mends were worked out from."""
    table_rows: int | None = None
    """How many rows its table had, if they were worked out from other rows."""
    check: CheckName | None = None
    """The one to run again to see if it still stands, where an edit elsewhere can cure it."""


class StoredReply(NamedTuple):
    id: str
    document_id: str
    revision_id: str | None
    snapshot: Snapshot
    """Of the segments that the reply points into."""
    changes: Sequence[Change]
    marks: Sequence[StoredHighlight]
    places: Mapping[Span, Range]
    """The indexes of every span that was cited, highlighted or changed."""
    as_suggestion: bool = False
    """Whether the instruction said to write the changes as suggestions."""
    language: Language | None = None
    """That in which it was worded. Release 1.0 did not keep it."""
    created_at: datetime | None = None
    """Known once it has been saved."""


def save(db: Engine, user_id: str, reply: StoredReply) -> None:
    content: dict[str, Any] = {
        "changes": [codec.change_to_json(change) for change in reply.changes],
        "marks": reply.marks,
        "places": list(reply.places.items()),
        "as_suggestion": reply.as_suggestion,
        "language": reply.language,
    }
    row = {"id": reply.id, "document_id": reply.document_id, "revision_id": reply.revision_id}
    # Dated before its chunks are, so that they cannot expire first.
    dated = {"user_id": user_id, "created_at": now(), "content": content}
    with db.begin() as connection:
        content["snapshot"] = snapshots.save(connection, user_id, reply.document_id, reply.snapshot)
        connection.execute(replies.insert(), row | dated)


def load(db: Engine, user_id: str, reply_id: str) -> StoredReply | None:
    """A reply, or None if the user has none with that id."""
    if not (reply_id.isascii() and reply_id.isalnum()):
        return None
    own = (replies.c.id == reply_id) & (replies.c.user_id == user_id)
    with db.connect() as connection:
        row = connection.execute(select(replies).where(own)).first()
        if row is None:
            return None
        content: dict[str, Any] = row.content
        snapshot = snapshots.load(connection, content["snapshot"])
    return StoredReply(
        row.id,
        row.document_id,
        row.revision_id,
        snapshot,
        [codec.change_from_json(change) for change in content["changes"]],
        [_highlight(*fields) for fields in content["marks"]],
        {Span(*span): codec.range_from_json(place) for span, place in content["places"]},
        content.get("as_suggestion", False),
        content.get("language"),
        row.created_at,
    )


def expire(db: Engine, before: datetime) -> int:
    """Erases older replies. Returns how many."""
    with db.begin() as connection:
        return connection.execute(replies.delete().where(replies.c.created_at < before)).rowcount


def _highlight(number: int, span: Sequence[int], *rest: Any) -> StoredHighlight:
    stored = StoredHighlight(number, Span(*span), *rest)
    mends = [(Span(*place), text) for place, text in stored.mends]
    return stored._replace(mends=mends, grounds=[Span(*place) for place in stored.grounds])
