"""Moves splices from the revision they were made for to the one there is now."""

import re
from itertools import groupby

from docmile.document import Style
from docmile.edits.content import Content, indexed, read_content
from docmile.edits.protection import refuse_damage
from docmile.edits.rebase.align import Alignment
from docmile.edits.rebase.places import Rebase, known
from docmile.edits.rebase.restyling import with_current_styles
from docmile.edits.rebase.snapshot import MARKERS, starts_line
from docmile.edits.splice import Splice
from docmile.edits.words import SENTENCE_ENDS, is_letter
from docmile.errors import Refused

_CONTEXT = 40
_MARKS = ("bold", "italic", "strikethrough", "underline", "link", "fontSize")
_COLOURS = ("foregroundColor", "backgroundColor")
_BLANK_LINE = re.compile(r"[^\S\n]*\n")


def rebase_splice(rebase: Rebase, splice: Splice) -> Splice:
    """The splice where its text is now, with the styles that it has now. Raises ``Refused``."""
    moved = splice.at(known(start_of(rebase, splice)))
    if not moved.paragraphs(rebase.document):
        raise Refused("STALE")
    alignment = rebase.alignment(splice.segment)
    # A table may now stand where a merge was to find the next paragraph.
    was_last, is_last = _ends_text(alignment.old, splice.end), _ends_text(alignment.new, moved.end)
    if _merges(rebase, moved) and is_last and not was_last:
        raise Refused("STALE")
    # A layout would go to the other paragraph too.
    if _reshapes(splice) and alignment.was_merged(splice.end - 1, moved.end - 1):
        raise Refused("STALE")
    moved = with_current_styles(rebase.document, moved)
    refuse_damage(rebase.document, moved)
    return moved


def _ends_text(text: str, index: int) -> bool:
    return index == len(text) or text[index] in MARKERS


def _merges(rebase: Rebase, splice: Splice) -> bool:
    opens = splice.old_text.endswith("\n") and not splice.new_text.endswith("\n")
    return opens and not splice.is_whole_paragraphs(rebase.document)


def _reshapes(splice: Splice) -> bool:
    old, new = (side[-1].layout if side else None for side in (splice.old, splice.new))
    return bool(old and new and old != new)


def start_of(rebase: Rebase, splice: Splice, *, strict: bool = False) -> int | None:
    """Where the splice goes now. If ``strict``, an insertion needs both its neighbours."""
    alignment = rebase.alignment(splice.segment)
    whole = starts_line(alignment.old, splice.start) and all(
        side[-1].layout for side in (splice.old, splice.new) if side
    )
    if splice.old:
        start = alignment.span(splice.start, splice.end)
        cuts_in = start is not None and whole and not starts_line(alignment.new, start)
        return None if cuts_in and not splice.only_restyles else start
    left, right = alignment.after(splice.start), alignment.before(splice.start)
    if not whole and starts_line(alignment.old, splice.start):
        # What stood above the paragraph says nothing about where it starts now.
        paragraph = alignment.paragraph(splice.start)
        text = alignment.old[splice.start : alignment.old_line(splice.start)[1] - 1]
        unmerged = paragraph and (right is not None or alignment.new.startswith(text, paragraph[0]))
        left = paragraph[0] if paragraph and unmerged else None
    elif not whole and left is None and alignment.old[splice.start] == "\n":
        # With its last word changed, more may have been joined to it.
        right = None
    if strict or (left == right and left is not None):
        is_due = left is not None and left == right and not _is_made(alignment, splice, left)
        return left if is_due else None
    if whole:
        start = _between_paragraphs(alignment, splice)
        return start if start is not None and alignment.in_same_cell(splice.start, start) else None
    return _between_words(alignment, splice, left, right)


def is_unwritten(rebase: Rebase, splice: Splice) -> bool:
    """Whether the document still has the splice's old text, and its old look if that matters."""
    start = start_of(rebase, splice, strict=True)
    if start is None or not splice.only_restyles:
        return start is not None
    place = splice.at(start).range
    return _look(read_content(rebase.document, *place)) == _look(splice.old)


def _look(content: Content) -> list[object]:
    """The part of some content's style that Google stores as it is given."""
    looks = (
        (
            [piece.style.get(mark) or None for mark in _MARKS],
            [_rounded(piece.style.get(name, {})) for name in _COLOURS],
            piece.layout and (piece.layout.named_style, piece.layout.bullet is None),
            piece.layout and piece.layout.style.get("alignment", "START"),
        )
        for piece in content
    )
    return [look for look, _ in groupby(looks)]


def _rounded(colour: Style) -> list[int]:
    """Google keeps a byte for each channel, and leaves out those that are zero."""
    channels = colour.get("color", {}).get("rgbColor", {})
    return [round(255 * channels.get(name, 0)) for name in ("red", "green", "blue")]


def _is_made(alignment: Alignment, splice: Splice, index: int) -> bool:
    """Whether an insertion is there already, though its neighbours still seem to be side by side.

    Putting ``. More`` before a full stop gives the same as putting `` More.`` after it.
    """
    old, start = alignment.old, splice.start
    before = old[max(start - _CONTEXT, 0) : start].rpartition("\n")[2]
    made = before + indexed(splice.new) + old[start : start + _CONTEXT].partition("\n")[0]
    was, now = (
        made in text[max(at - len(made), 0) : at + len(made)]
        for text, at in ((old, start), (alignment.new, index))
    )
    return now and not was


def _between_words(
    alignment: Alignment, splice: Splice, left: int | None, right: int | None
) -> int | None:
    """An insertion with one neighbour changed goes by the other, unless it is part of that word."""
    old, text = alignment.old, indexed(splice.new)
    if left is not None and right is not None:
        # Someone wrote just here. Unless it was paragraphs or sentences, the order is a guess.
        if starts_line(old, splice.start) and starts_line(alignment.new, right):
            return right
        if old[splice.start] != "\n":
            return None
        follows_sentence = old.endswith(SENTENCE_ENDS, 0, splice.start) and text[0] in " \n"
        is_news = follows_sentence and text.strip() not in alignment.new[left:right]
        return left if is_news or alignment.new.startswith("\n", left) else None
    needs_left = is_letter(old[splice.start - 1 : splice.start]) and is_letter(text[0])
    needs_right = is_letter(old[splice.start : splice.start + 1]) and is_letter(text[-1])
    if left is not None and right is None and not needs_right:
        return None if alignment.new.startswith(text, left) else left
    if right is not None and left is None and not needs_left:
        return None if alignment.new.endswith(text, 0, right) else right
    return None


def _between_paragraphs(alignment: Alignment, splice: Splice) -> int | None:
    """New paragraphs keep their distance from the text above them, or else from that below."""
    old, new, text = alignment.old, alignment.new, indexed(splice.new)
    ups, downs = _blanks_above(old, splice.start), _blanks_below(old, splice.start)
    above, below, blanks = ups[-1], downs[-1], len(ups) + len(downs) - 2
    upper = alignment.paragraph(above - 1) if above else (0, 0)
    lower = alignment.paragraph(below) if below < len(old) else (len(new), len(new))
    if upper and lower and upper[0] < lower[1] and lower[0] < upper[1]:
        # They have been merged, so there is no place between them.
        return None
    sides = []
    if upper:
        moved = above > 0 and alignment.was_moved(above - 1)
        sides.append((moved, _blanks_below(new, upper[1]), len(ups)))
    if lower:
        sides.append((alignment.was_moved(below), _blanks_above(new, lower[0]), len(downs)))
    if not sides:
        return None
    # The better side is one that was not moved, and then one that still has its blank lines.
    _, edges, distance = min(sides, key=lambda s: (s[0], len(s[1]) < s[2], len(s[1]) <= blanks))
    start = edges[:distance][-1]
    written_since = new[upper[1] : lower[0]] if upper and lower else ""
    there = new.startswith(text, start) or new.endswith(text, 0, start) or text in written_since
    was_there = old.startswith(text, splice.start) or old.endswith(text, 0, splice.start)
    return None if there and not was_there else start


def _blanks_below(text: str, index: int) -> list[int]:
    """The start of a paragraph, and the end of each blank line that follows from there."""
    edges = [index]
    while blank := _BLANK_LINE.match(text, edges[-1]):
        edges.append(blank.end())
    return edges


def _blanks_above(text: str, index: int) -> list[int]:
    """The start of a paragraph, and that of each blank line above it, nearest first."""
    edges = [index]
    while (start := edges[-1] - 1) >= 0 and text[start] == "\n":
        while not starts_line(text, start) and text[start - 1].isspace():
            start -= 1
        if not starts_line(text, start):
            break
        edges.append(start)
    return edges
