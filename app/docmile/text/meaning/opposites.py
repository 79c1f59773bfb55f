"""A word put in the place of its opposite, or of another that excludes it."""

from collections.abc import Iterator

from docmile.text.meaning.difference import Difference, DifferenceKind
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import meaning_words

_SHORTEST_ROOT = 5
_DRIFT = 3
"""By how many terms a word may have moved, and still be at the same place."""


def contrasts(old: Statement, new: Statement) -> Iterator[Difference]:
    """One side of a contrast is said less often, and another more often, at the same place."""
    lost = _surplus(old, new)
    gained = _surplus(new, old) if lost else []
    for side in lost:
        contrast = side[: side.index(":") + 1]
        for other_side in gained:
            if other_side.startswith(contrast) and _can_compare(contrast[:-1], old, new):
                places = ((i, j) for i in old.having(side) for j in new.having(other_side))
                if pair := next((p for p in places if _at_one_place(old, p[0], new, p[1])), None):
                    kind: DifferenceKind = "name" if contrast == "party:" else "opposite"
                    yield Difference(kind, old.quote(pair[0]), new.quote(pair[1]))


def _can_compare(contrast: str, old: Statement, new: Statement) -> bool:
    return old.language == new.language or contrast not in meaning_words(old.language).alternatives


def _surplus(one: Statement, other: Statement) -> list[str]:
    theirs = other.tags.get
    return [tag for tag, count in one.tags.items() if ":" in tag and count > theirs(tag, 0)]


def _at_one_place(old: Statement, i: int, new: Statement, j: int) -> bool:
    before, after = old.terms[i], new.terms[j]
    if (old.denial_of(i, 3) is None) != (new.denial_of(j, 3) is None):
        return False
    if "if?" in before.tags & after.tags and old.governed_by(i) and new.governed_by(j):
        return False  # Both say what must come first: "previo informe", "tras el informe".
    weighty = before.says_something and after.says_something
    level = abs(i / len(old.terms) - j / len(new.terms)) * len(old.terms) <= _DRIFT
    if old.language != new.language:
        return weighty and level and _translates(old, i, new, j)
    # A party is often named once more, or once less, than before.
    still_there = before.party and not new.tags.keys().isdisjoint(before.sides)
    reach = 3 if before.content and after.content and not still_there else 1
    if _neighbours(old, i, reach) & _neighbours(new, j, reach):
        return True
    moved = before.content and not before.party and _is_replaced(old, i, new, j)
    return weighty and (level or moved) and before.content == after.content


def _is_replaced(old: Statement, i: int, new: Statement, j: int) -> bool:
    """Whether one side is gone altogether, and the other is new."""
    gone = new.tags.keys().isdisjoint(old.terms[i].sides)
    return gone and old.tags.keys().isdisjoint(new.terms[j].sides)


def _translates(old: Statement, i: int, new: Statement, j: int) -> bool:
    """Whether one word stands for the other in a translation, which shares few words with it."""
    # A name is translated freely: "Board of Trade", "Comissió de Comerç".
    named = old.terms[i].party and (_is_in_name(old, i) or _is_in_name(new, j))
    return not named and _is_replaced(old, i, new, j) and old.role_of(i) == new.role_of(j)


def _is_in_name(statement: Statement, at: int) -> bool:
    """Whether it is one of several words with capitals."""
    near = {*statement.before(at, 2), *statement.after(at, 3)}
    return statement.terms[at].capital and not near.isdisjoint(statement.names)


def _neighbours(statement: Statement, at: int, reach: int) -> set[str]:
    before = [t.stem for t in statement.terms[max(at - 8, 0) : at] if t.says_something]
    after = [t.stem for t in statement.terms[at + 1 : at + 9] if t.says_something]
    return {*before[-reach:], *after[:reach]} or {""}


def prefixed(old: Statement, new: Statement) -> Iterator[Difference]:
    """A word such as "lawful" for "unlawful", unless a "not" makes up for it."""
    if old.tags["not"] != new.tags["not"] or old.tags["without"] != new.tags["without"]:
        return
    lost, gained = _own_words(old, new), _own_words(new, old)
    for before, after in _prefixed(old, lost, new, gained):
        yield Difference("opposite", old.quote(before), new.quote(after))
    for after, before in _prefixed(new, gained, old, lost):
        yield Difference("opposite", old.quote(before), new.quote(after))


def _own_words(one: Statement, other: Statement) -> list[int]:
    terms, mine, theirs = one.terms, one.stems, other.stems.get
    return [at for at in one.said if mine[stem := terms[at].stem] > theirs(stem, 0)]


def _prefixed(
    one: Statement, places: list[int], other: Statement, others: list[int]
) -> Iterator[tuple[int, int]]:
    prefixes = meaning_words(one.language).negative_prefixes
    for at in places:
        if (word := one.terms[at].word).startswith(prefixes) and one.terms[at].content:
            roots = {_root(word[len(prefix) :]) for prefix in prefixes if word.startswith(prefix)}
            for place in others:
                plain = other.terms[place].word
                if len(plain) >= _SHORTEST_ROOT and _root(plain) in roots:
                    yield at, place


def _root(word: str) -> str:
    """A word without its ending. A stem is too short to tell a prefix from a likeness."""
    return word[:-2][:7]


def conjunctions(old: Statement, new: Statement) -> Iterator[Difference]:
    """An "and" for "or" between the same two things. Under a negation they say the same."""
    for before, after in (("and", "or"), ("or", "and")):
        if old.tags[before] <= new.tags[before] or new.tags[after] <= old.tags[after]:
            continue
        for i in old.having(before):
            for j in new.having(after):
                negated = any(term.tags & {"not", "without"} for term in old.terms[:i])
                if not negated and _neighbours(old, i, 1) == _neighbours(new, j, 1):
                    yield Difference("opposite", old.quote(i), new.quote(j))
                    return
