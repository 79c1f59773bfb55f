"""A change as people are shown it, in no language yet."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, Self

from docmile.document import Document, Json, Span
from docmile.edits.change import Change
from docmile.edits.step import DiffText, by_kind, step_kind
from docmile.messages import Language, Notice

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
    """The change's tool, arguments and reason, as they were given."""
    place: Json | None = None
    formatting: list[Notice | WordedNotice] = field(default_factory=list)
    warnings: list[Notice | WordedNotice] = field(default_factory=list)

    @classmethod
    def of(cls, document: Document, change: Change, number: int) -> Self:
        """``document`` is the revision that the change was made for."""
        kinds = by_kind(change.steps).items()
        return cls(
            number,
            change.paragraph_id,
            [part for kind, steps in kinds for part in kind.diff(document, steps) if part[1]],
            {n: getattr(change, n) for n in _COPIED} | {"arguments": dict(change.arguments)},
            document.place_of(change.span),
            [notice for kind, steps in kinds for notice in kind.describe(document, steps)],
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
        own |= {"place": self.place, "diff": [{"kind": k, "text": t} for k, t in self.diff]}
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


def _notice(data: Json | str) -> Notice | WordedNotice:
    if isinstance(data, str):
        return WordedNotice("FORMAT", data)
    return Notice.from_json(data) if "key" in data else WordedNotice(data["code"], data["message"])


def changed_spans(document: Document, change: Change) -> list[Span]:
    """Exactly what the change touches. An insertion is an empty span."""
    return [span for step in change.steps for span in step_kind(step.kind).spans(document, step)]
