"""Finds each occurrence of a word or phrase, and changes those that may be changed."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from weakref import WeakKeyDictionary

from docmile.document import Document, Paragraph, Selection, Span, fold, is_whole_words, occurrences
from docmile.document.text_index import TextIndex
from docmile.edits import Change, combine
from docmile.errors import Refused
from docmile.messages import Notice, excerpt
from docmile.tools.shared.targets import inline_code, once_per_document, within

_ADDRESS = re.compile(r"(?<!\S)(?=\S*?(?:://|www\.|\w@\w))\S+")
_INSIDE_FIGURE = re.compile(r"(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)")
_addresses: WeakKeyDictionary[Paragraph, set[int]] = WeakKeyDictionary()


def at_each_occurrence(
    document: Document,
    term: str,
    found: Iterable[tuple[Span, bool]],
    build: Callable[[Span], Change],
) -> tuple[Change, list[Span]]:
    """One change for all, and where it acts.

    Occurrences in code, addresses and protected text are left, and counted in a warning.
    """
    parts, left, refusal = {}, 0, None
    for span, in_address in found:
        try:
            if in_address or span.paragraph_id in document.code_ids or inline_code(document, span):
                raise Refused("CODE_PROTECTED", id=span.paragraph_id)
            parts[span] = build(span)
        except Refused as error:
            refusal = refusal or error
            left += error.code != "NO_CHANGE"
    if not parts:
        raise refusal or Refused("HALLUCINATION.term", find=excerpt(term))
    change = combine(list(parts.values()))
    warnings = (*change.warnings, *([Notice("TERM_LEFT", count=left)] if left else []))
    return replace(change, warnings=warnings), list(parts)


def whole_occurrences(
    document: Document, term: str, scope: Selection | None
) -> Iterator[tuple[Span, bool]]:
    """Occurrences that do not overlap, each with whether it is part of a longer address."""
    index, starts = _whole_text(document)
    for number in dict.fromkeys(bisect_right(starts, at) for at in index.starts(fold(term))):
        paragraph, done = document[number], 0
        for span in occurrences(paragraph, term):
            if stands_alone(paragraph.text, span) and span.start >= done and within(span, scope):
                done = span.end
                yield span, span.start in _in_addresses(paragraph) and not re.search(r"[.@/]", term)


@once_per_document
def _whole_text(document: Document) -> tuple[TextIndex, list[int]]:
    """Every paragraph's folded text as one, and where each starts in that."""
    texts = [paragraph.folded.text for paragraph in document.paragraphs]
    starts = accumulate((len(text) + 1 for text in texts[:-1]), initial=0)
    return TextIndex("\n".join(texts)), list(starts)


def stands_alone(text: str, span: Span) -> bool:
    """Whether it is whole words and whole figures: ``500`` is not in ``1.500``."""
    cuts_figure = _INSIDE_FIGURE.match(text, span.start) or _INSIDE_FIGURE.match(text, span.end)
    return is_whole_words(text, span.start, span.end) and not cuts_figure


def _in_addresses(paragraph: Paragraph) -> set[int]:
    if paragraph not in _addresses:
        found = _ADDRESS.finditer(paragraph.text)
        _addresses[paragraph] = {n for address in found for n in range(*address.span())}
    return _addresses[paragraph]
