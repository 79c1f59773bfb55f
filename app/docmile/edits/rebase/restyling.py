"""Keeps the formatting that others have changed since a splice was made."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from docmile.document import Document, Style
from docmile.edits.build.fitting import noting_merges
from docmile.edits.content import (
    Content,
    Layout,
    Piece,
    compact,
    inline_pieces,
    newline_of,
    offsets_in,
    read_content,
    text_of,
)
from docmile.edits.splice import Splice
from docmile.edits.styles import following, inherited_alignment
from docmile.edits.words import side_by_side
from docmile.errors import Refused

_SET_BY_GOOGLE = {"direction", "headingId", "indentFirstLine", "indentStart", "tabStops"}


def with_current_styles(document: Document, splice: Splice) -> Splice:
    """The splice with the styles that its text has now, which its new text then follows.

    Raises ``Refused`` if it would undo someone's formatting.
    """
    old = read_content(document, splice.segment, splice.start, splice.end)
    if text_of(old) != splice.old_text:
        raise Refused("STALE")
    if splice.only_restyles and _look(old) != _look(splice.old):
        raise Refused("STALE")
    beside = None if splice.beside is None else _style_before(document, splice)
    splits = splice.splits and newline_of(document, splice.paragraphs(document)[0])
    now = replace(splice, old=old, beside=beside, splits=splits)
    return replace(now, new=_followed(document, splice, now))


def _followed(document: Document, was: Splice, now: Splice) -> Content:
    restyled = partial(_restyled, partial(inherited_alignment, document, was.segment))
    if was.only_restyles:
        return compact(restyled(*pieces) for pieces in side_by_side(was.old, was.new, now.old))
    new, closing = list(was.new), []
    if was.old and new and was.old[-1].layout and new[-1].layout:
        closing = [restyled(was.old[-1], new.pop(), now.old[-1])]
    if was.splits and now.splits:
        new = [_reshaped(piece, was.splits, now.splits) for piece in new]
    if was.old and text_of(new).strip():
        changes = _restyling(was.old, now.old)
    else:
        changes = [] if None in (was.beside, now.beside) else [(was.beside or {}, now.beside or {})]
    for before, after in changes:
        new = [p if p.layout else p._replace(style=following(p.style, before, after)) for p in new]
    return (*new, *closing)


def _restyled(alignment_of: Callable[[str], str], was: Piece, wanted: Piece, now: Piece) -> Piece:
    """A change of format touches only what it names, and not even that if someone else has.

    ``alignment_of`` gives a named style's, which is what a missing one has been set back to.
    """
    if not (was.layout and now.layout):
        return now._replace(style=following(now.style, was.style, wanted.style))
    named = _altered(was, wanted)
    if named.layout and "alignment" in named.layout.style:
        style = {"alignment": alignment_of(now.layout.named_style), **now.layout.style}
        now = now._replace(layout=now.layout._replace(style=style))
    return _reshaped(wanted, was, _with_forgotten(now, named))


def _restyling(was: Content, now: Content) -> list[tuple[Style, Style]]:
    """How some text has been restyled, as pairs of a style before and after.

    Raises ``Refused`` if only part of it was, since new text has no such part.
    """
    pairs = [(a.style, b.style) for a, b in side_by_side(was, now) if not a.layout]
    names = {name for a, b in pairs for name in {*a, *b} if a.get(name) != b.get(name)}
    if any(after.get(name) != pairs[0][1].get(name) for _, after in pairs for name in names):
        raise Refused("STALE")
    return [(before, after) for before, after in pairs if before != after]


def _style_before(document: Document, splice: Splice) -> Style | None:
    paragraph = splice.paragraphs(document)[0]
    offset = offsets_in(paragraph, splice.start, splice.start)[0]
    return next(
        (piece.style for piece in inline_pieces(paragraph, max(offset - 1, 0), offset)), None
    )


def _altered(was: Piece, wanted: Piece) -> Piece:
    """An old newline with only the layout that a new one alters. The rest stays as it is found."""
    old, new = was.layout, wanted.layout
    if not (old and new) or old.named_style != new.named_style:
        return was
    style = {name: value for name, value in old.style.items() if new.style.get(name) != value}
    return was._replace(layout=old._replace(style=style))


def _with_forgotten(now: Piece, was: Piece) -> Piece:
    """A missing value need not be anyone's doing: Google drops those that are inherited anyway."""
    if not (now.layout and was.layout):
        return now
    layout = now.layout._replace(style={**was.layout.style, **now.layout.style})
    return Piece("\n", {**was.style, **now.style}, layout)


def _reshaped(newline: Piece, was: Piece, now: Piece) -> Piece:
    """A new newline, with what others have changed in the paragraph's layout and it does not.

    Raises ``Refused`` if they and it give one property different values.
    """
    if not (newline.layout and was.layout and now.layout):
        return newline
    ours, then, theirs = map(_layout, (newline.layout, was.layout, now.layout))
    if any(value != ours.get(name) != then.get(name) != value for name, value in theirs.items()):
        raise Refused("STALE")
    keeps_bullet = newline.layout.bullet == was.layout.bullet
    # A bullet is set whole, so one of another list would bring its depth with it.
    if not keeps_bullet and ours["depth"] == then["depth"] != theirs["depth"]:
        raise Refused("STALE")
    bullet = now.layout.bullet if keeps_bullet else newline.layout.bullet
    layout = following(newline.layout.style, was.layout.style, now.layout.style)
    return Piece("\n", following(newline.style, was.style, now.style), Layout(layout, bullet))


def refuse_merging_away(document: Document, was: Sequence[Splice], now: Sequence[Splice]) -> None:
    """Raises ``Refused`` if someone has reshaped a paragraph that a merge gives another layout."""
    (noted,) = noting_merges(document, [list(now)])
    for before, after in zip(was, noted, strict=True):
        if not (after.joins and after.joins.layout):
            continue
        surviving = _layout(after.joins.layout)
        old, current = ([_layout(p.layout) for p in s.old if p.layout] for s in (before, after))
        for then, layout in zip(old, current, strict=True):
            if any(v not in (then.get(name), surviving.get(name)) for name, v in layout.items()):
                raise Refused("STALE")


def was_restyled(old: Content, current: Content) -> bool:
    """Whether someone has changed the look of some paragraphs whose text is the same."""
    for was, now in side_by_side(old, current):
        layout = _with_forgotten(now, was).layout
        if not (was.layout and layout):
            if was.style != now.style:
                return True
        elif _layout(was.layout) != _layout(layout):
            return True
    return False


def _layout(layout: Layout) -> Style:
    chosen = {name: value for name, value in layout.style.items() if name not in _SET_BY_GOOGLE}
    depth = layout.bullet.depth if layout.bullet else None
    return chosen | {"namedStyleType": layout.named_style, "depth": depth}


def _look(content: Content) -> list[object]:
    """What a person would have had to change on purpose."""
    return [(p.layout.named_style, p.layout.bullet is None) for p in content if p.layout]
