"""Accepting or rejecting a suggestion, as a kind of step. No request makes it pending again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from docmile.document import Document, Json, Segment, Span, read_document
from docmile.document.threads import DELETED, INSERTED, SuggestionThread, suggestion_threads
from docmile.edits.apply import apply_splices
from docmile.edits.content import indexed, read_content, sibling
from docmile.edits.rebase.advance import Advance
from docmile.edits.rebase.places import Rebase
from docmile.edits.splice import Splice
from docmile.edits.step import DiffText, Replacement, Request, StepKind
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

_STYLES = {
    "suggestedTextStyleChanges": "textStyle",
    "suggestedParagraphStyleChanges": "paragraphStyle",
}


@dataclass(frozen=True)
class Settlement:
    """A pending suggestion that is accepted or rejected."""

    kind: ClassVar[str] = "settlement"

    segment: Segment
    suggestion_id: str
    accept: bool
    old_text: str
    """What the suggestion would delete."""
    new_text: str
    """What it would insert."""
    cuts: tuple[tuple[int, str], ...]
    """The index of each stretch that settling it takes away, and its text in a snapshot."""
    restores: bool = False
    """True of the inverse, which moves places back but cannot be written."""

    @classmethod
    def of(cls, document: Document, suggestion_id: str, accept: bool) -> "Settlement":
        thread = pending(document, suggestion_id)
        cuts = tuple((cut.start, indexed(cut.old)) for cut in _cuts(document, thread, accept))
        texts = thread.text(DELETED), thread.text(INSERTED)
        return cls(thread.parts[0].paragraph.segment, suggestion_id, accept, *texts, cuts)

    @property
    def replacements(self) -> list[Replacement]:
        return [
            Replacement(self.segment, start, start, text)
            if self.restores
            else Replacement(self.segment, start, start + len(text), "")
            for start, text in self.cuts
        ]

    def at(self, starts: Sequence[int]) -> "Settlement":
        texts = (text for _, text in self.cuts)
        return replace(self, cuts=tuple(zip(starts, texts, strict=True)))


Steps = Sequence[Settlement]


class SettlementKind(StepKind[Settlement]):
    def turn(self, step: Settlement) -> int:
        """Last, since its request names no index."""
        return 9

    def apply(self, document: Document, steps: Steps) -> Document:
        for step in steps:
            thread = pending(document, step.suggestion_id)
            cuts = list(_cuts(document, thread, step.accept))
            document = apply_splices(read_document(_settled(document.raw, step)), cuts)
        return document

    def invert(self, step: Settlement, starts: Sequence[int], rank: int) -> Settlement:
        return replace(step.at(starts), restores=not step.restores)

    def advance(self, step: Settlement, past: Advance) -> Settlement:
        return step.at([*map(past.start, step.replacements)])

    def rebase(self, step: Settlement, onto: Rebase) -> Settlement:
        if step.restores:
            raise Refused("CANNOT_UNDO.suggestion")
        moved = Settlement.of(onto.document, step.suggestion_id, step.accept)
        # Its author may have typed on, and nobody has seen that in a preview.
        if (moved.old_text, moved.new_text) != (step.old_text, step.new_text):
            raise Refused("STALE")
        return moved

    def is_unwritten(self, step: Settlement, rebase: Rebase) -> bool:
        document, opposite = rebase.document, "REJECTED" if step.accept else "ACCEPTED"
        status = {t["suggestionId"]: t.get("status") for t in document.raw.get("suggestions", ())}
        if status.get(step.suggestion_id) == opposite:
            return not step.restores
        return (step.suggestion_id in suggestion_threads(document)) != step.restores

    def requests(self, document: Document, steps: Steps, *, suggest: bool) -> list[Request]:
        names = ("acceptSuggestion" if step.accept else "rejectSuggestion" for step in steps)
        return [{n: {"suggestionId": s.suggestion_id}} for n, s in zip(names, steps, strict=True)]

    def refuse_unsuggestable(self, document: Document, steps: Steps) -> None:
        raise Refused("CANNOT_SUGGEST.direct")

    def spans(self, document: Document, step: Settlement) -> list[Span]:
        return pending(document, step.suggestion_id).spans

    def diff(self, document: Document, steps: Steps) -> list[DiffText]:
        parts: list[DiffText] = []
        for step in steps:
            sides = (step.old_text, step.new_text)
            gone, left = sides if step.accept else sides[::-1]
            parts += ("delete", gone), ("insert" if step.accept else "keep", left)
            if not any(sides):
                parts.append(("keep", excerpt(document.text_of(self.spans(document, step)[0]))))
        return parts

    def describe(self, document: Document, steps: Steps) -> list[Notice]:
        return [Notice("THREAD.accepted" if step.accept else "THREAD.rejected") for step in steps]

    def to_json(self, step: Settlement) -> dict[str, Any]:
        return dict(vars(step))

    def from_json(self, data: Json) -> Settlement:
        names = ("suggestion_id", "accept", "old_text", "new_text", "restores")
        cuts = tuple((start, text) for start, text in data["cuts"])
        return Settlement(Segment(*data["segment"]), cuts=cuts, **{n: data[n] for n in names})


KIND = SettlementKind()


def pending(document: Document, suggestion_id: str) -> SuggestionThread:
    if thread := suggestion_threads(document).get(suggestion_id):
        return thread
    raise Refused("UNKNOWN_TARGET.suggestion", id=excerpt(suggestion_id))


def _cuts(document: Document, thread: SuggestionThread, accept: bool) -> Iterator[Splice]:
    segment = thread.parts[0].paragraph.segment
    for paragraph, start, end, effect in thread.parts:
        # The newline that ends a cell or a segment, or comes before a table, has to stay.
        stop = end - (end == paragraph.end and not sibling(document, paragraph, 1))
        goes = effect == (DELETED if accept else INSERTED) and paragraph.segment == segment
        if goes and start < stop:
            yield Splice(segment, start, read_content(document, segment, start, stop), ())


def _settled(node: Any, step: Settlement) -> Any:
    """Some JSON without the suggestion's marks, and with its styles if it is accepted."""
    if isinstance(node, list):
        return [_settled(each, step) for each in node]
    if not isinstance(node, dict):
        return node
    id_, new = step.suggestion_id, {key: _settled(value, step) for key, value in node.items()}
    for key in [key for key in node if key.startswith("suggested") and id_ in node[key]]:
        marks = new.pop(key)
        change = marks.pop(id_) if isinstance(marks, dict) else marks.remove(id_)
        new |= {key: marks} if marks else {}
        if step.accept and (name := _STYLES.get(key)):
            flags = change.get(f"{name}SuggestionState", {})
            touched = {flag.removesuffix("Suggested") for flag, on in flags.items() if on is True}
            kept = {k: v for k, v in new.get(name, {}).items() if k not in touched}
            new[name] = kept | {k: v for k, v in change.get(name, {}).items() if k in touched}
    return new
