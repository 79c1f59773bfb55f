"""Presents what the assistant made of an instruction."""

from collections import Counter
from collections.abc import Sequence

from docmile.assistant.citations import Claim, cited_ids, inert
from docmile.assistant.engines.configured import Engines
from docmile.assistant.job import Job, JobResult
from docmile.assistant.routing import Route
from docmile.messages import Language, Notice
from docmile.service.files import is_file_id
from docmile.service.schemas.ask import AskResult
from docmile.service.schemas.results import (
    ChangeView,
    Checked,
    Citation,
    ClaimView,
    Message,
    Place,
    Usage,
)
from docmile.service.views import change_view, highlights_of, refusal_view
from docmile.workspace.ids import document_url


def result_of(route: Route, job: Job, outcome: JobResult, engines: Engines) -> AskResult:
    """The reply as the API gives it, without the ids that come from storing it."""
    document, intent, language = job.document, route.intent, job.language
    changes = [change_view(document, c, n, language) for n, c in enumerate(outcome.changes, 1)]
    notices = dict.fromkeys(
        filter(
            None,
            (*route.warnings, route.obstacle, *outcome.warnings, *_caveats(route, job, outcome)),
        )
    )
    warnings = [Message.of(notice, language) for notice in notices]
    risky = intent.requires_confirmation or any(c.needs_confirmation for c in outcome.changes)
    checked = Checked.of(*outcome.coverage) if outcome.coverage else None
    is_told = job.task.reviews or (job.scope and not changes)
    covered = f" {checked.text(language)}" if checked and is_told else ""
    return AskResult(
        intent=intent.model_copy(update={"requires_confirmation": risky}),
        answer=outcome.answer + covered + _places(changes, language),
        citations=[_citation(job, id_, outcome.claims) for id_ in cited_ids(outcome.answer)],
        claims=[
            ClaimView(start=start, end=end, text=text, paragraph_ids=list(ids), supported=supported)
            for start, end, text, ids, supported in outcome.claims
        ],
        highlights=highlights_of(document, outcome.marks, language),
        changes=changes,
        rejected=[
            refusal_view(verdict, language) for verdict in outcome.verdicts if verdict.refusal
        ],
        warnings=[*warnings, *(warning for change in changes for warning in change.warnings)],
        checked=checked,
        has_selection=bool(route.instruction.selection) or route.instruction.overrides_selection,
        used_full_context=outcome.read_all,
        usage=_usage_of(engines),
        document_id=document.id,
        revision_id=document.revision_id,
        requires_confirmation=any(risky or change.held for change in changes),
    )


def _places(changes: Sequence[ChangeView], language: Language) -> str:
    """How many places the replacements of terms reach, by tab if there are several."""
    tabs = Counter(each.tab for change in changes for each in change.occurrences)
    if not tabs:
        return ""
    by_tab = ", ".join(f"{inert(tab)}: {count}" for tab, count in tabs.items())
    key = "ANSWER.places_by_tab" if len(tabs) > 1 else "ANSWER.places"
    return f" {Notice(key, count=tabs.total(), tabs=by_tab).text(language)}"


def _citation(job: Job, marker: int, claims: Sequence[Claim]) -> Citation:
    document, paragraph = job.cited(marker)
    elsewhere = document is not job.document and not is_file_id(document.id)
    return Citation(
        paragraph_id=paragraph.id,
        place=Place.of(document, paragraph.span),
        supported=_supported(marker, claims),
        document_id=document.id,
        title=document.title,
        url=document_url(document.id) if elsewhere else None,
        marker=marker,
    )


def _caveats(route: Route, job: Job, outcome: JobResult) -> Sequence[Notice]:
    """Why changes wait, or that a reply with none looked only at a selection."""
    if outcome.changes:
        return route.doubts
    is_limited = route.intent.scope == "selection" and not job.instruction.says("this_part")
    looked = outcome.coverage or job.task.offline == "search" or job.task.summarises == "always"
    said_nothing = outcome.answer == Notice(job.task.nothing_found).text(job.language)
    return (
        [Notice("SELECTION_ONLY")]
        if is_limited and outcome.answer and (looked or said_nothing)
        else []
    )


def _supported(paragraph_id: int, claims: Sequence[Claim]) -> bool | None:
    judged = [c.supported for c in claims if paragraph_id in c.ids and c.supported is not None]
    return all(judged) if judged else None


def _usage_of(engines: Engines) -> Usage:
    calls = engines.calls
    return Usage(
        model=engines.name,
        calls=calls.count,
        input_tokens=calls.usage.input_tokens,
        output_tokens=calls.usage.output_tokens,
        total_tokens=calls.tokens,
    )
