"""Aligns paragraphs, or turns them into a list and back."""

import re
from functools import partial
from typing import Annotated, Literal

from pydantic import BeforeValidator

from docmile.document import Document, Paragraph, Span
from docmile.edits import Change, replace_span
from docmile.edits.build.layouts import ParagraphKind, Side, set_layout
from docmile.errors import Refused
from docmile.tools.shared.passage import together
from docmile.tools.shared.targets import paragraph_in
from docmile.tools.tool import Arguments, Number, Options, tool

_SYNONYMS = {"start": "left", "centre": "center", "end": "right", "justified": "justify"}
_TYPED_MARKERS = {
    "bullet": re.compile(r"[-–*•·]\s+(?=\S)"),
    "number": re.compile(r"\d{1,2}[.)]\s+(?=\S)"),
}


def _side(name: object) -> object:
    """Google's own names for the alignments are taken too."""
    return _SYNONYMS.get(name.lower(), name.lower()) if isinstance(name, str) else name


class FormatParagraph(Arguments):
    """Sets the `alignment` (left, center, right, justify) or the `kind` (bullet, number, or
    paragraph to leave a list) of a paragraph, or of all from it to `last_id`."""

    tool: Literal["format_paragraph"]
    paragraph_id: Number
    last_id: Number | None = None
    alignment: Annotated[Side | None, BeforeValidator(_side)] = None
    kind: ParagraphKind | None = None


@tool(FormatParagraph, rank=85, topic="paragraph_format", formats=True)
def format_paragraph(document: Document, given: FormatParagraph, options: Options) -> Change:
    if not (given.alignment or given.kind):
        raise Refused("MISSING_FIELDS", fields="alignment / kind")
    first, last = sorted((given.paragraph_id, given.last_id or given.paragraph_id))
    paragraphs = [paragraph_in(document, id_, options.scope) for id_ in range(first, last + 1)]
    if given.kind in _TYPED_MARKERS:
        paragraphs = [paragraph for paragraph in paragraphs if paragraph.text.strip()] or paragraphs
    markers = (_typed_marker(paragraph, given.kind) for paragraph in paragraphs)
    return together(
        [
            partial(set_layout, document, paragraphs, given.alignment, given.kind),
            *(partial(replace_span, document, marker, "") for marker in markers if marker),
        ]
    )


def _typed_marker(paragraph: Paragraph, kind: ParagraphKind | None) -> Span | None:
    """The dash or number that the list will now draw."""
    pattern = _TYPED_MARKERS.get(kind or "")
    found = pattern.match(paragraph.text) if pattern and paragraph.bullet is None else None
    return Span(paragraph.id, 0, found.end()) if found else None
