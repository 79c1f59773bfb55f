"""The job that an engine is given, its proposal, and the checked result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol

from docmile.assistant.citations import Claim
from docmile.assistant.routing import Instruction, Route
from docmile.assistant.tasks import Task
from docmile.checks.finding import CheckName, Finding
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Document, Paragraph, Selection, Span, Tab
from docmile.messages import Language, Notice
from docmile.settings import Settings
from docmile.text.detection import language_of

if TYPE_CHECKING:  # A question loads neither.
    from docmile.edits import Change
    from docmile.tools import Verdict


IDS_PER_DOCUMENT = 1_000_000
"""Paragraph 7 of the second document is cited as 1000007, so an id says whose it is."""


class Turn(NamedTuple):
    """An earlier exchange. Its citations are there only while they are still valid."""

    instruction: str
    reply: str


class StepReport(NamedTuple):
    """What work in steps is about to do."""

    number: int
    function: str
    notice: Notice


@dataclass(frozen=True)
class Job:
    """One task on one document, whether an instruction asked for it or an audit."""

    document: Document
    task: Task
    scope: Selection
    """The text that the task is about, and all that it may change; empty for the whole document."""
    language: Language
    """The language to reply in."""
    style: HouseStyle
    settings: Settings
    instruction: Instruction = field(default_factory=Instruction.blank)
    history: Sequence[Turn] = ()
    tab: Tab | None = None
    """The one that the person names or is in."""
    on_text: Callable[[str], object] = lambda piece: None
    on_progress: Callable[[int, int], object] = lambda done, total: None
    on_step: Callable[[StepReport], object] | None = None
    others: Sequence[Document] = ()
    """The other documents that work in steps may read. None is ever edited."""
    reviewed: Sequence[Finding] | None = None
    """The findings of the last review, when the instruction says to mend them."""

    @classmethod
    def of(cls, route: Route, document: Document, style: HouseStyle, settings: Settings) -> "Job":
        language = route.intent.language
        return cls(document, route.task, route.scope, language, style, settings, route.instruction)

    @property
    def documents(self) -> tuple[Document, ...]:
        """The open one first."""
        return self.document, *self.others

    def cited(self, id_: int) -> tuple[Document, Paragraph]:
        """What an id in an answer stands for."""
        place, own_id = divmod(id_, IDS_PER_DOCUMENT)
        return self.documents[place], self.documents[place][own_id]

    @cached_property
    def text_language(self) -> Language:
        return language_of(self.document, self.language)

    @property
    def scope_ids(self) -> list[int] | None:
        """None for the whole document."""
        return [span.paragraph_id for span in self.scope] or None

    @property
    def is_one_off(self) -> bool:
        """Whether it adds or moves text, so that it cannot be asked of each part in turn."""
        return self.task.tools == "any" and self.instruction.adds_or_moves

    @property
    def points_at_scope(self) -> bool:
        """Whether the instruction names the scope, or says "this" of a selection."""
        return bool(self.scope and (self.instruction.target or self.instruction.says("here")))

    @property
    def covers_everything(self) -> bool:
        """Whether an answer could be wrong if any paragraph were left unread."""
        said, summarises = self.instruction, self.task.summarises
        if said.revises_answer or self.points_at_scope:
            return False
        if said.is_draft:
            return True
        vague = not said.names_a_subject and bool(summarises or said.says("gist"))
        return said.says("exhaustive") or ((summarises == "always" or vague) and not self.scope)


@dataclass(frozen=True)
class Draft:
    """Changes and highlights as an engine proposed them for one part of the document."""

    changes: Sequence[object] = ()
    """In the shapes of CHANGES.json, or ``Finding``s to fix. A model's may be anything at all."""
    highlights: Sequence[object] = ()
    """``Finding``s, or whatever a model wrote."""
    scope: Selection = ()
    """What they may touch; empty for the whole document."""
    source: "Source | None" = None
    """None for our own rules, which get the anchor and scope checks only."""
    undone: Sequence[Notice] = ()
    """The parts of the instruction that are not carried out."""


class Source(NamedTuple):
    """What a model was shown for a draft."""

    prompt_input: str
    shown: Mapping[int, Span]
    tagged: frozenset[int] = frozenset()
    """The paragraphs that were shown with inline tags."""
    code: bool = False
    """Whether the instruction was about code, which is left alone otherwise."""


class Coverage(NamedTuple):
    """Which checks ran, and on which paragraphs if not on all."""

    checks: Sequence[CheckName]
    paragraph_ids: Sequence[int] | None = None


@dataclass
class Proposal:
    """An engine's whole response to a job, before any check."""

    answer: str | None = None
    drafts: list[Draft] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    read_all: bool = False
    """Whether every paragraph of the document was read."""
    coverage: Coverage | None = None


@dataclass(frozen=True)
class JobResult:
    """What is left of a proposal once it has been checked."""

    answer: str
    verdicts: "Sequence[Verdict]" = ()
    marks: Sequence[Finding] = ()
    warnings: Sequence[Notice] = ()
    read_all: bool = False
    """Whether every paragraph of the document was read."""
    claims: Sequence[Claim] = ()
    worked_out: str = ""
    """What tools have counted or calculated for the answer, which it may state."""
    coverage: Coverage | None = None

    @property
    def changes(self) -> "list[Change]":
        return [verdict.change for verdict in self.verdicts if verdict.change]


Complaint = tuple[object, Notice]
"""A change, and why it was refused."""


class Engine(Protocol):
    def answer(self, job: Job) -> Proposal:
        """Text with citations, also passed piece by piece to ``job.on_text``."""

    def propose(self, job: Job) -> Proposal:
        """Highlights or changes."""

    def revise(self, job: Job, refused: Sequence[tuple[Draft, Sequence[Complaint]]]) -> list[Draft]:
        """For each draft, another try at the changes that were refused; it may have none."""
