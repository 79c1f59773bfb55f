"""Names and defined terms that are lost, added or replaced."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from operator import attrgetter

from docmile.text.folding import fold
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.statement import ReadTerm, Statement

_WORD = re.compile(r"[^\W_]+(?:·\w+)?")
_PLURAL = re.compile(r"(?<=...)(?:ies|es|os|s|y|a|e|o)$")
_TITLE_SHARE, _LONGEST_NAME = 0.6, 4
"""With more capitals than these a text is a title, or is all in capitals, and they tell nothing."""
_ACRONYM_LENGTHS = range(3, 7)


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    for before, after in zip_longest(_missing(old, new), _missing(new, old)):
        yield Difference("name", before, after)


def _missing(one: Statement, other: Statement) -> list[Snippet]:
    """The names with a word that is nowhere in the whole of the other text."""
    capitals = [term.word for term in one.terms if term.name]
    if not capitals or len(capitals) > _TITLE_SHARE * len(one.terms) > _LONGEST_NAME:
        return []
    runs = [list(run) for named, run in groupby(one.terms, attrgetter("name")) if named]
    written = {term.word for term in other.terms if term.capital or len(term.word) > 1}
    doubtful = [run for run in runs if any(term.word not in written for term in run)]
    if not doubtful:
        return []
    words = {
        _PLURAL.sub("", word) for word in _WORD.findall(fold(other.text)) if len(word) > 1
    } | written
    return [
        one.quote(run[0], run[-1])
        for run in doubtful
        if any(_PLURAL.sub("", word) not in words for term in run for word in term.word.split())
        and not _is_abbreviated(run, other)
    ]


def _is_abbreviated(name: Sequence[ReadTerm], other: Statement) -> bool:
    """Whether it is the initials of some words of the other text, or they are its initials."""
    initials = "".join(t.word[0] for t in other.terms if "function" not in t.tags)
    if len(name) == 1:
        return len(name[0].word) in _ACRONYM_LENGTHS and name[0].word in initials
    own = "".join(term.word[0] for term in name)
    return any(
        term.capital and own in term.word and len(term.word) in _ACRONYM_LENGTHS
        for term in other.terms
    )
