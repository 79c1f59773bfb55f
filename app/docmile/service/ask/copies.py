"""Turns what an instruction gave into a new document or tab, and leaves the original alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

from docmile.assistant.citations import without_citations
from docmile.assistant.job import Job, JobResult
from docmile.assistant.routing.destination import Destination
from docmile.document import Document, Paragraph, Tab
from docmile.edits import Change, Range, Step, apply_steps, invert
from docmile.edits.batch import fit, only_discuss
from docmile.edits.block_splice import Blocks
from docmile.edits.build.copies import copy_of
from docmile.edits.build.creations import document_of, tab_of
from docmile.edits.build.rewrites import range_of
from docmile.edits.rebase.advance import Advance
from docmile.errors import Refused
from docmile.messages import Notice, excerpt
from docmile.tools import TOOLS, Verdict
from docmile.tools.shared.fresh import fresh_blocks

_ABOUT_THE_ORIGINAL = (
    *("UNDO_INEXACT", "CANNOT_UNDO", "COMMENT_TEXT_REMOVED"),
    *("NAMED_RANGE_REMOVED", "HEADING_LINKS_LOST", "MOVED_OTHER_SIDE"),
)
_TITLE_CHARACTERS = 40


def elsewhere(destination: Destination, job: Job, outcome: JobResult) -> JobResult:
    """The outcome with no change to the original: its changes are made to a copy instead."""
    refused = [verdict for verdict in outcome.verdicts if not verdict.change]
    made = [v for v in outcome.verdicts if v.change and TOOLS[v.tool].topic == "new_place"]
    edits = []
    for verdict in outcome.verdicts:
        if not verdict.change or TOOLS[verdict.tool].topic == "new_place":
            continue
        if made or only_discuss(verdict.change.steps):
            refused.append(replace(verdict, change=None, refusal=Notice("CANNOT_DO.original")))
        else:
            edits.append(verdict.change)
    answers = bool(outcome.answer) and (job.task.answers or destination.as_it_is) and not edits
    if not (made or edits or answers or destination.as_it_is):
        warnings = [*outcome.warnings, Notice("CANNOT_DO.nothing_new")]
        return replace(outcome, verdicts=refused, warnings=warnings)
    if not made:
        try:
            text = outcome.answer if answers else None
            change = _creation(destination, job, edits, text)
            made = [Verdict(None, change.tool, change.paragraph_id, change)]
        except Refused as refusal:
            refused.append(Verdict(None, "unknown", None, refusal=refusal.notice))
    answer = outcome.answer
    if made and (destination.as_it_is or not (answers or outcome.claims)):
        answer = Notice(f"NEW.proposed_{destination.kind}").text(job.language)
    return replace(outcome, answer=answer, verdicts=[*made, *refused])


def _creation(
    destination: Destination, job: Job, edits: Sequence[Change], text: str | None
) -> Change:
    document = job.document
    if text is None:
        blocks, lost = _copy(destination, job, edits)
    else:
        # Each line of an answer is a paragraph.
        blocks, lost = fresh_blocks(without_citations(text).replace("\n", "\n\n")), []
    build = tab_of if destination.kind == "tab" else document_of
    title = destination.title or _title(destination, job, "copy" if text is None else "text")
    kept = (w for change in edits for w in change.warnings if w.code not in _ABOUT_THE_ORIGINAL)
    change = build(document, title, blocks).with_warnings([*dict.fromkeys(kept), *lost])
    return replace(change, arguments={"title": title})


def _copy(
    destination: Destination, job: Job, edits: Sequence[Change]
) -> tuple[Blocks, list[Notice]]:
    document = job.document
    steps = fit(document, [[step for change in edits for step in change.steps]])[0]
    after, tabs = apply_steps(document, steps), _tabs(job, steps)
    part = None if destination.says_copy and edits else _part(job, steps, after)
    blocks, lost = copy_of(after, tabs, _within(part) if part else lambda paragraph: True)
    if not part and (others := [tab.title for tab in document.tabs if tab not in tabs]):
        lost.append(Notice("NOT_COPIED.tabs", titles=", ".join(others)))
    return blocks, lost


def _tabs(job: Job, steps: Sequence[Step]) -> list[Tab]:
    """The tabs to copy: those changed or selected, else the one the person is in, else all."""
    document = job.document
    ids = {step.segment.tab_id for step in steps}
    ids |= {document[span.paragraph_id].segment.tab_id for span in job.scope}
    return (
        [tab for tab in document.tabs if tab.id in ids]
        or [*filter(None, [job.tab])]
        or [*document.tabs]
    )


def _part(job: Job, steps: Sequence[Step], after: Document) -> list[Range] | None:
    """What was asked for, if that is less than all: a new text, or a passage that was named."""
    document = job.document
    texts = {paragraph.text for paragraph in after.paragraphs}
    adds = steps and not any(step.old_text.strip() for step in steps)
    if adds and all(paragraph.text in texts for paragraph in document.paragraphs if paragraph.text):
        return [Range(*each[:3]) for step in invert(steps) for each in step.replacements]
    if job.task.name == "edit" and steps:
        return None
    past = Advance({}, steps)
    return [past.range(range_of(document, [span])) for span in job.scope]


def _within(ranges: Sequence[Range]) -> Callable[[Paragraph], bool]:
    def wanted(paragraph: Paragraph) -> bool:
        return any(
            segment == paragraph.segment and start < paragraph.end - 1 and paragraph.start < end
            for segment, start, end in ranges
        )

    return wanted


def _title(destination: Destination, job: Job, what: str) -> str:
    """A title made from the original's. A tab's has to be short, and unlike any other."""
    document = job.document
    if destination.kind == "document":
        return Notice(f"NEW.{what}_title", title=excerpt(document.title, 150)).text(job.language)
    name = excerpt((job.tab or document.tabs[0]).title, _TITLE_CHARACTERS)
    title = Notice(f"NEW.{what}_title", title=name).text(job.language)
    titles = (f"{title} {number}" if number > 1 else title for number in count(1))
    return next(each for each in titles if all(tab.title != each for tab in document.tabs))
