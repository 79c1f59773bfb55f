"""Finds a quotation in a paragraph, across runs and differences that a reader cannot see."""

import re
from collections.abc import Iterator

import regex

from docmile.document.folding import fold
from docmile.document.paragraph import Paragraph, Span

_GRAPHEME = regex.compile(r"\X")
_INSIDE_WORD = regex.compile(r"(?<=\w)(?=\w)|(?<=\w)(?=·\w)|(?<=\w·)(?=\w)")
_FIRST_COMBINING = "\u0300"
_LOOK_BACK = 64


def find_quote(
    paragraph: Paragraph, quote: str, *, loose: bool = False, most: int | None = None
) -> list[Span]:
    """Every place that ``quote`` can mean, up to ``most``. A caller that wants one must refuse two.

    Where it stands as whole words, the same letters inside longer words are not counted: ``es``
    occurs once in ``El pressupost es alt``. With ``loose``, any white space matches any other.
    """
    whole: list[Span] = []
    partial: list[Span] = []
    for span in occurrences(paragraph, quote, loose=loose):
        (whole if is_whole_words(paragraph.text, span.start, span.end) else partial).append(span)
        if len(whole) == most:
            break
    return whole or partial[:most]


def occurrences(paragraph: Paragraph, quote: str, *, loose: bool = False) -> Iterator[Span]:
    """Every occurrence, overlapping ones too, that cuts neither a grapheme nor a placeholder."""
    folded, wanted = paragraph.folded, fold(quote)
    for first, last in (_loosely if loose else _exactly)(folded.text, wanted):
        if is_boundary(folded.text, first) and is_boundary(folded.text, last):
            start, end = folded.origin(first), folded.origin(last)
            if not (paragraph.inside_object(start) or paragraph.inside_object(end)):
                yield Span(paragraph.id, start, end)


def is_whole_words(text: str, start: int, end: int) -> bool:
    return not (_INSIDE_WORD.match(text, start) or _INSIDE_WORD.match(text, end))


def is_boundary(text: str, offset: int) -> bool:
    """Whether ``offset`` falls between two graphemes."""
    if not 0 < offset < len(text) or max(text[offset - 1 : offset + 1]) < _FIRST_COMBINING:
        return True
    # Graphemes are counted from a plain character, which always starts one; flags need that.
    start = offset - 1
    while start > max(offset - _LOOK_BACK, 0) and text[start] >= _FIRST_COMBINING:
        start -= 1
    return any(found.end() == offset for found in _GRAPHEME.finditer(text, start, offset + 1))


def _exactly(text: str, wanted: str) -> Iterator[tuple[int, int]]:
    start = text.find(wanted) if wanted else -1
    while start >= 0:
        yield start, start + len(wanted)
        start = text.find(wanted, start + 1)


def _loosely(text: str, wanted: str) -> Iterator[tuple[int, int]]:
    if words := wanted.split():
        pattern = re.compile(r"\s+".join(map(re.escape, words)))
        found = pattern.search(text)
        while found:
            yield found.span()
            found = pattern.search(text, found.start() + 1)
