"""What the use cases return. The API and ``--json`` print these as they are.

Offsets count code points in a paragraph's ``text``.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from docmile.checks.finding import CheckName, Severity
from docmile.document import Document, Region, Span
from docmile.messages import Language, Notice

Access = Literal["edit", "comment", "read"]
Rating = Literal["up", "down"]


class Result(BaseModel):
    # Schemas are built on first use, so that a command pays only for those it prints.
    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)


class Message(Result):
    """A warning, or the reason why a change was rejected."""

    code: str
    message: str
    paragraph_id: int | None = None
    number: int | None = None
    """The change that it is about, counted from 1."""
    old_text: str | None = None
    """With ``MEANING_CHANGED``, the words of the old text that differ, if it has any."""
    new_text: str | None = None
    """With ``MEANING_CHANGED``, those of the new text."""

    @classmethod
    def of(
        cls,
        notice: Notice,
        language: Language,
        paragraph_id: int | None = None,
        number: int | None = None,
    ) -> Self:
        text = notice.text(language)
        return cls(code=notice.code, message=text, paragraph_id=paragraph_id, number=number)


class Place(Result):
    """Text that an editor can reveal."""

    paragraph_id: int
    start: int
    end: int
    tab_id: str | None
    segment_id: str | None
    region: Region
    path: list[int]
    """Positions in Google's JSON from the segment down: table, row, cell, …, paragraph."""
    text: str
    """The text between the offsets."""

    @classmethod
    def of(cls, document: Document, span: Span) -> Self:
        return cls(**document.place_of(span))


class Citation(Result):
    paragraph_id: int
    place: Place
    supported: bool | None = None
    """False if a claim that cites it is unsupported; null when nothing could judge."""
    document_id: str = ""
    """Empty only in a reply that was stored before citations named their document."""
    title: str = ""
    url: str | None = None
    """Where to open it, if it is a Google Doc other than the open one."""
    marker: int = 0
    """Its number in the answer: ``paragraph_id``, plus some millions in another document."""


class ClaimView(Result):
    """A sentence of an answer, or the part of one that a citation ends."""

    start: int
    end: int
    """Offsets in the ``answer``, in code points."""
    text: str
    paragraph_ids: list[int]
    supported: bool | None
    """Whether those paragraphs back it; null when nothing could judge."""


class MendView(Result):
    """One way to end a disagreement. ``replacement`` would stand for the text of ``place``."""

    place: Place
    replacement: str


class Highlight(Result):
    number: int
    paragraph_id: int
    text_to_highlight: str
    severity: Severity
    comment: str
    start: int
    end: int
    replacement: str | None = None
    key: str | None = None
    """Dismissing this key hides the highlight for good."""
    place: Place
    rule: str | None = None
    check: CheckName | None = None
    """Null for a mention."""
    related: list[Place] = []
    """The other places that it is about."""
    mends: list[MendView] = []
    """In place of a ``replacement``, when a person must choose. Numbered from 1."""


class Checked(Result):
    """Which checks ran, and on what."""

    checks: list[CheckName]
    scope: Literal["document", "part"]
    paragraph_ids: list[int] | None = None
    """Those of the part."""

    @classmethod
    def of(cls, checks: Iterable[CheckName], part: Iterable[int] | None = None) -> Self:
        ids = None if part is None else sorted(set(part))
        return cls(checks=list(checks), scope="part" if ids else "document", paragraph_ids=ids)

    def text(self, language: Language) -> str:
        names = "; ".join(Notice(f"CHECK_NAME.{name}").text(language) for name in self.checks)
        count = len(self.paragraph_ids or ())
        return Notice(f"CHECKED.{self.scope}", checks=names, count=count).text(language)


class DiffPart(Result):
    kind: Literal["keep", "delete", "insert"]
    text: str


class Occurrence(Result):
    """One of the places of a change that is made at each occurrence of a term."""

    number: int
    place: Place
    tab: str
    """The title of its tab."""
    before: str
    after: str
    replacement: str | None = None
    """What its text becomes. Null if only its look changes."""


class MoveView(Result):
    """A move as it is best shown. The change's own ``diff`` has its text twice."""

    text: str
    """The paragraphs that move, with any new numbers."""
    diff: list[DiffPart]
    """What else changes with it: other numbers, and references."""


class ChangeView(Result):
    """One change, as it will be or was written."""

    number: int
    paragraph_id: int
    tool: str
    """``find_replace``, ``rewrite``, or the name of a structural tool."""
    find: str | None = None
    replace: str | None = None
    original_text: str | None = None
    new_text: str | None = None
    reason: str | None = None
    arguments: dict[str, Any] = {}
    """A structural tool's own fields."""
    diff: list[DiffPart]
    """Word by word, with some unchanged text around. An ellipsis stands for more of it."""
    move: MoveView | None = None
    """For a move, whose first note in ``formatting`` says where it goes."""
    formatting: list[str] = []
    """In words, what the diff cannot show: new emphasis, links, heading levels and bullets."""
    warnings: list[Message] = []
    held: bool = False
    """Whether it may alter the meaning. It is written only if it is accepted by its number."""
    needs: Access = "edit"
    """In a proposal, the least access to the document with which it can be written directly."""
    can_suggest: bool = True
    """In a proposal, false if Google Docs cannot show it as a suggestion."""
    recovery: list[str] = []
    """The steps that it took to find the change's target."""
    cell: str | None = None
    """In a proposal, the labels of the row and column of the cell that it edits."""
    occurrences: list[Occurrence] = []
    """In a proposal, the places of a change that has several, if they are few enough to list."""
    place: Place | None = None
    address: str | None = None
    """Where the tab or the document that it made can be opened, once it is written."""


class ApplyResult(Result):
    """The outcome of a write: given changes, an accepted proposal or an undo."""

    edit_id: str | None
    """Null when nothing was written."""
    applied: list[ChangeView]
    rejected: list[Message]
    warnings: list[Message]
    suggested: bool = False
    address: str | None = None
    """That of the first tab or document that was made."""


class Preview(Result):
    """Given changes, checked and waiting to be accepted."""

    document_id: str
    revision_id: str | None
    proposal_id: str | None
    """What ``accept`` takes. Null when no change can be made."""
    changes: list[ChangeView]
    rejected: list[Message]
    warnings: list[Message]
    requires_confirmation: bool


class CommentResult(Result):
    posted: list[int]
    """The numbers of the highlights that became comments."""
    rejected: list[Message]
    edit_id: str | None = None
    """What ``undo`` takes. Null when nothing was posted."""


class HistoryEntry(Result):
    edit_id: str
    created_at: datetime
    kind: Literal["edit", "suggestion", "undo"]
    status: Literal["applied", "undone", "partly_undone", "pending", "unknown", "expired"]
    settled: bool = False
    """Whether its suggestions have all been accepted or rejected in Docs."""
    summary: str
    undoes: str | None = None
    undoable: bool
    changes: list[ChangeView]


class History(Result):
    document_id: str
    edits: list[HistoryEntry]
    """Newest first."""
    warnings: list[Message] = []
    """Why the document could not be opened, in which case no edit shows its text."""


class Usage(Result):
    model: str
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    total_tokens: int = 0
