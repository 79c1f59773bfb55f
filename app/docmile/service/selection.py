"""The ways in which a caller can say what is selected."""

from typing import Annotated

from pydantic import BaseModel, Field

from docmile import limits
from docmile.document import Document, Selection, Span, select_spans, select_text
from docmile.service.caller import Caller

Text = Annotated[str, Field(max_length=limits.TEXT_CHARACTERS)]


class SelectedSpan(BaseModel):
    paragraph_id: int
    start: int
    end: int


class SelectedSpans(BaseModel):
    """Offsets from a page that shows the document, and their text, joined by newlines."""

    spans: list[SelectedSpan] = Field(min_length=1)
    text: Text


Selected = Text | SelectedSpans


def read_with_selection(
    caller: Caller, document_id: str, selected: Selected | None
) -> tuple[Document, Selection]:
    """The document, and the exact spans selected in it: none if nothing was."""
    document = caller.read(document_id)
    if selected is None:
        return document, ()
    if isinstance(selected, str):
        return document, select_text(document, selected)
    spans = [Span(span.paragraph_id, span.start, span.end) for span in selected.spans]
    return document, select_spans(document, spans, selected.text)
