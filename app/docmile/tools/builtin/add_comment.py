"""Posts a comment."""

from typing import Literal

from docmile.document import Document
from docmile.edits import Change
from docmile.edits.build.comments import comment_on
from docmile.tools.shared.posts import post_text
from docmile.tools.shared.quotations import quoted_span
from docmile.tools.shared.targets import paragraph_in, selected
from docmile.tools.tool import Arguments, Name, Number, Options, Text, anywhere, tool


class AddComment(Arguments):
    """Posts a comment of `text` on `find`, or on the whole paragraph. It changes no text."""

    tool: Literal["add_comment"]
    paragraph_id: Number
    find: Text | None = None
    text: Name


@tool(AddComment, rank=200, fit=anywhere, topic="comment", quotes=("find",))
def add_comment(document: Document, given: AddComment, options: Options) -> Change:
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    span = selected(paragraph, options.scope) or paragraph.span
    if given.find:
        span = quoted_span(document, paragraph, given.find, options.scope)
    return comment_on(document, span, post_text(given.text))
