"""The splice: the step that replaces styled text. Its operations are in ``kinds/splice.py``."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from docmile.document import Document, Paragraph, Segment, Style
from docmile.edits.content import Content, Piece, indexed, paragraphs_in, size_of, text_of
from docmile.edits.step import Range, Replacement


@dataclass(frozen=True)
class Splice:
    """At index ``start``, ``old`` gives way to ``new``.

    A segment is taken as a row of styled characters, in which each newline carries the layout of
    the paragraph it ends. So splitting is inserting a newline, a new paragraph is text and a
    newline, and a heading level is a newline replaced by another. Which newlines Google lets us
    delete is the planner's concern alone.
    """

    kind: ClassVar[str] = "splice"

    segment: Segment
    start: int
    old: Content
    new: Content
    beside: Style | None = None
    """The style of the word that an insertion joins, to notice when someone restyles it."""
    rank: int = 0
    """Orders insertions at one index, such as those that put back neighbouring deletions."""
    splits: Piece | None = None
    """The newline of the paragraph that it splits, to notice when someone reshapes that."""
    joins: Piece | None = None
    """The newline of the paragraph that its merge makes, which is what its undo splits."""

    end: int = field(init=False, compare=False)
    old_text: str = field(init=False, compare=False)
    new_text: str = field(init=False, compare=False)
    is_structural: bool = field(init=False, compare=False)
    """Whether it inserts, deletes or reshapes a newline."""
    only_restyles: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        old, new = text_of(self.old), text_of(self.new)
        vars(self).update(
            end=self.start + size_of(self.old),
            old_text=old,
            new_text=new,
            is_structural="\n" in old or "\n" in new,
            only_restyles=old == new,
        )

    @property
    def range(self) -> Range:
        return Range(self.segment, self.start, self.end)

    @property
    def replacements(self) -> tuple[Replacement]:
        place = *self.range, indexed(self.new), self.rank, self.adds_paragraphs
        return (Replacement(*place, only_restyles=self.only_restyles),)

    @property
    def adds_paragraphs(self) -> bool:
        """Whether it only inserts, and ends in a newline."""
        return not self.old and self.new[-1].layout is not None

    def at(self, start: int) -> Self:
        return replace(self, start=start)

    def is_whole_paragraphs(self, document: Document) -> bool:
        """Whether all that it takes out and puts in are paragraphs from start to newline."""
        first = self.paragraphs(document)[0]
        closed = all(side[-1].layout for side in (self.old, self.new) if side)
        return closed and self.start in (first.start, first.end)

    def paragraphs(self, document: Document) -> list[Paragraph]:
        """Those it touches, with the one that a merge draws in.

        Paragraphs added at the end of a cell or a segment touch the last.
        """
        found = paragraphs_in(document, self.segment, self.start, self.end)
        if not found:
            return paragraphs_in(document, self.segment, self.start - 1, self.start)
        if self.old_text.endswith("\n") and not self._ends_paragraph(found[0]):
            found += paragraphs_in(document, self.segment, self.end, self.end)
        return found

    def _ends_paragraph(self, first: Paragraph) -> bool:
        return self.new[-1].layout is not None if self.new else self.start == first.start


def reading_order(splice: Splice) -> tuple[int, bool, int, bool]:
    """The ``replacement_order`` of a splice, without the cost of making its replacement."""
    return splice.start, bool(splice.old), splice.rank, not splice.adds_paragraphs


def by_segment(splices: Iterable[Splice]) -> dict[Segment, list[Splice]]:
    """Each segment's splices in reading order; those that tie stay in the order given."""
    groups: dict[Segment, list[Splice]] = {}
    for splice in sorted(splices, key=reading_order):
        groups.setdefault(splice.segment, []).append(splice)
    return groups
