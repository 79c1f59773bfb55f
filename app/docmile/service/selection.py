"""Finds in a document what a caller says is selected."""

from time import sleep

from docmile.assistant.routing.reading import read
from docmile.document import Document, Selection, Span, select_spans, select_text
from docmile.document.editor import (
    EditorSelection,
    certain_selection,
    likely_selection,
)
from docmile.errors import BadInput
from docmile.service.caller import Caller
from docmile.service.schemas.selections import Selected, SelectedSpans

TYPING_WAITS = (0.5, 1.0)
"""Seconds before each further read, while the API lacks what was just typed in the editor."""


def read_with_selection(
    caller: Caller, document_id: str, selected: Selected | None, instruction: str | None = None
) -> tuple[Document, Selection]:
    """The document, and the exact spans selected in it: none if nothing was.

    A selection that cannot be found is refused. So is a cursor, unless ``instruction`` shows that
    it does not matter: an editor always has one, wherever it was last left.
    """
    document = caller.read(document_id)
    if selected is None:
        return document, ()
    if isinstance(selected, str):
        return document, select_text(document, selected)
    if isinstance(selected, SelectedSpans):
        spans = [Span(span.paragraph_id, span.start, span.end) for span in selected.spans]
        return document, select_spans(document, spans, selected.text)
    return _from_editor(caller, document, selected, instruction)


def _from_editor(
    caller: Caller, document: Document, selected: EditorSelection, instruction: str | None
) -> tuple[Document, Selection]:
    if not selected.cursor and all(part.start == part.end for part in selected.paragraphs):
        raise BadInput("SELECTION_NOT_FOUND.blank")
    for seconds in TYPING_WAITS:
        if spans := certain_selection(document, selected):
            return document, spans
        sleep(seconds)
        document = caller.read(document.id)
    try:
        return document, likely_selection(document, selected)
    except BadInput:
        if selected.cursor and instruction and not _points_here(instruction, caller):
            return document, ()
        raise


def _points_here(instruction: str, caller: Caller) -> bool:
    reading = read(instruction, caller.language)
    return reading.words.has("here")
