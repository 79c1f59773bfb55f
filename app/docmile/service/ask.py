"""Ask: from an instruction to an answer, highlights or changes."""

from dataclasses import replace
from functools import partial

from docmile.assistant.engines.configured import Engines
from docmile.assistant.job import Job, JobResult, StepReport, language_of
from docmile.assistant.routing import Route, route
from docmile.assistant.routing.destination import Destination, destination_of
from docmile.assistant.routing.scoping import has_text
from docmile.assistant.routing.steps import (
    in_steps,
    needs_steps,
    order_by_order,
    reads_other_documents,
)
from docmile.assistant.tabs import kept_to_tab, tab_meant, tabs_used
from docmile.errors import BadInput
from docmile.messages import Notice
from docmile.metrics import ROUTES, STAGE_SECONDS
from docmile.service import conversation
from docmile.service.ask_views import record_attempts, record_usage, result_of
from docmile.service.caller import Caller
from docmile.service.files import is_file_id
from docmile.service.metering import check_token_allowance
from docmile.service.others import OtherDocuments, read_others
from docmile.service.replies import save_reply
from docmile.service.schemas.ask import (
    AskRequest,
    AskResult,
    DeltaEvent,
    Event,
    IntentEvent,
    Listener,
    ProgressEvent,
)
from docmile.service.schemas.results import ChangeView, Message
from docmile.service.selection import read_with_selection
from docmile.service.style import effective_style, style_notes
from docmile.service.views import held_back
from docmile.store.base import new_id
from docmile.workspace.ids import document_id, tab_in_address

__all__ = ["AskRequest", "AskResult", "Event", "Listener", "ask"]


def ask(
    caller: Caller, doc: str, request: AskRequest, listener: Listener | None = None
) -> AskResult:
    """One read, and one write if the request says to apply and nothing waits for confirmation."""
    engines = Engines(caller.settings, partial(check_token_allowance, caller))
    task, reply_id = "classifier", None
    request = request.model_copy(update={"tab": request.tab or tab_in_address(doc)})
    destination = None if request.mode == "chat" else destination_of(request.instruction)
    asked = request.model_copy(update={"instruction": destination.rest}) if destination else request
    try:
        routed, job = _routed(caller, document_id(doc), asked, engines, listener, destination)
        task = job.task.kind
        if request.dry_run:
            context, outcome = engines.dry_run(job, in_steps=routed.intent.in_steps)
            return result_of(routed, job, outcome, engines).model_copy(update={"context": context})
        writes = job.task.writes or destination
        if writes and (earlier := _already_written(caller, routed, job, request, engines)):
            return earlier
        if destination:
            routed, job, outcome = _elsewhere(caller, request, destination, routed, job, engines)
        else:
            routed, job, outcome = _worked(routed, job, engines)
        outcome = replace(outcome, warnings=[*outcome.warnings, *tabs_used(job, outcome)])
        result = _reply(caller, routed, job, outcome, engines, request.conversation_id or new_id())
        reply_id = result.reply_id
    finally:
        record_usage(caller, engines, task, reply_id)
    return _written(caller, job, request, result)


def _routed(
    caller: Caller,
    id_: str,
    request: AskRequest,
    engines: Engines,
    listener: Listener | None,
    destination: Destination | None,
) -> tuple[Route, Job]:
    tell, chat_mode = listener or (lambda event: None), request.mode == "chat"
    document, selection = read_with_selection(caller, id_, request.selection, request.instruction)
    others = read_others(caller, id_, request.with_documents, request.instruction)
    turns, previous = conversation.recall(caller, request.conversation_id, document)
    if previous and destination:
        previous = previous._replace(made_a_copy=False)  # Another copy starts from the original.
    classify = partial(engines.classify, request.instruction, turns, has_text(selection))
    with STAGE_SECONDS.labels("route").time():
        routed = route(
            request.instruction,
            document,
            selection,
            language=language_of(document, caller.language),
            chat_mode=chat_mode,
            previous=previous,
            classify=None if request.dry_run else classify,
        )
        room = caller.settings.context_budget
        across = bool(others.documents) and reads_other_documents(routed.task)
        if not engines.offline and (
            across or needs_steps(routed, document, room, chat_mode=chat_mode)
        ):
            routed = in_steps(routed, document, chat_mode=chat_mode)
        elif engines.offline:
            routed = order_by_order(routed)
    routed = _with_what_is_unread(routed, others)
    ROUTES.labels(routed.intent.mode, routed.intent.routed_by).inc()
    tell(IntentEvent(intent=routed.intent))
    only_answers = routed.task.answers and not routed.intent.in_steps
    style = style_notes(caller) if only_answers else effective_style(caller)
    job = replace(
        Job.of(routed, document, style, caller.settings),
        history=turns,
        others=others.documents,
        tab=tab_meant(document, routed.instruction, request.tab),
        on_text=lambda text: tell(DeltaEvent(text=text)),
        on_progress=lambda done, total: tell(ProgressEvent(done=done, total=total)),
        on_step=listener and partial(_tell_step, caller, routed, listener),
    )
    if routed.mends_review:
        from docmile.service.review_mends import reviewed_findings

        job = replace(job, reviewed=reviewed_findings(caller, routed.mends_review, document))
    return routed, kept_to_tab(job)


def _with_what_is_unread(routed: Route, others: OtherDocuments) -> Route:
    used = routed.intent.in_steps or routed.task.answers or routed.task.offline == "search"
    unused = [Notice("DOCUMENTS_UNREAD.unused")] if others.documents and not used else []
    return routed._replace(warnings=(*routed.warnings, *others.warnings, *unused))


def _tell_step(caller: Caller, routed: Route, tell: Listener, step: StepReport) -> None:
    message, most = step.notice.text(routed.intent.language), caller.settings.max_steps
    tell(ProgressEvent(done=step.number - 1, total=most, step=step.function, message=message))


def _already_written(
    caller: Caller, routed: Route, job: Job, request: AskRequest, engines: Engines
) -> AskResult | None:
    """The edit of this same request, if that was cut off between its write and its reply."""
    if not (request.apply or request.suggest or request.apply_fixes):
        return None
    from docmile.service.apply import recovered

    if not (done := recovered(_asker(caller, job), job.document, _command(request))):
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


def _command(request: AskRequest) -> object:
    return request.model_dump(include={"instruction", "selection", "tab", "suggest"})


def _asker(caller: Caller, job: Job) -> Caller:
    return replace(caller, language=job.language, connect=lambda: caller.docs)


def _worked(routed: Route, job: Job, engines: Engines) -> tuple[Route, Job, JobResult]:
    """A change that the single call says it cannot make is tried again in steps."""
    if obstacle := routed.obstacle:
        raise BadInput.of(obstacle)
    if routed.intent.in_steps:
        return routed, job, engines.run_in_steps(job)
    outcome = engines.run(job)
    gave_up = any(warning.code == "CANNOT_DO" for warning in outcome.warnings)
    if engines.offline or not (gave_up and job.task.tools == "any"):
        return routed, job, outcome
    routed = in_steps(routed, job.document, chat_mode=False)
    job = replace(job, task=routed.task, scope=routed.scope, instruction=routed.instruction)
    return routed, job, engines.run_in_steps(job, outcome)


def _elsewhere(
    caller: Caller,
    request: AskRequest,
    destination: Destination,
    routed: Route,
    job: Job,
    engines: Engines,
) -> tuple[Route, Job, JobResult]:
    """Work for a new document or tab. With nothing to do, it takes the last answer, or a copy."""
    from docmile.service.copies import elsewhere

    if destination.as_it_is:
        previous = conversation.recall(caller, request.conversation_id, job.document).previous
        saves = previous and previous.was_answer and not destination.says_copy
        outcome = JobResult(job.history[-1].reply if saves else "")
        job = replace(job, scope=routed.instruction.selection)
        routed = routed._replace(obstacle=None, warnings=())
    else:
        routed, job, outcome = _worked(routed, job, engines)
    said = replace(routed.instruction, text=request.instruction)
    return routed._replace(instruction=said), job, elsewhere(destination, job, outcome)


def _reply(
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
        return result.model_copy(update={"warnings": [*result.warnings, *unwritten]})
    cited = [
        document[c.paragraph_id].span for c in result.citations if c.document_id == document.id
    ]
    reply_id = save_reply(caller, document, outcome.changes, outcome.marks, cited, job.language)
    record_attempts(caller, outcome)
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


def _written(caller: Caller, job: Job, request: AskRequest, result: AskResult) -> AskResult:
    wanted = _to_write(job, request, result)
    is_written_now = wanted and (request.confirm or not result.requires_confirmation)
    if result.intent.as_suggestion and result.changes and not is_written_now:
        reminder = Message.of(Notice("SUGGESTION_ASKED"), job.language)
        result = result.model_copy(update={"warnings": [*result.warnings, reminder]})
    if not (wanted and (proposal_id := result.proposal_id)):
        return result
    if result.intent.requires_confirmation and not request.confirm:
        waiting = Message.of(Notice("NEEDS_CONFIRMATION"), job.language)
        return result.model_copy(update={"warnings": [*result.warnings, waiting]})
    held = [held_back(c.number, c.paragraph_id, job.language) for c in wanted if c.held]
    result = result.model_copy(update={"warnings": [*result.warnings, *held]})
    if not (numbers := [change.number for change in wanted if not change.held]):
        return result
    from docmile.service.apply import accept

    done = accept(
        _asker(caller, job),
        proposal_id,
        numbers,
        suggest=request.suggest or result.intent.as_suggestion,
        document=job.document,
        command=_command(request),
    )
    known = set(result.warnings)
    return result.model_copy(
        update={
            "edit_id": done.edit_id,
            "address": done.address,
            "applied": [change.number for change in done.applied],
            "rejected": [*result.rejected, *done.rejected],
            "warnings": [*result.warnings, *(new for new in done.warnings if new not in known)],
        }
    )


def _to_write(job: Job, request: AskRequest, result: AskResult) -> list[ChangeView]:
    if request.apply or request.suggest:
        return result.changes
    plain = job.task.tools == "corrections" and not result.intent.requires_confirmation
    if request.apply_fixes and plain:
        return [change for change in result.changes if not change.warnings]
    return []
