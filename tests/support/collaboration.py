"""Edits, late accepts, and undos in any order, with a collaborator at work in between.

Every write goes through the real writer and journal, and is judged by ``identity.py``.
"""

from bisect import bisect_left
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from docmile.edits import Change, Splice, without_overlaps
from docmile.errors import Conflict, Refused
from docmile.service.apply import accept
from docmile.service.replies import save_reply
from docmile.tools import resolve
from docmile.tools.numbering.following import with_numbering
from docmile.writer.undo import undo_edit
from docmile.writer.write import NumberedChange, WriteOrder, write
from tests.support.collaborator import Collaborator
from tests.support.identity import Aim, Hunk, Judge, Tracker, differences
from tests.support.random_edits import phrase, random_edit, random_markdown
from tests.support.snapshots import texts

TOOLS = [
    (12, lambda rng, document, paragraph: random_edit(rng, document, paragraph).change),
    (2, lambda rng, document, p: {"paragraph_id": p.id, "new_text": rng.choice(["900", "950"])}),
    (2, lambda rng, document, paragraph: _table_change(rng, document, paragraph)),
    (3, lambda rng, document, paragraph: _other_change(rng, document, paragraph)),
]
"""A weight, and a function that gives a ``Change`` or a change as in CHANGES.json.

It may raise ``Refused``. A new tool needs one entry here, and nothing else.
"""

CLAUSES = """1\\. Objecte del contracte, segons la clàusula {last}.

2\\. Preu que es paga cada any.

{last}\\. Durada, llevat del que diu la clàusula 2."""


def _table_change(rng, document, paragraph):
    cells = [p for p in document.paragraphs if p.cell]
    if not cells or rng.random() < 0.1:
        return {"tool": "insert_table", "paragraph_id": paragraph.id, "rows": [[phrase(rng), "9"]]}
    tools = [f"{verb}_table_{axis}" for verb in ("insert", "delete") for axis in ("row", "column")]
    return {
        "tool": rng.choice([*tools, *tools, "delete_table"]),
        "paragraph_id": (paragraph if paragraph.cell else rng.choice(cells)).id,
        "cells": [phrase(rng)],
        "before": rng.random() < 0.5,
    }


def _other_change(rng, document, paragraph):
    arguments = [
        {"tool": "move_paragraphs", "after_id": rng.choice(document.paragraphs).id},
        {"tool": "format_paragraph", "alignment": rng.choice(["center", "right"])},
        {"tool": "format_text", "highlight": rng.choice(["yellow", "none"])},
        {"tool": "format_paragraph", "kind": rng.choice(["bullet", "number", "paragraph"])},
        {"tool": "add_footnote", "find": rng.choice(paragraph.text.split(" ")), "text": "Nota."},
        {"tool": "renumber"},
    ]
    chosen = rng.choice(arguments)
    return chosen if chosen["tool"] == "renumber" else {"paragraph_id": paragraph.id} | chosen


def random_document(rng):
    """With what misleads: repeated figures, sentences that differ in a word, blank lines."""
    figures = rng.choices(["900", "950", "800", "", "Pendent"], k=4)
    table = "| Què | 2026 | 2027 |\n|-|-|-|\n| Renda | {} | {} |\n| Llum | {} | {} |"
    flats = [f"Pis {n}\n\nLa renda és de {rng.choice([900, 950])} euros al mes." for n in "AB"]
    clauses = CLAUSES.format(last=rng.choice([3, 4]))
    extras = [table.format(*figures), *flats, clauses, f"&nbsp;\n\n{phrase(rng)}\n\n&nbsp;"]
    blocks = [random_markdown(rng), *rng.sample(extras, rng.randint(0, 3))]
    return "\n\n".join(rng.sample(blocks, len(blocks)))


class Collaboration:
    """One document. It stands where the Docs client would, which saves the cost of HTTP."""

    def __init__(self, google, caller, source, rng):
        self.google, self.rng, self.counts, self.log = google, rng, Counter(), []
        self.id = (google.add_markdown if isinstance(source, str) else google.add_document)(source)
        self.caller = replace(caller, connect=lambda: self)
        self.tracker = Tracker(google, self.id)
        self.collaborator = Collaborator(rng, self.tracker)
        self.proposals, self.edits, self._near, self._picture = [], [], None, None

    def get(self, document_id):
        return self.google.document(document_id, comments=True, email=self.caller.email)

    def batch_update(self, document_id, requests, revision_id, *, suggest=False):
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
        self.log.append((name, self.tracker.state))
        return name

    def edit(self):
        document, changes = self._changes()
        order = WriteOrder(items=[NumberedChange(n, each) for n, each in enumerate(changes, 1)])
        if changes:
            self._judged("edit", self._aim(changes), lambda: write(self.caller, document, order))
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
        result = self._judged("accept", aim, lambda: accept(self.caller, proposal, numbers))
        self.counts["accepts refused"] += bool(result.rejected)
        for other, _, later in self.proposals:
            # One change may fill the blank paragraph that another of its proposal reshapes.
            if other == proposal and later.shaped:
                later.shaped |= {*self.picture.order} - {*self.last.before.order}
        return "accept"

    def undo(self):
        """Of any edit that stands, or of an undo, which is a redo."""
        if not self.edits:
            return None
        edit_id, aim, theirs, handled = self.edits.pop(self.rng.randrange(len(self.edits)))
        elsewhere = self.counts["theirs"] > theirs and self._is_untouched(aim, handled)
        try:
            result = self._judged("undo", aim, lambda: undo_edit(self.caller, self.id, edit_id))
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
            ((_, tool),) = self.rng.choices(TOOLS, [weight for weight, _ in TOOLS])
            with suppress(Refused):
                made = tool(self.rng, document, paragraph)
                changes.append(made if isinstance(made, Change) else resolve(document, made))
        return document, with_numbering(document, without_overlaps(changes)[0])

    def _judged(self, name, aim, action):
        before, result = self.picture, action()
        self._picture = None
        judge = Judge(self.tracker, aim, before, self.picture)
        self.log.append((name, self.tracker.state))
        self.last = judge
        found = judge.judge()
        self.counts["stand-ins"] += judge.met_stand_in
        gone = {before.text(ids): ids for hunk in found for ids in _stretches(before, hunk.gone)}
        for born in (ids for hunk in found for ids in _stretches(self.picture, hunk.born)):
            # What one write takes from here and puts there has been moved.
            moved = gone.get(self.picture.text(born), ())
            self.tracker.copied_from |= zip(born, moved, strict=False)
            if moved and moved[0] in aim.base and aim.base.line_of(moved[0]) == moved:
                judge.judge_move(moved, born)
        if judge.restored:
            self.tracker.rename(judge.restored)
            self._picture = None
        entry = getattr(result, "entry", None)
        if edit_id := entry.id if entry else getattr(result, "edit_id", None):
            undo, handled = Aim.of_undo(before, self.picture), len(self.collaborator.handled)
            self.edits.append((edit_id, undo, self.counts["theirs"], handled))
        return result

    def _aim(self, changes):
        picture = self.picture
        aim = Aim(picture)
        for step in (step for change in changes for step in change.steps):
            for segment, start, end, *_ in step.replacements:
                first, last = (self._position(segment, index) for index in (start, end))
                left, *inside, right = picture.order[first - 1 : last + 1]
                self._near = inside[0] if inside else left
                if isinstance(step, Splice) and step.only_restyles:
                    aim.styled |= dict.fromkeys(inside, _restyled(step))
                else:
                    aim.places.append(Hunk(left, right, inside, []))
                if not isinstance(step, Splice) or step.is_structural:
                    aim.shaped.update(*map(picture.line_of, (left, right, *inside)))
        return aim

    def _position(self, segment, index):
        picture = self.picture
        places = picture.segments[segment.tab_id or "t.0", segment.segment_id or ""]
        found = bisect_left(places, index, key=lambda n: picture[picture.order[n]].index)
        return places[found]

    def _is_untouched(self, aim, handled):
        """Whether nobody has edited, restyled, moved or copied a paragraph of the edit."""
        base, now = aim.base, self.picture
        ids = {*aim.styled}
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
        notes = base.segments.keys() - aim.earlier.segments.keys()
        if any(base.segment_text(key) != now.segment_text(key) for key in notes):
            return False
        lines = {tuple(base.line_of(id_)) for id_ in ids}
        taken = {id_ for line in self.collaborator.handled[handled:] for id_ in line}
        # With no lines, it changed only white space, whose fate is not known here.
        return bool(lines) and all(
            line[0] in now
            and _reading(base, line) == _reading(now, now.line_of(line[0]))
            and taken.isdisjoint(line)
            for line in lines
        )

    def __str__(self):
        return "\n".join(texts(self.get(self.id)))


def _stretches(picture, ids):
    """Some characters together, and each whole paragraph among them."""
    return [ids, *(picture.line_of(i) for i in ids if _opens_line_within(picture, i, ids))]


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
