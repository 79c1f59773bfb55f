"""Ask: from an instruction to an answer, highlights or changes."""

from dataclasses import dataclass, replace
from functools import partial

from docmile.assistant.citations import cited_ids
from docmile.assistant.engines import Engines
from docmile.assistant.job import Job, language_of
from docmile.assistant.outcome import Outcome
from docmile.assistant.routing import route
from docmile.errors import BadInput
from docmile.messages import Notice
from docmile.metrics import EDIT_TOOLS, ROUTES, STAGE_SECONDS, VERDICTS
from docmile.service import apply, conversation, replies
from docmile.service.ask_types import (
    AskRequest,
    AskResult,
    DeltaEvent,
    Event,
    IntentEvent,
    Listener,
    ProgressEvent,
)
from docmile.service.caller import Caller
from docmile.service.results import Citation, Highlight, Message, Place, Usage
from docmile.service.selection import read_with_selection
from docmile.service.stats import check_token_allowance
from docmile.service.style import effective_style
from docmile.service.views import change_view
from docmile.store import usage
from docmile.store.base import new_id
from docmile.workspace.ids import document_id

__all__ = ["AskRequest", "AskResult", "Event", "Listener", "ask"]


def ask(
    caller: Caller, doc: str, request: AskRequest, listener: Listener | None = None
) -> AskResult:
    """One read, and one write if the request says to apply and nothing needs confirming.

    Tokens are recorded even when the ask fails.
    """
    engines = Engines(caller.settings, partial(check_token_allowance, caller))
    asking = _Asking(caller, request, listener or (lambda event: None), engines)
    try:
        job = asking.job(document_id(doc))
        if request.dry_run:
            return asking.rehearsed(job)
        result = asking.answered(job)
    finally:
        asking.record_usage()
    return asking.written(job, result)


@dataclass
class _Asking:
    caller: Caller
    request: AskRequest
    tell: Listener
    engines: Engines
    task: str = "classifier"
    reply_id: str | None = None

    def job(self, document_id: str) -> Job:
        caller, request = self.caller, self.request
        document, selection = read_with_selection(caller, document_id, request.selection)
        turns, previous = conversation.recall(caller, request.conversation_id, document)
        classify = partial(self.engines.classify, request.instruction, turns, bool(selection))
        with STAGE_SECONDS.labels("route").time():
            routed = route(
                request.instruction,
                document,
                selection,
                language=language_of(document, caller.language),
                chat_mode=request.mode == "chat",
                previous=previous,
                classify=None if request.dry_run else classify,
            )
        self.task = routed.intent.task
        ROUTES.labels(routed.intent.mode, routed.intent.routed_by).inc()
        self.tell(IntentEvent(intent=routed.intent))
        return Job(
            document,
            routed,
            effective_style(caller),
            caller.settings,
            turns,
            on_text=lambda text: self.tell(DeltaEvent(text=text)),
            on_progress=lambda done, total: self.tell(ProgressEvent(done=done, total=total)),
        )

    def rehearsed(self, job: Job) -> AskResult:
        context, outcome = self.engines.rehearse(job)
        return self._result(job, outcome).model_copy(update={"context": context})

    def answered(self, job: Job) -> AskResult:
        caller, document = self.caller, job.document
        if obstacle := job.route.obstacle:
            raise BadInput(obstacle.key, **dict(obstacle.details))
        outcome = self.engines.run(job)
        result = self._result(job, outcome)
        cited = [document[citation.paragraph_id].span for citation in result.citations]
        self.reply_id = replies.save_reply(
            caller, document, outcome.changes, result.highlights, cited
        )
        conversation_id = self.request.conversation_id or new_id()
        conversation.remember(caller, conversation_id, document, job.route, _gist(result))
        _record_attempts(caller, outcome)
        ids = {"reply_id": self.reply_id, "conversation_id": conversation_id}
        return result.model_copy(
            update=ids | {"proposal_id": self.reply_id if result.changes else None}
        )

    def written(self, job: Job, result: AskResult) -> AskResult:
        request, language = self.request, job.language
        numbers = _to_write(request, result)
        if not (numbers and result.proposal_id):
            return result
        if result.requires_confirmation and not request.confirm:
            waiting = Message.of(Notice("NEEDS_CONFIRMATION"), language)
            return result.model_copy(update={"warnings": [*result.warnings, waiting]})
        speaker = replace(self.caller, language=language, connect=lambda: self.caller.docs)
        done = apply.accept(
            speaker, result.proposal_id, numbers, suggest=request.suggest, document=job.document
        )
        return result.model_copy(
            update={
                "edit_id": done.edit_id,
                "applied": [change.number for change in done.applied],
                "rejected": [*result.rejected, *done.rejected],
                "warnings": [
                    *result.warnings,
                    *(w for w in done.warnings if w not in result.warnings),
                ],
            }
        )

    def record_usage(self) -> None:
        caller, spent = self.caller, self._usage()
        if self.reply_id or spent.calls:
            tokens = spent.input_tokens, spent.output_tokens
            id_ = self.reply_id or new_id()
            usage.record_ask(caller.db, caller.user_id, id_, self.task, spent.model, tokens)

    def _usage(self) -> Usage:
        calls = self.engines.calls
        sent, received = calls.usage.input_tokens, calls.usage.output_tokens
        return Usage(
            model=self.engines.name,
            calls=calls.count,
            input_tokens=sent,
            output_tokens=received,
            total_tokens=sent + received,
        )

    def _result(self, job: Job, outcome: Outcome) -> AskResult:
        document, intent, language = job.document, job.route.intent, job.language
        changes = [change_view(document, c, n, language) for n, c in enumerate(outcome.changes, 1)]
        notices = dict.fromkeys((*job.route.warnings, *outcome.warnings))
        warnings = [Message.of(notice, language) for notice in notices]
        cited = [document[id_].span for id_ in cited_ids(outcome.answer)]
        risky = intent.requires_confirmation or any(c.needs_confirmation for c in outcome.changes)
        return AskResult(
            intent=intent.model_copy(update={"requires_confirmation": risky}),
            answer=outcome.answer,
            citations=[
                Citation(paragraph_id=s.paragraph_id, place=Place.of(document, s)) for s in cited
            ],
            highlights=highlights_of(job, outcome),
            changes=changes,
            rejected=[
                Message.of(verdict.refusal, language, verdict.paragraph_id)
                for verdict in outcome.verdicts
                if verdict.refusal
            ],
            warnings=[*warnings, *(warning for change in changes for warning in change.warnings)],
            has_selection=bool(job.route.selection),
            used_full_context=outcome.read_all,
            usage=self._usage(),
            document_id=document.id,
            revision_id=document.revision_id,
            requires_confirmation=risky and bool(changes),
        )


def highlights_of(job: Job, outcome: Outcome) -> list[Highlight]:
    return [
        Highlight(
            number=number,
            **mark.span._asdict(),
            text_to_highlight=job.document.text_of(mark.span),
            severity=mark.severity,
            comment=mark.comment,
            replacement=mark.replacement,
            key=mark.key,
            place=Place.of(job.document, mark.span),
        )
        for number, mark in enumerate(outcome.marks, 1)
    ]


def _to_write(request: AskRequest, result: AskResult) -> list[int]:
    if request.apply or request.suggest:
        return [change.number for change in result.changes]
    if request.apply_fixes and result.intent.task == "fix" and not result.requires_confirmation:
        return [change.number for change in result.changes if not change.warnings]
    return []


def _gist(result: AskResult) -> str:
    """What a follow-up needs to know of a reply."""
    proposed = (
        change.new_text or f"{change.find} → {change.replace}"
        for change in result.changes[:10]
        if change.new_text or change.find
    )
    pointed = (f"{found.text_to_highlight}: {found.comment}" for found in result.highlights[:10])
    return "\n".join((result.answer, *(line[:600] for line in (*proposed, *pointed))))


def _record_attempts(caller: Caller, outcome: Outcome) -> None:
    attempts = [
        usage.Attempt(v.tool, v.outcome, v.code, v.recovery, v.seconds) for v in outcome.verdicts
    ]
    for attempt in attempts:
        VERDICTS.labels(attempt.outcome, attempt.code or "").inc()
        EDIT_TOOLS.labels(attempt.tool, attempt.outcome).inc()
    usage.record_attempts(caller.db, caller.user_id, attempts)
