"""Adds a footnote."""

from typing import Literal

from docmile.document import Document, Span
from docmile.edits import Change
from docmile.edits.build.rewrites import dropped_characters, range_of, writable
from docmile.edits.change import Footprint
from docmile.edits.kinds.footnote import Footnote
from docmile.edits.protection import refuse_inside_object, refuse_suggestions
from docmile.errors import Refused
from docmile.tools.shared.quotations import quoted_span
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Arguments, Name, Number, Options, Quotation, tool


class AddFootnote(Arguments):
    """Adds a footnote of `text` just after `find`, which must occur once in the paragraph."""

    tool: Literal["add_footnote"]
    paragraph_id: Number
    find: Quotation
    text: Name


@tool(AddFootnote, rank=88, topic="footnote", quotes=("find",))
def add_footnote(document: Document, given: AddFootnote, options: Options) -> Change:
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    if paragraph.container.region != "body" or not paragraph.editable:
        raise Refused("NOT_EDITABLE.footnote")
    if not (text := " ".join(writable(given.text).split())):
        raise Refused("MISSING_FIELDS", fields="text")
    span = quoted_span(document, paragraph, given.find, options.scope)
    end = len(paragraph.text[: span.end].rstrip()) or span.end
    refuse_inside_object(paragraph, end)
    refuse_suggestions(paragraph, end - 1, end + 1)
    index = paragraph.index_at(end)
    return Change(
        tool=given.tool,
        span=span,
        steps=(Footnote(paragraph.segment, index, text),),
        quoted=(range_of(document, [Span(paragraph.id, min(span.start, end), end)]),),
        # The character before it is how it is found again once it is written.
        footprint=(Footprint(paragraph.segment, 3 * index - 1, 3 * index + 1),),
        warnings=dropped_characters(given.text),
    )
