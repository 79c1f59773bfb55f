"""A document's sentences as they can be shown in an answer or a summary."""

import re
from typing import NamedTuple

from docmile.document import Paragraph, Run
from docmile.text.tokens import sentences

_NAMED_OBJECTS = frozenset({"person", "date", "link", "dropdown"})
_LONGEST = 600
_PIECE = re.compile(rf"\S.{{0,{_LONGEST}}}(?!\S)|\S{{1,{_LONGEST}}}", re.DOTALL)


class Quote(NamedTuple):
    text: str
    paragraph_id: int | None
    """None for what is in no paragraph, such as the file's name."""


def quotable_sentences(paragraph: Paragraph) -> list[str]:
    """The sentences with chips by their names, and without images or text proposed for deletion.

    A sentence too long to quote comes in pieces.
    """
    text = "".join(map(_readable, paragraph.runs)).replace("\t", " ")
    return [
        " ".join(piece.split())
        for start, end in sentences(text)
        for piece in _PIECE.findall(text, start, end)
    ]


def _readable(run: Run) -> str:
    if run.suggestion == "deletion":
        return ""
    if run.kind in _NAMED_OBJECTS:
        return run.text[1:-1]
    return "" if run.is_object else run.text
