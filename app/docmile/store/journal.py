"""Every write, recorded before it is sent, with all that its undo needs."""

import hashlib
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Engine,
    Index,
    Integer,
    Row,
    String,
    Table,
    func,
    select,
)
from sqlalchemy.exc import IntegrityError

from docmile.edits import codec
from docmile.edits.preview import ChangePreview
from docmile.edits.rebase.snapshot import Snapshot
from docmile.edits.step import Step
from docmile.store import snapshots
from docmile.store.base import Moment, batches, metadata, new_id, now, upsert
from docmile.store.packed import Packed

WriteMode = Literal["edit", "suggest", "withdraw"]
WriteStatus = Literal["pending", "applied", "unknown"]

_UNREPORTED = "unreported "

edits = Table(
    "edits",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", String, nullable=False, unique=True),
    Column("user_id", String, nullable=False),
    Column("document_id", String, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
    Column("mode", String, nullable=False),
    Column("status", String, nullable=False),
    Column("revision_id", String),
    Column("undoes", String),
    Column("command", String),
    Column("part_ids", JSON, nullable=False),
    Column("suggestion_ids", JSON, nullable=False),
    Column("conflict_reported", Boolean, nullable=False),
    Column("views", Packed),
    Column("content", Packed),
    Index(None, "user_id", "document_id", "status"),
)

claims = Table(
    "claims",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("edit_id", String, index=True),
)
"""What may be written only once, and the edit that did or is doing it, if there is one."""


class UndoPart(NamedTuple):
    """Steps that are undone together or not at all. An undo keeps the id of what it undoes."""

    id: int
    number: int
    """That of its change."""
    steps: tuple[Step, ...]
    group_size: int = 1
    """How many parts of its edit are undone with it, itself included."""


class EditContent(NamedTuple):
    """The text of an edit, which is erased when it expires."""

    before: Snapshot
    parts: Sequence[UndoPart]
    wide: Sequence[Step] = ()
    """The steps as they were suggested."""
    earlier_suggestions: Mapping[str, int] = MappingProxyType({})
    """The size of each that was pending before."""

    @property
    def steps(self) -> list[Step]:
        return [step for part in self.parts for step in part.steps]


@dataclass(frozen=True, kw_only=True)
class JournalEntry:
    """One write, without its text."""

    id: str = field(default_factory=new_id)
    user_id: str
    document_id: str
    created_at: datetime = field(default_factory=now)
    mode: WriteMode
    status: WriteStatus = "pending"
    revision_id: str | None
    """The revision that the write requires."""
    undoes: str | None = None
    command: str | None = None
    """Identifies what was asked, so that asking again after a crash is seen to be the same."""
    part_ids: Sequence[int]
    suggestion_ids: Sequence[str] = ()
    conflict_reported: bool = False
    views: Sequence[ChangePreview] | None
    """Its changes as they were shown. None once it has expired."""


class WrittenEdit(NamedTuple):
    id: str
    undoes: str | None
    content: EditContent


class EditRef(NamedTuple):
    document_id: str
    edit_id: str


class KeyHolder(NamedTuple):
    edit_id: str | None
    status: WriteStatus | None


def begin(db: Engine, entry: JournalEntry, content: EditContent, keys: Collection[str]) -> bool:
    """Records the intent to write. False, with nothing recorded, if one of the keys is taken."""
    try:
        with db.begin() as connection:
            _insert(connection, entry, content)
            if keys:
                # In one order, or two transactions could each wait for the other's key.
                rows = sorted(map(_digest, keys))
                connection.execute(
                    claims.insert(),
                    [{"user_id": entry.user_id, "key": key, "edit_id": entry.id} for key in rows],
                )
    except IntegrityError:
        return False
    return True


def confirm(db: Engine, entry: JournalEntry, content: EditContent) -> JournalEntry:
    """Records what Google has said it wrote, whatever was concluded about it meanwhile."""
    entry = replace(entry, status="applied")
    rivals = (
        _of(entry.user_id, entry.document_id)
        & (edits.c.status == "pending")
        & (edits.c.revision_id == entry.revision_id)
    )
    with db.begin() as connection:
        if not _update(connection, entry, edits.c.id == entry.id):
            _insert(connection, entry, content)
        if entry.revision_id:
            # Only one write can follow a revision, so no other that requires this one will.
            _delete(connection, rivals)
    return entry


def conclude(db: Engine, entry: JournalEntry) -> bool:
    """Records an outcome that was read from the document, unless a surer one is known."""
    with db.begin() as connection:
        return _update(connection, entry, (edits.c.id == entry.id) & (edits.c.status != "applied"))


def unreported(entry: JournalEntry) -> JournalEntry:
    """The entry, marked as one whose outcome nobody is known to have been told."""
    return replace(entry, command=entry.command and _UNREPORTED + entry.command)


def take_unreported(db: Engine, user_id: str, document_id: str, command: str) -> list[str]:
    """The ids of a command's entries that are so marked. Each is given once."""
    which = _of(user_id, document_id) & (edits.c.command == _UNREPORTED + command)
    with db.connect() as connection:
        if connection.scalar(select(edits.c.id).where(which).limit(1)) is None:
            return []
    with db.begin() as connection:
        taken = edits.update().where(which).values(command=command).returning(edits.c.id)
        return list(connection.scalars(taken))


def discard(db: Engine, edit_id: str) -> None:
    """Forgets a write that did not happen, and frees its keys."""
    with db.begin() as connection:
        _delete(connection, (edits.c.id == edit_id) & (edits.c.status != "applied"))


def release(db: Engine, edit_id: str) -> None:
    """Frees an edit's keys."""
    with db.begin() as connection:
        connection.execute(claims.delete().where(claims.c.edit_id == edit_id))


def rewrite(db: Engine, entry: JournalEntry, content: EditContent) -> None:
    """Corrects the record of an edit that did something other than was planned."""
    with db.begin() as connection:
        values = {"content": _stored(connection, entry, content), "part_ids": list(entry.part_ids)}
        values["views"] = [view.to_json() for view in entry.views or ()]
        connection.execute(edits.update().where(edits.c.id == entry.id).values(values))


def note_conflict(db: Engine, edit_id: str) -> None:
    with db.begin() as connection:
        connection.execute(
            edits.update().where(edits.c.id == edit_id).values(conflict_reported=True)
        )


def entries(
    db: Engine, user_id: str, document_id: str, *, status: WriteStatus | None = None
) -> list[JournalEntry]:
    """A user's writes to a document, oldest first."""
    query = _select_entries().where(_of(user_id, document_id)).order_by(edits.c.position)
    with db.connect() as connection:
        rows = connection.execute(query.where(edits.c.status == status) if status else query)
        return [_entry(row) for row in rows]


def written_by(db: Engine, user_id: str, commands: Collection[str]) -> dict[str, list[EditRef]]:
    """What each of some commands wrote, oldest first, whether or not it was reported."""
    names = {prefix + command: command for command in commands for prefix in ("", _UNREPORTED)}
    own = (edits.c.user_id == user_id) & edits.c.command.in_(names)
    query = select(edits.c.command, edits.c.document_id, edits.c.id).where(own)
    found: dict[str, list[EditRef]] = {command: [] for command in commands}
    with db.connect() as connection:
        for name, document_id, edit_id in connection.execute(query.order_by(edits.c.position)):
            found[names[name]].append(EditRef(document_id, edit_id))
    return found


def entry(db: Engine, edit_id: str) -> JournalEntry | None:
    with db.connect() as connection:
        row = connection.execute(_select_entries().where(edits.c.id == edit_id)).first()
    return _entry(row) if row else None


def content(db: Engine, edit_id: str) -> EditContent | None:
    with db.connect() as connection:
        data = connection.scalar(select(edits.c.content).where(edits.c.id == edit_id))
        return None if data is None else _content(data, snapshots.load(connection, data["before"]))


def written_since(
    db: Engine, user_id: str, document_id: str, moment: datetime, *, most: int
) -> list[WrittenEdit]:
    """A user's direct edits to a document after a moment, oldest first; none if there are more."""
    which = _of(user_id, document_id) & (edits.c.status == "applied") & (edits.c.mode == "edit")
    which &= (edits.c.created_at > moment) & edits.c.content.is_not(None)
    query = select(edits.c.id, edits.c.undoes, edits.c.content).where(which)
    with db.connect() as connection:
        if not 0 < (connection.scalar(select(func.count()).where(which)) or 0) <= most:
            return []
        rows = connection.execute(query.order_by(edits.c.position)).all()
        found = snapshots.load_all(connection, [row.content["before"] for row in rows])
    return [
        WrittenEdit(row.id, row.undoes, _content(row.content, before))
        for row, before in zip(rows, found, strict=True)
    ]


def holders(db: Engine, user_id: str, keys: Iterable[str]) -> dict[str, KeyHolder]:
    """Who has each of the keys that are taken."""
    names = {_digest(key): key for key in keys}
    query = select(claims.c.key, claims.c.edit_id, edits.c.status).where(
        claims.c.user_id == user_id
    )
    query = query.outerjoin(edits, edits.c.id == claims.c.edit_id)
    with db.connect() as connection:
        return {
            names[digest]: KeyHolder(edit_id, status)
            for some in batches(list(names))
            for digest, edit_id, status in connection.execute(query.where(claims.c.key.in_(some)))
        }


def claim(db: Engine, user_id: str, keys: Collection[str]) -> None:
    """Takes keys for something that is done and has no entry."""
    if keys:
        rows = [{"user_id": user_id, "key": key} for key in sorted(map(_digest, keys))]
        with db.begin() as connection:
            connection.execute(upsert(connection, claims).on_conflict_do_nothing(), rows)


def expire(db: Engine, before: datetime) -> int:
    """Erases the text of older edits, which stay listed but cannot be undone. Returns how many."""
    old = (edits.c.created_at < before) & edits.c.content.is_not(None)
    with db.begin() as connection:
        return connection.execute(
            edits.update().where(old).values(views=None, content=None)
        ).rowcount


def _of(user_id: str, document_id: str) -> ColumnElement[bool]:
    return (edits.c.user_id == user_id) & (edits.c.document_id == document_id)


def _select_entries() -> Any:
    return select(*(edits.c[name] for name in JournalEntry.__dataclass_fields__))


def _entry(row: Row[Any]) -> JournalEntry:
    views = None if row.views is None else [ChangePreview.from_json(view) for view in row.views]
    return replace(JournalEntry(**row._asdict()), views=views)


def _content(data: dict[str, Any], before: Snapshot) -> EditContent:
    parts = [
        UndoPart(id_, number, tuple(map(codec.step_from_json, steps)), *group_size)
        for id_, number, steps, *group_size in data["parts"]
    ]
    wide = [codec.step_from_json(step) for step in data["wide"]]
    earlier = data["earlier"]
    # Release 1.0 kept only their ids, so none of those can be seen to have grown.
    sizes = earlier if isinstance(earlier, dict) else dict.fromkeys(earlier, sys.maxsize)
    return EditContent(before, parts, wide, sizes)


def _insert(connection: Connection, entry: JournalEntry, content: EditContent) -> None:
    views = None if entry.views is None else [view.to_json() for view in entry.views]
    connection.execute(
        edits.insert(),
        vars(entry) | {"views": views, "content": _stored(connection, entry, content)},
    )


def _update(connection: Connection, entry: JournalEntry, which: ColumnElement[bool]) -> bool:
    outcome = {
        name: getattr(entry, name) for name in ("status", "mode", "suggestion_ids", "command")
    }
    return connection.execute(edits.update().where(which).values(outcome)).rowcount == 1


def _delete(connection: Connection, which: ColumnElement[bool]) -> None:
    if gone := connection.scalars(edits.delete().where(which).returning(edits.c.id)).all():
        connection.execute(claims.delete().where(claims.c.edit_id.in_(gone)))


def _stored(connection: Connection, entry: JournalEntry, content: EditContent) -> dict[str, Any]:
    return {
        "before": snapshots.save(connection, entry.user_id, entry.document_id, content.before),
        "parts": [
            (p.id, p.number, [*map(codec.step_to_json, p.steps)], p.group_size)
            for p in content.parts
        ],
        "wide": [codec.step_to_json(step) for step in content.wide],
        "earlier": dict(content.earlier_suggestions),
    }


def _digest(key: str) -> str:
    """A key as it is stored. Keys may quote a document, and they outlive its text."""
    return hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:32]
