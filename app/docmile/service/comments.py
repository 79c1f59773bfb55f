"""Posts highlights and findings as comments, each one once, through the writer."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from docmile.document import Document, Span
from docmile.document.threads import CommentThread, comment_threads
from docmile.edits import Change
from docmile.edits.build.comments import comment_on, cut_to_fit
from docmile.edits.build.rewrites import range_of
from docmile.edits.kinds.comment import lies_on
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.service.caller import Caller
from docmile.service.replies import chosen, comment_key, load_reply, rebase_reply
from docmile.service.schemas.results import CommentResult, Message
from docmile.store import journal
from docmile.store.proposals import StoredHighlight
from docmile.workspace.errors import NoAccess
from docmile.writer.delivery import open_document
from docmile.writer.write import NumberedChange, WriteOrder, write


def post_comments(
    caller: Caller, reply_id: str, numbers: Iterable[int] | None = None
) -> CommentResult:
    """Posts a reply's highlights, or some of them, wherever their text now is."""
    reply = load_reply(caller, reply_id)
    caller = caller.following(reply.language)
    marks = {mark.number: mark for mark in reply.marks}
    wanted = chosen(marks, numbers)
    document = open_document(caller, reply.document_id)
    rebase, posting = rebase_reply(caller, reply, document), _Posting(caller, document)
    posted = _posted_threads(caller, document)
    for number in wanted:
        mark = marks[number]
        try:
            span = rebase.exact_span(reply.places[mark.span])
            change = _comment(document, span, mark, posted)
            posting.items.append(NumberedChange(number, change, comment_key(reply, number)))
        except Refused as refusal:
            posting.refuse(number, mark.span, comment_key(reply, number), refusal.notice)
    return posting.send()


def write_comments(
    caller: Caller,
    document: Document,
    comments: Mapping[str, tuple[Span, str]],
    command: str | None = None,
) -> CommentResult:
    """Posts comments on spans of ``document``, each at most once ever under its key.

    They are numbered from 1 in the order given.
    """
    posting = _Posting(caller, document)
    for number, (key, (span, text)) in enumerate(comments.items(), 1):
        try:
            change = comment_on(document, span, cut_to_fit(text))
            posting.items.append(NumberedChange(number, change, key))
        except Refused as refusal:
            posting.refuse(number, span, key, refusal.notice)
    return posting.send(command)


def _posted_threads(caller: Caller, document: Document) -> dict[str, list[CommentThread]]:
    """The open threads that are worded as some finding was when it was posted, by that finding."""
    entries = journal.entries(caller.db, caller.user_id, document.id)
    given = (view.details.get("arguments", {}) for entry in entries for view in entry.views or ())
    wordings = {(each["finding"], each["text"]) for each in given if "finding" in each}
    by_text: dict[str, list[CommentThread]] = defaultdict(list)
    by_finding: dict[str, list[CommentThread]] = defaultdict(list)
    for thread in comment_threads(document).values():
        if not thread.resolved:
            by_text[thread.head.text].append(thread)
    for finding, text in wordings:
        by_finding[finding] += by_text[text]
    return by_finding


def _comment(
    document: Document, span: Span, mark: StoredHighlight, posted: Mapping[str, list[CommentThread]]
) -> Change:
    """A highlight's comment. One that is on its words already, in any language, is refused."""
    finding, text = mark.key or mark.replacement or "", cut_to_fit(mark.comment)
    place = range_of(document, [span])
    if any(lies_on(thread, place) for thread in posted.get(finding, ())):
        raise Refused("ALREADY_POSTED")
    arguments = {"paragraph_id": span.paragraph_id, "text": text, "finding": finding}
    return replace(comment_on(document, span, text), arguments=arguments)


class _Posting:
    """The comments of one write, and those that were refused."""

    def __init__(self, caller: Caller, document: Document) -> None:
        if not document.suggestions_inline:
            raise NoAccess("NO_ACCESS.write")
        self._caller, self._document = caller, document
        self.items: list[NumberedChange] = []
        self._rejected: list[Message] = []
        self._already_posted: list[str] = []

    def refuse(self, number: int, span: Span, key: str | None, notice: Notice) -> None:
        if notice.code == "ALREADY_APPLIED":
            notice = Notice("ALREADY_POSTED")
        self._already_posted += [key] if key and notice.code == "ALREADY_POSTED" else []
        self._rejected.append(Message.of(notice, self._caller.language, span.paragraph_id, number))

    def send(self, command: str | None = None) -> CommentResult:
        caller = self._caller
        written = write(caller, self._document, WriteOrder(items=self.items, command=command))
        for item, notice in written.refused:
            self.refuse(item.number, item.change.span, item.key, notice)
        # Or they would be posted again once someone has resolved them.
        journal.claim(caller.db, caller.user_id, self._already_posted)
        entry = written.entry
        return CommentResult(
            edit_id=entry.id if entry else None,
            posted=[view.number for view in (entry and entry.views) or ()],
            rejected=sorted(self._rejected, key=lambda message: message.number or 0),
        )
