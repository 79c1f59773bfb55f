"""What an engine is given and what it gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from docmile.assistant.routing import Route
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Document, Selection, Span
from docmile.messages import Language, Notice
from docmile.settings import Settings
from docmile.text.detection import guess_language

_SAMPLED_PARAGRAPHS, _SAMPLED_CHARACTERS = 12, 200


class Turn(NamedTuple):
    """An earlier exchange. Its citations are there only while they are still valid."""

    instruction: str
    reply: str


@dataclass(frozen=True)
class Job:
    document: Document
    route: Route
    style: HouseStyle
    settings: Settings
    history: Sequence[Turn] = ()
    on_text: Callable[[str], object] = lambda piece: None
    on_progress: Callable[[int, int], object] = lambda done, total: None

    @property
    def language(self) -> Language:
        """The language to reply in."""
        return self.route.intent.language

    @cached_property
    def text_language(self) -> Language:
        return language_of(self.document, self.language)

    @property
    def scope_ids(self) -> list[int] | None:
        """None for the whole document."""
        return self.route.intent.target_paragraphs or None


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


class Source(NamedTuple):
    """What a model was shown for a draft."""

    prompt_input: str
    shown: Mapping[int, Span]
    tagged: frozenset[int] = frozenset()
    """The paragraphs that were shown with inline tags."""
    code: bool = False
    """Whether the instruction was about code, which is left alone otherwise."""


@dataclass
class Proposal:
    """An engine's whole response to a job, before any check."""

    answer: str | None = None
    drafts: list[Draft] = field(default_factory=list)
    warnings: list[Notice] = field(default_factory=list)
    read_all: bool = False
    """Whether every paragraph of the document was read."""


Complaint = tuple[object, Notice]
"""A change, and why it was refused."""


class Engine(Protocol):
    def answer(self, job: Job) -> Proposal:
        """Text with citations, also passed piece by piece to ``job.on_text``."""

    def propose(self, job: Job) -> Proposal:
        """Highlights or changes."""

    def revise(self, job: Job, refused: Sequence[tuple[Draft, Sequence[Complaint]]]) -> list[Draft]:
        """For each draft, another try at the changes that were refused; it may have none."""


def language_of(document: Document, default: Language) -> Language:
    """A quick guess, from a few paragraphs."""
    written = [paragraph.text for paragraph in document.paragraphs if len(paragraph.text) > 3]
    sample = written[:: len(written) // _SAMPLED_PARAGRAPHS + 1]
    return guess_language(" ".join(text[:_SAMPLED_CHARACTERS] for text in sample), default)
