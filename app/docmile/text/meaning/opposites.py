"""A word put in the place of its opposite, or of another that excludes it."""

from collections.abc import Iterator

from docmile.text.meaning.difference import Difference, DifferenceKind
from docmile.text.meaning.statement import ReadTerm, Statement
from docmile.text.meaning.words import meaning_words

_SHORTEST_ROOT = 5
_DRIFT = 3
"""By how many terms a word may have moved, and still be at the same place."""


def contrasts(old: Statement, new: Statement) -> Iterator[Difference]:
    """One side of a contrast is said less often, and another more often, at the same place."""
    lost = _surplus(old, new)
    gained = _surplus(new, old) if lost else {}
    for side, befores in lost.items():
        contrast = side.partition(":")[0]
        if old.language != new.language and contrast in meaning_words(old.language).alternatives:
            continue
        for other_side, afters in gained.items():
            if other_side.partition(":")[0] != contrast:
                continue
            pairs = ((i, j) for i in befores for j in afters if _at_one_place(old, i, new, j))
            if pair := next(pairs, None):
                kind: DifferenceKind = "name" if contrast == "party" else "opposite"
                yield Difference(kind, old.quote(old.terms[pair[0]]), new.quote(new.terms[pair[1]]))


def _surplus(one: Statement, other: Statement) -> dict[str, list[int]]:
    theirs = other.tags.get
    sides = [tag for tag, count in one.tags.items() if ":" in tag and count > theirs(tag, 0)]
    return {side: one.having(side) for side in sides}


def _at_one_place(old: Statement, i: int, new: Statement, j: int) -> bool:
    before, after = old.terms[i], new.terms[j]
    if bool(old.denial_of(i, 3)) != bool(new.denial_of(j, 3)):
        return False
    weighty = "function" not in before.tags | after.tags
    # A party is often named once more, or once less, than before.
    still_there = before.party and not new.tags.keys().isdisjoint(before.sides)
    reach = 3 if before.content and after.content and not still_there else 1
    if _neighbours(old, i, reach) & _neighbours(new, j, reach):
        return True
    # A translation shares few words, but mostly keeps their order.
    level = abs(i / len(old.terms) - j / len(new.terms)) * len(old.terms) <= _DRIFT
    if old.language == new.language:
        return weighty and level and before.content == after.content
    # One word may be translated by two, so a side must be gone, or new, altogether.
    gone = new.tags.keys().isdisjoint(before.sides) or old.tags.keys().isdisjoint(after.sides)
    return weighty and level and gone and old.role_of(i) == new.role_of(j)


def _neighbours(statement: Statement, at: int, reach: int) -> set[str]:
    before = [t.stem for t in statement.terms[max(at - 8, 0) : at] if t.says_something]
    after = [t.stem for t in statement.terms[at + 1 : at + 9] if t.says_something]
    return {*before[-reach:], *after[:reach]} or {""}


def prefixed(old: Statement, new: Statement) -> Iterator[Difference]:
    """A word such as "lawful" for "unlawful", unless a "not" makes up for it."""
    if any(old.tags[sense] != new.tags[sense] for sense in ("not", "without")):
        return
    lost, gained = _own_words(old, new), _own_words(new, old)
    for before, after in _prefixed(lost, gained, old):
        yield Difference("opposite", old.quote(before), new.quote(after))
    for after, before in _prefixed(gained, lost, old):
        yield Difference("opposite", old.quote(before), new.quote(after))


def _own_words(one: Statement, other: Statement) -> list[ReadTerm]:
    theirs = other.stems.get
    return [t for t in one.terms if t.content and one.stems[t.stem] > theirs(t.stem, 0)]


def _prefixed(
    ones: list[ReadTerm], others: list[ReadTerm], statement: Statement
) -> Iterator[tuple[ReadTerm, ReadTerm]]:
    known = meaning_words(statement.language)
    roots = {_root(term.word): term for term in others if len(term.word) >= _SHORTEST_ROOT}
    for term in (term for term in ones if term.word.startswith(known.negative_prefixes)):
        for prefix in known.negative_prefixes:
            if term.word.startswith(prefix) and (
                root := roots.get(_root(term.word[len(prefix) :]))
            ):
                yield term, root


def _root(word: str) -> str:
    """A word without its ending. A stem is too short to tell a prefix from a likeness."""
    return word[:-2][:7]


def conjunctions(old: Statement, new: Statement) -> Iterator[Difference]:
    """An "and" for "or" between the same two things. Under a negation they say the same."""
    for before, after in (("and", "or"), ("or", "and")):
        if (
            old.tags[before] <= new.tags[before]
            or new.tags[after] <= old.tags[after]
            or "not" in old.tags
        ):
            continue
        for i in old.having(before):
            for j in new.having(after):
                if _neighbours(old, i, 1) & _neighbours(new, j, 1):
                    yield Difference("opposite", old.quote(old.terms[i]), new.quote(new.terms[j]))
                    return
