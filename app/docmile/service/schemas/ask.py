"""What goes into an ask and what comes out of it."""

from collections.abc import Callable
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from docmile import limits
from docmile.assistant.intent import Intent
from docmile.service.schemas.results import (
    ApplyResult,
    ChangeView,
    Checked,
    Citation,
    ClaimView,
    Highlight,
    Message,
    Result,
    Usage,
)
from docmile.service.schemas.selections import Selected


class AskRequest(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)

    instruction: Annotated[
        str, StringConstraints(pattern=r"\S", max_length=limits.INSTRUCTION_CHARACTERS)
    ]
    selection: Selected | None = None
    tab: str | None = Field(default=None, max_length=200)
    """The id or the title of the tab that the person is in, where new text goes unless told."""
    with_documents: list[Annotated[str, Field(max_length=2000)]] = Field(
        [], max_length=limits.OTHER_DOCUMENTS
    )
    """Other documents or folders to read, by id or address. None of them is ever edited."""
    mode: Literal["edit", "chat"] = "edit"
    """Nothing is ever changed in chat mode."""
    apply: bool = False
    """Write the changes at once, unless they need confirmation."""
    suggest: bool = False
    """Like ``apply``, as suggestions."""
    apply_fixes: bool = False
    """Like ``apply``, but only for a fix, and only its changes that have no warning."""
    confirm: bool = False
    """Confirms beforehand a rewrite or a deletion, but never a change of meaning."""
    dry_run: bool = False
    """Call no model and write nothing; give the intent and the context."""
    conversation_id: str | None = Field(default=None, pattern=r"^[\w-]{1,64}$")
    """From an earlier result, so that this instruction can follow up on it."""


class AskResult(Result):
    intent: Intent
    answer: str
    """Plain text with ``[[§ID]]`` citations; for highlights and changes, a line about them."""
    citations: list[Citation] = Field(default_factory=list)
    claims: list[ClaimView] = Field(default_factory=list)
    """The sentences of a model's answer, each with whether the document backs it."""
    highlights: list[Highlight] = Field(default_factory=list)
    """In a review, the gravest first."""
    changes: list[ChangeView] = Field(default_factory=list)
    rejected: list[Message] = Field(default_factory=list)
    warnings: list[Message] = Field(default_factory=list)
    checked: Checked | None = None
    """For a review or a fix."""
    has_selection: bool
    used_full_context: bool
    """Whether every paragraph of the document was read for this reply."""
    proposal_id: str | None = None
    """What ``accept`` takes. Null when there are no changes."""
    edit_id: str | None = None
    """Null unless something was written."""
    address: str | None = None
    """That of the tab or the document that was made."""
    usage: Usage
    reply_id: str | None = None
    """Null for a dry run."""
    conversation_id: str | None = None
    document_id: str
    revision_id: str | None
    requires_confirmation: bool = False
    """Whether any change is not written unless a person confirms."""
    applied: list[int] = Field(default_factory=list)
    """The numbers of the changes that were written."""
    context: str | None = None
    """In a dry run, the text that a model would get."""

    @property
    def unwritten(self) -> list[ChangeView]:
        written = set(self.applied)
        return [change for change in self.changes if change.number not in written]

    def with_warnings(self, *warnings: Message) -> Self:
        return self.model_copy(update={"warnings": [*self.warnings, *warnings]})

    def with_written(self, written: ApplyResult) -> Self:
        """The reply once some of its changes are written, with no warning said twice."""
        said = set(self.warnings)
        return self.model_copy(
            update={
                "edit_id": written.edit_id or self.edit_id,
                "address": written.address or self.address,
                "applied": [*self.applied, *(change.number for change in written.applied)],
                "rejected": [*self.rejected, *written.rejected],
                "warnings": [*self.warnings, *(w for w in written.warnings if w not in said)],
            }
        )


class IntentEvent(Result):
    type: Literal["intent"] = "intent"
    intent: Intent


class DeltaEvent(Result):
    """The next piece of an answer. The pieces add up to the result's ``answer``."""

    type: Literal["delta"] = "delta"
    text: str


class ProgressEvent(Result):
    """How many parts of a long document are done, or which step is being taken."""

    type: Literal["progress"] = "progress"
    done: int
    total: int
    """In steps, the most that may be taken."""
    step: str | None = None
    """In steps, the function that is about to run, or ``think`` while the model works."""
    message: str | None = None
    """That step in words."""


Event = IntentEvent | DeltaEvent | ProgressEvent
Listener = Callable[[Event], None]
"""Called on the asking thread. It may raise to stop the work."""
