"""Making another document, as a kind of step. ``writer/creation.py`` writes it, in no batch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from docmile.document import Document, Json, Segment, Span
from docmile.edits.block_splice import Blocks, blocks_from_json, blocks_to_json, text_of_blocks
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.step import Addition, Created, Request, StepKind
from docmile.errors import Refused
from docmile.messages import Notice


@dataclass(frozen=True)
class NewDocument(Addition):
    """A document that is made in the person's Drive."""

    kind: ClassVar[str] = "document"

    segment: Segment
    """Any of the document from which it is asked for, and in whose history it is listed."""
    title: str
    blocks: Blocks
    removes: bool = False
    """True of the inverse, which cannot be written: Docmile may not delete files."""
    id: str | None = None
    """Google's, once it is made."""

    @property
    def text(self) -> str:
        return text_of_blocks(self.blocks)


Steps = Sequence[NewDocument]


class DocumentKind(StepKind[NewDocument]):
    def apply(self, document: Document, steps: Steps) -> Document:
        return document

    def invert(self, step: NewDocument, starts: Sequence[int], rank: int) -> NewDocument:
        return replace(step, removes=not step.removes)

    def advance(self, step: NewDocument, past: Advance) -> NewDocument:
        return step

    def rebase(self, step: NewDocument, onto: Rebase) -> NewDocument:
        return step

    def is_unwritten(self, step: NewDocument, rebase: Rebase) -> bool:
        return (step.id is None) != step.removes

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        return []

    def created(self, step: NewDocument) -> Created | None:
        return Created(step.id, None) if step.id else None

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.direct")

    def spans(self, document: Document, step: NewDocument) -> list[Span]:
        return [Span(1, 0, 0)]

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        return [Notice("NEW.document", title=step.title) for step in steps]

    def to_json(self, step: NewDocument) -> dict[str, Any]:
        return vars(step) | {"blocks": blocks_to_json(step.blocks)}

    def from_json(self, data: Json) -> NewDocument:
        blocks = blocks_from_json(data["blocks"])
        return NewDocument(Segment(*data["segment"]), data["title"], blocks, id=data["id"])


KIND = DocumentKind()
