"""Turns a change that was made on top of others into one for the revision they were made for.

That is how several edits, each seeing the last, are previewed, written and undone as one batch.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.edits.batch import apply_steps, fit, invert
from docmile.edits.change import Change, Footprint, without_overlaps
from docmile.edits.content import Content, Piece, compact, read_content, whole_paragraph
from docmile.edits.rebase.advance import Advance
from docmile.edits.splice import Splice, reading_order
from docmile.edits.step import Range, Step, step_kind
from docmile.edits.word_diff import before_and_after
from docmile.errors import Refused


class Composition(NamedTuple):
    change: Change | None
    """For the original. None if the new change only takes earlier ones back."""
    replaces: tuple[int, ...]
    """The positions of the earlier changes that it has taken in."""
    document: Document
    """The original with all the changes made."""


class _Made(NamedTuple):
    """A step of an earlier change, and the step that takes it back."""

    owner: int
    step: Step
    inverse: Step


class _Slot(NamedTuple):
    """One character, as it was and as it has become. Either may be missing."""

    old: Piece | None
    new: Piece | None


def compose(
    original: Document, earlier: Sequence[Change], current: Document, change: Change
) -> Composition:
    """``change`` is for ``current``, which is ``original`` after the ``earlier`` changes.

    It stays a change of its own where it can, and otherwise takes in those whose text it touches.
    Either way the result is compared with making it on ``current``. Raises ``Refused`` if it
    cannot be said in terms of the original, as an edit inside a new table row cannot.
    """
    wanted = apply_steps(current, change.steps)
    if not earlier:
        return Composition(change, (), wanted)
    groups = fit(original, [each.steps for each in earlier])
    owned = [(owner, step) for owner, group in enumerate(groups) for step in group]
    inverses = invert([step for _, step in owned])
    made = [_Made(*pair, inverse) for pair, inverse in zip(owned, inverses, strict=True)]
    steps = [_without_new_lists(original, step) for step in fit(current, [change.steps])[0]]
    change = replace(change, steps=tuple(steps))
    if _can_go_back(original, current, made, steps):
        for joined, replaces in _attempts(original, earlier, made, change):
            kept = [each for place, each in enumerate(earlier) if place not in replaces]
            everything = [step for each in (*kept, joined) if each for step in each.steps]
            if _look_alike(result := apply_steps(original, everything), wanted):
                return Composition(joined, replaces, result)
    raise Refused("OVERLAP.earlier")


def _can_go_back(
    original: Document, current: Document, made: Sequence[_Made], steps: Sequence[Step]
) -> bool:
    """Only splices can be merged, so any other pair of steps has to be apart."""
    back = Advance({}, [each.inverse for each in made])
    forth = Advance({}, [each.step for each in made])
    for step in steps:
        if step.segment in current.segments and step.segment not in original.segments:
            return False
        pairs = ((step, each.inverse) for each in made)
        if any(_meet(*pair) for pair in pairs if not all(isinstance(s, Splice) for s in pair)):
            return False
        # What moves no index, such as a comment, leaves no text by which to check it.
        if not step.replacements and forth.step(back.step(step)) != step:
            return False
    return True


def _attempts(
    original: Document, earlier: Sequence[Change], made: Sequence[_Made], change: Change
) -> Iterator[tuple[Change | None, tuple[int, ...]]]:
    back = Advance({}, [each.inverse for each in made])
    footprint = tuple(_footprint_back(part, back) for part in change.footprint)
    moved = replace(back.change(change), footprint=footprint, replace_all=None)
    colliding = {n for n, each in enumerate(earlier) if without_overlaps([each, moved])[1]}
    if not colliding and not any(_meet(s, each.inverse) for s in change.steps for each in made):
        yield _placed(original, moved), ()
    if any(each.steps != each.splices for n in colliding for each in (earlier[n], change)):
        return
    touched = (m for m in made if any(_meet(s, m.inverse, margin=1) for s in change.splices))
    owners = tuple(sorted(colliding | {m.owner for m in touched if isinstance(m.step, Splice)}))
    steps = tuple(_merged(original, [m for m in made if m.owner in owners], change.steps, back))
    yield _joined(original, [*(earlier[n] for n in owners), moved], steps), owners


def _meet(one: Step, other: Step, margin: int = 0) -> bool:
    """Whether two steps for one revision overlap or, with a margin, just touch."""
    return any(
        a.segment == b.segment and a.start < b.end + margin and b.start < a.end + margin
        for a in one.replacements
        for b in other.replacements
    )


def _footprint_back(part: Footprint, back: Advance) -> Footprint:
    first, last = part.first // 3, part.last // 3
    is_character = part.last % 3 == 2
    _, start, end = back.range(Range(part.segment, first, last + is_character))
    ends = 3 * start + part.first % 3, 3 * (end - is_character) + part.last % 3
    return part._replace(first=min(ends), last=max(ends))


def _merged(
    original: Document, made: Sequence[_Made], steps: Sequence[Step], back: Advance
) -> Iterator[Step]:
    """The steps of both, with each run of splices that touch made into plain ones."""
    yield from (each.step for each in made if not isinstance(each.step, Splice))
    yield from (back.step(step) for step in steps if not isinstance(step, Splice))
    old = [(m.inverse, m.step) for m in made if isinstance(m.inverse, Splice)]
    new = [(step, None) for step in steps if isinstance(step, Splice)]
    for run in _runs([*old, *new]):
        firsts = [(now, was) for now, was in run if isinstance(was, Splice)]
        seconds = [now for now, was in run if was is None]
        if firsts and seconds:
            yield from _composed(original, firsts, seconds)
        else:
            yield from (was or back.step(now) for now, was in run)


def _runs(pairs: Sequence[tuple[Splice, Step | None]]) -> list[list[tuple[Splice, Step | None]]]:
    runs: list[list[tuple[Splice, Step | None]]] = []
    for pair in sorted(pairs, key=lambda pair: (str(pair[0].segment), reading_order(pair[0]))):
        run = runs[-1] if runs and runs[-1][0][0].segment == pair[0].segment else []
        if run and pair[0].start <= max(now.end for now, _ in run):
            run.append(pair)
        else:
            runs.append([pair])
    return runs


def _composed(
    original: Document, firsts: Sequence[tuple[Splice, Splice]], seconds: Sequence[Splice]
) -> Iterator[Splice]:
    """Character by character, so that what neither replaced is still never rewritten."""
    (first_now, first), (last_now, last) = firsts[0], firsts[-1]
    now = min(first_now.start, seconds[0].start)
    start = first.start - (first_now.start - now)
    end = last.end + max(seconds[-1].end - last_now.end, 0)
    content = read_content(original, first.segment, start, end)
    slots = [_Slot(piece, piece) for piece in _characters(content)]
    slots = _spliced(_spliced(slots, start, [was for _, was in firsts]), now, seconds)
    for _, group in groupby(slots, key=lambda slot: (None in slot, slot.old == slot.new)):
        old, new = (compact(filter(None, side)) for side in zip(*group, strict=True))
        splice = Splice(first.segment, start, old, new, rank=first.rank)
        if old != new:
            yield splice
        start = splice.end


def _spliced(slots: Iterable[_Slot], index: int, splices: Iterable[Splice]) -> list[_Slot]:
    rest, result = deque(slots), list[_Slot]()

    def take(end: int) -> Iterator[_Slot]:
        nonlocal index
        while rest and (index < end or rest[0].new is None):
            slot = rest.popleft()
            index += slot.new.size if slot.new else 0
            yield slot

    for splice in splices:
        result += take(splice.start)
        taken, new = list(take(splice.end)), _characters(splice.new)
        if splice.only_restyles:
            result += (_Slot(slot.old, slot.new and next(new)) for slot in taken)
        else:
            result += (_Slot(slot.old, None) for slot in taken if slot.old)
            result += (_Slot(None, piece) for piece in new)
    return [*result, *rest]


def _characters(content: Content) -> Iterator[Piece]:
    for piece in content:
        whole = piece.object_size is not None
        yield from [piece] if whole else (piece._replace(text=letter) for letter in piece.text)


def _joined(
    original: Document, changes: Sequence[Change], steps: tuple[Step, ...]
) -> Change | None:
    if not steps:
        return None
    joined = Change(
        tool=next((c.tool for c in changes if c.steps != c.splices), "rewrite"),
        span=changes[0].span,
        steps=steps,
        quoted=tuple(chain.from_iterable(change.quoted for change in changes)),
        footprint=tuple(_united(part for change in changes for part in change.footprint)),
        warnings=tuple(dict.fromkeys(w for change in changes for w in change.warnings)),
        needs_confirmation=any(change.needs_confirmation for change in changes),
        indivisible=any(change.indivisible for change in changes),
        is_move=all(change.is_move for change in changes),
        reason=next((change.reason for change in changes if change.reason), None),
    )
    before, after = before_and_after(original, joined)
    return _placed(original, replace(joined, original_text=before, new_text=after))


def _united(parts: Iterable[Footprint]) -> list[Footprint]:
    united: list[Footprint] = []
    for part in sorted(parts, key=lambda part: (str(part.segment), part.first)):
        if united and united[-1].segment == part.segment and part.first <= united[-1].last:
            united[-1] = united[-1]._replace(last=max(part.last, united[-1].last))
        else:
            united.append(part)
    return united


def _placed(original: Document, change: Change) -> Change:
    first = change.steps[0]
    return replace(change, span=step_kind(first.kind).spans(original, first)[0])


def _without_new_lists(original: Document, step: Step) -> Step:
    if not isinstance(step, Splice):
        return step
    return replace(step, old=_unlisted(original, step.old), new=_unlisted(original, step.new))


def _unlisted(original: Document, content: Content) -> Content:
    """A list that an earlier change adds has no id yet, so its items can only ask for one."""
    lists = {list_id for tab in original.tabs for list_id in tab.raw.get("lists", ())}

    def unlisted(piece: Piece) -> Piece:
        if not (piece.layout and (bullet := piece.layout.bullet)) or bullet.list_id in lists:
            return piece
        return piece._replace(layout=piece.layout._replace(bullet=bullet._replace(list_id=None)))

    return tuple(map(unlisted, content))


def _look_alike(one: Document, other: Document) -> bool:
    def looks(document: Document, paragraph: Paragraph) -> object:
        *inline, newline = whole_paragraph(document, paragraph)
        layout = newline.layout
        assert layout is not None
        return compact(inline), layout.style, layout.bullet and layout.bullet[1:3]

    return len(one.paragraphs) == len(other.paragraphs) and all(
        (a.text, a.cell) == (b.text, b.cell)
        and (a.raw == b.raw or looks(one, a) == looks(other, b))
        for a, b in zip(one.paragraphs, other.paragraphs, strict=True)
    )
