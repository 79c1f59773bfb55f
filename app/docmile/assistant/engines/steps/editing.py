"""The functions with which a model edits: the registry's tools, on the working copy."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import Field, TypeAdapter, ValidationError

from docmile.assistant.engines.one_call import toolbox_for
from docmile.assistant.engines.steps.functions import BadCall, FunctionArguments, declare
from docmile.assistant.engines.steps.view import ModelView
from docmile.assistant.job import Draft, Job, Source
from docmile.assistant.prompting.markers import escape
from docmile.assistant.validation.changes import Validator
from docmile.assistant.validation.document_words import DocumentWords
from docmile.document import Document
from docmile.edits import Change, apply_steps
from docmile.edits.batch import fit
from docmile.edits.preview import ChangePreview
from docmile.errors import Refused
from docmile.messages import Notice
from docmile.models import Function
from docmile.tools import TOOLS, Verdict, paragraph_of, resolve_all, with_numbers_following
from docmile.tools.tool import Number

_OFFERED = 7
"""With the other functions, under the twenty that Google advises at most."""
_SHOWN_AFTER = 8
_PARAGRAPH_ID = TypeAdapter(Number)


class _MoreTools(FunctionArguments):
    """Puts further editing tools on offer."""

    names: list[str] = Field(min_length=1)


class _UndoEdit(FunctionArguments):
    """Takes back one of your edits, so that you can make it differently."""

    number: int


class EditingTools:
    """Which tools may be used, and on what text, is fixed by the job before any call."""

    def __init__(self, job: Job, view: ModelView) -> None:
        self._job, self._view, self._copy = job, view, view.copy
        self._allowed, self._code = toolbox_for(job)
        self._offered = self._handful(self._allowed)
        self._refused: list[Verdict] = []

    @property
    def functions(self) -> list[Function]:
        offered = [declare(name, TOOLS[name].arguments, "tool") for name in self._offered]
        offered.append(declare("undo_edit", _UndoEdit))
        if others := [name for name in self._allowed if name not in self._offered]:
            more = declare("more_tools", _MoreTools)
            offered.append(
                more._replace(description=f"{more.description} Any of: {', '.join(others)}.")
            )
        return offered

    @property
    def verdicts(self) -> list[Verdict]:
        """The changes for the original, and the refusals that no later edit made good.

        Numbers follow only now, since a clause that is half removed would put them wrong.
        """
        changes = self._copy.changes
        made = [Verdict(None, c.tool, c.paragraph_id, c, None, c.recovery) for c in changes]
        return [*with_numbers_following(self._copy.original, made), *self._refused]

    def handler(self, name: str) -> Callable[[Mapping[str, Any]], str] | None:
        """What runs a function. A tool that is allowed works even when it is not on offer."""
        if name in self._allowed:
            return lambda arguments: self._edit(name, arguments)
        return {"undo_edit": self._undo, "more_tools": self._offer}.get(name)

    def _handful(self, wanted: Sequence[str]) -> list[str]:
        """The tools for plain text, which nearly every job needs, and the first of the others."""
        plain = (name for name in self._allowed if not TOOLS[name].structural)
        return list(dict.fromkeys([*plain, *wanted]))[:_OFFERED]

    def _offer(self, arguments: Mapping[str, Any]) -> str:
        names = _MoreTools.read(arguments).names
        if not set(names) <= set(self._allowed):
            raise BadCall(f"The editing tools are: {', '.join(self._allowed)}.")
        self._offered = self._handful([*names, *self._offered])
        return f"On offer now: {', '.join(self._offered)}."

    def _undo(self, arguments: Mapping[str, Any]) -> str:
        before, number = self._texts(), _UndoEdit.read(arguments).number
        if not (undone := self._copy.undo(number)):
            raise BadCall(f"There is no edit {number} to take back.")
        return f"Took back edit {', '.join(map(str, undone))}.\n{self._changed(before)}".strip()

    def _edit(self, tool: str, arguments: Mapping[str, Any]) -> str:
        if tool == "renumber" and self._numbers_will_follow():
            return "No need: the numbers and references follow your edits once you have answered."
        document, before = self._copy.document, self._texts()
        given = {key: _number(key, value) for key, value in arguments.items() if key != "arguments"}
        named = paragraph_of(given)
        try:
            change = self._validated({**given, "tool": tool})
            number = self._copy.apply(self._with_ids(change, given))
        except Refused as refusal:
            raise self._refusal(tool, given, refusal.notice) from None
        places = {named, *list(before)[change.paragraph_id - 1 : change.paragraph_id]}
        self._refused = [v for v in self._refused if not _is_made_good(v, tool, places)]
        notes = "".join(f"\n{escape(note.text())}" for note in _notes(document, change))
        return f"Made edit {number}.{notes}\n{self._changed(before)}".strip()

    def _numbers_will_follow(self) -> bool:
        """Renumbering the copy would be worse: two clauses there may share the number cited."""
        original, changes = self._copy.original, [v.change for v in self.verdicts if v.change]
        if not any(note.code == "RENUMBERED" for change in changes for note in change.warnings):
            return False
        (steps,) = fit(original, [[step for change in changes for step in change.steps]])
        (verdict,) = resolve_all(apply_steps(original, steps), [{"tool": "renumber"}])
        return verdict.code == "NO_CHANGE"

    def _validated(self, raw: Mapping[str, Any]) -> Change:
        document, view = self._copy.document, self._view
        placed = {key: self._position(v) if _is_id(key, v) else v for key, v in raw.items()}
        scope = self._copy.now(self._job.scope) if self._job.scope else ()
        if self._job.scope and not scope:
            raise Refused("OUT_OF_SCOPE", id=paragraph_of(placed) or 1)
        job = replace(self._job, document=document, scope=scope)
        draft = Draft([placed], scope=scope, source=Source("", view.shown(), code=self._code))
        (verdict,) = Validator(job, DocumentWords(job)).judge(draft)
        if verdict.refusal:
            raise Refused.of(self._renumbered(verdict.refusal))
        assert verdict.change is not None
        return verdict.change

    def _position(self, id_: int) -> int:
        if id_ == 0:  # The top of the document, for the tools that can put text there.
            return 0
        if paragraph := self._copy.paragraph(id_):
            return paragraph.id
        raise Refused("HALLUCINATION.removed", id=id_)

    def _renumbered(self, notice: Notice) -> Notice:
        """A notice that names paragraphs by their ids, not their positions."""
        details = dict(notice.details)
        for key in details.keys() & {"id", "other"}:
            if isinstance(at := details[key], int) and self._copy.document.paragraph(at):
                details[key] = self._copy.id_of(at)
        return Notice(notice.key, **details)

    def _with_ids(self, change: Change, given: Mapping[str, Any]) -> Change:
        ids = {key: given[key] for key in change.arguments if _is_id(key, given.get(key))}
        warnings = tuple(map(self._renumbered, change.warnings))
        return replace(change, arguments={**change.arguments, **ids}, warnings=warnings)

    def _refusal(self, tool: str, given: Mapping[str, Any], notice: Notice) -> BadCall:
        named = paragraph_of(given)
        place = named if named and self._copy.is_original(named) else None
        verdict = Verdict(given, tool, place, refusal=notice)
        if notice.code != "NO_CHANGE" and verdict not in self._refused:
            self._refused.append(verdict)
        return BadCall(f"Refused, {notice.code}: {escape(notice.text())}")

    def _texts(self) -> dict[int, str]:
        return {self._copy.id_of(p.id): p.text for p in self._copy.document.paragraphs}

    def _changed(self, before: Mapping[int, str]) -> str:
        """What differs from ``before``, in brief."""
        view, now = self._view, self._texts()
        changed = [id_ for id_, text in now.items() if before.get(id_) != text]
        lines = [view.show(view.paragraph(id_).span for id_ in changed[:_SHOWN_AFTER])]
        lines = lines if changed else []
        for name, ids in (
            ("Also changed", changed[_SHOWN_AFTER:]),
            ("Removed", [id_ for id_ in before if id_ not in now]),
        ):
            lines += [f"{name}: {', '.join(map(str, ids[:200]))}."] if ids else []
        return "\n".join(lines)


def _is_id(key: str, value: object) -> bool:
    return key in _paragraph_fields() and type(value) is int


def _number(key: str, value: object) -> object:
    """An id that the tool would read as a number, as "12" or 12.0, must not go untranslated."""
    try:
        return _PARAGRAPH_ID.validate_python(value) if key in _paragraph_fields() else value
    except ValidationError:
        return value


@cache
def _paragraph_fields() -> frozenset[str]:
    schemas = (declare(name, tool.arguments).parameters for name, tool in TOOLS.items())
    fields = (each for schema in schemas for each in schema["properties"].items())
    return frozenset(k for k, v in fields if k.endswith("_id") and v.get("type") == "integer")


def _is_made_good(refused: Verdict, tool: str, places: set[int | None]) -> bool:
    named = paragraph_of(refused.raw)
    return named in places if named else refused.tool == tool


def _notes(document: Document, change: Change) -> Sequence[Any]:
    """What the new text alone does not show."""
    preview = ChangePreview.of(document, change, 0)
    return [*preview.formatting, *preview.warnings]
