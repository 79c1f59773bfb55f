"""Writes a reply's changes at once, if the request says to and nothing waits for a person."""

from docmile.assistant.engines.configured import Engines
from docmile.assistant.job import Job, JobResult
from docmile.assistant.routing import Route
from docmile.messages import Notice
from docmile.service.ask.result import result_of
from docmile.service.caller import Caller
from docmile.service.schemas.ask import AskRequest, AskResult
from docmile.service.schemas.results import ChangeView, Message
from docmile.service.views import held_back


def already_written(
    caller: Caller, routed: Route, job: Job, request: AskRequest, engines: Engines
) -> AskResult | None:
    """The edit of this same request, if that was cut off between its write and its reply."""
    if not (request.apply or request.suggest or request.apply_fixes):
        return None
    from docmile.service.apply import recovered

    if not (done := recovered(caller.speaking(job.language), job.document, _command(request))):
        return None
    return result_of(routed, job, JobResult(""), engines).model_copy(
        update={
            "changes": done.applied,
            "applied": [change.number for change in done.applied],
            "edit_id": done.edit_id,
            "address": done.address,
            "warnings": done.warnings,
        }
    )


def write_if_asked(caller: Caller, job: Job, request: AskRequest, result: AskResult) -> AskResult:
    wanted = _to_write(job, request, result)
    is_written_now = wanted and (request.confirm or not result.requires_confirmation)
    if result.intent.as_suggestion and result.changes and not is_written_now:
        possible = all(change.can_suggest for change in result.changes)
        notice = Notice("SUGGESTION_ASKED" if possible else "SUGGESTION_ASKED.impossible")
        result = result.with_warnings(Message.of(notice, job.language))
    if not (wanted and (proposal_id := result.proposal_id)):
        return result
    if result.intent.requires_confirmation and not request.confirm:
        return result.with_warnings(Message.of(Notice("NEEDS_CONFIRMATION"), job.language))
    held = [held_back(c.number, c.paragraph_id, job.language) for c in wanted if c.held]
    result = result.with_warnings(*held)
    if not (numbers := [change.number for change in wanted if not change.held]):
        return result
    from docmile.service.apply import accept

    done = accept(
        caller.speaking(job.language),
        proposal_id,
        numbers,
        suggest=request.suggest,
        document=job.document,
        command=_command(request),
    )
    return result.with_written(done)


def _to_write(job: Job, request: AskRequest, result: AskResult) -> list[ChangeView]:
    if request.apply or request.suggest:
        return result.changes
    plain = job.task.tools == "corrections" and not result.intent.requires_confirmation
    if request.apply_fixes and plain:
        return [change for change in result.changes if not change.warnings]
    return []


def _command(request: AskRequest) -> str:
    from docmile.writer.recovery import command_of

    return command_of(request.model_dump(include={"instruction", "selection", "tab", "suggest"}))
