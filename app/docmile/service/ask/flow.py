"""The order of the work: prepare, work out, keep the reply, and perhaps write."""

from dataclasses import replace

from docmile.assistant.engines.configured import Engines
from docmile.assistant.job import Job, JobResult
from docmile.assistant.routing import Route
from docmile.assistant.routing.destination import Destination, destination_of
from docmile.assistant.routing.steps import in_steps
from docmile.assistant.tabs import tabs_used
from docmile.errors import BadInput
from docmile.messages import Notice
from docmile.service import conversation
from docmile.service.ask.preparation import prepare_job
from docmile.service.ask.result import result_of
from docmile.service.ask.writing import already_written, write_if_asked
from docmile.service.caller import Caller
from docmile.service.files import is_file_id
from docmile.service.metering import metered_engines, record_attempts, record_usage
from docmile.service.replies import save_reply
from docmile.service.schemas.ask import AskRequest, AskResult, Listener
from docmile.service.schemas.results import Message
from docmile.store.base import new_id
from docmile.workspace.ids import document_id, tab_in_address


def ask(
    caller: Caller, doc: str, request: AskRequest, listener: Listener | None = None
) -> AskResult:
    """One read, and one write if the request says to apply and nothing waits for confirmation."""
    engines = metered_engines(caller)
    task, reply_id = "classifier", None
    request = request.model_copy(update={"tab": request.tab or tab_in_address(doc)})
    destination = None if request.mode == "chat" else destination_of(request.instruction)
    asked = request.model_copy(update={"instruction": destination.rest}) if destination else request
    try:
        routed, job = prepare_job(caller, document_id(doc), asked, engines, listener, destination)
        task = job.task.kind
        if request.dry_run:
            context, outcome = engines.dry_run(job, in_steps=routed.intent.in_steps)
            return result_of(routed, job, outcome, engines).model_copy(update={"context": context})
        writes = job.task.writes or destination
        if writes and (earlier := already_written(caller, routed, job, request, engines)):
            return earlier
        if destination:
            routed, job, outcome = _run_for_destination(
                caller, request, destination, routed, job, engines
            )
        else:
            routed, job, outcome = _run(routed, job, engines)
        outcome = replace(outcome, warnings=[*outcome.warnings, *tabs_used(job, outcome)])
        result = _keep_reply(
            caller, routed, job, outcome, engines, request.conversation_id or new_id()
        )
        reply_id = result.reply_id
    finally:
        record_usage(caller, engines, task, reply_id)
    return write_if_asked(caller, job, request, result)


def _run(routed: Route, job: Job, engines: Engines) -> tuple[Route, Job, JobResult]:
    """Runs the job. A change that the single call says it cannot make is tried again in steps."""
    if obstacle := routed.obstacle:
        raise BadInput.of(obstacle)
    if routed.intent.in_steps:
        return routed, job, engines.run_in_steps(job)
    outcome = engines.run(job)
    gave_up = any(warning.code == "CANNOT_DO" for warning in outcome.warnings)
    # "Corregeix-ho" may be about a figure or a comment, which a proofreader's tools cannot reach.
    is_no_fix = job.task.tools == "corrections" and not outcome.changes
    if engines.offline or not (gave_up and (job.task.tools == "any" or is_no_fix)):
        return routed, job, outcome
    routed = in_steps(routed, job.document, chat_mode=False)
    job = replace(job, task=routed.task, scope=routed.scope, instruction=routed.instruction)
    return routed, job, engines.run_in_steps(job, outcome)


def _run_for_destination(
    caller: Caller,
    request: AskRequest,
    destination: Destination,
    routed: Route,
    job: Job,
    engines: Engines,
) -> tuple[Route, Job, JobResult]:
    """Work for a new document or tab. With nothing to do, it takes the last answer, or a copy."""
    from docmile.service.ask.copies import elsewhere

    if destination.as_it_is:
        previous = conversation.recall(caller, request.conversation_id, job.document).previous
        saves = previous and previous.was_answer and not destination.says_copy
        outcome = JobResult(job.history[-1].reply if saves else "")
        job = replace(job, scope=routed.instruction.selection)
        routed = routed._replace(obstacle=None, warnings=())
    else:
        routed, job, outcome = _run(routed, job, engines)
    said = replace(routed.instruction, text=request.instruction)
    return routed._replace(instruction=said), job, elsewhere(destination, job, outcome)


def _keep_reply(
    caller: Caller,
    routed: Route,
    job: Job,
    outcome: JobResult,
    engines: Engines,
    conversation_id: str,
) -> AskResult:
    document = job.document
    result = result_of(routed, job, outcome, engines)
    if is_file_id(document.id):
        # Nothing can be written to a file, so nothing of it is kept.
        unwritten = [Message.of(Notice("FILE_NOT_WRITTEN"), job.language)] if result.changes else []
        return result.with_warnings(*unwritten)
    cited = [
        document[c.paragraph_id].span for c in result.citations if c.document_id == document.id
    ]
    reply_id = save_reply(
        caller,
        document,
        outcome.changes,
        outcome.marks,
        cited,
        job.language,
        as_suggestion=routed.intent.as_suggestion,
    )
    record_attempts(caller, outcome.verdicts)
    proposal_id = reply_id if result.changes else None
    result = result.model_copy(
        update={
            "reply_id": reply_id,
            "proposal_id": proposal_id,
            "conversation_id": conversation_id,
        }
    )
    conversation.remember(caller, conversation_id, document, routed, result)
    return result
