"""Finds where a paragraph gives someone else's words, which are not ours to correct."""

import re
from collections.abc import Iterator

from docmile.text.resources import AnyOf, Data, pooled


class _LegalWords(Data):
    provisions: AnyOf
    laws: AnyOf
    verbs: AnyOf


_WORDS = pooled(_LegalWords, "checks.toml", "quotations")
_MARKS = re.compile(r"""[«»“”"]|(?<!\w)‘|’(?!\w)""")
_CLOSERS = {"«": "»", "“": "”", '"': '"', "‘": "’"}
_DIALOGUE = re.compile(r"\s*[—―](?=[\w¿¡])")
_LEGAL_SOURCE = re.compile(rf"\b{_WORDS.provisions}\s\d|\b{_WORDS.laws}\b", re.IGNORECASE)
_CITES = re.compile(rf"\b{_WORDS.verbs}\b[^.:]{{0,40}}:")
_LEAD_IN = 200


def quoted_spans(text: str, previous: str = "") -> Iterator[tuple[int, int]]:
    """Quotations, lines of dialogue, and legal text cited here or announced by ``previous``."""
    previous = previous.rstrip()[-_LEAD_IN:]
    if _DIALOGUE.match(text) or len(previous) in _citations(previous):
        yield 0, len(text)
    for start in _citations(text):
        if text[start : start + 3].strip()[:1] not in _CLOSERS:
            yield start, len(text)
            break
    yield from _quotations(text)


def _citations(text: str) -> Iterator[int]:
    """The position after each colon that introduces the words of a law or a clause."""
    for verb in _CITES.finditer(text):
        if _LEGAL_SOURCE.search(text, max(verb.start() - _LEAD_IN, 0), verb.end()):
            yield verb.end()


def _quotations(text: str) -> Iterator[tuple[int, int]]:
    """A quotation left open, or closed without opening, goes on in a neighbouring paragraph."""
    start, closer = 0, ""
    for mark in _MARKS.finditer(text):
        inches = mark[0] in '"”' and text[mark.start() - 1 : mark.start()].isdigit()
        if mark[0] == closer or (mark[0] in '"”' and closer in ('"', "”")):
            yield start, mark.start()
            start, closer = mark.end(), ""
        elif closer or inches:
            continue
        elif mark[0] in _CLOSERS:
            start, closer = mark.end(), _CLOSERS[mark[0]]
        elif mark[0] != "’":
            yield start, mark.start() or len(text)
    if closer not in ("", "’"):
        yield start, len(text)
