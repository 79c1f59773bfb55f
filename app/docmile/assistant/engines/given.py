"""Changes that an outside assistant wrote, checked as those of our own model are."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.assistant.engines.configured import Engines
from docmile.assistant.engines.verifiers import local_verifier, verified
from docmile.assistant.job import Complaint, Draft, Job, JobResult, Proposal, Source
from docmile.assistant.pipeline import propose
from docmile.assistant.tasks import TASKS

GIVEN = replace(TASKS["rewrite"], tags=False, adds_text=False, judges_formatting=False)
"""It has no instruction. What an assistant says it was asked cannot excuse a change of meaning."""


def judge_given(job: Job, changes: Sequence[object], engines: Engines) -> JobResult:
    result = propose(job, _GivenEngine(changes))
    can_verify = not engines.offline or local_verifier(job.settings)
    return verified(job, result, engines.calls) if can_verify else result


class _GivenEngine:
    def __init__(self, changes: Sequence[object]) -> None:
        self._changes = changes

    def answer(self, job: Job) -> Proposal:
        return Proposal("")

    def propose(self, job: Job) -> Proposal:
        everything = {paragraph.id: paragraph.span for paragraph in job.document.paragraphs}
        return Proposal(drafts=[Draft(self._changes, source=Source("", everything, code=True))])

    def revise(self, job: Job, refused: Sequence[tuple[Draft, Sequence[Complaint]]]) -> list[Draft]:
        """The assistant reads the refusals, and tries again by itself."""
        return [Draft() for _ in refused]
