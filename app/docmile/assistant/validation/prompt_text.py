"""Undoes a prompt's escapes in a model's change, and holds it to the text that was shown."""

from docmile.assistant.job import Source
from docmile.assistant.prompting.markers import markers_in, unescape, unmarked, without_standing
from docmile.document import Document, Selection
from docmile.edits import Change, changed_spans, untagged
from docmile.errors import Refused
from docmile.tools import TOOLS, Arguments, Rewrite, paragraph_of


def unescaped(document: Document, shape: Arguments, scope: Selection, source: Source) -> Arguments:
    """With the prompt's escapes undone. Raises ``Refused`` if its markers leaked instead."""
    named = document.paragraph(paragraph_of(shape) or 0)
    if named and named.id not in source.shown:
        raise Refused("OUT_OF_SCOPE.unseen")
    texts = {name: value for name, value in shape if isinstance(value, str)}
    quotes = TOOLS[shape.tool].quotes
    new = {
        name: without_standing(text)
        for name, text in texts.items()
        if name not in (*quotes, "reason")
    }
    own_text = named.text if named else ""
    if any(mark not in own_text for text in new.values() for mark in markers_in(text)):
        raise Refused("LEAKED_MARKER")
    meant = {name: unmarked(text) or text for name, text in texts.items() if name in quotes}
    meant |= {name: unescape(text) for name, text in new.items()}
    if source.tagged and not (isinstance(shape, Rewrite) and shape.paragraph_id in source.tagged):
        meant = {name: untagged(text) for name, text in meant.items()}
    shape = shape.model_copy(update=meant)
    return _completed(document, shape, scope, source) if isinstance(shape, Rewrite) else shape


def check_was_shown(document: Document, change: Change, source: Source) -> None:
    """A model may not replace what it was not shown, as a section's new body could."""
    if TOOLS[change.tool].word_for_word:
        return
    for span in changed_spans(document, change):
        shown = source.shown.get(span.paragraph_id)
        seen = shown and shown.start <= span.start and span.end <= shown.end
        if not seen and document.text_of(span).strip():
            raise Refused("OUT_OF_SCOPE.unseen")


def _completed(document: Document, shape: Rewrite, scope: Selection, source: Source) -> Rewrite:
    """A new text for a paragraph that was shown in part stands for that part only."""
    part = source.shown.get(shape.paragraph_id)
    if part is None or part == document[part.paragraph_id].span:
        return shape
    selected = [document.text_of(span) for span in scope if span.paragraph_id == part.paragraph_id]
    if shape.original_text in selected:
        return shape
    text = document[part.paragraph_id].text
    whole = text[: part.start] + shape.new_text + text[part.end :]
    return shape.model_copy(update={"new_text": whole, "original_text": None})
