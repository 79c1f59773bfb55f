"""Checks changes that another assistant wrote, and keeps them as a proposal. Nothing is written."""

from collections.abc import Sequence

from docmile.assistant.engines.given import GIVEN, judge_given
from docmile.assistant.job import Job
from docmile.service.caller import Caller
from docmile.service.metering import metered_engines, record_attempts, record_usage
from docmile.service.replies import save_reply
from docmile.service.schemas.results import Message, Preview
from docmile.service.style import effective_style
from docmile.service.views import change_view, refusal_view
from docmile.tools.resolution import check_count
from docmile.workspace.ids import document_id


def preview(caller: Caller, doc: str, changes: Sequence[object]) -> Preview:
    """The changes as a model's would be shown: validated, and guarded for meaning."""
    check_count(changes)
    document, language = caller.read(document_id(doc)), caller.language
    job = Job(document, GIVEN, (), language, effective_style(caller), caller.settings)
    engines = metered_engines(caller)
    try:
        result = judge_given(job, changes, engines)
    finally:
        record_usage(caller, engines, GIVEN.kind)
    record_attempts(caller, result.verdicts)
    views = [change_view(document, c, n, language) for n, c in enumerate(result.changes, 1)]
    warnings = [Message.of(notice, language) for notice in result.warnings]
    return Preview(
        document_id=document.id,
        revision_id=document.revision_id,
        proposal_id=save_reply(caller, document, result.changes) if views else None,
        changes=views,
        rejected=[refusal_view(each, language) for each in result.verdicts if each.refusal],
        warnings=[*warnings, *(warning for view in views for warning in view.warnings)],
        requires_confirmation=any(change.needs_confirmation for change in result.changes),
    )
