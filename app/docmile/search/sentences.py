"""A document's sentences as they can be shown in an answer or a summary."""

import re
from typing import NamedTuple

from docmile.document import Paragraph, Run
from docmile.document.pending import stands
from docmile.text.tokens import sentences

_NAMED_OBJECTS = frozenset({"person", "date", "link", "dropdown"})
_NUMBER = re.compile(r"\s*(?:\w{1,3}\.)+\s*")
"""A clause's number, which is no sentence of its own."""
_LONGEST = 600
_PIECE = re.compile(rf"\S.{{0,{_LONGEST}}}(?!\S)|\S{{1,{_LONGEST}}}", re.DOTALL)


class Quote(NamedTuple):
    text: str
    paragraph_id: int | None
    """None for what is in no paragraph, such as the file's name."""


def quotable_sentences(paragraph: Paragraph) -> list[str]:
    """The sentences of its readable text. One too long to quote comes in pieces."""
    text = readable_text(paragraph)
    spans = list(sentences(text))
    # In "SEXTA.- Precio", the full stop is part of the number too.
    if len(spans) > 1 and (_NUMBER.fullmatch(text, *spans[0]) or text.startswith("-", spans[0][1])):
        spans[:2] = [(spans[0][0], spans[1][1])]
    pieces = (piece for start, end in spans for piece in _PIECE.findall(text, start, end))
    return [" ".join(piece.split()) for piece in pieces]


def readable_text(paragraph: Paragraph, start: int = 0, end: int | None = None) -> str:
    """What it says between two offsets: chips by their names, and no images.

    Text that is only suggested, or is struck through, is not the document's word.
    """
    end = len(paragraph.text) if end is None else end
    return "".join(_readable(run, start, end) for run in paragraph.runs).replace("\t", " ")


def _readable(run: Run, start: int, end: int) -> str:
    text = run.text[max(start - run.offset, 0) : max(end - run.offset, 0)]
    if not stands(run):
        return ""
    if run.kind in _NAMED_OBJECTS:
        return text[1:-1]
    return "" if run.is_object else text
