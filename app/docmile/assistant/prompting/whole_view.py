"""Shows a model the whole document at once, since parts cannot contradict each other unseen."""

from collections.abc import Iterator

from docmile.assistant.job import Job
from docmile.assistant.prompting.context import PromptContext, PromptPart
from docmile.assistant.prompting.excerpts import pack, render, written
from docmile.checks.facts import DocumentFacts
from docmile.checks.review import readable_text
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.tokens import tokenize


def with_whole_view(job: Job, seen: PromptContext) -> PromptContext:
    """A review's prompts, with one in which to look for contradictions.

    A document that one prompt shows whole needs no other. One longer than ``review_budget`` is
    shown as a digest, and a warning says so.
    """
    if seen.complete and len(seen.parts) == 1:
        return seen._replace(parts=[seen.parts[0]._replace(contradictions="too")])
    document, room = job.document, job.settings.review_budget
    views, warnings = pack(document, written(document), room), []
    if len(views) > 1:
        views = pack(document, list(_digest(job)), room)
        key = "PARTIAL_CONTEXT.digest" if len(views) < 2 else "PARTIAL_CONTEXT.digests"
        warnings.append(Notice(key, count=len(views)))
    wholes = [PromptPart(render(document, view, job.scope), job.scope, "only") for view in views]
    if job.task.reads_parts or not wholes:
        return seen._replace(parts=[*seen.parts, *wholes], warnings=warnings)
    return PromptContext(wholes, complete=not warnings, warnings=warnings)


def _digest(job: Job) -> Iterator[Span]:
    """The headings, the scope, and of each other paragraph the sentences that state facts."""
    document, scope = job.document, {span.paragraph_id for span in job.scope}
    texts = {paragraph.id: readable_text(document, paragraph) for paragraph in document.paragraphs}
    tokens = {id_: tokenize(text) for id_, text in texts.items()}
    facts = DocumentFacts(document, texts, tokens, job.text_language)
    headings = {section.heading.id for section in document.outline}
    for paragraph in document.paragraphs:
        if paragraph.id in headings or paragraph.id in scope:
            yield paragraph.span
        elif stating := facts.sentences(paragraph.id):
            yield Span(paragraph.id, stating[0].start, stating[-1].end)
