"""Changes that post comments."""

from docmile.document import Document, Span
from docmile.edits.build.rewrites import range_of
from docmile.edits.change import Change
from docmile.edits.kinds.comment import Comment
from docmile.errors import Refused

COMMENT_BYTES = 2048
"""The most that Google takes in a post."""


def comment_on(document: Document, span: Span, text: str) -> Change:
    """Raises ``Refused`` if there is nothing to say or to attach it to, or it is there already."""
    quote = document.text_of(span)
    if not (text and quote.strip()):
        raise Refused("EMPTY_COMMENT")
    if not document[span.paragraph_id].editable:
        raise Refused("NOT_EDITABLE")
    step = Comment(*range_of(document, [span]), text, quote).checked(document)
    return Change(tool="add_comment", span=span, steps=(step,))


def cut_to_fit(text: str) -> str:
    """As much of a text as Google takes in a comment."""
    data = text.strip().encode(errors="replace")
    if len(data) <= COMMENT_BYTES:
        return data.decode()
    return data[: COMMENT_BYTES - len("…".encode())].decode(errors="ignore") + "…"
