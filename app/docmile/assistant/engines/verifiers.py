"""Chooses the verifier that ``DOCMILE_VERIFIER`` asks for, and loads only that one."""

from collections.abc import Sequence

from docmile.assistant.citations import cited_ids
from docmile.assistant.engines.calls import Calls
from docmile.assistant.job import Job, JobResult
from docmile.metrics import STAGE_SECONDS
from docmile.models.local import open_verifier, require_verifier
from docmile.settings import Settings
from docmile.text.verifier import Entailment, Verifier


def verified(job: Job, result: JobResult, calls: Calls) -> JobResult:
    """A model's answer with its claims judged, and its changes once a verifier has seen them."""
    drafts = job.task.answers and job.instruction.wants_new_text
    if not drafts and (job.task.answers or cited_ids(result.answer)):
        from docmile.assistant.validation.claims import check_claims

        with STAGE_SECONDS.labels("verify").time():
            result = check_claims(job, result, local_verifier(job.settings))
    if not (result.changes and job.task.keeps_meaning):
        return result
    from docmile.assistant.engines.model_verifier import ModelVerifier
    from docmile.assistant.validation.verification import verify

    choice, rewords = job.settings.verifier, job.task.tools != "corrections"
    verifier = local_verifier(job.settings) if rewords or choice == "local" else None
    if verifier is None and (choice == "model" or (choice == "auto" and rewords)):
        verifier = ModelVerifier(job, calls)
    with STAGE_SECONDS.labels("verify").time():
        return verify(job, result, verifier) if verifier else result


def local_verifier(settings: Settings) -> Verifier | None:
    if settings.verifier == "local":
        return _Required(settings)
    return open_verifier(settings) if settings.verifier == "auto" else None


class _Required:
    """Fails when it is used, so that a missing model holds the work back instead of losing it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment | None]:
        return require_verifier(self._settings).judge(pairs)
