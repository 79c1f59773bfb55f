"""Finds each occurrence of a word or phrase, and changes those that may be changed."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from docmile.document import Document, Paragraph, Selection, Span, fold, is_whole_words, occurrences
from docmile.edits import Change, combine
from docmile.errors import Refused
from docmile.messages import Notice, excerpt
from docmile.tools.shared.targets import inline_code, within

_ADDRESS = re.compile(r"(?<!\S)(?=\S*?(?:://|www\.|\w@\w))\S+")
_INSIDE_FIGURE = re.compile(r"(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)")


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
    paragraphs = document.paragraphs if scope is None else [document[s.paragraph_id] for s in scope]
    folded = fold(term)
    for paragraph in (each for each in paragraphs if folded in each.folded.text):
        done, addresses = 0, None
        for span in occurrences(paragraph, term):
            if _is_whole(paragraph.text, span) and span.start >= done and within(span, scope):
                done = span.end
                addresses = _in_addresses(paragraph) if addresses is None else addresses
                yield span, span.start in addresses and not re.search(r"[.@/]", term)


def _is_whole(text: str, span: Span) -> bool:
    """Whether it is whole words and whole figures: ``500`` is not in ``1.500``."""
    cuts_figure = _INSIDE_FIGURE.match(text, span.start) or _INSIDE_FIGURE.match(text, span.end)
    return is_whole_words(text, span.start, span.end) and not cuts_figure


def _in_addresses(paragraph: Paragraph) -> set[int]:
    return {n for found in _ADDRESS.finditer(paragraph.text) for n in range(*found.span())}
