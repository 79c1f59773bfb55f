"""Something said in one text that has nothing in its place in the other.

One word for another is left to a verifier: most are synonyms, and no list holds them all.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.gaps import Gap, gaps_of
from docmile.text.meaning.statement import Statement
from docmile.text.meaning.words import Term

_LIGHT_REWORDING = 3
"""The most stems that two sentences can differ in, for a single word's loss to stand out."""
_PHRASE = 2
"""Words that count as lost when nothing at all stands in their place."""
_CLAUSE = 3
"""Words that count as lost when they are so many more than what stands in their place."""
_SHORTER, _LONGER = 4, 1
"""By how many words a reworded text must shrink or grow. A faithful one often shrinks a little."""


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    lost, gained = gaps_of(old, new)
    for quote in _unanswered(old, lost, new, gained, _SHORTER):
        yield Difference("content", quote, None)
    for quote in _unanswered(new, gained, old, lost, _LONGER):
        yield Difference("content", None, quote)


def cut_out(old: Statement, new: Statement) -> Iterator[Difference]:
    """One word taken from a sentence that is otherwise much the same: "all undisputed invoices"."""
    if len(old.stems.keys() ^ new.stems.keys()) > _LIGHT_REWORDING:
        return
    kept = {(left, right): between for left, between, right in _windows(new, 0)}
    for at, (left, between, right) in zip(old.said, _windows(old, 1), strict=True):
        term = old.terms[at]
        if not _is_plain(term) or term.stem in new.stems or (left, right) not in kept:
            continue
        # A small word in its place is a correction: "came throw", "came through".
        if {one.word for one in kept[left, right]} <= {one.word for one in between}:
            yield Difference("content", old.quote(at), None)


def _windows(statement: Statement, size: int) -> Iterator[tuple[str, Sequence[Term], str]]:
    """The stems of each two words that have so many others between them, and all that is there."""
    terms = statement.terms
    edges = [(-1, "^"), *((at, terms[at].stem) for at in statement.said), (len(terms), "$")]
    for (first, left), (last, right) in zip(edges, edges[size + 1 :], strict=False):
        yield left, terms[first + 1 : last], right


def _unanswered(
    one: Statement, gaps: Sequence[Gap], other: Statement, others: Sequence[Gap], margin: int
) -> Iterator[Snippet]:
    if not any(gap.unmatched for gap in gaps):
        return
    answers: Counter[str] = Counter()
    for gap in others:
        for anchor in gap.anchors:
            answers[anchor] += len(gap.unmatched) + sum(
                not other.terms[at].content for at in gap.places
            )
    for gap in gaps:
        if not (weight := len({one.terms[at].stem for at in gap.unmatched})):
            continue
        answer = max(answers[anchor] for anchor in gap.anchors)
        is_phrase = weight - answer >= (_CLAUSE if answer else _PHRASE)
        is_tail = gap.right == len(one.terms) and (weight >= _CLAUSE or not others)
        stands_out = is_phrase or (weight > answer and _is_joined(one, gap, other))
        if (
            (is_phrase and (is_tail or _has_more_parts(one, other, others)))
            or (stands_out and _is_longer(one, other, others, margin))
            or (not answer and (_is_item(one, gap, other) or _narrows(one, gap, other)))
        ):
            yield one.quote(*gap.places)


def _is_longer(one: Statement, other: Statement, others: Sequence[Gap], margin: int) -> bool:
    """Words that are only put another way leave a text about as long, and bring others."""
    if other.words <= one.words:
        return True
    return one.size - other.size >= margin and sum([len(gap.unmatched) for gap in others]) <= 1


def _has_more_parts(one: Statement, other: Statement, others: Sequence[Gap]) -> bool:
    mine, theirs = (_conjunctions(text) + text.stems[","] for text in (one, other))
    return mine > theirs and not any(gap.unmatched for gap in others)


def _is_joined(one: Statement, gap: Gap, other: Statement) -> bool:
    """Whether it has gone with the conjunction that joins it to its neighbours."""
    between = one.terms[gap.left + 1 : gap.right]
    return _conjunctions(one) > _conjunctions(other) and any(term.joins for term in between)


def _conjunctions(statement: Statement) -> int:
    return statement.tags["and"] + statement.tags["or"]


def _narrows(one: Statement, gap: Gap, other: Statement) -> bool:
    """Whether it has a word that excludes others, where the other text has nothing: "willful"."""
    words = (one.terms[at] for at in gap.unmatched)
    if not any(word.sides and not word.party and _is_plain(word) for word in words):
        return False
    # Beside a figure it only names what that is: "the day 21".
    around = (*one.terms[: gap.places[0]][-1:], *one.terms[gap.places[-1] + 1 :][:1])
    stems = [term.stem for term in around if not term.fact]
    return any([left.stem, right.stem] == stems for left, right in pairwise(other.terms))


def _is_plain(term: Term) -> bool:
    return term.content and not any("?" in tag for tag in term.tags)


def _is_item(one: Statement, gap: Gap, other: Statement) -> bool:
    """Whether it is an item of a list, which has gone with its comma or conjunction."""
    terms = one.terms
    opens, closes = _parts(reversed(terms[: gap.places[0]])), _parts(terms[gap.places[-1] + 1 :])
    if opens and closes:
        return gap.left >= 0
    # The first of a list has a separator only after it, and the next one then has none.
    if not (closes and gap.right < len(terms) and _parts(reversed(terms[: gap.right]))):
        return False
    if gap.anchors[1] not in other.stems:
        return False
    is_first = len(gap.unmatched) == 1 and not terms[gap.unmatched[0] - 1].says_something
    at = other.place_of(gap.anchors[1])
    in_list = _parts(terms[gap.right + 1 :]) or _parts(terms[gap.right + 3 :])
    return is_first and in_list and not _parts(reversed(other.terms[:at]))


def _parts(terms: Iterable[Term]) -> bool:
    """Whether they begin, small words aside, with what parts the items of a list."""
    first = next((term for term in terms if "function" not in term.tags), None)
    return not first or first.pause or first.joins
