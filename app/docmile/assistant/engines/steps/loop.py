"""The loop: the model calls functions and is given their results, until it answers."""

from collections.abc import Mapping
from dataclasses import replace
from time import monotonic
from typing import Any

from pydantic import Field

from docmile import limits
from docmile.assistant.citations import CitationFilter
from docmile.assistant.engines.calls import Calls
from docmile.assistant.engines.steps.editing import EditingTools
from docmile.assistant.engines.steps.functions import BadCall, FunctionArguments, declare
from docmile.assistant.engines.steps.reading import READERS
from docmile.assistant.engines.steps.view import ModelView
from docmile.assistant.engines.steps.working_copy import WorkingCopy
from docmile.assistant.job import IDS_PER_DOCUMENT, Job, JobResult, StepReport
from docmile.assistant.pending import pending_changes
from docmile.assistant.prompting import context
from docmile.assistant.prompting.excerpts import written
from docmile.assistant.prompting.markers import block, escape
from docmile.assistant.prompting.reply_schemas import undone
from docmile.assistant.prompting.templates import input_for, phrase, room_for_text, steps_prompt
from docmile.assistant.validation.citation_mover import CitationMover
from docmile.assistant.validation.moves import with_moves_whole
from docmile.assistant.validation.totals import with_totals_seen_to
from docmile.errors import DocmileError
from docmile.messages import Notice, excerpt
from docmile.models import Exchange, Function, FunctionCall, FunctionResult, ModelTurn, Prompt
from docmile.models.errors import NoFunctionCalling

_READS_PER_STEP = 4
"""How many times the room for one result the results of one step may take."""
_WORK_OUT = ("calculate", "count", "mentions", "comments")
_SECONDS_BETWEEN_REPORTS = 1


class _CannotDo(FunctionArguments):
    """Tells the person of a part of the instruction that you will not carry out. Call it once for
    each such part, before you answer."""

    part: str = Field(pattern=r"\S", description="In the person's words.")
    reason: str = Field(pattern=r"\S", description="In the language of your answer.")


class StepLoop:
    """One job. What it may read and write is settled here, before the model has seen any text."""

    def __init__(self, job: Job, calls: Calls) -> None:
        self._job, self._calls = job, calls
        self._room = room_for_text(job)
        self._views = [
            ModelView(WorkingCopy(document, place * IDS_PER_DOCUMENT), self._room)
            for place, document in enumerate(job.documents)
        ]
        self._editor = EditingTools(job, self._views[0]) if job.task.writes else None
        self._exchanges: list[Exchange] = []
        self._warnings: list[Notice] = []
        self._reported_at = 0.0
        self._input = _first_input(job, self._views[0])

    def run(self) -> JobResult:
        """Raises ``NoFunctionCalling`` if the server refuses functions, or ignores them."""
        settings = self._job.settings
        end = monotonic() + settings.steps_timeout
        for left in reversed(range(settings.max_steps)):
            try:
                turn = self._turn(end - monotonic())
            except DocmileError as error:
                if not self._exchanges:
                    raise
                return self._stopped_by(error, out_of_time=monotonic() >= end)
            if not turn.calls:
                return self._result(turn.text)
            self._exchanges.append(Exchange(turn, self._results(turn, left)))
        return self._unfinished(Notice("CANNOT_DO.step_limit", limit=settings.max_steps))

    def _prompt(self) -> Prompt:
        functions: list[Function] = [
            declare(name, reader, *["document"] * (not (self._job.others and reader.reads)))
            for name, reader in READERS.items()
        ]
        functions.append(declare("cannot_do", _CannotDo))
        functions += self._editor.functions if self._editor else ()
        prompt = steps_prompt(self._job, self._input)
        return replace(prompt, functions=functions, exchanges=tuple(self._exchanges))

    def _turn(self, seconds: float) -> ModelTurn:
        self._report("think", Notice("STEP.think"))
        listener = self._report_writing if self._job.on_step else None
        turn = self._calls.turn(self._job.task.kind, self._prompt(), listener, seconds)
        if self._editor and not (turn.calls or self._exchanges):
            # Whatever it says that it has done, it has done nothing.
            raise NoFunctionCalling("NO_FUNCTION_CALLING.unused")
        return turn

    def _report_writing(self, piece: str) -> None:
        """Each report is also the listener's chance to stop the reply."""
        if monotonic() - self._reported_at >= _SECONDS_BETWEEN_REPORTS:
            self._report("think", Notice("STEP.think"))

    def _report(self, function: str, notice: Notice) -> None:
        self._reported_at = monotonic()
        if on_step := self._job.on_step:
            on_step(StepReport(len(self._exchanges) + 1, function, notice))

    def _results(self, turn: ModelTurn, steps_left: int) -> list[FunctionResult]:
        results, room = [], self._room * _READS_PER_STEP
        for place, call in enumerate(turn.calls):
            try:
                if place >= limits.CALLS_PER_STEP or (room < 0 and call.name in READERS):
                    raise BadCall("Not run: too much for one step. Call it again in the next.")
                results.append(FunctionResult(call, self._run(call)))
            except BadCall as error:
                results.append(FunctionResult(call, f"Error. {error}", failed=True))
            room -= len(results[-1].text)
        if steps_left in (1, 2):
            reminder = phrase("steps", "last" if steps_left == 1 else "nearly")
            results[-1] = replace(results[-1], text=f"{results[-1].text}\n\n{reminder}")
        return results

    def _run(self, call: FunctionCall) -> str:
        if call.arguments is None:
            raise BadCall("The arguments are not a JSON object.")
        if call.name in READERS:
            return self._read(call.name, call.arguments)
        if call.name == "cannot_do":
            said = _CannotDo.read(call.arguments)
            self._warnings.append(undone(said.model_dump()))
            return "The person will be told."
        if handler := self._editor and self._editor.handler(call.name):
            self._report(call.name, Notice("STEP.edit"))
            return handler(call.arguments)
        raise BadCall("There is no such function for this instruction. Use those on offer.")

    def _read(self, name: str, arguments: Mapping[str, Any]) -> str:
        reader = READERS[name].read(arguments)
        number = 1 if reader.document is None else reader.document
        if not 1 <= number <= len(self._views):
            raise BadCall("That document is not one of those that you may read.")
        self._report(name, reader.progress())
        return reader.run(self._views[number - 1], self._job)

    def _stopped_by(self, error: DocmileError, *, out_of_time: bool) -> JobResult:
        """The edits made so far are worth a preview. With none, a failure is just that."""
        if out_of_time:
            seconds = f"{self._job.settings.steps_timeout:g}"
            return self._unfinished(Notice("CANNOT_DO.step_time", seconds=seconds))
        if error.code != "TOKEN_LIMIT" and not self._views[0].copy.changes:
            raise error
        reason = error.notice.text(self._job.language)
        return self._unfinished(Notice("CANNOT_DO.step_failed", reason=reason))

    def _unfinished(self, why: Notice) -> JobResult:
        self._warnings.append(why)
        count, asked = len(self._views[0].copy.changes), excerpt(self._job.instruction.text, 200)
        key = "ANSWER.unfinished" if count else "ANSWER.unfinished_nothing"
        return self._result(Notice(key, instruction=asked, count=count).text(self._job.language))

    def _result(self, text: str) -> JobResult:
        job, view = self._job, self._views[0]
        citable = {id_ for v in self._views for id_ in v.named_ids if v.copy.is_original(id_)}
        answer = CitationMover(job, citable).whole(CitationFilter(citable).whole(text))
        answer = answer or Notice("ANSWER.absent").text(job.language)
        verdicts = with_moves_whole(job, self._editor.verdicts) if self._editor else []
        verdicts = with_totals_seen_to(job.document, verdicts)
        warnings = list(dict.fromkeys(self._warnings))
        if self._editor and not (view.copy.changes or warnings):
            warnings.append(Notice("CANNOT_DO.step_nothing"))
        if not (read_all := view.has_seen_all):
            count, total = len(view.shown()), len(written(view.document))
            warnings.append(Notice("PARTIAL_CONTEXT.steps", count=count, total=total))
        warnings += [
            Notice("DOCUMENTS_UNREAD.unopened", name=other.document.title)
            for other in self._views[1:]
            if not other.named_ids
        ]
        job.on_text(answer)
        warnings += pending_changes(job, answer)
        results = (result for exchange in self._exchanges for result in exchange.results)
        sums = "\n".join(result.text for result in results if result.call.name in _WORK_OUT)
        return JobResult(answer, verdicts, warnings=warnings, read_all=read_all, worked_out=sums)


def shown_first(job: Job) -> tuple[str, bool]:
    """The input of the first step, and whether it shows the whole document."""
    view = ModelView(WorkingCopy(job.document), room_for_text(job))
    return _first_input(job, view), view.has_seen_all


def _first_input(job: Job, view: ModelView) -> str:
    text = view.present(context.opening(job, view.room).parts[0].excerpt)
    titles = [document.title for document in job.documents if job.others]
    listed = "\n".join(f"{n}. {escape(title[:200])}" for n, title in enumerate(titles, 1))
    return input_for(job, text, guidance=block("DOCUMENTS", listed))
