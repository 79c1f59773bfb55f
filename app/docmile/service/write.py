"""The one way that changes reach a document: move them to where their text is, record, send."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import count, groupby
from time import sleep
from typing import NamedTuple

from docmile.document import Document, Span
from docmile.edits import Change, Splice, invert
from docmile.edits.build.fitting import fit
from docmile.edits.plan.planner import plan, refuse_unsuggestable
from docmile.edits.plan.requests import Request, replace_all
from docmile.edits.preview import widen
from docmile.edits.rebase.evidence import pending_suggestions
from docmile.edits.rebase.snapshot import Snapshot, is_of, spliced, take_snapshot
from docmile.edits.rebase.splices import Advance, Rebase
from docmile.errors import Conflict, Refused
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.service.caller import Caller
from docmile.service.delivery import deliver, open_document
from docmile.service.replace_all import verify_count
from docmile.service.schemas.results import ApplyResult, ChangeView, Message
from docmile.service.views import change_view
from docmile.store import journal
from docmile.store.base import now
from docmile.store.journal import Content, Entry, Part
from docmile.workspace.errors import FeatureUnavailable, NoAccess

ATTEMPTS = 12
"""Revisions tried before giving up on a document that others keep changing."""

TAKE_OVER_AFTER = timedelta(seconds=3)
_POLL_SECONDS = 0.02
NOWHERE = Span(0, 0, 0)
"""The place of a stored splice until it has been found in the document."""


class Item(NamedTuple):
    number: int
    change: Change
    key: str | None = None
    """If given, it is written once at most."""
    part_id: int | None = None
    """The part of an earlier edit that it undoes."""


@dataclass(frozen=True, kw_only=True)
class Job:
    items: Sequence[Item]
    base: Snapshot | None = None
    """The text that the changes were made for, if it is not the document at hand."""
    accepted: Advance | None = None
    """Other changes made for that same text, and written since."""
    suggest: bool = False
    undoes: str | None = None
    command: str | None = None


@dataclass
class Written:
    entry: Entry | None = None
    refused: list[tuple[Item, Notice]] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)

    def result(self, caller: Caller, rejected: Sequence[Message] = ()) -> ApplyResult:
        """``rejected`` are the changes that never got as far as the write."""
        entry, language = self.entry, caller.language
        applied = [ChangeView(**view) for view in (entry and entry.views) or ()]
        refused = [
            Message.of(notice, language, item.change.paragraph_id or None, item.number)
            for item, notice in self.refused
        ]
        return ApplyResult(
            edit_id=entry.id if entry else None,
            applied=applied,
            rejected=sorted([*rejected, *refused], key=lambda message: message.number or 0),
            warnings=[
                *(warning for view in applied for warning in view.warnings),
                *(Message.of(notice, language) for notice in self.warnings),
            ],
            suggested=entry is not None and entry.mode == "suggest",
        )


def write(caller: Caller, document: Document, job: Job) -> Written:
    """Writes whatever of the job can be written safely, in one batch."""
    if not job.items:
        return Written()
    if not document.suggestions_inline or not (document.revision_id or job.suggest):
        raise NoAccess("NO_ACCESS.write")
    if not job.suggest:
        return _write(caller, document, job)
    if journal.is_unavailable(caller.db, _project(caller), "suggestions"):
        return _all_refused(job, Notice("SUGGESTIONS_UNAVAILABLE"))
    try:
        written = _write(caller, document, job)
    except FeatureUnavailable:
        return _all_refused(job, Notice("SUGGESTIONS_UNAVAILABLE"))
    if written.entry and written.entry.mode == "edit":
        return _revert(caller, job, written.entry)
    return written


def _write(caller: Caller, document: Document, job: Job) -> Written:
    made_for = document
    for attempt in range(ATTEMPTS):
        holders = journal.holders(caller.db, caller.user_id, (i.key for i in job.items if i.key))
        if busy := next((h.edit_id for h in holders.values() if h.status == "pending"), None):
            finished = _see_through(caller, busy)
            theirs = {key for key, holder in holders.items() if holder.edit_id == busy}
            if finished and all(item.key in theirs for item in job.items):
                return Written(finished)
            document = caller.read(document.id)
            continue
        if job.base is None and document is not made_for:
            segments = (s.segment for item in job.items for s in item.change.splices)
            job = replace(job, base=take_snapshot(made_for, segments))
        items, refused = _fitting(document, job, holders)
        if not items:
            return Written(None, refused)
        with STAGE_SECONDS.labels("plan").time():
            entry, content = _record(caller, document, job, items)
            requests = _requests(document, job, items, content)
        if journal.begin(caller.db, entry, content, [item.key for item in items if item.key]):
            delivery = deliver(caller, entry, content, requests, attempt=attempt)
            if delivery.landed:
                warnings = verify_count(caller, document, delivery, items[0].change.replace_all)
                return Written(delivery.landed, refused, warnings)
            document = delivery.document or document
    raise Conflict("DOCUMENT_BUSY")


def _fitting(
    document: Document, job: Job, holders: Mapping[str, journal.Holder]
) -> tuple[list[Item], list[tuple[Item, Notice]]]:
    """The items as they apply to ``document``, and those that do not."""
    mover = _Mover(document, job)
    items, refused = [], []
    for item in job.items:
        try:
            if item.key and item.key in holders:
                edit_id, status = holders[item.key]
                key = "WRITE_UNKNOWN" if status == "unknown" else "ALREADY_APPLIED"
                raise Refused(key, edit_id=edit_id or "")
            change = mover.move(item.change)
            if job.suggest:
                refuse_unsuggestable(document, change.splices)
            items.append(item._replace(change=change))
        except Refused as refusal:
            refused.append((item, refusal.notice))
    fitting = []
    for item, splices in zip(items, fit(document, [i.change.splices for i in items]), strict=True):
        if splices:
            fitting.append(item._replace(change=replace(item.change, splices=splices)))
        else:
            refused.append((item, Notice("NO_CHANGE")))
    return fitting, refused


class _Mover:
    def __init__(self, document: Document, job: Job) -> None:
        self._accepted = job.accepted
        self._past_accepted = job.accepted and Rebase(job.accepted.snapshot, document)
        self._direct = job.base and Rebase(job.base, document)

    def move(self, change: Change) -> Change:
        if self._accepted and self._past_accepted:
            try:
                return self._past_accepted.change(self._accepted.change(change))
            except Refused:
                # The accepted changes may have been undone, or only suggested.
                pass
        return self._direct.change(change) if self._direct else change


def _record(
    caller: Caller, document: Document, job: Job, items: list[Item]
) -> tuple[Entry, Content]:
    ids = count(1)
    parts = [
        Part(item.part_id or next(ids), item.number, splices)
        for item in items
        for splices in ([item.change.splices] if item.part_id else _parts(document, item.change))
    ]
    splices = [splice for part in parts for splice in part.splices]
    content = Content(take_snapshot(document, (splice.segment for splice in splices)), parts)
    if job.suggest:
        earlier = list(pending_suggestions(document, content.before))
        content = content._replace(wide=widen(document, splices), earlier_suggestions=earlier)
    entry = Entry(
        user_id=caller.user_id,
        document_id=document.id,
        mode="suggest" if job.suggest else "edit",
        revision_id=document.revision_id,
        undoes=job.undoes,
        command=job.command,
        part_ids=[part.id for part in parts],
        views=[view.model_dump(exclude_defaults=True) for view in _views(caller, document, items)],
    )
    return entry, content


def _parts(document: Document, change: Change) -> list[tuple[Splice, ...]]:
    """A change is undone paragraph by paragraph, unless it moves the lines between them."""
    if any(s.is_structural and not s.is_whole_paragraphs(document) for s in change.splices):
        return [change.splices]
    parts: dict[tuple[int, bool], list[Splice]] = {}
    for splice in change.splices:
        parts.setdefault((splice.paragraphs(document)[0].id, splice.is_structural), []).append(
            splice
        )
    return [tuple(splices) for splices in parts.values()]


def _views(caller: Caller, document: Document, items: list[Item]) -> Iterator[ChangeView]:
    for number, group in groupby(items, key=lambda item: item.number):
        changes = [item.change for item in group]
        whole = replace(changes[0], splices=tuple(s for change in changes for s in change.splices))
        yield change_view(document, whole, number, caller.language)


def _requests(document: Document, job: Job, items: list[Item], content: Content) -> list[Request]:
    # Beside another change it could match new text, or shift the other's indexes.
    if len(items) == 1 and not job.suggest and (wanted := items[0].change.replace_all):
        return [replace_all(wanted)]
    return plan(document, content.splices, suggest=job.suggest)


def _see_through(caller: Caller, edit_id: str) -> Entry | None:
    """Waits for a write that holds one of our keys. Returns it if we had to finish it ourselves.

    Its process may be dead or merely slow. Either way its own batch can safely be sent again.
    """
    while (entry := journal.entry(caller.db, edit_id)) and entry.status == "pending":
        if now() - entry.created_at > TAKE_OVER_AFTER:
            return _take_over(caller, entry)
        sleep(_POLL_SECONDS)
    return None


def _take_over(caller: Caller, entry: Entry) -> Entry | None:
    document = open_document(caller, entry.document_id).document
    current, content = journal.entry(caller.db, entry.id), journal.content(caller.db, entry.id)
    if current is None or current.status != "pending":
        return None
    if content is None or entry.revision_id is None or not is_of(content.before, document):
        raise Conflict("WRITE_PENDING", edit_id=entry.id)
    requests = plan(document, content.splices, suggest=entry.mode == "suggest")
    return deliver(caller, entry, content, requests, doubtful=True).landed


def taking_back(content: Content) -> tuple[Snapshot, list[Item]]:
    """The text just after an edit, and an item that undoes each of its parts there."""
    inverses = iter(invert(content.splices))
    items = []
    for part in content.parts:
        change = Change(
            tool="undo", span=NOWHERE, splices=tuple(next(inverses) for _ in part.splices)
        )
        items.append(Item(part.number, change, part_id=part.id))
    return spliced(content.before, content.splices), items


def _revert(caller: Caller, job: Job, entry: Entry) -> Written:
    """Google took suggestions for direct edits, which nobody asked for."""
    journal.note_unavailable(caller.db, _project(caller), "suggestions")
    if content := journal.content(caller.db, entry.id):
        after, items = taking_back(content)
        undone = _write(
            caller, caller.read(entry.document_id), Job(items=items, base=after, undoes=entry.id)
        )
        if not undone.refused:
            journal.release(caller.db, entry.id)
            return _all_refused(job, Notice("SUGGESTIONS_UNAVAILABLE.reverted"))
    raise Conflict("SUGGESTIONS_UNAVAILABLE.not_reverted", edit_id=entry.id)


def _all_refused(job: Job, notice: Notice) -> Written:
    return Written(None, [(item, notice) for item in job.items])


def _project(caller: Caller) -> str:
    """Google grants features to a Cloud project, which is known here by its OAuth client."""
    return f"{caller.settings.google_url or ''} {caller.settings.client_id or ''}"
