"""Moves splices from the revision they were made for to the one there is now."""

from itertools import groupby

from docmile.edits.content import Content, indexed, read_content
from docmile.edits.protection import refuse_damage
from docmile.edits.rebase.align import Alignment
from docmile.edits.rebase.places import Rebase, known
from docmile.edits.rebase.restyling import with_current_styles
from docmile.edits.splice import Splice
from docmile.edits.words import is_letter
from docmile.errors import Refused

_CONTEXT = 40
_MARKS = ("bold", "italic", "strikethrough", "link")
_SENTENCE_ENDS = (".", "!", "?", "…")


def rebase_splice(rebase: Rebase, splice: Splice) -> Splice:
    """The splice where its text is now, with the styles that it has now. Raises ``Refused``."""
    moved = splice.at(known(start_of(rebase, splice)))
    if not moved.paragraphs(rebase.document):
        raise Refused("STALE")
    moved = with_current_styles(rebase.document, moved)
    refuse_damage(rebase.document, moved)
    return moved


def start_of(rebase: Rebase, splice: Splice, *, strict: bool = False) -> int | None:
    """Where the splice goes now. If ``strict``, an insertion needs both its neighbours."""
    alignment = rebase.alignment(splice.segment)
    whole = _starts_line(alignment.old, splice.start) and all(
        side[-1].layout for side in (splice.old, splice.new) if side
    )
    if splice.old:
        start = alignment.span(splice.start, splice.end)
        cuts_in = start is not None and whole and not _starts_line(alignment.new, start)
        return None if cuts_in and not splice.only_restyles else start
    left, right = alignment.after(splice.start), alignment.before(splice.start)
    if left == right or strict:
        is_due = left is not None and left == right and not _is_made(alignment, splice, left)
        return left if is_due else None
    choose = _between_paragraphs if whole else _between_words
    return choose(alignment, splice, left, right)


def is_unwritten(rebase: Rebase, splice: Splice) -> bool:
    """Whether the document still has the splice's old text, and its old look if that matters."""
    start = start_of(rebase, splice, strict=True)
    if start is None or not splice.only_restyles:
        return start is not None
    place = splice.at(start).range
    return _look(read_content(rebase.document, *place)) == _look(splice.old)


def _look(content: Content) -> list[object]:
    """The part of some content's style that Google stores just as it is given."""
    looks = (
        (
            [piece.style.get(mark) or None for mark in _MARKS],
            piece.layout and (piece.layout.named_style, piece.layout.bullet is None),
        )
        for piece in content
    )
    return [look for look, _ in groupby(looks)]


def _starts_line(text: str, index: int) -> bool:
    return index == 0 or text[index - 1] == "\n"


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
        if _starts_line(old, splice.start) and _starts_line(alignment.new, right):
            return right
        if old[splice.start] != "\n":
            return None
        follows_sentence = old.endswith(_SENTENCE_ENDS, 0, splice.start) and text[0] in " \n"
        is_news = follows_sentence and text.strip() not in alignment.new[left:right]
        return left if is_news or alignment.new.startswith("\n", left) else None
    needs_left = is_letter(old[splice.start - 1 : splice.start]) and is_letter(text[0])
    needs_right = is_letter(old[splice.start : splice.start + 1]) and is_letter(text[-1])
    if left is not None and right is None and not needs_right:
        return None if alignment.new.startswith(text, left) else left
    if right is not None and left is None and not needs_left:
        return None if alignment.new.endswith(text, 0, right) else right
    return None


def _between_paragraphs(
    alignment: Alignment, splice: Splice, left: int | None, right: int | None
) -> int | None:
    """New paragraphs follow the one before them, or else precede the one after."""
    new, text = alignment.new, indexed(splice.new)
    line = alignment.old.rfind("\n", 0, max(splice.start - 1, 0)) + 1
    if left is None and (above := alignment.vicinity(line, splice.start - 1)):
        left = new.find("\n", above[1]) + 1
    if right is not None:
        right = new.rfind("\n", 0, right) + 1
    start = right if left is None else left
    if start is None:
        return None
    written_since = new[start:right] if right is not None and right > start else ""
    there = new.startswith(text, start) or new.endswith(text, 0, start) or text in written_since
    return None if there else start
