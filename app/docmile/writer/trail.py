"""Reads from the journal what has been written since a snapshot, which need not be inferred."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from docmile.document import Document, Segment
from docmile.edits.batch import invert
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.known_write import KnownWrite
from docmile.edits.rebase.places import Trail
from docmile.edits.step import replacements_of
from docmile.store import journal
from docmile.writer.author import Author

MOST_WRITES, MOST_CHARACTERS = 300, 10_000_000
"""Each write costs a copy of the text, and can cost an alignment. Across more of them than these
allow, everything is inferred at once: half a trail would lose what its undos put back."""


def trail_since(author: Author, document: Document, moment: datetime | None) -> Trail:
    """The author's writes after a moment, if it is known. They are read on first need."""

    @cache
    def written() -> list[journal.WrittenEdit]:
        if moment is None:
            return []
        size = sum(paragraphs[-1].end for paragraphs in document.segments.values() if paragraphs)
        most = min(MOST_WRITES, MOST_CHARACTERS // size)
        return journal.written_since(author.db, author.user_id, document.id, moment, most=most)

    return cache(lambda segment: list(_in_segment(written(), segment)))


def by_way_of_base(accepted: Advance, trail: Trail) -> Trail:
    """A proposal's trail, from the text that its accepted changes alone would have left.

    The document may never have had that text, so the way starts by taking them back.
    """

    def from_accepted(segment: Segment) -> list[KnownWrite]:
        if not (writes := trail(segment)):
            return []
        inverse = replacements_of(invert(accepted.steps)).get(segment, ())
        return [KnownWrite(accepted.snapshot[segment], {None: inverse}), *writes]

    return from_accepted


def trail_of(content: journal.EditContent) -> Trail:
    """Of one edit alone, from the snapshot that it was made for."""
    return lambda segment: list(_in_segment([journal.WrittenEdit("", None, content)], segment))


def _in_segment(edits: Sequence[journal.WrittenEdit], segment: Segment) -> Iterator[KnownWrite]:
    families: dict[str | None, str] = {}
    for id_, undoes, (before, parts, *_) in edits:
        families[id_] = family = families.get(undoes, undoes or id_)
        if segment in before:
            yield KnownWrite(
                before[segment],
                {(family, part.id): replacements_of(part.steps).get(segment, ()) for part in parts},
            )
