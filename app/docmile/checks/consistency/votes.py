"""Finds a vote with more votes than there are members present."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docmile.checks.consistency.lists import inline_items, items_after
from docmile.checks.consistency.shared import COMMON, finding
from docmile.checks.facts import FactSentence
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.folding import fold
from docmile.text.resources import Cue, Data, pooled


class _VoteWords(Data):
    votes: Cue
    present: Cue
    members: Cue
    arrivals: Cue
    absent: Cue


VOTE_WORDS = pooled(_VoteWords, "consistency.toml", "votes")
_COUNTED = re.compile(rf" (?:{VOTE_WORDS.members.pattern} (?:\w+ )?)?{VOTE_WORDS.present.pattern}")
_MEMBERS = re.compile(rf"(?: {COMMON.of.pattern}(?: \w+){{1,2}})? {VOTE_WORDS.members.pattern}")
_ATTEND = re.compile(rf"{VOTE_WORDS.present.pattern}(?: \w{{2,3}})? $")
_CAPTION = re.compile(rf"{VOTE_WORDS.present.pattern} \($")
_VOTES_AFTER = re.compile(rf" ({VOTE_WORDS.votes.pattern})")
_VOTES_BEFORE = re.compile(rf"({VOTE_WORDS.votes.pattern}): ?$")
_LONGEST_CAPTION = 40
_SHORTEST_LIST = 3


class _Attendance(NamedTuple):
    people: int
    span: Span
    is_stated: bool
    """Whether the text gives the number. A list of names may leave out the chair."""


def check(given: CheckInput) -> Iterator[Finding]:
    attendance = None
    for id_, words in given.facts.folded.items():
        if VOTE_WORDS.present.search(words):
            attendance = _attendance(given, id_, words) or attendance
        if attendance and VOTE_WORDS.arrivals.search(words):
            attendance = None
        if attendance and VOTE_WORDS.votes.search(words):
            for sentence in given.facts.sentences(id_):
                yield from _too_many(sentence, attendance)


def _attendance(given: CheckInput, id_: int, words: str) -> _Attendance | None:
    if len(words) <= _LONGEST_CAPTION and len(items := items_after(given, id_)) >= _SHORTEST_LIST:
        voters = [item for item in items if not VOTE_WORDS.absent.search(given.facts.folded[item])]
        return _Attendance(len(voters), given.document[id_].span, False)
    paragraph = given.facts.paragraph(id_)
    for count in paragraph.quantities("number"):
        before, after = paragraph.before(count), paragraph.after(count, 40)
        is_labelled = (before.rstrip().endswith(":") and len(words) <= _LONGEST_CAPTION) or (
            _CAPTION.search(before) and after.startswith(")")
        )
        if (
            is_labelled
            or _COUNTED.match(after)
            or (_ATTEND.search(before) and _MEMBERS.match(after))
        ):
            return _Attendance(int(count.value), paragraph.span(count), True)
    caption, _, names = paragraph.text.partition(":")
    if VOTE_WORDS.present.fullmatch(fold(caption)) and (listed := inline_items(names)):
        return _Attendance(listed[-1], given.document[id_].span, False)
    return None


def _too_many(sentence: FactSentence, attendance: _Attendance) -> Iterator[Finding]:
    counts = {}
    for count in sentence.quantities("number"):
        side = _VOTES_BEFORE.search(sentence.before(count)) or _VOTES_AFTER.match(
            sentence.after(count)
        )
        if side and side[1] in counts:
            return  # Two votes in one sentence.
        if side:
            counts[side[1]] = count
    total = int(sum(count.value for count in counts.values()))
    if total > attendance.people:
        first, *_, last = [*counts.values(), *counts.values()]
        span = Span(sentence.paragraph_id, first.start, last.end)
        notice = Notice("TOO_MANY_VOTES", votes=total, present=attendance.people)
        yield finding("votes", span, notice, [attendance.span], certain=attendance.is_stated)
