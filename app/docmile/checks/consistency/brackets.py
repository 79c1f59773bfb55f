"""Finds a bracket or a quotation mark that has no partner."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docmile.checks.consistency.shared import finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice, excerpt

_MARK = re.compile(r'[()\[\]«»“”"]')
_PAIRS = {"(": "(", ")": "(", "[": "[", "]": "[", "«": "«", "»": "«", "“": '"', "”": '"', '"': '"'}
_ITEM = re.compile(
    r"(?:(?<![\w(])(?i:[^\W\d]|([a-z])\1|[ivx]{2,5}|bis|\d\d?)['´’. ]?|\d[a-z]|[:;]-?)$"
)
"""What comes before the bracket of "a)", "2.b)" or a smiley."""
_LINES_AHEAD = 3
_LINES_QUOTED = 160
"""How far a quotation that starts a paragraph may go on. Anything else is closed within a few."""


class _Open(NamedTuple):
    span: Span
    line: int
    lasts: int


def check(given: CheckInput) -> Iterator[Finding]:
    """Text pasted from a PDF breaks lines anywhere, so a partner may be a few paragraphs on."""
    waiting: dict[str, list[_Open]] = {kind: [] for kind in _PAIRS.values()}
    lonely: list[Span] = []
    for line, id_ in enumerate(given.facts.folded):
        text, doubtful = given.texts[id_], 0
        for mark in _MARK.finditer(text):
            at, opened = mark.start(), waiting[_PAIRS[mark[0]]]
            span, is_first = Span(id_, at, at + 1), at < 4 and not text[:at].strip()
            while opened and line - opened[-1].line > opened[-1].lasts:
                lonely.append(opened.pop().span)
            is_quote = mark[0] not in "()[]"
            # Each paragraph of a long quotation may start with a mark of its own.
            if is_quote and is_first and opened and opened[-1].lasts == _LINES_QUOTED:
                continue
            if _opens(text, at, bool(opened) and opened[-1].line == line):
                is_long = is_quote and (is_first or text[max(at - 2, 0) : at] == ": ")
                # Drafters put whole clauses that are still in doubt in square brackets.
                is_long |= mark[0] == "["
                opened.append(_Open(span, line, _LINES_QUOTED if is_long else _LINES_AHEAD))
            elif opened and (opened[-1].line == line or not _stands_alone(text, at)):
                opened.pop()
                # In "(see 2.c) above)", the first one closed an item and not the bracket.
                doubtful += mark[0] == ")" and _stands_alone(text, at)
            elif mark[0] == ")" and doubtful:
                doubtful -= 1
            elif not _stands_alone(text, at):
                lonely.append(span)
    lonely += [one.span for opened in waiting.values() for one in opened]
    for span in lonely:
        text = given.texts[span.paragraph_id]
        near = excerpt(text[max(span.start - 20, 0) : span.end + 20])
        notice = Notice("UNMATCHED_MARK", mark=text[span.start], near=near)
        yield finding("brackets", span, notice, certain=False)


def _opens(text: str, at: int, is_open: bool) -> bool:
    """Typists mix up the three double quotes, so their place tells more than their shape."""
    if text[at] not in '"“”':
        return text[at] in "([«"
    before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
    starts, ends = before.isspace() or before in "([/='’-–—", not after.isalnum()
    if starts != ends and not (ends and text[at] == "“" and not is_open):
        return starts
    return text[at] == "“" or (text[at] == '"' and not is_open)


def _stands_alone(text: str, at: int) -> bool:
    """Whether a closing mark needs no partner: after an item's letter, or as inches."""
    if text[at] == ")":
        return bool(_ITEM.search(text, max(at - 7, 0), at))
    return text[at] in '"”' and text[at - 1 : at].isdecimal()
