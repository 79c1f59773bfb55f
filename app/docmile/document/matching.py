"""Finds a quotation in a paragraph, across runs and differences that a reader cannot see."""

from collections.abc import Iterator

import regex

from docmile.document.folding import INVISIBLE, Folded, fold
from docmile.document.paragraph import Paragraph, Span

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""The scripts written without spaces, in which a word may end anywhere."""

_LETTER = rf"[\w--[{UNSPACED}]]"
_BEFORE, _AFTER = rf"{_LETTER}[{INVISIBLE}]{{0,4}}", rf"[{INVISIBLE}]{{0,4}}{_LETTER}"
_INSIDE_WORD = regex.compile(rf"(?<={_BEFORE})(?=·?{_AFTER})|(?<={_BEFORE}·)(?={_AFTER})", regex.V1)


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
    for first, last in (_loosely if loose else _exactly)(folded, wanted):
        if folded.is_boundary(first) and folded.is_boundary(last):
            start, end = folded.origin(first), folded.origin(last)
            if not (paragraph.inside_object(start) or paragraph.inside_object(end)):
                yield Span(paragraph.id, start, end)


def is_whole_words(text: str, start: int, end: int) -> bool:
    return not (_INSIDE_WORD.match(text, start) or _INSIDE_WORD.match(text, end))


def _exactly(folded: Folded, wanted: str) -> Iterator[tuple[int, int]]:
    return ((start, start + len(wanted)) for start in folded.index.starts(wanted))


def _loosely(folded: Folded, wanted: str) -> Iterator[tuple[int, int]]:
    found, words = folded.spaced_anyhow(wanted), wanted.split()
    return ((start, end) for start, end in found if folded.text[start:end].split() == words)
