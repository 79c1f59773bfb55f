"""The tasks: for each thing that can be asked, its prompt, model settings, tools and limits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Final, Literal, NamedTuple

from docmile.assistant.intent import IntentMode, TaskKind, TaskName
from docmile.checks.finding import OFFLINE_CHECKS, CheckName
from docmile.models import Thinking


class LengthLimit(NamedTuple):
    """How much a text may shrink and grow, in per cent."""

    least: int
    most: int
    blocks: bool = False
    slack: int = 4
    """Characters that never count, without which no short text could change at all."""


@dataclass(frozen=True)
class Task:
    """All that sets one task apart. Engines and the validator read these fields, never a name."""

    name: TaskName
    kind: TaskKind
    """Names its file in ``prompting/prompts/``, and its row in the statistics."""
    temperature: float
    thinking: Thinking = "low"
    """More only where the model has to weigh one part of a document against another."""
    mode: IntentMode = "UPDATE_BY_ID"
    tools: Literal["corrections", "rewording", "any"] | None = None
    highlights: bool = False
    """Whether a model's reply may have them."""
    tags: bool = False
    """Whether a model is shown inline styles, to carry them over to its new text."""
    spares_code: bool = False
    """Whether code is left alone even when it is the scope, unless the instruction names it."""
    length: LengthLimit | None = None
    resembles_original: bool = False
    translates: bool = False
    judges_formatting: bool = True
    """Whether formatting that the instruction does not speak of needs confirmation."""
    adds_text: bool = False
    """Whether it may bring in figures from the rest of the document."""
    may_remove: bool = False
    """Whether figures may go with text that it is told to remove or move."""
    summarises: Literal["always", "without_subject"] | None = None
    offline: Literal["quotes", "checks", "search", "literal_edits"] | None = None
    """How it is done with no model, if it can be."""
    checks: tuple[CheckName, ...] = ()
    checks_beside_model: tuple[CheckName, ...] = ()
    """Those that run with a model too, since rules find their faults for certain."""
    finds_contradictions: bool = False
    """Whether a model looks for them, for which it must see the whole document at once."""
    reads_parts: bool = True
    """Whether it must also read each part of a long document closely."""
    nothing_found: str = "ANSWER.no_changes"

    @property
    def answers(self) -> bool:
        return self.mode == "CHAT_ONLY"

    @property
    def keeps_meaning(self) -> bool:
        """Whether it changes only how things are said, unlike an edit that was asked for."""
        return self.writes and not self.may_remove

    @property
    def reviews(self) -> bool:
        """Whether it looks for more than errors of language, so that its reply must say what."""
        return "structure" in self.checks

    @property
    def lengthens(self) -> bool:
        return self.length is not None and self.length.least > 0

    @property
    def writes(self) -> bool:
        return self.tools is not None


_ERRORS: Final = ("proofreading", "style")
_STYLE: Final = ("style",)
_STRUCTURE: Final = ("structure",)
_SUBSTANCE: Final = ("structure", "consistency")

_answer = partial(Task, kind="chat", mode="CHAT_ONLY", temperature=0.3, offline="quotes")
_review = partial(
    Task, kind="highlight", mode="REFERENCE_HIGHLIGHT", temperature=0.1, highlights=True,
    offline="checks", checks=OFFLINE_CHECKS, checks_beside_model=("style", "consistency"),
    nothing_found="ANSWER.no_remarks",
)  # fmt: skip
_rewording = partial(Task, tools="rewording", tags=True, resembles_original=True)

_TASKS = (
    _answer("concise"),
    _answer("bullet_points", summarises="always"),
    _answer("detailed", thinking="medium", summarises="without_subject"),
    _review("all", thinking="high", checks_beside_model=(*_STYLE, *_SUBSTANCE),
            finds_contradictions=True, nothing_found="ANSWER.clean"),
    _review("consistency", thinking="high", checks=_SUBSTANCE, checks_beside_model=_SUBSTANCE,
            finds_contradictions=True, reads_parts=False, nothing_found="ANSWER.consistent"),
    _review("errors", checks=_ERRORS, checks_beside_model=_STYLE, nothing_found="ANSWER.clean"),
    _review("suggestions"),
    _review("structure", thinking="medium", checks=_STRUCTURE,
            checks_beside_model=_STRUCTURE),
    _review("mentions", offline="search", checks_beside_model=(),
            nothing_found="ANSWER.no_mentions"),
    Task("fix", "fix", temperature=0, tools="corrections", highlights=True,
         length=LengthLimit(-10, 10, blocks=True), offline="checks", checks=_ERRORS,
         checks_beside_model=_STYLE, nothing_found="ANSWER.clean"),
    _rewording("improve", "improve", temperature=0.5, length=LengthLimit(-30, 40)),
    _rewording("simplify", "simplify", temperature=0.4, length=LengthLimit(-60, 10)),
    _rewording("expand", "expand", temperature=0.5, adds_text=True,
               length=LengthLimit(10, 200, blocks=True, slack=0)),
    Task("translate", "translate", temperature=0.3, tools="rewording", tags=True, spares_code=True,
         translates=True),
    Task("edit", "edit", temperature=0.1, tools="any", adds_text=True, may_remove=True,
         thinking="medium", offline="literal_edits"),
    Task("rewrite", "rewrite", temperature=0.7, mode="REWRITE", tools="any", tags=True,
         thinking="medium", adds_text=True),
)  # fmt: skip
TASKS: Mapping[TaskName, Task] = {task.name: task for task in _TASKS}
