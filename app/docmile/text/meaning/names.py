"""Names and defined terms that are lost, added or replaced."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, zip_longest

from docmile.text.folding import fold
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.statement import Statement

_WORD = re.compile(r"[^\W_]+(?:·\w+)?")
_PLURAL = re.compile(r"(?<=...)(?:ies|es|os|s|y|a|e|o)$")
_TITLE_SHARE, _LONGEST_NAME = 0.6, 4
"""With more capitals than these a text is a title, or is all in capitals, and they tell nothing."""
_ACRONYM = re.compile(r"\b(?:[A-Z]{2,6}\b|(?:[A-Z]\.){2,6})")

_Name = Sequence[int]


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    for before, after in zip_longest(_missing(old, new), _missing(new, old), fillvalue=()):
        plain = _is_said_plainly(old, before, new) and _is_said_plainly(new, after, old)
        if (before and after) or not plain:
            yield Difference("name", _quote(old, before), _quote(new, after))


def added_parties(old: Statement, new: Statement) -> Iterator[Difference]:
    """Someone who has a part in the new text, and is nowhere in the old one."""
    for at in new.said:
        term = new.terms[at]
        if not term.party or old.has_like(term):
            continue
        is_noun = term.capital or any("determiner" in t.tags for t in new.terms_before(at, 1))
        if is_noun and term.word not in fold(old.text):
            yield Difference("name", None, new.quote(at))


def lettered(old: Statement, new: Statement) -> Iterator[Difference]:
    """A letter that names a point, as "b)" does, lost, added or replaced."""
    if ")" in old.stems and ")" in new.stems:
        before, after = _letters(old), _letters(new)
        lost, gained = (
            [[at] for letter, at in own.items() if letter not in others]
            for own, others in ((before, after), (after, before))
        )
        # Several are lost where a list becomes a range: "a) to f)".
        if not (before and after) or abs(len(lost) - len(gained)) > 1:
            return
        for one, other in zip_longest(lost, gained, fillvalue=()):
            yield Difference("name", _quote(old, one), _quote(new, other))


def _letters(statement: Statement) -> dict[str, int]:
    pairs = enumerate(pairwise(term.word for term in statement.terms))
    letters = {word: at for at, (word, then) in pairs if then == ")" and len(word) == 1}
    # An "(s)" is a plural.
    return {word: at for word, at in letters.items() if word.isalpha() and word != "s"}


def _quote(statement: Statement, name: _Name) -> Snippet | None:
    return statement.quote(*name) if name else None


def _is_said_plainly(one: Statement, name: _Name, other: Statement) -> bool:
    """As "la Presidencia" is by "quien presida", and "this Agreement" by nothing at all."""
    return all(one.terms[at].stem in other.stems or "filler" in one.terms[at].tags for at in name)


def _missing(one: Statement, other: Statement) -> list[_Name]:
    """The names with a word that is nowhere in the whole of the other text."""
    terms = one.terms
    if not one.names or len(one.names) > _TITLE_SHARE * len(terms) > _LONGEST_NAME:
        return []
    written = {term.word for term in other.terms if term.capital or len(term.word) > 1}
    if all(terms[at].word in written for at in one.names):
        return []
    written |= {_PLURAL.sub("", word) for word in _WORD.findall(fold(other.text)) if len(word) > 1}
    runs = groupby(enumerate(one.names), lambda item: item[1] - item[0])
    return [
        name
        for name in ([at for _, at in run] for _, run in runs)
        if any(
            word not in written and _PLURAL.sub("", word) not in written
            for at in name
            for word in terms[at].word.split()
        )
        and not _is_abbreviated(one, name, other)
    ]


def _is_abbreviated(one: Statement, name: _Name, other: Statement) -> bool:
    """Whether it is the initials of some words of the other text, or they are its initials."""
    written = one.quote(*name)
    if any(
        start <= written.start < end and letters in _initials(other)
        for start, end, letters in _acronyms(one)
    ):
        return True
    own = "".join(one.terms[at].word[0] for at in name)
    return any(
        own in letters and (len(own) > 1 or letters in _initials(one))
        for *_, letters in _acronyms(other)
    )


def _acronyms(statement: Statement) -> list[tuple[int, int, str]]:
    found = _ACRONYM.finditer(statement.text)
    return [(*match.span(), fold(match[0].replace(".", ""))) for match in found]


def _initials(statement: Statement) -> str:
    return "".join(statement.terms[at].word[0] for at in statement.said)
