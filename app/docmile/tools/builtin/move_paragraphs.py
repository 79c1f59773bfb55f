"""Moves paragraphs."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.tools.shared.moving import move_beside
from docmile.tools.shared.targets import known_paragraph, paragraph_in
from docmile.tools.tool import Arguments, Number, Options, tool


class MoveParagraphs(Arguments):
    """Moves a paragraph, or all from it to `last_id`, after paragraph `after_id` (0 for the top).
    Numbers and references follow by themselves."""

    tool: Literal["move_paragraphs"]
    paragraph_id: Number
    last_id: Number | None = None
    after_id: Number


@tool(MoveParagraphs, rank=72, topic="move", adds_beside=True, word_for_word=True)
def move_paragraphs(document: Document, given: MoveParagraphs, options: Options) -> Change:
    ids = sorted((given.paragraph_id, given.last_id or given.paragraph_id))
    first, last = (paragraph_in(document, id_, options.scope) for id_ in ids)
    if given.after_id == 0:
        return move_beside(document, first, last, document.segments[first.segment][0], before=True)
    return move_beside(
        document, first, last, known_paragraph(document, given.after_id), before=False
    )
