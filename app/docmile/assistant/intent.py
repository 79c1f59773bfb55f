"""What an instruction asks for, as it is told to the caller."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from docmile.messages import Language

IntentMode = Literal["CHAT_ONLY", "REFERENCE_HIGHLIGHT", "UPDATE_BY_ID", "REWRITE"]
ResponseStyle = Literal["concise", "bullet_points", "detailed"]
Strategy = Literal["errors", "mentions", "suggestions", "structure", "consistency", "all"]
Modification = Literal["fix", "improve", "expand", "simplify", "translate", "edit"]
ScopeKind = Literal["selection", "paragraph", "document"]
TaskName = ResponseStyle | Strategy | Modification | Literal["rewrite"]
TaskKind = Literal["chat", "highlight", "rewrite"] | Modification


class Intent(BaseModel):
    """How an instruction was understood."""

    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)

    thought: str
    """Why it was understood so, in the instruction's language."""
    mode: IntentMode
    confidence: float
    response_style: ResponseStyle | None = None
    highlight_strategy: Strategy | None = None
    modification_type: Modification | None = None
    keywords: list[str] = []
    """The terms to find, or the old and the new text of a literal change."""
    target_paragraphs: list[int] = []
    """The paragraphs selected or named; empty for the whole document."""
    scope: ScopeKind = "document"
    requires_confirmation: bool = False
    is_question: bool = False
    language: Language = "en"
    """The instruction's language, in which the reply is given."""
    routed_by: Literal["rules", "model"] = "rules"
    in_steps: bool = False
    """Whether a model reads and edits in several steps, and so may both answer and change."""
    as_suggestion: bool = False
    """Whether it says to write its changes as suggestions."""
    is_draft: bool = False
    """Whether the answer is a text of its own, such as an email, to copy or to save."""

    @property
    def writes(self) -> bool:
        return self.mode in ("UPDATE_BY_ID", "REWRITE")

    @property
    def task(self) -> TaskKind:
        if self.mode == "CHAT_ONLY":
            return "chat"
        if self.mode == "REFERENCE_HIGHLIGHT":
            return "highlight"
        return self.modification_type or "rewrite"
