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
_ACRONYM = re.compile(r"\b(?:[A-Z]{2,6}\b|(?:[A-Z]\.){2,6})")


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    for before, after in zip_longest(_missing(old, new), _missing(new, old)):
        if (before and after) or not _is_said_plainly(before or after, new if before else old):
            yield Difference("name", _quote(old, before), _quote(new, after))


def added_parties(old: Statement, new: Statement) -> Iterator[Difference]:
    """Someone who has a part in the new text, and is nowhere in the old one."""
    for term in (term for term in new.terms if term.party and term.stem not in old.stems):
        if old.tags.keys().isdisjoint(term.sides) and term.word not in fold(old.text):
            yield Difference("name", None, new.quote(term))


def _quote(statement: Statement, name: Sequence[ReadTerm] | None) -> Snippet | None:
    return statement.quote(name[0], name[-1]) if name else None


def _is_said_plainly(name: Sequence[ReadTerm], other: Statement) -> bool:
    """As "la Presidencia" is by "quien presida", and "this Agreement" by nothing at all."""
    return all(term.stem in other.stems or "filler" in term.tags for term in name)


def _missing(one: Statement, other: Statement) -> list[list[ReadTerm]]:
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
        run
        for run in doubtful
        if any(_PLURAL.sub("", word) not in words for term in run for word in term.word.split())
        and not _is_abbreviated(run, one, other)
    ]


def _is_abbreviated(name: Sequence[ReadTerm], one: Statement, other: Statement) -> bool:
    """Whether it is the initials of some words of the other text, or they are its initials."""
    written = one.quote(name[0], name[-1])
    if any(
        start <= written.start < end and letters in _initials(other)
        for start, end, letters in _acronyms(one)
    ):
        return True
    own = "".join(term.word[0] for term in name)
    return any(
        own in letters and (len(own) > 1 or letters in _initials(one))
        for *_, letters in _acronyms(other)
    )


def _acronyms(statement: Statement) -> list[tuple[int, int, str]]:
    found = _ACRONYM.finditer(statement.text)
    return [(*match.span(), fold(match[0].replace(".", ""))) for match in found]


def _initials(statement: Statement) -> str:
    return "".join(term.word[0] for term in statement.terms if term.says_something)
