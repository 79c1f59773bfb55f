"""Reads the document, routes the instruction, and gathers all that its job needs."""

from dataclasses import replace
from functools import partial

from docmile.assistant.engines.configured import Engines
from docmile.assistant.job import Job, StepReport
from docmile.assistant.routing import Route, route
from docmile.assistant.routing.destination import Destination
from docmile.assistant.routing.parts import order_by_order
from docmile.assistant.routing.scoping import has_text
from docmile.assistant.routing.steps import in_steps, needs_steps, reads_other_documents
from docmile.assistant.tabs import kept_to_tab, tab_meant
from docmile.messages import Notice
from docmile.metrics import ROUTES, STAGE_SECONDS
from docmile.service import conversation
from docmile.service.ask.other_documents import OtherDocuments, read_others
from docmile.service.caller import Caller
from docmile.service.schemas.ask import AskRequest, DeltaEvent, IntentEvent, Listener, ProgressEvent
from docmile.service.selection import read_with_selection
from docmile.service.style import effective_style, style_notes
from docmile.text.detection import language_of


def prepare_job(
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
        from docmile.service.ask.review_mends import reviewed_findings

        job = replace(job, reviewed=reviewed_findings(caller, routed.mends_review, document))
    return routed, kept_to_tab(job)


def _with_what_is_unread(routed: Route, others: OtherDocuments) -> Route:
    used = routed.intent.in_steps or routed.task.answers or routed.task.offline == "search"
    unused = [Notice("DOCUMENTS_UNREAD.unused")] if others.documents and not used else []
    return routed._replace(warnings=(*routed.warnings, *others.warnings, *unused))


def _tell_step(caller: Caller, routed: Route, tell: Listener, step: StepReport) -> None:
    message, most = step.notice.text(routed.intent.language), caller.settings.max_steps
    tell(ProgressEvent(done=step.number - 1, total=most, step=step.function, message=message))
