"""Turns emphasis on or off."""

from typing import Literal

from docmile.document import Document, Span
from docmile.edits import Change, set_emphasis
from docmile.edits.build.emphasis import MARKS
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.quotations import ambiguous, exact_matches, in_selection
from docmile.tools.shared.targets import paragraph_in, selected
from docmile.tools.tool import Arguments, Number, Options, Quotation, tool


class FormatText(Arguments):
    """Turns emphasis on (true) or off (false) in `find`, which must occur once in the paragraph,
    or else in all of the paragraph that is selected."""

    tool: Literal["format_text"]
    paragraph_id: Number
    find: Quotation | None = None
    bold: bool | None = None
    italic: bool | None = None
    underline: bool | None = None
    strikethrough: bool | None = None


@tool(FormatText, rank=80, topic="emphasis", quotes=("find",), formats=True)
def format_text(document: Document, given: FormatText, options: Options) -> Change:
    marks = {mark: on for mark in MARKS if (on := getattr(given, mark)) is not None}
    if not marks:
        raise Refused("MISSING_FIELDS", fields=" / ".join(MARKS))
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    span = selected(paragraph, options.scope) or paragraph.span
    if given.find is not None:
        found = in_selection(exact_matches(document, span, given.find, None), span)
        if not found:
            raise Refused("HALLUCINATION", find=excerpt(given.find), id=paragraph.id)
        if len(found) > 1:
            raise ambiguous(given.find, paragraph.id, len(found))
        span = Span(paragraph.id, *found[0])
    return set_emphasis(document, span, marks)
