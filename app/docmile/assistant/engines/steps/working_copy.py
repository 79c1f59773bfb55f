"""The document with a model's edits so far, in which a paragraph keeps its id."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from docmile.document import Document, Paragraph, Selection, Span
from docmile.edits import Change, Range, Step, apply_steps
from docmile.edits.batch import fit
from docmile.edits.build.rewrites import range_of
from docmile.edits.compose import compose
from docmile.edits.content import offsets_in, paragraphs_in
from docmile.edits.rebase.advance import Advance
from docmile.edits.step import replacements_of


class _Entry(NamedTuple):
    numbers: frozenset[int]
    """The edits that it was made of."""
    change: Change


class WorkingCopy:
    """``document`` numbers its paragraphs by position, and ``ids`` are what a model is told.

    A paragraph of the original keeps the id that it has there, and a new one gets the next free
    one. ``offset`` is added to all, which keeps apart those of different documents.
    """

    def __init__(self, original: Document, offset: int = 0) -> None:
        self.original = self.document = original
        self._offset = offset
        self._entries: list[_Entry] = []
        self._numbers = count(1)
        self._free_ids = count(offset + len(original.paragraphs) + 1)
        self._past = Advance({}, ())
        self._set_ids([offset + paragraph.id for paragraph in original.paragraphs])

    @property
    def changes(self) -> list[Change]:
        """All the edits, as changes to the original that can be written together."""
        return [entry.change for entry in self._entries]

    def id_of(self, position: int) -> int:
        return self._ids[position - 1]

    def paragraph(self, id_: int) -> Paragraph | None:
        """None if there never was one of that id, or it has been removed."""
        return self.document.paragraph(self._positions.get(id_, 0))

    def is_original(self, id_: int) -> bool:
        return self.original.paragraph(id_ - self._offset) is not None

    def apply(self, change: Change) -> int:
        """Makes a change to ``document`` and returns the edit's number. Raises ``Refused``."""
        composed, replaces, document = compose(self.original, self.changes, self.document, change)
        number = next(self._numbers)
        numbers = frozenset({number}).union(*(self._entries[n].numbers for n in replaces))
        self._entries = [entry for n, entry in enumerate(self._entries) if n not in replaces]
        self._entries += [_Entry(numbers, composed)] if composed else []
        self._become(document)
        return number

    def undo(self, number: int) -> list[int]:
        """Takes an edit back, with those that it was merged with. Returns their numbers."""
        undone = [n for entry in self._entries if number in entry.numbers for n in entry.numbers]
        self._entries = [entry for entry in self._entries if number not in entry.numbers]
        self._become(apply_steps(self.original, self._steps()))
        return sorted(undone)

    def now(self, selection: Selection) -> Selection:
        """Where some text of the original is now, with all that has been added to it."""
        spans = {p.id: p.span for p in self.document.paragraphs if self._is_new(p)}
        for span in selection:
            segment, start, end = range_of(self.original, [span])
            _, first, last = self._past.range(Range(segment, start, end))
            first = min(first, self._past.index(segment, start, after=False))
            if self._past.range(Range(segment, end, end + 1))[1:] == (last, last):
                last -= 1  # Its newline is gone, so what follows is another paragraph's.
            elif end == self.original[span.paragraph_id].end - 1:
                last = max(last, self._past.index(segment, end, after=True))
            for each in paragraphs_in(self.document, segment, first, last) if first <= last else ():
                spans.setdefault(each.id, Span(each.id, *offsets_in(each, first, last)))
        return tuple(sorted(spans.values()))

    def _is_new(self, paragraph: Paragraph) -> bool:
        return not self.is_original(self.id_of(paragraph.id))

    def _steps(self) -> Sequence[Step]:
        return fit(self.original, [[step for change in self.changes for step in change.steps]])[0]

    def _become(self, document: Document) -> None:
        """Ids follow the original's characters. What was added or moved is matched by its text."""
        steps = self._steps()
        self._past = Advance({}, steps)
        ids: dict[int, int] = {}
        for paragraph, index in _survivors(self.original, steps):
            index = self._past.index(paragraph.segment, index, after=True)
            if now := document.paragraph_at(paragraph.segment, index):
                ids.setdefault(now.id, self._offset + paragraph.id)
        kept = set(ids.values())
        old = [p for p in self.document.paragraphs if self.id_of(p.id) not in kept]
        new = [p for p in document.paragraphs if p.id not in ids]
        ids |= {now.id: self.id_of(was.id) for was, now in _matched(old, new)}
        self.document = document
        self._set_ids([ids.get(p.id) or next(self._free_ids) for p in document.paragraphs])

    def _set_ids(self, ids: list[int]) -> None:
        self._ids = ids
        self._positions = {id_: position for position, id_ in enumerate(ids, 1)}


def _survivors(document: Document, steps: Sequence[Step]) -> Iterator[tuple[Paragraph, int]]:
    """Each paragraph of which the steps leave something, with the first index that they leave."""
    replaced = replacements_of(step for step in steps if not _only_restyles(step))
    for segment, paragraphs in document.segments.items():
        pending = [each for each in reversed(replaced.get(segment, [])) if each.start < each.end]
        index = 0
        for paragraph in paragraphs:
            index = max(index, paragraph.start)
            while pending and pending[-1].start <= index:
                index = max(index, pending.pop().end)
            if index < paragraph.end:
                yield paragraph, index


def _only_restyles(step: Step) -> bool:
    same_size = all(len(each.text) == each.end - each.start for each in step.replacements)
    return same_size and step.old_text == step.new_text


def _matched(old: list[Paragraph], new: list[Paragraph]) -> Iterator[tuple[Paragraph, Paragraph]]:
    texts = [paragraph.text for paragraph in old], [paragraph.text for paragraph in new]
    for _, i, j, k, m in SequenceMatcher(None, *texts, autojunk=False).get_opcodes():
        if j - i == m - k:
            yield from zip(old[i:j], new[k:m], strict=True)
