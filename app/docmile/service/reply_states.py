"""Tells what has become of replies' changes and highlights, from the journal and the document."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from docmile.checks.finding import CheckName
from docmile.checks.review import review
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Document, Span
from docmile.edits import Change
from docmile.edits.rebase.places import Rebase
from docmile.errors import Refused
from docmile.service import style
from docmile.service.caller import Caller
from docmile.service.read import layout_of
from docmile.service.replies import (
    change_key,
    chosen,
    comment_key,
    fix_key,
    load_reply,
    past_accepted,
    refuse_outdated_mends,
)
from docmile.service.schemas.results import Access
from docmile.service.schemas.states import (
    DocumentState,
    ItemState,
    ReplyState,
    SpanView,
)
from docmile.service.write_states import WriteStates, signs_of_writing
from docmile.store import conversations, journal, proposals
from docmile.store.proposals import StoredHighlight, StoredReply
from docmile.workspace.ids import document_id
from docmile.writer.delivery import open_document


def document_state(
    caller: Caller, doc: str, reply_ids: Iterable[str], known_parts: Collection[str] | None = None
) -> DocumentState:
    """The state of some replies' items, in one read.

    Given ``known_parts``, the rest of the same revision's layout comes too.
    """
    document = open_document(caller, document_id(doc))
    written = WriteStates(caller, document)
    checks = _Checks(document, style.effective_style(caller))
    stored = (proposals.load(caller.db, caller.user_id, id_) for id_ in dict.fromkeys(reply_ids))
    return DocumentState(
        revision_id=document.revision_id,
        access=_access(document),
        replies=[
            _ReplyReader(caller, document, reply, written, checks).state()
            for reply in stored
            if reply and reply.document_id == document.id
        ],
        layout=None if known_parts is None else layout_of(document, known_parts),
    )


def set_aside(
    caller: Caller, reply_id: str, changes: Iterable[int], highlights: Iterable[int], *, aside: bool
) -> None:
    """Discards changes and dismisses highlights, or with ``aside`` false brings them back."""
    reply = load_reply(caller, reply_id)
    keys = {mark.number: mark.key for mark in reply.marks}
    highlights = chosen(keys, highlights)
    items = [("change", n) for n in chosen(range(1, len(reply.changes) + 1), changes)]
    items += [("highlight", n) for n in highlights if not keys[n]]
    if lasting := [key for n in highlights if (key := keys[n])]:
        (style.dismiss if aside else style.bring_back)(caller, lasting)
    conversations.set_discarded(caller.db, caller.user_id, reply.id, items, aside)


def _access(document: Document) -> Access:
    if not document.suggestions_inline:
        return "read"
    return "edit" if document.revision_id else "comment"


class _Checks:
    """What the checks say of the document as it is. Each is run once, and only if asked about."""

    def __init__(self, document: Document, house_style: HouseStyle) -> None:
        self.dismissed = frozenset(house_style.dismissed)
        self._document, self._style = document, house_style
        self._found: dict[CheckName, set[tuple[str | None, int]]] = {}

    def finds(self, check: CheckName, key: str | None, paragraph_id: int) -> bool:
        if check not in self._found:
            findings = review(self._document, self._style, [check]).findings
            self._found[check] = {(found.key, found.span.paragraph_id) for found in findings}
        return (key, paragraph_id) in self._found[check]


class _ReplyReader:
    """Works out the state of each item of one reply."""

    def __init__(
        self,
        caller: Caller,
        document: Document,
        reply: StoredReply,
        written: WriteStates,
        checks: _Checks,
    ) -> None:
        self._caller, self._document, self._reply = caller, document, reply
        self._written, self._checks = written, checks
        keys = [change_key(reply, n) for n in range(1, len(reply.changes) + 1)]
        keys += [key(reply, m.number) for m in reply.marks for key in (fix_key, comment_key)]
        self._taken = journal.holders(caller.db, caller.user_id, keys)
        self._discarded = conversations.discarded(caller.db, caller.user_id, reply.id)
        self._is_current = bool(reply.revision_id) and reply.revision_id == document.revision_id
        self._rebase = Rebase(reply.snapshot, document)
        self._accepted = past_accepted(caller, reply, written.edits)
        self._past_accepted = self._accepted and Rebase(self._accepted.snapshot, document)

    def state(self) -> ReplyState:
        return ReplyState(
            reply_id=self._reply.id,
            changes=self._changes(),
            highlights=[self._highlight(mark) for mark in self._reply.marks],
        )

    def _changes(self) -> list[ItemState]:
        changes = dict(enumerate(self._reply.changes, 1))
        states = {number: self._change(number, change) for number, change in changes.items()}
        outdated = {n: changes[n].steps for n in states if states[n].state == "outdated"}
        for n, signs in signs_of_writing(self._reply.snapshot, outdated, self._document).items():
            if signs == {True}:
                states[n] = ItemState(number=n, state="already_made")
        return list(states.values())

    def _change(self, number: int, change: Change) -> ItemState:
        if holder := self._taken.get(change_key(self._reply, number)):
            left_out = sorted(self._discarded[f"occurrence/{number}"])
            found = self._written.state(number, holder.edit_id)
            return found.model_copy(update={"left_out": left_out})
        if number in self._discarded["change"]:
            return ItemState(number=number, state="discarded")
        if self._is_current:
            return _open(number, change.span)
        try:
            return _open(number, self._moved(change))
        except Refused as refusal:
            return self._outdated(number, refusal)

    def _moved(self, change: Change) -> Span:
        """Where the change now is. Unlike accepting it, this does not pay to read later writes."""
        place = self._reply.places[change.span]
        if self._accepted and self._past_accepted:
            with suppress(Refused):
                moved = self._past_accepted.change(self._accepted.change(change))
                return self._past_accepted.span(self._accepted.range(place)) or moved.span
        moved = self._rebase.change(change)
        return self._rebase.span(place) or moved.span

    def _highlight(self, mark: StoredHighlight) -> ItemState:
        number = mark.number
        if holder := self._taken.get(fix_key(self._reply, number)):
            return self._written.state(number, holder.edit_id)
        if holder := self._taken.get(comment_key(self._reply, number)):
            found = self._written.state(number, holder.edit_id)
            posted = found.state == "applied"
            return found.model_copy(update={"state": "commented"}) if posted else found
        if mark.key in self._checks.dismissed or number in self._discarded["highlight"]:
            return ItemState(number=number, state="dismissed")
        try:
            return _open(number, self._standing(mark))
        except Refused as refusal:
            if any(self._reads(*fix) for fix in (*mark.mends, (mark.span, mark.replacement))):
                return ItemState(number=number, state="already_made")
            return self._outdated(number, refusal)

    def _standing(self, mark: StoredHighlight) -> Span:
        """Where a finding is now. Raises ``Refused`` if it may no longer hold."""
        refuse_outdated_mends(self._reply, mark, self._rebase)
        span = self._rebase.exact_span(self._reply.places[mark.span])
        check = None if self._is_current else mark.check
        if check and not self._checks.finds(check, mark.key, span.paragraph_id):
            raise Refused("STALE.cured")
        return span

    def _reads(self, span: Span, text: str | None) -> bool:
        """Whether that text has taken the span's place."""
        now = self._rebase.span(self._reply.places[span])
        return now is not None and self._document.text_of(now) == text

    def _outdated(self, number: int, refusal: Refused) -> ItemState:
        reason = refusal.notice.text(self._caller.language)
        return ItemState(number=number, state="outdated", reason=reason)


def _open(number: int, span: Span) -> ItemState:
    return ItemState(number=number, state="open", span=SpanView(**span._asdict()))
