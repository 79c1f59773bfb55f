"""Adding or removing a tab, as a kind of step. Its text takes a second batch."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from docmile.document import Document, Json, Segment, Span, Tab, read_document
from docmile.edits.block_splice import Blocks, blocks_from_json, blocks_to_json, text_of_blocks
from docmile.edits.content import compact, whole_paragraph
from docmile.edits.fresh import blank_tab, filled, reads_as, still_to_fill
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.step import Addition, Created, Request, StepKind
from docmile.errors import Refused
from docmile.messages import Notice


@dataclass(frozen=True)
class NewTab(Addition):
    """A tab that is added after the others, or else removed."""

    kind: ClassVar[str] = "tab"

    segment: Segment
    """Any that is there already."""
    title: str
    blocks: Blocks
    removes: bool = False
    id: str | None = None
    """Google's, once it is written."""
    digest: str | None = None
    """Of the tab as it was written. Empty if someone had already typed in it."""

    @property
    def text(self) -> str:
        return text_of_blocks(self.blocks)

    def checked(self, document: Document) -> "NewTab":
        """Raises ``Refused`` if the title is taken. Until it has an id, it is known by that."""
        if any(tab.title == self.title for tab in document.tabs):
            raise Refused("NAME_TAKEN.tab", title=self.title)
        return self

    def tab(self, document: Document) -> Tab | None:
        found = (
            t for t in document.tabs if (t.id == self.id if self.id else t.title == self.title)
        )
        return next(found, None)


Steps = Sequence[NewTab]


class TabKind(StepKind[NewTab]):
    needs_finishing = True

    def turn(self, step: NewTab) -> int:
        return 10

    def apply(self, document: Document, steps: Steps) -> Document:
        for step in steps:
            id_ = step.id or f"new.{len(document.tabs)}"
            tabs = [t for t in document.raw.get("tabs", ()) if t["tabProperties"]["tabId"] != id_]
            new = {"tabProperties": {"tabId": id_, "title": step.title}, "documentTab": blank_tab()}
            tabs += [] if step.removes else [new]
            document = read_document({**document.raw, "tabs": tabs, "revisionId": None})
            document = document if step.removes else filled(document, Segment(id_), step.blocks)
        return document

    def invert(self, step: NewTab, starts: Sequence[int], rank: int) -> NewTab:
        if step.removes:
            return replace(step, removes=False, id=None, digest=None)
        return replace(step, removes=True)

    def advance(self, step: NewTab, past: Advance) -> NewTab:
        return step

    def rebase(self, step: NewTab, onto: Rebase) -> NewTab:
        document = onto.document
        if not step.removes:
            return step.checked(document)
        if (tab := step.tab(document)) is None:
            raise Refused("NO_CHANGE")
        if _digest(document, tab) != step.digest or len(document.tabs) == 1:
            raise Refused("UNDO_CONFLICT.tab", title=tab.title)
        return step

    def is_unwritten(self, step: NewTab, rebase: Rebase) -> bool:
        return (step.tab(rebase.document) is not None) == step.removes

    def fit(self, document: Document, groups: Sequence[Steps]) -> Sequence[Steps]:
        """Google would refuse the whole batch for a title that comes twice."""
        first = {step.title: n for n, group in reversed([*enumerate(groups)]) for step in group}
        return [[s for s in group if first[s.title] == n] for n, group in enumerate(groups)]

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        return [
            {"deleteTab": {"tabId": step.id}}
            if step.removes
            else {"addDocumentTab": {"tabProperties": {"title": step.title}}}
            for step in steps
        ]

    def finish(
        self, step: NewTab, rebase: Rebase, reply: Json | None
    ) -> tuple[NewTab, list[Request]]:
        document = rebase.document
        if step.removes or step.digest is not None or (tab := step.tab(document)) is None:
            return step, []
        body, step = Segment(tab.id), replace(step, id=tab.id)
        if requests := still_to_fill(document, body, step.blocks):
            return step, requests
        untouched = reads_as(document, body, step.blocks)
        return replace(step, digest=_digest(document, tab) if untouched else ""), []

    def created(self, step: NewTab) -> Created | None:
        return Created(None, step.id) if step.id and not step.removes else None

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.direct")

    def spans(self, document: Document, step: NewTab) -> list[Span]:
        return [Span(1, 0, 0)]

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        return [Notice("NEW.no_tab" if s.removes else "NEW.tab", title=s.title) for s in steps]

    def to_json(self, step: NewTab) -> dict[str, Any]:
        return vars(step) | {"blocks": blocks_to_json(step.blocks)}

    def from_json(self, data: Json) -> NewTab:
        plain = {name: data[name] for name in ("title", "removes", "id", "digest")}
        return NewTab(Segment(*data["segment"]), blocks=blocks_from_json(data["blocks"]), **plain)


KIND = TabKind()


def _digest(document: Document, tab: Tab) -> str:
    """Of all that deleting the tab would take with it: text, looks, comments and inner tabs."""
    own = [p for p in document.paragraphs if p.segment.tab_id == tab.id]
    pieces = blocks_to_json(compact(piece for p in own for piece in whole_paragraph(document, p)))
    suggested = [run.suggestion_ids for p in own for run in p.runs if run.suggestion]
    held = [sorted(tab.raw.get(name, ())) for name in ("commentAnchors", "positionedObjects")]
    inner = [other.id for other in document.tabs if other.parent_id == tab.id]
    cells = [p.cell and (p.cell.row, p.cell.column) for p in own]
    everything = json.dumps([tab.title, pieces, suggested, held, inner, cells], sort_keys=True)
    return hashlib.sha256(everything.encode()).hexdigest()
