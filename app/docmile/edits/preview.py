"""A change as people are shown it, in no language yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, Self

from docmile.document import Document, Json, Span
from docmile.edits.change import Change
from docmile.edits.step import DiffText, Step, by_kind, step_kind
from docmile.messages import Language, Notice, excerpt

_COPIED = ("tool", "find", "replace", "original_text", "new_text", "reason", "recovery")


class WordedNotice(NamedTuple):
    """A notice that release 1.0 stored as a sentence, and so has one language only."""

    code: str
    message: str

    def text(self, language: Language) -> str:
        return self.message


@dataclass(frozen=True)
class ChangePreview:
    number: int
    paragraph_id: int
    diff: list[DiffText]
    details: Json
    """The change's tool, arguments and reason, as they were given, and what it moves."""
    place: Json | None = None
    formatting: list[Notice | WordedNotice] = field(default_factory=list)
    warnings: list[Notice | WordedNotice] = field(default_factory=list)

    @classmethod
    def of(cls, document: Document, change: Change, number: int) -> Self:
        """``document`` is the revision that the change was made for."""
        kinds = by_kind(change.steps).items()
        details = {n: getattr(change, n) for n in _COPIED} | {"arguments": dict(change.arguments)}
        notes = [notice for kind, steps in kinds for notice in kind.describe(document, steps)]
        if move := _Move.of(change):
            rest = _parts(_diff(document, move.rest))
            details["move"] = {"text": move.arrival.new_text.strip("\n"), "diff": rest}
            notes.insert(0, move.note(document))
        return cls(
            number,
            change.paragraph_id,
            _diff(document, change.steps),
            details,
            document.place_of(change.span),
            [*notes],
            list(change.warnings),
        )

    def undone(self) -> Self:
        """The undo of a change that was only suggested, and so has no steps of its own."""
        diff: list[DiffText] = []
        for kept, group in groupby(self.diff, key=lambda part: part[0] == "keep"):
            parts = list(group)
            diff += parts if kept else [("delete", t) for kind, t in parts if kind == "insert"]
            diff += [("insert", text) for kind, text in parts if kind == "delete"]
        return type(self)(self.number, self.paragraph_id, diff, {"tool": "undo"}, self.place)

    def to_json(self) -> dict[str, Any]:
        own = {**self.details, "number": self.number, "paragraph_id": self.paragraph_id}
        own |= {"place": self.place, "diff": _parts(self.diff)}
        return own | {
            name: [n.to_json() if isinstance(n, Notice) else n._asdict() for n in vars(self)[name]]
            for name in ("formatting", "warnings")
        }

    @classmethod
    def from_json(cls, data: Json) -> Self:
        rest = dict(data)
        number, paragraph_id = rest.pop("number"), rest.pop("paragraph_id")
        diff = [(part["kind"], part["text"]) for part in rest.pop("diff")]
        notices = [[*map(_notice, rest.pop(name, ()))] for name in ("formatting", "warnings")]
        return cls(number, paragraph_id, diff, rest, rest.pop("place", None), *notices)


class _Move(NamedTuple):
    """The steps of a move. Google has none for it, so one deletes and another writes again."""

    departure: Step
    arrival: Step
    rest: list[Step]

    @classmethod
    def of(cls, change: Change) -> Self | None:
        if not change.is_move or len(change.steps) < 2:
            return None
        departure, *rest, arrival = sorted(
            change.steps, key=lambda step: len(step.new_text) - len(step.old_text)
        )
        if departure.new_text or arrival.old_text:
            return None
        # Only numbers differ. Anything more would be hidden by showing the text once.
        same_length = len(departure.old_text.split()) == len(arrival.new_text.split())
        return cls(departure, arrival, rest) if same_length else None

    def note(self, document: Document) -> Notice:
        text = excerpt(self.departure.old_text.strip().partition("\n")[0])
        index = self.arrival.replacements[0].start
        for paragraph in document.segments[self.arrival.segment]:
            if paragraph.start >= index and paragraph.text.strip():
                return Notice("MOVE.before", text=text, next=excerpt(paragraph.text))
        return Notice("MOVE.last", text=text)


def _diff(document: Document, steps: Sequence[Step]) -> list[DiffText]:
    kinds = by_kind(steps).items()
    return [part for kind, own in kinds for part in kind.diff(document, own) if part[1]]


def _parts(diff: Sequence[DiffText]) -> list[Json]:
    return [{"kind": kind, "text": text} for kind, text in diff]


def _notice(data: Json | str) -> Notice | WordedNotice:
    if isinstance(data, str):
        return WordedNotice("FORMAT", data)
    return Notice.from_json(data) if "key" in data else WordedNotice(data["code"], data["message"])


def changed_spans(document: Document, change: Change) -> list[Span]:
    """Exactly what the change touches. An insertion is an empty span."""
    return [span for step in change.steps for span in step_kind(step.kind).spans(document, step)]
