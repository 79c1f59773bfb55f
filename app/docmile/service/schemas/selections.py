"""The ways in which a caller can say what is selected, and be told where to look."""

from typing import Annotated, Self

from pydantic import BaseModel, Field

from docmile import limits
from docmile.document import Document, Span
from docmile.document.editor import EditorSelection, EditorTarget, editor_target
from docmile.service.schemas.results import Place

_Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]


class SelectedSpan(BaseModel):
    paragraph_id: int
    start: int
    end: int


class SelectedSpans(BaseModel):
    """Offsets from a page that shows the document, and their text, joined by newlines."""

    spans: list[SelectedSpan] = Field(min_length=1)
    text: _Text


Selected = _Text | SelectedSpans | EditorSelection


class Located(Place):
    """A place, also in the terms of Google's editor."""

    editor: EditorTarget

    @classmethod
    def of(cls, document: Document, span: Span) -> Self:
        return cls(**dict(Place.of(document, span)), editor=editor_target(document, span))
