"""A model's review of some paragraphs within a budget of tokens, for audits."""

from collections.abc import Iterable
from typing import NamedTuple

from docmile.assistant.engines.calls import tokens_in
from docmile.assistant.engines.configured import Engines
from docmile.assistant.engines.one_call import ModelEngine, Toolbox, input_of
from docmile.assistant.job import Draft, Job
from docmile.assistant.prompting.context import PromptPart, for_changes
from docmile.assistant.prompting.templates import prompt, room_for_text
from docmile.assistant.tasks import TASKS
from docmile.assistant.validation.document_words import DocumentWords
from docmile.assistant.validation.highlights import checked_highlights
from docmile.checks.finding import Finding
from docmile.checks.style.house_style import HouseStyle
from docmile.document import Document
from docmile.messages import Notice
from docmile.models.errors import UnusableReply
from docmile.service.caller import Caller
from docmile.service.metering import metered_engines, record_usage

_REPLY_SHARE = 0.25
"""What a reply is reckoned to cost, beside its prompt."""


class ModelReview(NamedTuple):
    findings: list[Finding]
    """Checked against the document, with comments in the caller's language."""
    reviewed_ids: list[int]
    """Those of the paragraphs asked for that the model did review."""
    tokens: int
    failure: Notice | None = None
    """Why a part's reply was unusable, if one was."""


def review_with_model(
    caller: Caller,
    document: Document,
    style: HouseStyle,
    paragraph_ids: Iterable[int],
    token_budget: int,
) -> ModelReview:
    """Review in order, stopping before the prompt that is not expected to fit the budget.

    With no model configured, nothing is reviewed. A part whose reply is unusable is left out;
    any other failure of the model is raised.
    """
    engines = metered_engines(caller)
    paragraphs = (document[id_] for id_ in sorted(set(paragraph_ids)))
    scope = tuple(paragraph.span for paragraph in paragraphs)
    if engines.offline or not scope:
        return ModelReview([], [], 0)
    job = Job(document, TASKS["all"], scope, caller.language, style, caller.settings)
    parts = for_changes(job, room_for_text(job)).parts
    try:
        drafts, failure = _drafts(job, engines, parts, token_budget)
    finally:
        record_usage(caller, engines, "audit")
    done = {span for draft in drafts for span in draft.scope}
    left = {span.paragraph_id for part in parts for span in part.scope if span not in done}
    marks = checked_highlights(job, DocumentWords(job), drafts)
    reviewed = [span.paragraph_id for span in scope if span.paragraph_id not in left]
    return ModelReview(marks, reviewed, engines.calls.tokens, failure)


def _drafts(
    job: Job, engines: Engines, parts: Iterable[PromptPart], budget: int
) -> tuple[list[Draft], Notice | None]:
    failure = None
    engine, toolbox, drafts = ModelEngine(engines.calls), Toolbox(()), []
    for part in parts:
        needed = tokens_in(prompt(job, input_of(job, toolbox, part)))
        if engines.calls.tokens + needed * (1 + _REPLY_SHARE) > budget:
            break
        try:
            drafts.append(engine.draft(job, toolbox, part))
        except UnusableReply as error:
            failure = error.notice
    return drafts, failure
