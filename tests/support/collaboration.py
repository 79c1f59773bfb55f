"""Edits, late accepts, and undos in any order, with a collaborator at work in between.

Every write goes through the real writer and journal, and is judged by ``identity.py``.
"""

from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise, product

from docmile.edits import Splice, without_overlaps
from docmile.edits.kinds.comment import Comment
from docmile.errors import Conflict, Refused
from docmile.service.apply import accept
from docmile.service.replies import save_reply
from docmile.tools.numbering.following import with_numbering
from docmile.writer.undo import undo_edit
from docmile.writer.write import NumberedChange, WriteOrder, write
from tests.support.collaborator import Collaborator
from tests.support.identity import Aim, Hunk, Judge, Tracker, differences, hunks
from tests.support.random_changes import random_change

_TABLE = "\0\0\0"
"""How one opens: with its first row and its first cell."""


class Collaboration:
    """One document. It stands where the Docs client would, which saves the cost of HTTP."""

    def __init__(self, google, caller, source, rng):
        self.google, self.rng, self.counts = google, rng, Counter()
        self.id = (google.add_markdown if isinstance(source, str) else google.add_document)(source)
        self.caller = replace(caller, connect=lambda: self)
        self.tracker = Tracker(google, self.id)
        self.collaborator = Collaborator(rng, self.tracker)
        self.proposals, self.edits, self._near, self._picture = [], [], None, None
        self._read, self._commented, self._seen = (None, None), [], []

    def get(self, document_id):
        if self._read[0] is not (state := self.tracker.state):
            reply = self.google.document(document_id, comments=True, email=self.caller.email)
            self._read = state, reply
        return self._read[1]

    def batch_update(self, document_id, requests, revision_id, *, suggest=False):
        for where in (r["insertComment"]["range"] for r in requests if "insertComment" in r):
            key = where.get("tabId") or "t.0", where.get("segmentId", "")
            self._commented += self.tracker.ids[key][where["startIndex"] : where["endIndex"]]
        return self.tracker.send(requests, email=self.caller.email)

    def run(self, operations):
        """Returns how often each thing happened."""
        actions = [self.theirs, self.edit, self.propose, self.accept, self.undo]
        for _ in range(10 * operations):
            (action,) = self.rng.choices(actions, [9, 3, 2, 3, 5])
            if name := action():
                self.counts.update([name, "operations"])
            if self.counts["operations"] == operations:
                break
        return self.counts

    @property
    def picture(self):
        self._picture = self._picture or self.tracker.picture()
        return self._picture

    def theirs(self):
        self._picture = None
        name = self.collaborator.act(self._near)
        self.counts["theirs"] += bool(name)
        return name

    def edit(self):
        document, changes = self._changes()
        order = WriteOrder(items=[NumberedChange(n, each) for n, each in enumerate(changes, 1)])
        if changes:
            self._judged(self._aim(changes), lambda: write(self.caller, document, order))
        return changes and "edit"

    def propose(self):
        document, changes = self._changes()
        if changes:
            proposal = save_reply(self.caller, document, changes)
            groups = {}
            for number, change in enumerate(changes, 1):
                groups.setdefault(change.group_size > 1 or -number, {})[number] = change
            self.proposals += [(proposal, [*g], self._aim(g.values())) for g in groups.values()]
        return changes and "propose"

    def accept(self):
        if not self.proposals:
            return None
        proposal, numbers, aim = self.proposals.pop(self.rng.randrange(len(self.proposals)))
        result = self._judged(aim, lambda: accept(self.caller, proposal, numbers))
        self.counts["accepts refused"] += bool(result.rejected)
        for later in (each for other, _, each in self.proposals if other == proposal):
            self._widen(later, aim)
        return "accept"

    def _widen(self, later, accepted):
        """A change may go on or beside what another of its own proposal has just written."""
        # One may fill the blank paragraph that another reshapes,
        if later.shaped:
            later.shaped |= {*self.picture.order} - {*self.last.before.order}
        # fix the words that it comments on or adds to, or add text at the same place.
        places = {place[:2] for place in later.places}
        edges = {edge for place in places for edge in place}
        touches = any(each[:2] in places or edges & {*each.gone} for each in accepted.places)
        for left, right, gone, born in hunks(self.last.before, self.picture):
            if later.commented & {*gone} or later.commented >= {left, right}:
                later.commented.update(born)
            later.beside.update(born if touches else ())

    def undo(self):
        """Of any edit that stands, or of an undo, which is a redo."""
        if not self.edits:
            return None
        edit_id, aim, theirs, handled = self.edits.pop(self.rng.randrange(len(self.edits)))
        elsewhere = self.counts["theirs"] > theirs and self._is_untouched(aim, handled)
        try:
            result = self._judged(aim, lambda: undo_edit(self.caller, self.id, edit_id))
        except Conflict as conflict:
            if conflict.code != "ALREADY_UNDONE":
                raise
            return None
        self.counts["undos refused"] += bool(result.refused)
        self.counts["undos elsewhere"] += elsewhere
        self.counts["undos elsewhere refused"] += elsewhere and bool(result.refused)
        return "undo"

    def _changes(self):
        document, changes = self.caller.read(self.id), []
        centre = self.rng.choice(document.paragraphs)
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            paragraph = document.paragraph(centre.id + self.rng.randint(-2, 2)) or centre
            with suppress(Refused):
                changes.append(random_change(self.rng, document, paragraph))
        return document, with_numbering(document, without_overlaps(changes)[0])

    def _judged(self, aim, action):
        self._commented = []
        before, result = self.picture, action()
        self._picture = None
        judge = Judge(self.tracker, aim, before, self.picture, self._seen)
        self.last = judge
        found = judge.judge()
        judge.judge_comments(self._commented)
        self.counts["stand-ins"] += judge.met_stand_in
        gone = {before.text(ids): ids for hunk in found for ids in _stretches(before, hunk.gone)}
        self.tracker.copied_from |= _renumbered(before, self.picture, found)
        for born in (ids for hunk in found for ids in _stretches(self.picture, hunk.born)):
            # What one write takes from here and puts there has been moved.
            moved = gone.get(self.picture.text(born), ())
            self.tracker.copied_from |= zip(born, moved, strict=False)
            was_paragraph = moved and moved[0] in aim.base and aim.base.line_of(moved[0]) == moved
            if was_paragraph and self.picture.line_of(born[0]) == born:
                judge.judge_move(moved, born)
        self.tracker.copied_from |= _moved_tables(before, self.picture, found)
        if judge.restored:
            self.tracker.rename(judge.restored)
            self._picture = None
            found = hunks(before, self.picture)
        self._seen += before, self.picture
        entry = getattr(result, "entry", None)
        if edit_id := entry.id if entry else getattr(result, "edit_id", None):
            undo = Aim.of_undo(before, self.picture, found)
            undo.commented = {id_ for id_ in aim.commented if id_ in self.picture}
            # A blank line that comes and one that goes leave no hunk, yet are undone apart.
            unseen = {place[:2] for place in aim.places} - {hunk[:2] for hunk in found}
            undo.beside = {id_ for edges in unseen if _touch(self.picture, *edges) for id_ in edges}
            handled = len(self.collaborator.handled)
            self.edits.append((edit_id, undo, self.counts["theirs"], handled))
        return result

    def _aim(self, changes):
        picture = self.picture
        aim = Aim(picture)
        # Google's own replacement writes a whole term again, with the letters that stay.
        aim.places += [self._hunk(*q) for each in changes if each.replace_all for q in each.quoted]
        for step in (step for change in changes for step in change.steps):
            self.counts[f"{step.kind} steps"] += 1
            if isinstance(step, Comment):
                aim.commented.update(self._hunk(step.segment, step.start, step.end).gone)
            for segment, start, end, *_ in step.replacements:
                left, right, inside, _ = place = self._hunk(segment, start, end)
                self._near = inside[0] if inside else left
                if isinstance(step, Splice) and step.only_restyles:
                    aim.styled |= dict.fromkeys(inside, _restyled(step))
                else:
                    aim.places.append(place)
                if not isinstance(step, Splice) or step.is_structural:
                    aim.shaped.update(*map(picture.line_of, (left, right, *inside)))
        return aim

    def _hunk(self, segment, *edges):
        """The characters between two indexes, and one on each side."""
        picture = self.picture
        places = picture.segments[segment.tab_id or "t.0", segment.segment_id or ""]
        found = (
            bisect_left(places, at, key=lambda n: picture[picture.order[n]].index) for at in edges
        )
        first, last = (places[number] for number in found)
        left, *inside, right = picture.order[first - 1 : last + 1]
        return Hunk(left, right, inside, [])

    def _is_untouched(self, aim, handled):
        """Whether nobody has edited, restyled, moved or copied a paragraph of the edit."""
        base, now = aim.base, self.picture
        ids = {*aim.styled, *aim.commented}
        ids |= {i for i in aim.shaped if i not in aim.earlier or aim.earlier[i][-1] != base[i][-1]}
        for place in aim.places:
            left, right, gone, _ = place
            stretch = gone if _is_whole_lines(aim, place) else [left, *gone, right]
            ids.update(stretch)
            for first, second in pairwise(stretch):
                if not (first in now and second in now and now[second].gap == base[second].gap):
                    return False
                if now[second].position != now[first].position + 1:
                    return False
        for key in base.segments.keys() - aim.earlier.segments.keys():
            # A new footnote or tab is all the edit's own.
            if base.segment_text(key) != now.segment_text(key):
                return False
            ids.update(base.order[position] for position in base.segments[key])
        lines = {tuple(base.line_of(id_)) for id_ in ids}
        taken = {id_ for line in self.collaborator.handled[handled:] for id_ in line}
        # With no lines, it changed only white space, whose fate is not known here.
        return bool(lines) and all(
            line[0] in now
            and _reading(base, line) == _reading(now, now.line_of(line[0]))
            and taken.isdisjoint(line)
            for line in lines
        )


def _touch(picture, left, right):
    both = left in picture and right in picture
    return both and picture[left].position + 1 == picture[right].position


def _renumbered(before, after, found):
    """The old id of each character of a paragraph that one write moved and gave other numbers."""

    def wordings(picture, side):
        for ids in (ids for hunk in found for ids in _stretches(picture, getattr(hunk, side))[:-1]):
            if words := [id_ for id_ in ids if not picture[id_].text.isdigit()]:
                yield picture.text(words), words

    gone = dict(wordings(before, "gone"))
    for text, born in wordings(after, "born"):
        yield from zip(born, gone.get(text, ()), strict=False)


def _moved_tables(before, after, found):
    """The old id of each character of a table that one write took away and wrote again."""
    sources = [hunk.gone for hunk in found if _TABLE in before.text(hunk.gone)]
    for gone, born in product(sources, (hunk.born for hunk in found)):
        texts = before.text(gone), after.text(born)
        for old, new, size in SequenceMatcher(None, *texts, autojunk=False).get_matching_blocks():
            if _TABLE in texts[0][old : old + size]:
                yield from zip(born[new : new + size], gone[old : old + size], strict=True)


def _stretches(picture, ids):
    """Each whole paragraph among some characters and then, to overrule those, all together."""
    return [*(picture.line_of(i) for i in ids if _opens_line_within(picture, i, ids)), ids]


def _opens_line_within(picture, id_, ids):
    line = picture.line_of(id_)
    return line[0] == id_ and line[-1] in ids and picture[id_].text != "\0"


def _is_whole_lines(aim, place):
    """Whether it only added or removed paragraphs with text, leaving those around them alone."""
    sides = [(aim.base, place.gone), (aim.earlier, place.born)]
    breaks = [[picture[i].gap.count("\n") for i in (*ids, place.right)] for picture, ids in sides]
    cell = all(aim.base[edge].text == "\0" for edge in place[:2])
    cell |= "\0" in aim.base.text(place.gone)
    blanks = [sum(max(count - 1, 0) for count in side) for side in breaks]
    return not cell and blanks[0] <= blanks[1] and all(side[0] and side[-1] for side in breaks)


def _reading(picture, line):
    following = picture.order[(picture[line[-1]].position + 1) % len(picture.order)]
    ending = picture[following].gap.partition("\n")[0]
    own = [
        (i, picture[i].gap.rpartition("\n")[2], picture[i].style, picture[i].layout) for i in line
    ]
    return own, ending


def _restyled(splice):
    old, new = ([p.style for p in side for _ in p.text] for side in (splice.old, splice.new))
    return {name for was, now in zip(old, new, strict=True) for name in differences(was, now)}
