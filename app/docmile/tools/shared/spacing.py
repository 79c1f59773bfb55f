"""Matching a quotation whose white space is not quite the document's."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import regex
from rapidfuzz.distance import Levenshtein

from docmile.document import fold, is_whole_words
from docmile.document.folding import Folded

Offsets = tuple[int, int]

_TOKEN = regex.compile(r"([\w\u00ad\u200b\u2060\ufeff]+|\S)")
_WORD = regex.compile(r"\w")


def loose_matches(folded: Folded, quote: str) -> Iterator[Offsets]:
    """Where the same whole words and marks stand in the same order, however they are spaced."""
    wanted = _TOKEN.findall(fold(quote))
    for start, end in folded.spaced_anyhow(fold(quote)):
        edges = folded.is_boundary(start) and folded.is_boundary(end)
        whole = edges and is_whole_words(folded.text, start, end)
        if whole and _TOKEN.findall(folded.text, start, end) == wanted:
            yield folded.origin(start), folded.origin(end)


def with_margins(text: str, found: Offsets, quote: str) -> Offsets:
    """A loose match, with the blanks beside it on each side where the quotation has some."""
    start, end = found
    while quote[0].isspace() and start > 0 and text[start - 1] in " \t\u00a0":
        start -= 1
    while quote[-1].isspace() and end < len(text) and text[end] in " \t\u00a0":
        end += 1
    return start, end


def carry(find: str, replace: str, actual: str) -> str:
    """What ``actual`` becomes when ``find``, which only resembles it, is changed to ``replace``.

    Whatever the two have in common keeps the document's own spaces, quotes and apostrophes.
    """
    if actual == find:
        return replace
    # Gaps stand at the even places of these lists, and tokens at the odd ones.
    quoted, wanted, found = (_TOKEN.split(text) for text in (find, replace, actual))
    if len(quoted) != len(found):
        return replace
    breaks = {gap: real for gap, real in zip(quoted, found, strict=True) if "\n" in gap}
    parts = [_reindented(part, breaks) if "\n" in part else part for part in wanted]
    for old, new in _counterparts(quoted, wanted):
        if quoted[old] == wanted[new] and (found[old] or not _parts_words(wanted, new)):
            parts[new] = found[old]
    # Blanks that only pad the quotation were not asked to go, and words would run together.
    for edge in (0, -1):
        if replace.strip() and quoted[edge] and not wanted[edge] and _WORD.match(replace[edge]):
            parts[edge] = found[edge]
    return "".join(parts)


def _counterparts(quoted: Sequence[str], wanted: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of tokens that correspond, and of the gaps around them."""
    yield from ((len(quoted) - 1, len(wanted) - 1), (0, 0))
    for step in Levenshtein.opcodes(quoted[1::2], wanted[1::2]):
        if step.tag in ("equal", "replace"):
            old = range(2 * step.src_start, 2 * step.src_end + 1)
            yield from zip(old, range(2 * step.dest_start, 2 * step.dest_end + 1), strict=False)


def _parts_words(parts: Sequence[str], gap: int) -> bool:
    neighbours = pairwise(parts[max(gap - 1, 0) : gap + 2 : 2]) if gap else ()
    return any(_WORD.match(left[-1:]) and _WORD.match(right) for left, right in neighbours)


def _reindented(gap: str, breaks: Mapping[str, str]) -> str:
    """A new line break, indented as the quotation's own turned out to be."""
    known = max((known for known in breaks if gap.startswith(known)), key=len, default=None)
    return gap if known is None or "\n" not in breaks[known] else breaks[known] + gap[len(known) :]
