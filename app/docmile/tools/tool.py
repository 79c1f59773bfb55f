"""What a tool is: its arguments, a function from a document to a change, and its traits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from docmile import limits
from docmile.document import Document, Paragraph, Selection
from docmile.edits import Change


def _not_boolean(value: object) -> object:
    return None if isinstance(value, bool) else value


Number = Annotated[int, BeforeValidator(_not_boolean), Field(gt=-(2**31), lt=2**31)]
Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]
Quotation = Annotated[Text, Field(min_length=1)]
Name = Annotated[Text, Field(pattern=r"\S")]


class Arguments(BaseModel):
    """A change as a person writes it in CHANGES.json, and as a model replies."""

    model_config = ConfigDict(frozen=True, defer_build=True, coerce_numbers_to_str=True)
    tool: str


class Options(NamedTuple):
    """What Docmile settles about a change, and its arguments cannot."""

    scope: Selection | None = None
    tags: bool = False
    """Whether new text has light inline tags."""
    every: bool = False
    """Whether a repeated quotation means each occurrence, instead of being ambiguous."""


class Fit(IntEnum):
    """How well a tool suits some paragraphs."""

    NONE = 0
    POSSIBLE = 1
    GOOD = 2
    BEST = 3


def anywhere(document: Document, target: Sequence[Paragraph]) -> Fit:
    return Fit.POSSIBLE


def in_prose(document: Document, target: Sequence[Paragraph]) -> Fit:
    return Fit.POSSIBLE if any(p.id not in document.code_ids for p in target) else Fit.NONE


def in_code(document: Document, target: Sequence[Paragraph]) -> Fit:
    code = [paragraph.id in document.code_ids for paragraph in target]
    return Fit.NONE if not any(code) else Fit.GOOD if all(code) else Fit.POSSIBLE


@dataclass(frozen=True)
class Tool:
    """One kind of change. Code elsewhere reads these attributes, and never lists tools by name."""

    arguments: type[Arguments]
    build: Callable[[Document, Any, Options], Change]
    """Makes the change from an instance of ``arguments``, or raises ``Refused``."""
    rank: int = 1000
    """Of tools that fit equally well, the lowest is offered first."""
    fit: Callable[[Document, Sequence[Paragraph]], Fit] = in_prose
    topic: str | None = None
    """The entry under ``[topics]`` in ``instructions.toml`` whose words call for it."""
    quotes: tuple[str, ...] = ()
    """The arguments that quote the document. Other texts are new."""
    structural: bool = True
    """Whether its change is reported with its arguments, not as a text and its replacement."""
    corrects: bool = False
    """Whether it may be used to proofread."""
    formats: bool = False
    """Whether it changes only how text looks, which must have been asked for."""
    word_for_word: bool = False
    """Whether it changes only what it quotes, and so may reach text that a model did not see."""
    edits_code: bool = False
    adds_beside: bool = False
    """Whether it writes beside the selection, not in it."""
    renumbers: bool = False
    """Whether it counts clauses, so that it must count those that other changes leave."""

    @property
    def name(self) -> str:
        return self.build.__name__

    @property
    def description(self) -> str:
        """What a model is told: the docstring of its arguments."""
        return " ".join((self.arguments.__doc__ or "").split())


def tool(arguments: type[Arguments], **traits: Any) -> Callable[[Callable[..., Change]], Tool]:
    """Makes a function the ``Tool`` of that name."""
    return partial(Tool, arguments, **traits)
