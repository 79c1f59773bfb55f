"""Runs a job on the engine that the settings name, loading only what that takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from docmile.assistant.engines.across import mentions_elsewhere
from docmile.assistant.engines.calls import Calls
from docmile.assistant.engines.offline import OfflineEngine
from docmile.assistant.engines.verifiers import verified
from docmile.assistant.job import Engine, Job, JobResult, Turn
from docmile.assistant.pending import pending_changes
from docmile.assistant.routing import Classification
from docmile.errors import DocmileError
from docmile.messages import Notice
from docmile.metrics import STAGE_SECONDS
from docmile.models import model_name
from docmile.models.errors import NoFunctionCalling
from docmile.settings import Settings


class Engines:
    """For one instruction. ``allow`` is called before the first call to a model, and may raise."""

    def __init__(self, settings: Settings, allow: Callable[[], int | None]) -> None:
        self.name = model_name(settings)
        self.calls = Calls(settings, allow)
        self.offline = self.name == "offline"

    def classify(
        self, instruction: str, history: Sequence[Turn] = (), has_selection: bool = False
    ) -> Classification | None:
        if self.offline:
            return None
        from docmile.assistant.engines.one_call import ModelEngine

        return ModelEngine(self.calls).classify(instruction, history, has_selection)

    def run(self, job: Job) -> JobResult:
        if not job.task.answers:
            from docmile.assistant.pipeline import propose

            if job.reviewed is not None:
                return propose(job, OfflineEngine())
            result = propose(job, self._engine)
            if job.others and job.task.offline == "search":
                result = replace(result, answer=result.answer + mentions_elsewhere(job))
            return result if self.offline else verified(job, result, self.calls)
        with STAGE_SECONDS.labels("propose").time():
            said = self._engine.answer(job)
        warnings = [*said.warnings, *pending_changes(job, said.answer or "")]
        result = JobResult(said.answer or "", warnings=warnings, read_all=said.read_all)
        return result if self.offline else verified(job, result, self.calls)

    def run_in_steps(self, job: Job, tried: JobResult | None = None) -> JobResult:
        """A model that calls no functions gets the single call, unless that has been ``tried``."""
        from docmile.assistant.engines.steps.loop import StepLoop

        try:
            with STAGE_SECONDS.labels("propose").time():
                result = StepLoop(job, self.calls).run()
        except NoFunctionCalling as error:
            result = tried or self.run(replace(job, scope=job.scope or job.instruction.starts_at))
            unused = [Notice("DOCUMENTS_UNREAD.unused")] if job.others else []
            return replace(result, warnings=[error.notice, *unused, *result.warnings])
        return verified(job, result, self.calls)

    def dry_run(self, job: Job, *, in_steps: bool = False) -> tuple[str, JobResult]:
        """The text that a model would get, with whatever would stop the job as warnings."""
        from docmile.assistant.engines.one_call import shown_to_model
        from docmile.assistant.engines.steps.loop import shown_first

        obstacle = OfflineEngine().obstacle(job) if self.offline else None
        try:
            if not self.offline:
                self.calls.check()
        except DocmileError as error:
            obstacle = error.notice
        with STAGE_SECONDS.labels("context").time():
            context, complete = shown_first(job) if in_steps else shown_to_model(job)
        return context, JobResult("", warnings=[obstacle] if obstacle else [], read_all=complete)

    @cached_property
    def _engine(self) -> Engine:
        if self.offline:
            return OfflineEngine()
        from docmile.assistant.engines.one_call import ModelEngine

        return ModelEngine(self.calls)
