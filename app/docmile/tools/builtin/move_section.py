"""Moves a section or a clause."""

from typing import Literal

from docmile.document import Document, Paragraph
from docmile.edits import Change
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.moving import move_beside
from docmile.tools.shared.sections import find_clause, find_section
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Arguments, Name, Number, Options, tool


class MoveSection(Arguments):
    """Moves the section or clause with that `heading`, and all under it, `after` or `before`
    another. Numbers and references follow by themselves."""

    tool: Literal["move_section"]
    heading: Name
    after: Name | None = None
    before: Name | None = None
    paragraph_id: Number | None = None


@tool(
    MoveSection,
    rank=71,
    topic="move",
    quotes=("heading", "after", "before"),
    adds_beside=True,
    word_for_word=True,
)
def move_section(document: Document, given: MoveSection, options: Options) -> Change:
    other = given.after or given.before
    if other is None or (given.after and given.before):
        raise Refused("MISSING_FIELDS", fields="after / before")
    first, last = _extent(document, given.heading, given.paragraph_id, options)
    paragraph_in(document, first.id, options.scope)
    opening, closing = _extent(document, other, None, Options())
    beside = opening if given.before else closing
    return move_beside(document, first, last, beside, before=bool(given.before))


def _extent(
    document: Document, name: str, paragraph_id: int | None, options: Options
) -> tuple[Paragraph, Paragraph]:
    """The first and last paragraphs. The blank lines that end a tab stay at its end."""
    if section := find_section(document, name, paragraph_id, options.scope):
        first, last = section.heading, document[section.body.stop - 1]
    elif clause := find_clause(document, name, paragraph_id):
        first, last = document[clause.paragraph_id], document[clause.last_id]
    else:
        raise Refused("UNKNOWN_TARGET.heading", heading=excerpt(name))
    if last is document.segments[last.segment][-1]:
        while not (last.text.strip() or last.container.path or last is first):
            last = document[last.id - 1]
    return first, last
