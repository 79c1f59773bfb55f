"""Looks for another paragraph that could be the one that a paragraph was paired with."""

from itertools import pairwise

from rapidfuzz import fuzz

from docmile.edits.rebase.revision_lines import TELLING_WORDS, RevisionLines

_TYPED_WORDS = 12
"""A line that has some few words amid so many others only mentions them."""


def has_rival(
    side: RevisionLines, other: RevisionLines, own: list[int], partners: list[int], *, far: bool
) -> bool:
    """Whether a line of ``side`` could be the partner of some of the other's, in place of theirs.

    Unless ``far``, only those beside the partners are looked at.
    """
    words, text = other.bare_words(own), other.text(own)
    near = {*side.unsettled_beside(partners[0], -1), *side.unsettled_beside(partners[-1], 1)}
    for number in side.unsettled if far else near:
        line = side.keys[number]
        # A few words can be found anywhere, so from afar they count only as a line's opening.
        counts = number in near or len(words) >= TELLING_WORDS or line.startswith(text.strip())
        is_alike = counts and number not in partners and _has_most(words, line)
        if is_alike and not _is_accounted_for(side, other, number, words, text):
            return True
    return False


def _is_accounted_for(
    side: RevisionLines, other: RevisionLines, number: int, words: list[str], text: str
) -> bool:
    """Whether a line that looks like some text has a partner, in its place, that explains it."""
    partners = side.partners.get(number)
    if not partners or not side.kept_sides(number, other):
        return False
    line, its = side.keys[number], other.text(partners)
    if _has_most(words, line, its):
        return False
    distinctive = {*side.bare_words([number])} & {*other.bare_words(partners)} - {*words}
    return bool(distinctive) or fuzz.ratio(line, its) > fuzz.ratio(line, text)


def _has_most(words: list[str], text: str, besides: str = "") -> bool:
    """Whether a line has most of some words, by their letters, more often than ``besides`` has."""
    found = {w for w in {*words} if w in text and _count(w, text) > _count(w, besides)}
    shared = [word for word in words if word in found]
    if not shared or 5 * sum(map(len, shared)) < 3 * sum(map(len, words)):
        return False
    ends = text.lstrip().startswith(words[0]) or text.rstrip(" .\n").endswith(words[-1])
    return ends or len(shared) >= TELLING_WORDS or text.count(" ") < len(words) + _TYPED_WORDS


def _count(word: str, text: str) -> int:
    """A merge joins two words, so one may have letters on one side."""
    outside = text.split(word)
    return sum(not (a[-1:].isalnum() and b[:1].isalnum()) for a, b in pairwise(outside))
