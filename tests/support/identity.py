"""Gives each character of a sandbox document an identity, and judges writes by it.

Docmile sees only text, and must infer which is which. Here it is known, since every request is
watched. Nothing is shared with the product's alignment.
"""

from collections import Counter
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import count, pairwise
from typing import NamedTuple
from unittest.mock import patch

from rapidfuzz.distance import LCSseq

from docmile.sandbox.docs import batch, replacement
from docmile.sandbox.docs.styles import inherited_style

_SAME = 8
"""So many characters in a row are not the same by chance."""


class Character(NamedTuple):
    """Anything but white space: a letter, an object, or the start of a cell or a segment."""

    text: str
    gap: str
    """The white space before it."""
    index: int
    position: int
    line: int
    box: int
    """The id of its cell or segment."""
    style: dict
    inherited: dict
    layout: dict


class Picture:
    """One revision's characters, by id and in order."""

    def __init__(self, ids):
        self._ids = ids
        self.characters, self.order, self.lines, self.segments = {}, [], [], {}

    def __getitem__(self, id_):
        return self.characters[id_]

    def __contains__(self, id_):
        return id_ in self.characters

    def text(self, ids):
        return "".join(self[id_].text for id_ in ids)

    def segment_text(self, key):
        characters = (self[self.order[position]] for position in self.segments.get(key, ()))
        return "".join(each.gap + each.text for each in characters)

    def line_of(self, id_):
        return self.lines[self[id_].line]

    def spaces_before(self, id_):
        """The ids of the white space before a character."""
        character = self[id_]
        (key,) = (key for key, places in self.segments.items() if character.position in places)
        return {*self._ids[key][character.index - len(character.gap) : character.index]}

    def nearest(self, id_, step, among):
        """The first character from this one on, in one direction, that is in another picture."""
        position = self[id_].position
        while 0 <= position < len(self.order) and self.order[position] not in among:
            position += step
        return self.order[position] if 0 <= position < len(self.order) else None

    def add_line(self, units, gap, box, inherited=None, layout=None):
        """``units`` are (id, index, text, style). Returns the white space that is left over."""
        line, number = [], len(self.lines)
        for id_, index, text, style in units:
            if text.isspace():
                gap += text
                continue
            self.characters[id_] = Character(
                text, gap, index, len(self.order), number, box, style, inherited or {}, layout or {}
            )
            self.order.append(id_)
            line.append(id_)
            gap = ""
        self.lines += [line] if line else []
        return gap


class Tracker:
    """Keeps an id for each index of each segment."""

    def __init__(self, google, document_id):
        self.google, self.id, self._next = google, document_id, count()
        self.ids, self._edges, self.copied_from = {}, {}, {}
        self._follow(self.ids, self.state, {})

    @property
    def state(self):
        return self.google._library.files[self.id].document

    def send(self, requests, **options):
        ids, apply, replace = dict(self.ids), batch._apply, replacement._replace

        def replaced(edit, where, text):
            (key,) = (key for key, _, each in _segments(edit.document) if each is where.segment)
            length = where.segment.length
            replace(edit, where, text)
            born = self._new(where.segment.length - length + where.end - where.start)
            ids[key] = ids[key][: where.start] + born + ids[key][where.end :]

        def watched(edit, number, request):
            ((kind, fields),) = request.items()
            before = {key: (list(s.blocks), s.length) for key, _, s in _segments(edit.document)}
            reply = apply(edit, number, request)
            if kind not in ("insertText", "deleteContentRange", "createFootnote"):
                if kind != "replaceAllText":
                    self._follow(ids, edit.document, before)
                return reply
            at = fields.get("location") or fields.get("range") or fields["endOfSegmentLocation"]
            tab = edit.tab(at.get("tabId"))
            key = tab.id, at.get("segmentId", "")
            start = at.get("index", at.get("startIndex", before[key][1] - 1))
            grown = tab.segments[key[1]].length - before[key][1]
            ids[key] = ids[key][:start] + self._new(grown) + ids[key][start - min(grown, 0) :]
            if kind == "createFootnote":
                self._follow(ids, edit.document, before | {key: ([], len(ids[key]))})
            return reply

        with (
            patch.object(batch, "_apply", watched),
            patch.object(replacement, "_replace", replaced),
        ):
            reply = self.google.edit(self.id, requests, **options)
        self.ids = ids
        return reply

    def rename(self, names):
        """Text that was put back, or cut and pasted, is the same text."""
        self.ids = {key: [names.get(id_, id_) for id_ in ids] for key, ids in self.ids.items()}

    def original(self, id_):
        while id_ in self.copied_from:
            id_ = self.copied_from[id_]
        return id_

    def _new(self, size):
        return [next(self._next) for _ in range(size)]

    def _follow(self, ids, state, before):
        """Any other request: the blocks that it changed are compared by their text."""
        for key, _, segment in _segments(state):
            blocks, length = before.get(key, ([], 0))
            if segment.length == length:
                continue
            same = set(map(id, blocks)) & set(map(id, segment.blocks))
            was, now = _keys(blocks, same), _keys(segment.blocks, same)
            old, ids[key] = ids.get(key), self._new(segment.length)
            for a, b, size in LCSseq.editops(was, now).as_matching_blocks() if was else ():
                ids[key][b : b + size] = old[a : a + size]

    def picture(self):
        picture = Picture(self.ids)
        for key, tab, segment in _segments(self.state):
            ids, index = self.ids[key], 0
            first, last = self._edges.setdefault(key, self._new(2))
            boxes, gap = [first], picture.add_line([(first, -1, "\0", {})], "", first)
            for block in segment.blocks:
                if block.kind in ("table", "tableOfContents"):
                    boxes.append(ids[index])
                elif block.kind == "cell":
                    boxes[-1] = ids[index]
                elif block.kind == "row":
                    boxes[-1] = -1
                elif block.kind == "end":
                    boxes.pop()
                styles = [look.style for look in block.looks]
                units = zip(
                    ids[index : index + len(styles)], count(index), block.text, styles, strict=False
                )
                inherited = inherited_style(tab, block, "textStyle")
                gap = picture.add_line(units, gap, boxes[-1], inherited, _layout(block))
                index += len(block.text)
            picture.add_line([(last, index, "\0", {})], gap, first)
            picture.segments[key] = range(picture[first].position, picture[last].position + 1)
        return picture


def _segments(state):
    return [((tab.id, name), tab, s) for tab in state.tabs for name, s in tab.segments.items()]


def _keys(blocks, same):
    return [
        id(block) if id(block) in same else hash((block.kind, unit))
        for block in blocks
        for unit in block.text
    ]


def _layout(block):
    style, bullet = block.style, block.fields.get("bullet")
    return {
        "name": style.get("namedStyleType", "NORMAL_TEXT"),
        "alignment": style.get("alignment", "START"),
        "depth": bullet and bullet.get("nestingLevel", 0),
    }


class Hunk(NamedTuple):
    """What was replaced between two characters that stayed."""

    left: int
    right: int
    gone: list
    born: list


def hunks(before, after):
    was, now = before.characters, after.characters
    kept = [id_ for id_ in after.order if id_ in was]
    ends = {before.order[places[-1]] for places in before.segments.values()}
    for left, right in pairwise(kept):
        if left in ends:
            # Between two segments there can only be a whole footnote, which goes with its mark.
            continue
        gone = before.order[was[left].position + 1 : was[right].position]
        born = after.order[now[left].position + 1 : now[right].position]
        if gone or born or was[right].gap != now[right].gap:
            yield Hunk(left, right, gone, born)


def restyled(before, after):
    """The characters of both whose style or layout differs, each as it was and as it is."""
    for id_, now in after.characters.items():
        was = before.characters.get(id_, now)
        if was.style != now.style or was.layout != now.layout:
            yield id_, was, now


def differences(old, new):
    return (
        {name for name in {*old, *new} if old.get(name) != new.get(name)} if old != new else set()
    )


@dataclass
class Aim:
    """What a write is allowed to do, in the ids of the revision that it was made for."""

    base: Picture
    places: list = field(default_factory=list)
    """Hunks: ``gone`` may be deleted, and text may be put there. ``born`` is what comes back."""
    styled: dict = field(default_factory=dict)
    """The properties that may be set on each character."""
    shaped: set = field(default_factory=set)
    """The characters whose paragraph may get another layout."""
    commented: set = field(default_factory=set)
    """The characters that its comments lie on."""
    beside: set = field(default_factory=set)
    """Other characters that new text may be put next to."""
    earlier: Picture | None = None
    """For an undo, the revision before the edit."""

    @classmethod
    def of_undo(cls, before, after, found):
        """``found`` are the hunks between the two."""
        aim = cls(after, [Hunk(h.left, h.right, h.born, h.gone) for h in found], earlier=before)
        for id_, was, now in restyled(before, after):
            if names := differences(was.style, now.style):
                aim.styled[id_] = names
            if was.layout != now.layout:
                aim.shaped.add(id_)
        for left, right, gone, born in aim.places:
            aim.shaped.update(gone)
            gaps = [after[id_].gap for id_ in (*gone, right)]
            if "\n" in "".join(gaps + [before[id_].gap for id_ in (*born, right)]):
                aim.shaped.update(after.line_of(left), after.line_of(right))
        return aim


class Judge:
    """Raises ``AssertionError`` for a write that did anything but what it was aimed at.

    Some histories leave no trace in the text: a paragraph is copied and its original deleted, or a
    word is typed again in its place. Writing on such a stand-in is allowed, and counted.
    """

    def __init__(self, tracker, aim, before, after, earlier=()):
        """``earlier`` are the revisions that each write so far found and left, in order."""
        self.revisions = [*earlier, before]
        self.tracker, self.aim, self.base = tracker, aim, aim.base
        self.before, self.after = before, after
        self.met_stand_in = False
        self.restored = {}

    def judge(self):
        doomed = {id_ for place in self.aim.places for id_ in place.gone}
        found = list(hunks(self.before, self.after))
        for hunk in found:
            places = [place for place in self.aim.places if self._is_at(hunk, place)]
            for id_ in set(hunk.gone) - doomed:
                if self._is_new_empty_cell(id_):
                    continue
                assert self._stands_in(id_, doomed), f"deleted {self.before.text(hunk.gone)!r}"
            if not (hunk.gone or self._is_aimed(hunk) or self._fills_out_a_line(hunk, found)):
                raise AssertionError(f"misplaced {self.after.text(hunk.born)!r}")
            self._restore(hunk, places)
        for id_, was, now in restyled(self.before, self.after):
            self._judge_look(id_, was, now)
        for key in self.before.segments.keys() - self.after.segments.keys():
            was, now = (each.segment_text(key) for each in (self.base, self.before))
            assert was == now, f"deleted the footnote {now!r}"
        for key in self.after.segments.keys() - self.before.segments.keys():
            assert self.after.segment_text(key).strip("\0 \n"), "left a footnote blank"
        return found

    def judge_move(self, gone, born):
        """A paragraph that is written again elsewhere keeps what was set on it meanwhile."""
        for old, new in zip(gone, born, strict=True):
            for side in ("style", "layout"):
                base, was = getattr(self.base[old], side), getattr(self.before[old], side)
                now = {**self.after[new].inherited, **getattr(self.after[new], side)}
                for name in differences(base, was) & was.keys():
                    assert now.get(name) == was[name], f"moved {name} away"

    def judge_comments(self, ids):
        """``ids`` were commented on. One that is posted again lies where Google had moved it."""
        aimed = () if self.aim.earlier else self.aim.commented
        for id_ in (each for each in ids if aimed and each in self.before):
            assert id_ in aimed or self._stands_in(id_, aimed), "misplaced a comment"

    def _edges(self, place):
        """The characters beside a place or, if it is between paragraphs, all of those two."""
        above, below = map(self.base.line_of, place[:2])
        return place[:2] if above == below else (*above, *below)

    def _is_new_empty_cell(self, id_):
        """A row or a column goes whole, with the cells that it has gained, if they hold nothing."""
        cell, order = self.before[id_], self.before.order
        return id_ not in self.base and cell.box == id_ != self.before[order[cell.position + 1]].box

    def _fills_out_a_line(self, hunk, found):
        """A column that comes where it was aimed has an empty cell in each row that is new."""
        if [self.after[id_].box for id_ in hunk.born] != hunk.born or not hunk.born:
            return False
        with_cells = (each for each in found if any(self.after[i].box == i for i in each.born))
        return any(map(self._is_aimed, with_cells))

    def _is_aimed(self, hunk):
        """Whether new text is at one of the places, or beside a stand-in for its edge."""
        if self.aim.beside & {*hunk[:2]} or any(self._is_at(hunk, p) for p in self.aim.places):
            return True
        edges = {edge for place in self.aim.places for edge in self._edges(place)}
        return any(self._stands_in(edge, edges) for edge in hunk[:2])

    def _is_at(self, hunk, place):
        if not set(hunk.gone).isdisjoint(place.gone):
            return True
        # Half of an undo may be refused, and the other half go beside the text that was left.
        if not set(hunk[:2]).isdisjoint(place.gone):
            return True
        # A blank line can stay where it is while the paragraphs on both sides are moved away.
        spaces = self.base.spaces_before(place.right) & self.before.spaces_before(hunk.right)
        if spaces and not (hunk.gone or hunk.born):
            return True
        for side, step in enumerate((-1, 1)):
            was = self.base.nearest(place[side], step, self.before)
            now = self.before.nearest(hunk[side], step, self.base)
            if was is None:
                # It was in a last tab or footnote, which is gone.
                continue
            between_lines = self.base[place.left].line != self.base[place.right].line
            # New paragraphs go beside whatever their neighbour has been split or merged into.
            line = (*self.base.line_of(was), *self.before.line_of(was))
            if was == now or (between_lines and now in line):
                return True
        return False

    def _restore(self, hunk, places):
        lost = [id_ for place in places for id_ in place.born if id_ not in self.before]
        lost = [id_ for id_ in lost if id_ not in self.restored.values()]
        was = self.aim.earlier.text(lost) if lost else ""
        # Longest runs first: a word that comes back alone is not made of other words' letters.
        runs = SequenceMatcher(None, was, self.after.text(hunk.born), autojunk=False)
        for a, b, size in runs.get_matching_blocks():
            self.restored |= zip(hunk.born[b : b + size], lost[a : a + size], strict=True)

    def _judge_look(self, id_, was, now):
        for name in differences(was.style, now.style):
            if name not in now.style and was.style[name] == now.inherited.get(name):
                continue
            aimed = {each for each, names in self.aim.styled.items() if name in names}
            meant = [id_] if id_ in aimed else self._stands_in(id_, aimed)
            assert meant, f"set {name} on {was.text!r}"
            known = [self.base.characters.get(each, was).style.get(name) for each in (id_, *meant)]
            assert was.style.get(name) in (None, *known), f"took away {name} from {was.text!r}"
        for name in differences(was.layout, now.layout):
            line, aimed = self.before.line_of(id_), self.aim.shaped
            is_aimed = not aimed.isdisjoint(line)
            meant = [] if is_aimed else [x for each in line for x in self._stands_in(each, aimed)]
            assert is_aimed or meant, f"set the {name} of {self.before.text(line)!r}"
            known = [self.base.characters.get(each, was).layout[name] for each in (id_, *meant)]
            assert was.layout[name] in known, f"took away the {name} of {was.text!r}"

    def _stands_in(self, id_, aimed):
        """Those of the characters aimed at that this one cannot be told from."""
        twins = [each for each in aimed if each in self.base]
        twins = [each for each in twins if self.base[each].text == self.before[id_].text]
        found = [x for x in twins if self._retyped(id_, x) or self._took_its_place(id_, x)]
        self.met_stand_in |= bool(found)
        return found

    def _retyped(self, id_, original):
        elsewhere = original in self.before and self.before[original].line != self.before[id_].line
        if id_ in self.base or elsewhere:
            return False
        # "A B" becomes "B A" alike, whichever of the two is typed again.
        same_line = not {*self.base.line_of(original)}.isdisjoint(self.before.line_of(id_))
        if same_line and original not in self.before and self._same_words(original, id_):
            return True
        return self._is_at(Hunk(id_, id_, [], []), Hunk(original, original, [], []))

    def _same_words(self, original, id_):
        """Whether a character has the same few before it, or after it, as another had."""
        was, now = self.base[original].position, self.before[id_].position
        return any(
            self.base.text(self.base.order[max(was + shift, 0) : was + shift + _SAME])
            == self.before.text(self.before.order[max(now + shift, 0) : now + shift + _SAME])
            for shift in range(1 - _SAME, 1)
        )

    def _took_its_place(self, id_, original):
        """Whether one's paragraph cannot be told from the other's."""
        base, before = self.base, self.before
        was, now = base.line_of(original), before.line_of(id_)
        boxes = {self.tracker.original(each) for each in (base[original].box, before[id_].box)}
        if len(boxes) > 1 or not set(was).isdisjoint(now):
            return False
        steps = (pair for pair in pairwise(self.revisions) if original in pair[0])
        came = [(old, new) for old, new in steps if id_ in new and id_ not in old]
        if any(self._same_neighbours(*pair, original, id_) == 2 for pair in came):
            return True
        neighbours = self._same_neighbours(base, before, original, id_)
        rest = Counter(before[each].line for each in was if each in before).most_common(1)
        if not rest or 3 * rest[0][1] < 2 * len(was):
            return neighbours > 0 or self.tracker.original(id_) == self.tracker.original(original)
        return neighbours == 2 or before.text(before.lines[rest[0][0]]) == before.text(now)

    def _same_neighbours(self, old, new, original, id_):
        return sum(self._same_neighbour(old, new, original, id_, step) for step in (-1, 1))

    def _same_neighbour(self, old, new, original, id_, step):
        was = old.lines[(old[original].line + step) % len(old.lines)]
        now = new.lines[(new[id_].line + step) % len(new.lines)]
        if old.text(was) == "\0":
            # A table that is moved is written again, with new ids for its cells.
            return [*map(self.tracker.original, was)] == [*map(self.tracker.original, now)]
        return old.text(was) == new.text(now) or not set(was).isdisjoint(now)
