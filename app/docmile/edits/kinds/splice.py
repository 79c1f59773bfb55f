"""The operations of the splice, as a kind of step."""

from collections.abc import Sequence
from typing import Any

from docmile.document import Document, Json, Segment, Span
from docmile.edits.apply import apply_splices
from docmile.edits.build.fitting import fit_splices
from docmile.edits.content import offsets_in, piece_from_json, piece_to_json
from docmile.edits.formatting import formatting
from docmile.edits.plan.planner import plan, refuse_unsuggestable
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.rebase.restyling import was_restyled
from docmile.edits.rebase.splices import is_unwritten, rebase_splice
from docmile.edits.splice import Splice
from docmile.edits.step import DiffText, Request, StepKind
from docmile.edits.word_diff import widen, word_diff
from docmile.messages import Notice

Splices = Sequence[Splice]


class SpliceKind(StepKind[Splice]):
    def apply(self, document: Document, steps: Splices) -> Document:
        return apply_splices(document, steps)

    def invert(self, step: Splice, starts: Sequence[int], rank: int) -> Splice:
        old, new = step.new, step.old
        return Splice(step.segment, starts[0], old, new, step.beside, rank, step.joins, step.splits)

    def advance(self, step: Splice, past: Advance) -> Splice:
        return step.at(past.index(step.segment, step.start, after=not step.adds_paragraphs))

    def rebase(self, step: Splice, onto: Rebase) -> Splice:
        return rebase_splice(onto, step)

    def is_unwritten(self, step: Splice, rebase: Rebase) -> bool:
        return is_unwritten(rebase, step)

    def requests(self, document: Document, steps: Splices, *, suggest: bool) -> list[Request]:
        return plan(document, steps, suggest=suggest)

    def spans(self, document: Document, step: Splice) -> list[Span]:
        return [Span(p.id, *offsets_in(p, step.start, step.end)) for p in step.paragraphs(document)]

    def diff(self, document: Document, steps: Splices) -> list[DiffText]:
        return word_diff(document, steps)

    def describe(self, document: Document, steps: Splices) -> list[Notice]:
        return formatting(document, steps)

    def fit(self, document: Document, groups: Sequence[Splices]) -> Sequence[Splices]:
        return fit_splices(document, groups)

    def removes_restyled(self, step: Splice, rebased: Splice) -> bool:
        return not step.new and step.is_structural and was_restyled(step.old, rebased.old)

    def undo_parts(self, document: Document, steps: Splices) -> Sequence[Splices]:
        """A change is undone paragraph by paragraph, unless it moves the lines between them."""
        if any(s.is_structural and not s.is_whole_paragraphs(document) for s in steps):
            return [steps]
        parts: dict[tuple[int, bool], list[Splice]] = {}
        for step in steps:
            parts.setdefault((step.paragraphs(document)[0].id, step.is_structural), []).append(step)
        return list(parts.values())

    def refuse_unsuggestable(self, document: Document, steps: Splices) -> None:
        refuse_unsuggestable(document, steps)

    def as_suggested(self, document: Document, steps: Splices) -> Splices:
        return widen(document, steps)

    def to_json(self, step: Splice) -> dict[str, Any]:
        return {
            "segment": step.segment,
            "start": step.start,
            "old": [piece_to_json(piece) for piece in step.old],
            "new": [piece_to_json(piece) for piece in step.new],
            "beside": None if step.beside is None else dict(step.beside),
            "rank": step.rank,
            **({"splits": piece_to_json(step.splits)} if step.splits else {}),
            **({"joins": piece_to_json(step.joins)} if step.joins else {}),
        }

    def from_json(self, data: Json) -> Splice:
        old, new = (tuple(map(piece_from_json, data[side])) for side in ("old", "new"))
        segment = Segment(*data["segment"])
        ends = [piece_from_json(data[n]) if n in data else None for n in ("splits", "joins")]
        return Splice(segment, data["start"], old, new, data["beside"], data["rank"], *ends)


KIND = SpliceKind()
