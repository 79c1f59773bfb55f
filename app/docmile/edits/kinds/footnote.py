"""Adding or removing a footnote, as a kind of step. Its text takes a second batch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, ClassVar

from docmile.document import Document, Json, Paragraph, Segment, Span, utf16
from docmile.document.rebuild import laid_out, replace_nodes, with_footnotes
from docmile.edits.content import Piece, indexed
from docmile.edits.plan.requests import Requests
from docmile.edits.protection import refuse_suggestions
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase, known
from docmile.edits.step import Addition, DiffText, Replacement, Request, StepKind
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

_REFERENCE = indexed([Piece("", object_size=1)])
_CONTEXT = 60


@dataclass(frozen=True)
class Footnote(Addition):
    """A footnote whose reference is added at an index of a body, or else removed from it."""

    kind: ClassVar[str] = "footnote"

    segment: Segment
    index: int
    text: str
    removes: bool = False
    id: str | None = None
    """Google's, once it is written."""

    @property
    def replacements(self) -> tuple[Replacement]:
        text = "" if self.removes else _REFERENCE
        return (Replacement(self.segment, self.index, self.index + self.removes, text),)

    def paragraph(self, document: Document) -> Paragraph:
        if paragraph := document.paragraph_at(self.segment, self.index):
            return paragraph
        raise Refused("STALE")


Steps = Sequence[Footnote]


class FootnoteKind(StepKind[Footnote]):
    needs_finishing = True

    def turn(self, step: Footnote) -> int:
        """First, because text that a suggestion deletes keeps its indexes."""
        return -2

    def apply(self, document: Document, steps: Steps) -> Document:
        for step in _backwards(steps):
            document = _removed(document, step) if step.removes else _added(document, step)
        return document

    def invert(self, step: Footnote, starts: Sequence[int], rank: int) -> Footnote:
        written = None if step.removes else step.id
        return replace(step, index=starts[0], removes=not step.removes, id=written)

    def advance(self, step: Footnote, past: Advance) -> Footnote:
        return replace(step, index=past.start(*step.replacements))

    def rebase(self, step: Footnote, onto: Rebase) -> Footnote:
        document, alignment = onto.document, onto.alignment(step.segment)
        if not step.removes:
            moved = replace(step, index=known(alignment.after(step.index)))
            offset = moved.paragraph(document).offset_at(moved.index)
            refuse_suggestions(moved.paragraph(document), max(offset - 1, 0), offset + 1)
            return moved
        references = dict(_references(document, step.segment))
        index = references.get(step.id) if step.id else alignment.before(step.index)
        note = next((id_ for id_, at in references.items() if at == index), None)
        # Google opens it with a space. Any other white space in it is someone's too.
        if note is None or _text(document, step.segment, note) != f" {step.text}":
            raise Refused("STALE")
        return replace(step, index=references[note], id=note)

    def is_unwritten(self, step: Footnote, rebase: Rebase) -> bool:
        alignment = rebase.alignment(step.segment)
        index = alignment.before(step.index)
        return index is not None and (step.removes or index == alignment.after(step.index))

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        requests: list[Request] = []
        for step in _backwards(steps):
            out = Requests(step.segment)
            if step.removes:
                out.delete(step.index, step.index + 1)
            else:
                out.footnote(step.index)
            requests += out.all
        return requests

    def finish(
        self, step: Footnote, rebase: Rebase, reply: Json | None
    ) -> tuple[Footnote, list[Request]]:
        """The new footnote is the blank one after the words that it was to follow."""
        document = rebase.document
        blank = {
            id_: index
            for id_, index in _references(document, step.segment)
            if not _text(document, step.segment, id_).strip()
        }
        if not step.removes and step.id is None:
            step = replace(step, id=_written(step, rebase, _own(blank, reply)))
        if step.removes or step.id not in blank:
            return step, []
        out = Requests(Segment(step.segment.tab_id, step.id))
        out.insert(document.segments[Segment(step.segment.tab_id, step.id)][0].end - 1, step.text)
        return step, out.all

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        """Both can be suggested."""

    def as_suggested(self, document: Document, steps: Steps) -> Steps:
        """In the body, a suggestion holds only the numbered reference."""
        shown = []
        for step in steps:
            others = [index for _, index in _references(document, step.segment)]
            others += [other.index for other in steps if other.segment == step.segment]
            number = sum(index <= step.index for index in others)
            shown.append(replace(step, text=f"⟨footnote {number}⟩"))
        return shown

    def spans(self, document: Document, step: Footnote) -> list[Span]:
        paragraph = step.paragraph(document)
        start, end = (paragraph.offset_at(step.index + size) for size in (0, step.removes))
        return [Span(paragraph.id, start, end)]

    def diff(self, document: Document, steps: Steps) -> list[DiffText]:
        parts: list[DiffText] = []
        for step in steps:
            (span,) = self.spans(document, step)
            before = document[span.paragraph_id].text[: span.start]
            if len(before) > _CONTEXT:
                before = f"…{before[-_CONTEXT:].partition(' ')[2]}"
            parts += ("keep", before), ("delete" if step.removes else "insert", f" [{step.text}]")
        return parts

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        keys = ("FORMAT.no_footnote" if step.removes else "FORMAT.footnote" for step in steps)
        return [Notice(key, text=excerpt(s.text)) for key, s in zip(keys, steps, strict=True)]

    def to_json(self, step: Footnote) -> dict[str, Any]:
        return dict(vars(step))

    def from_json(self, data: Json) -> Footnote:
        rest = (data[name] for name in ("index", "text", "removes", "id"))
        return Footnote(Segment(*data["segment"]), *rest)


KIND = FootnoteKind()


def _backwards(steps: Steps) -> Steps:
    return sorted(steps, key=lambda step: -step.index)


def _references(document: Document, segment: Segment) -> Iterator[tuple[str, int]]:
    """The id and the index of each footnote of a body."""
    for paragraph in document.segments[segment]:
        for element in paragraph.raw["elements"] if "⟨" in paragraph.text else ():
            if reference := element.get("footnoteReference"):
                yield reference["footnoteId"], element["startIndex"]


def _text(document: Document, body: Segment, footnote_id: str) -> str:
    paragraphs = document.segments.get(Segment(body.tab_id, footnote_id), ())
    return "\n".join(paragraph.text for paragraph in paragraphs)


def _own(blank: dict[str, int], reply: Json | None) -> dict[str, int]:
    """Those of the blank footnotes that a batch made, if Google has said which."""
    replies = reply.get("replies", ()) if reply else ()
    made = {each.get("createFootnote", {}).get("footnoteId") for each in replies} - {None}
    return {id_: index for id_, index in blank.items() if id_ in made or not made}


def _written(step: Footnote, rebase: Rebase, blank: dict[str, int]) -> str | None:
    """The blank footnote nearest to its place, in the paragraph as anyone may have left it."""
    alignment = rebase.alignment(step.segment)
    place = alignment.after(step.index) or alignment.before(step.index)
    # A paragraph with few words or none may not be followed, but then a lone blank one is ours.
    anywhere = 0, len(alignment.new) if len(blank) == 1 else 0
    line = alignment.new_line(place) if place else anywhere
    start, end = alignment.paragraph(step.index) or line
    near = [id_ for id_, index in blank.items() if start <= index < end]
    return min(near, key=lambda id_: abs(blank[id_] - (place or start)), default=None)


def _element(document: Document, step: Footnote) -> Json:
    elements: list[Json] = step.paragraph(document).raw["elements"]
    return next(element for element in elements if element["endIndex"] > step.index)


def _with_elements(document: Document, step: Footnote, new: Sequence[Json]) -> Document:
    """The document with other elements in place of the one at the step's index."""
    paragraph, old = step.paragraph(document), _element(document, step)
    nodes = (n for each in paragraph.raw["elements"] for n in (new if each is old else [each]))
    elements = laid_out(nodes, 0)
    node = {
        "endIndex": elements[-1]["endIndex"],
        "paragraph": {**paragraph.raw, "elements": elements},
    }
    path = (*paragraph.container.path, paragraph.position)
    return replace_nodes(document, {step.segment: {path: [node]}}, {})


def _removed(document: Document, step: Footnote) -> Document:
    gone = _element(document, step)["footnoteReference"]["footnoteId"]
    return with_footnotes(_with_elements(document, step, []), step.segment.tab_id, {gone: None})


def _added(document: Document, step: Footnote) -> Document:
    ids = (f"new.{number}" for number in count())
    note = next(id_ for id_ in ids if Segment(step.segment.tab_id, id_) not in document.segments)
    element = _element(document, step)
    nodes: list[Json] = [{"endIndex": 1, "footnoteReference": {"footnoteId": note}}, element]
    if size := step.index - element["startIndex"]:
        head, tail = utf16.split(element["textRun"]["content"], size)
        nodes = [_run(head, element["textRun"]), nodes[0], _run(tail, element["textRun"])]
    run = _run(f" {step.text}\n", {})
    content = [{"endIndex": run["endIndex"], "paragraph": {"elements": [run]}}]
    document = _with_elements(document, step, nodes)
    return with_footnotes(document, step.segment.tab_id, {note: {"content": content}})


def _run(text: str, like: Json) -> Json:
    return {"endIndex": utf16.size(text), "textRun": {**like, "content": text}}
