"""What some changes do to a document's paragraphs and clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from docmile.document import Document, Paragraph
from docmile.edits import Range, Splice, Step, apply_steps, invert
from docmile.edits.block_splice import BlockSplice
from docmile.edits.rebase.advance import Advance
from docmile.text.clauses import Clause, read_clauses


def moves_paragraphs(step: Step) -> bool:
    return isinstance(step, Splice | BlockSplice) and (
        step.old_text.count("\n") != step.new_text.count("\n")
    )


class ClauseChanges:
    """The document after some steps. A paragraph that goes and comes back the same has moved."""

    def __init__(self, document: Document, steps: Sequence[Step]) -> None:
        self.before, self.after = document, apply_steps(document, steps)
        self._past = Advance({}, steps)
        self.gone: dict[Paragraph, Step] = {}
        self.come: dict[Paragraph, Step] = {}
        self.starts: dict[int, int] = {}
        """Where the new content of each step starts afterwards, by the step's ``id``."""
        for step, inverse in zip(steps, invert(steps), strict=True):
            if moves_paragraphs(step):
                old, new = (Range(*each.replacements[0][:3]) for each in (step, inverse))
                self.gone |= dict.fromkeys(_inside(document, old), step)
                self.come |= dict.fromkeys(_inside(self.after, new), step)
                self.starts[id(step)] = new.start
        twins: dict[str, list[Paragraph]] = {}
        for twin in reversed(self.come):
            twins.setdefault(twin.text, []).append(twin)
        self.moved = {p: twins[p.text].pop() for p in self.gone if twins.get(p.text)}
        self.now: dict[Clause, Clause] = {}
        self.clauses = self._read_again()
        """Those of the document afterwards."""
        self.was = {now: clause for clause, now in self.now.items()}

    def is_placed(self, clause: Clause) -> bool:
        """Whether a step has added one of ``clauses``, or moved it to where it is."""
        return self.after[clause.paragraph_id] in self.come

    def _paragraph_now(self, paragraph: Paragraph) -> Paragraph | None:
        if paragraph in self.gone:
            return self.moved.get(paragraph)
        place = self._past.range(Range(paragraph.segment, paragraph.start, paragraph.start + 1))
        return self.after.paragraph_at(paragraph.segment, place.start)

    def _read_again(self) -> list[Clause]:
        """Out of order, "d." may be no label and "i)" a Roman one, so the old reading is kept."""
        found = {clause.paragraph_id: clause for clause in read_clauses(self.after)}
        for clause in read_clauses(self.before):
            old = self.before[clause.paragraph_id]
            if (paragraph := self._paragraph_now(old)) is None:
                continue
            new = found.get(paragraph.id)
            same_label = not clause.drawn and paragraph.text.startswith(
                old.text[: clause.text_start]
            )
            misheld = new and new.parent and found[new.parent.paragraph_id] is not new.parent
            if same_label and (new is None or misheld or new.numerals != clause.numerals):
                parent = self.now.get(clause.parent) if clause.parent else None
                new = replace(clause, paragraph_id=paragraph.id, parent=parent, previous=None)
                found[paragraph.id] = new
            if new:
                self.now[clause] = new
        return [found[id_] for id_ in sorted(found)]


def _inside(document: Document, place: Range) -> Iterator[Paragraph]:
    """The paragraphs whose text is all in a range."""
    index = place.start
    while index < place.end:
        paragraph = document.paragraph_at(place.segment, index)
        if paragraph and paragraph.start == index and paragraph.end - 1 <= place.end:
            yield paragraph
        index = paragraph.end if paragraph else index + 1
