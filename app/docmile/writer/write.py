"""The one way that changes reach a document: move them to where their text is, record, send."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from itertools import count, groupby
from time import sleep
from typing import NamedTuple

from docmile.document import Document, Span
from docmile.edits import Change, batch
from docmile.edits.plan.requests import replace_all
from docmile.edits.preview import ChangePreview
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.snapshot import Snapshot, is_of, snapshot_after, take_snapshot
from docmile.edits.step import Request
from docmile.edits.suggestions import suggestion_sizes
from docmile.errors import Conflict, Refused
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.store import features, journal
from docmile.store.base import now
from docmile.store.database import database_failure_as
from docmile.store.journal import EditContent, JournalEntry, UndoPart
from docmile.workspace.errors import FeatureUnavailable, NoAccess
from docmile.writer.author import Author
from docmile.writer.creation import create, new_document, refuse_removal
from docmile.writer.delivery import ATTEMPTS, Delivery, deliver, open_document
from docmile.writer.replace_all import verify_count
from docmile.writer.trail import by_way_of_base, trail_since

TAKE_OVER_AFTER = timedelta(seconds=3)
RETRY_SUGGESTING = timedelta(hours=1)
"""After Google has edited directly. It holds for a whole project, on the word of one write."""
_POLL_SECONDS = 0.02
NOWHERE = Span(0, 0, 0)
"""The place of a stored step until it has been found in the document."""


class NumberedChange(NamedTuple):
    """A change to write, with the number by which a person knows it."""

    number: int
    change: Change
    key: str | None = None
    """If given, it is written once at most."""
    part_id: int | None = None
    """The part of an earlier edit that it undoes."""


@dataclass(frozen=True, kw_only=True)
class WriteOrder:
    """The changes of one write, and how to write them."""

    items: Sequence[NumberedChange]
    base: Snapshot | None = None
    """The text that the changes were made for, if it is not the document at hand."""
    since: datetime | None = None
    """When the document had that text."""
    accepted: Advance | None = None
    """Other changes made for that same text, and written since."""
    suggest: bool = False
    undoes: str | None = None
    command: str | None = None


@dataclass
class WriteResult:
    """What was written, if anything, and what was refused."""

    entry: JournalEntry | None = None
    refused: list[tuple[NumberedChange, Notice]] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)


def write(author: Author, document: Document, order: WriteOrder) -> WriteResult:
    """Writes whatever of the order can be written safely, in one batch."""
    if not order.items:
        return WriteResult()
    if not order.suggest and any(new_document(item.change.steps) for item in order.items):
        return _with_new_documents(author, document, order)
    comments = batch.only_discuss(step for item in order.items for step in item.change.steps)
    if not document.suggestions_inline or not (document.revision_id or order.suggest or comments):
        raise NoAccess("NO_ACCESS.write")
    if comments:
        try:
            return _write(author, document, replace(order, suggest=False))
        except FeatureUnavailable:
            return _all_refused(order, Notice("COMMENTS_UNAVAILABLE"))
    if not order.suggest:
        return _write(author, document, order)
    if features.is_unavailable(
        author.db, _project(author), "suggestions", now() - RETRY_SUGGESTING
    ):
        return _all_refused(order, Notice("SUGGESTIONS_UNAVAILABLE"))
    try:
        written = _write(author, document, order)
    except FeatureUnavailable:
        return _all_refused(order, Notice("SUGGESTIONS_UNAVAILABLE"))
    if written.entry and written.entry.mode == "edit":
        return _revert(author, order, written.entry)
    return written


def _with_new_documents(author: Author, document: Document, order: WriteOrder) -> WriteResult:
    """Each is an edit of its own. They come first, so that the newest edit can be undone."""
    new = [item for item in order.items if new_document(item.change.steps)]
    entries, refused = [], []
    for item in new:
        try:
            refuse_removal(item.change.steps)
            entry, content = _record(author, document, order, [item])
            # It does not follow a revision of this document, so it is no rival of those that do.
            entries.append(create(author, replace(entry, revision_id=None), content, item.key))
        except Refused as refusal:
            refused.append((item, refusal.notice))
    rest = write(author, document, replace(order, items=[i for i in order.items if i not in new]))
    entries += filter(None, [rest.entry])
    views = sorted((v for each in entries for v in each.views or ()), key=lambda view: view.number)
    last = replace(entries[-1], views=views) if entries else None
    return WriteResult(last, refused + rest.refused, rest.warnings)


def _write(author: Author, document: Document, order: WriteOrder) -> WriteResult:
    made_for = document
    for attempt in range(ATTEMPTS):
        holders = journal.holders(author.db, author.user_id, (i.key for i in order.items if i.key))
        if busy := next((h.edit_id for h in holders.values() if h.status == "pending"), None):
            finished = _wait_for_write(author, busy)
            theirs = {key for key, holder in holders.items() if holder.edit_id == busy}
            if finished and all(item.key in theirs for item in order.items):
                return WriteResult(finished)
            document = author.read(document.id)
            continue
        if order.base is None and document is not made_for:
            segments = (s.segment for item in order.items for s in item.change.steps)
            order = replace(order, base=take_snapshot(made_for, segments))
        items, refused = _writable(author, document, order, holders)
        if not items:
            return WriteResult(None, refused)
        with STAGE_SECONDS.labels("plan").time():
            entry, content = _record(author, document, order, items)
            requests = _requests(document, order, items, content)
        if not requests:
            # The changes cancel out, and Google refuses an empty batch.
            return WriteResult(None, [*refused, *((item, Notice("NO_CHANGE")) for item in items)])
        author.before_write()
        with database_failure_as("DATABASE_UNAVAILABLE.unwritten"):
            begun = journal.begin(
                author.db, entry, content, [item.key for item in items if item.key]
            )
        if begun:
            delivery = deliver(author, entry, content, requests, attempt=attempt)
            if delivery.landed or delivery.unsaved:
                return _outcome(author, document, delivery, content, items, refused)
            document = delivery.document or document
    raise Conflict("DOCUMENT_BUSY")


def _outcome(
    author: Author,
    document: Document,
    delivery: Delivery,
    content: EditContent,
    items: list[NumberedChange],
    refused: list[tuple[NumberedChange, Notice]],
) -> WriteResult:
    unsaved = Notice("COMMENTS_UNAVAILABLE.unsaved")
    refused = [*refused, *((item, unsaved) for item in items if item.number in delivery.unsaved)]
    if not delivery.landed:
        return WriteResult(None, refused)
    warnings = verify_count(author, document, delivery, items[0].change.replace_all)
    if content.earlier_suggestions.keys() & delivery.landed.suggestion_ids:
        warnings.append(Notice("SUGGESTION_JOINED"))
    return WriteResult(delivery.landed, refused, warnings)


def _writable(
    author: Author, document: Document, order: WriteOrder, holders: Mapping[str, journal.KeyHolder]
) -> tuple[list[NumberedChange], list[tuple[NumberedChange, Notice]]]:
    """The items as they apply to ``document``, and those that do not."""
    mover = _Mover(author, document, order)
    items, refused = [], []
    for item in order.items:
        try:
            if item.key and item.key in holders:
                edit_id, status = holders[item.key]
                key = "WRITE_UNKNOWN" if status == "unknown" else "ALREADY_APPLIED"
                raise Refused(key, edit_id=edit_id or "")
            change = mover.move(item.change)
            if order.suggest:
                batch.refuse_unsuggestable(document, change.steps)
            items.append(item._replace(change=change))
        except Refused as refusal:
            refused.append((item, refusal.notice))
    group = [item for item in items if item.change.group_size > 1]
    if group and len(group) < (size := group[0].change.group_size):
        items = [item for item in items if item.change.group_size == 1]
        refused += [(item, Notice("GROUP_INCOMPLETE", count=size)) for item in group]
    fitting = []
    for item, steps in zip(
        items, batch.fit(document, [i.change.steps for i in items]), strict=True
    ):
        if steps:
            fitting.append(item._replace(change=replace(item.change, steps=steps)))
        else:
            refused.append((item, Notice("NO_CHANGE")))
    return fitting, refused


class _Mover:
    def __init__(self, author: Author, document: Document, order: WriteOrder) -> None:
        trail = trail_since(author, document, order.since)
        self._direct = order.base and Rebase(order.base, document, trail)
        self._accepted = past = order.accepted
        self._past_accepted = past and Rebase(past.snapshot, document, by_way_of_base(past, trail))

    def move(self, change: Change) -> Change:
        if self._accepted and self._past_accepted:
            try:
                return self._past_accepted.change(self._accepted.change(change))
            except Refused:
                # The accepted changes may have been undone, or only suggested.
                pass
        return self._direct.change(change) if self._direct else change


def _record(
    author: Author, document: Document, order: WriteOrder, items: list[NumberedChange]
) -> tuple[JournalEntry, EditContent]:
    ids = count(1)
    parts = [
        UndoPart(item.part_id or next(ids), item.number, tuple(steps), item.change.group_size)
        for item in items
        for steps in (
            [item.change.steps]
            if item.part_id or item.change.indivisible
            else batch.undo_parts(document, item.change.steps)
        )
    ]
    steps = [step for part in parts for step in part.steps]
    content = EditContent(take_snapshot(document, (step.segment for step in steps)), parts)
    if order.suggest:
        earlier = suggestion_sizes(document, content.before)
        content = content._replace(
            wide=batch.as_suggested(document, steps), earlier_suggestions=earlier
        )
    entry = JournalEntry(
        user_id=author.user_id,
        document_id=document.id,
        mode="suggest" if order.suggest else "edit",
        revision_id=document.revision_id,
        undoes=order.undoes,
        command=order.command,
        part_ids=[part.id for part in parts],
        views=list(_previews(document, items)),
    )
    return entry, content


def _previews(document: Document, items: list[NumberedChange]) -> Iterator[ChangePreview]:
    for number, group in groupby(items, key=lambda item: item.number):
        changes = [item.change for item in group]
        whole = replace(changes[0], steps=tuple(s for change in changes for s in change.steps))
        yield ChangePreview.of(document, whole, number)


def _requests(
    document: Document, order: WriteOrder, items: list[NumberedChange], content: EditContent
) -> list[Request]:
    # Beside another change it could match new text, or shift the other's indexes.
    if len(items) == 1 and not order.suggest and (wanted := items[0].change.replace_all):
        return [replace_all(wanted)]
    return batch.requests_for(document, content.steps, suggest=order.suggest)


def _wait_for_write(author: Author, edit_id: str) -> JournalEntry | None:
    """Waits for a write that holds one of our keys. Returns it if we had to finish it ourselves.

    Its process may be dead or merely slow. Either way its own batch can safely be sent again.
    """
    while (entry := journal.entry(author.db, edit_id)) and entry.status == "pending":
        if now() - entry.created_at > TAKE_OVER_AFTER:
            return _take_over(author, entry)
        sleep(_POLL_SECONDS)
    return None


def _take_over(author: Author, entry: JournalEntry) -> JournalEntry | None:
    document = open_document(author, entry.document_id)
    current, content = journal.entry(author.db, entry.id), journal.content(author.db, entry.id)
    if current is None or current.status != "pending":
        return None
    if content is None or entry.revision_id is None or not is_of(content.before, document):
        raise Conflict("WRITE_PENDING", edit_id=entry.id)
    requests = batch.requests_for(document, content.steps, suggest=entry.mode == "suggest")
    return deliver(author, entry, content, requests, doubtful=True).landed


def undo_changes(content: EditContent) -> tuple[Snapshot, list[NumberedChange]]:
    """The text just after an edit, and an item that undoes each of its parts there."""
    inverses = iter(batch.invert(content.steps))
    items = []
    for part in content.parts:
        steps = tuple(next(inverses) for _ in part.steps)
        change = Change(tool="undo", span=NOWHERE, steps=steps, group_size=part.group_size)
        items.append(NumberedChange(part.number, change, part_id=part.id))
    return snapshot_after(content.before, content.steps), items


def _revert(author: Author, order: WriteOrder, entry: JournalEntry) -> WriteResult:
    """Google took suggestions for direct edits, which nobody asked for."""
    features.note_unavailable(author.db, _project(author), "suggestions")
    if content := journal.content(author.db, entry.id):
        after, items = undo_changes(content)
        undone = _write(
            author,
            author.read(entry.document_id),
            WriteOrder(items=items, base=after, undoes=entry.id),
        )
        if not undone.refused:
            journal.release(author.db, entry.id)
            return _all_refused(order, Notice("SUGGESTIONS_UNAVAILABLE.reverted"))
    raise Conflict("SUGGESTIONS_UNAVAILABLE.not_reverted", edit_id=entry.id)


def _all_refused(order: WriteOrder, notice: Notice) -> WriteResult:
    return WriteResult(None, [(item, notice) for item in order.items])


def _project(author: Author) -> str:
    """Google grants features to a Cloud project, which is known here by its OAuth client."""
    return f"{author.settings.google_url or ''} {author.settings.client_id or ''}"
