"""Reads from the journal what has been written since a snapshot, which need not be inferred."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from docmile.document import Segment
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.known_write import KnownWrite
from docmile.edits.rebase.places import Trail
from docmile.edits.rebase.snapshot import Snapshot
from docmile.edits.step import Step, replacements_of
from docmile.store import journal
from docmile.writer.author import Author

LONGEST = 30
"""Each write can cost an alignment, so across more of them everything is inferred at once."""


class Accepted(Advance):
    """The changes of a proposal that have been written, and when the last of them was."""

    def __init__(self, base: Snapshot, steps: Sequence[Step], at: datetime) -> None:
        super().__init__(base, steps)
        self.at = at


def trail_since(author: Author, document_id: str, moment: datetime | None) -> Trail | None:
    """The author's writes after a moment, if it is known. They are read on first need."""
    if moment is None:
        return None

    @cache
    def written() -> list[journal.WrittenEdit]:
        return journal.written_since(author.db, author.user_id, document_id, moment, most=LONGEST)

    return lambda segment: list(_in_segment(written(), segment))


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
