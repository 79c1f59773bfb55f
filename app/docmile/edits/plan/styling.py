"""The requests that give a draft's text its styles, steering round their side effects."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby

from docmile.document import Document, Paragraph, Style, utf16
from docmile.edits.content import Piece
from docmile.edits.plan.draft import DraftParagraph, DraftPiece
from docmile.edits.plan.requests import TEXT_FIELDS, Requests
from docmile.edits.styles import LINK_LOOK, unlinked
from docmile.edits.words import graphemes


class TextStyler:
    """Adds the ``updateTextStyle`` requests of one batch."""

    def __init__(self, document: Document, *, suggest: bool) -> None:
        self._document, self._suggest = document, suggest

    def forget_heading(self, heading_id: str) -> None:
        """Notes that the requests from here on find that id gone."""
        self._headings.discard(heading_id)

    def style_line(self, out: Requests, line: DraftParagraph, *, everything: bool) -> None:
        """Styles what is new or restyled in a paragraph, or ``everything`` that stays in it."""
        *body, newline = line.atoms
        due = [atom for atom in body if atom.new and (everything or _needs_style(atom))]
        styles = (piece.style for atom in body for piece in (atom.old, atom.new) if piece)
        several_links = len({repr(style["link"]) for style in styles if "link" in style}) > 1
        covered = False
        for start, end, style in _ranges(due):
            whole = (start, end) == (line.start, newline.index)
            parts = _halves(line, end) if whole else [(start, end)]
            with self._sparing_bullet(out, line, end, needed=whole and len(parts) == 1):
                for first, last in parts:
                    self._set(out, first, last, style, unlink=several_links)
            covered |= whole
        # Styling all of a paragraph's text styles its newline too.
        if newline.new and (covered or everything or _needs_style(newline)):
            with self._sparing_bullet(out, line, line.start, needed=not body) as shift:
                index = newline.index + shift
                out.style_text(index, index + 1, newline.new.style, TEXT_FIELDS - {"link"})

    @contextmanager
    def _sparing_bullet(
        self, out: Requests, line: DraftParagraph, index: int, *, needed: bool
    ) -> Iterator[int]:
        """An item too short to style in two parts is lent a letter meanwhile. Yields its size."""
        lends = needed and line.wanted.bullet is not None and not self._suggest
        if lends:
            out.insert(index, "x")
        yield int(lends)
        if lends:
            out.delete(index, index + 1)

    def style_insertion(
        self, out: Requests, index: int, piece: Piece, paragraph: Paragraph, offset: int
    ) -> None:
        """Styles one piece that was inserted beside some of a paragraph's text, at ``offset``."""
        link = piece.style.get("link")
        neighbours = paragraph.runs_in(offset - 1, offset + 1) if link else ()
        beside_another = any(run.style.get("link", link) != link for run in neighbours)
        self._set(out, index, index + piece.size, piece.style, unlink=beside_another)

    def _set(self, out: Requests, start: int, end: int, style: Style, *, unlink: bool) -> None:
        if "link" not in style:
            out.style_text(start, end, style)
        elif self._is_dead(style["link"]):
            out.style_text(start, end, style, TEXT_FIELDS - {"link"})
        else:
            if unlink:
                # Setting a link retargets all of any that it overlaps, such as one just inherited.
                out.style_text(start, end, unlinked(style))
            out.style_text(start, end, style)
            if added := LINK_LOOK.keys() - style.keys():
                out.style_text(start, end, {}, added)

    def _is_dead(self, link: Style) -> bool:
        """A link to a heading that is gone cannot be set, and would sink the whole batch."""
        heading = link.get("headingId") or link.get("heading", {}).get("id")
        return heading is not None and heading not in self._headings

    @cached_property
    def _headings(self) -> set[str | None]:
        return {paragraph.style.get("headingId") for paragraph in self._document.paragraphs}


def _needs_style(atom: DraftPiece) -> bool:
    return atom.old is None or atom.old.style != atom.piece.style


def _ranges(atoms: list[DraftPiece]) -> list[tuple[int, int, Style]]:
    """Neighbours in one style go together, but a link is removed only from where it starts."""
    ranges: list[tuple[int, int, Style]] = []
    for _, group in groupby(atoms, key=lambda atom: atom.old.style.get("link") if atom.old else ()):
        first = len(ranges)
        for atom in group:
            joins = len(ranges) > first and ranges[-1][1:] == (atom.index, atom.piece.style)
            ranges.append((ranges.pop()[0] if joins else atom.index, atom.end, atom.piece.style))
    return ranges


def _halves(line: DraftParagraph, end: int) -> list[tuple[int, int]]:
    """A list item is styled in two parts, since one request over it all would style its bullet."""
    first = line.atoms[0].piece
    middle = line.start + (first.object_size or utf16.size(graphemes(first.text)[0]))
    if line.wanted.bullet is None or middle == end:
        return [(line.start, end)]
    return [(line.start, middle), (middle, end)]
