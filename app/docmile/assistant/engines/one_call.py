"""The engine that asks a language model."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from docmile.assistant.engines import answering
from docmile.assistant.engines.calls import Calls, in_parallel
from docmile.assistant.findings import mentions, rule_findings
from docmile.assistant.job import Complaint, Coverage, Draft, Job, Proposal, Source, Turn
from docmile.assistant.prompting import context
from docmile.assistant.prompting.context import PromptContext, PromptPart, unread
from docmile.assistant.prompting.markers import block, escape, escape_lines
from docmile.assistant.prompting.reply_schemas import (
    classification_schema,
    read_classification,
    read_reply,
    reply_schema,
)
from docmile.assistant.prompting.templates import (
    classifier_prompt,
    input_for,
    phrase,
    prompt,
    room_for_text,
    wording,
)
from docmile.assistant.prompting.whole_view import with_whole_view
from docmile.assistant.routing import Classification
from docmile.errors import DocmileError
from docmile.messages import Notice
from docmile.models.errors import UnusableReply
from docmile.tools import TOOLS, choose_tools, describe, tool_guide
from docmile.tools.builtin.find_replace import find_replace
from docmile.tools.builtin.rewrite import rewrite

_LONGEST_QUOTED_CHANGE = 2000
_LONGEST_STRUCTURE = 2000


class Toolbox(NamedTuple):
    tools: tuple[str, ...]
    """The kinds of change on offer, the preferred first."""
    code: bool = False
    """Whether the instruction is about code, which is left alone otherwise."""


class ModelEngine:
    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    def classify(
        self, instruction: str, history: Sequence[Turn] = (), has_selection: bool = False
    ) -> Classification | None:
        """None if the model gives no usable opinion."""
        request = classifier_prompt(instruction, history, has_selection)
        try:
            return self._calls.json(
                "classifier", request, classification_schema(), read_classification
            )
        except UnusableReply:
            return None

    def answer(self, job: Job) -> Proposal:
        return answering.answer(job, self._calls)

    def propose(self, job: Job) -> Proposal:
        if found := _plain_mentions(job):
            return found
        toolbox = toolbox_for(job)
        seen = context_for(job, toolbox)
        results = in_parallel(job, partial(self.draft, job, toolbox), seen.parts)
        warnings = unread(job, seen.parts, results)
        read_all = seen.complete and not warnings
        drafts = [result for result in results if isinstance(result, Draft)]
        own = _own_findings(job)
        coverage = _coverage(job, own, drafts if warnings else None)
        warnings += [*own.warnings, *[Notice("PARTIAL_CONTEXT")] * seen.partial, *seen.warnings]
        warnings += dict.fromkeys(notice for draft in drafts for notice in draft.undone)
        return Proposal(None, [*own.drafts, *drafts], warnings, read_all, coverage)

    def draft(self, job: Job, toolbox: Toolbox, part: PromptPart) -> Draft:
        excerpt = part.excerpt
        source = Source(input_of(job, toolbox, part), excerpt.shown, excerpt.tagged, toolbox.code)
        blank = Draft(scope=part.scope, source=source)
        wanted = [phrase("contradictions", part.contradictions)] if part.contradictions else []
        return self._ask(job, toolbox, blank, source.prompt_input, *wanted)

    def revise(self, job: Job, refused: Sequence[tuple[Draft, Sequence[Complaint]]]) -> list[Draft]:
        toolbox = toolbox_for(job)

        def retry(item: tuple[Draft, Sequence[Complaint]]) -> Draft:
            draft, complaints = item
            assert draft.source is not None
            told = block("REFUSED", "\n".join(map(_explained, complaints)))
            input_ = f"{draft.source.prompt_input}\n\n{told}{wording('retry')}"
            try:
                return self._ask(job, toolbox, draft, input_)
            except DocmileError:
                # The changes that passed are worth more than the chance of one more.
                return Draft()

        return [draft for draft in in_parallel(job, retry, refused) if isinstance(draft, Draft)]

    def _ask(self, job: Job, toolbox: Toolbox, draft: Draft, input_: str, *extra: str) -> Draft:
        schema = reply_schema(toolbox.tools, job.task.highlights)
        reply = self._calls.json(job.task.kind, prompt(job, input_, *extra), schema, read_reply)
        changes = reply.changes if toolbox.tools else ()
        return replace(draft, changes=changes, highlights=reply.highlights, undone=reply.undone)


def shown_to_model(job: Job) -> tuple[str, bool]:
    """The input of each first prompt for a job, and whether they show the whole document."""
    if job.task.answers:
        seen = context.for_answer(job, room_for_text(job))
        inputs = [input_for(job, part.excerpt.text) for part in seen.parts]
    else:
        toolbox = toolbox_for(job)
        seen = context_for(job, toolbox)
        inputs = [input_of(job, toolbox, part) for part in seen.parts]
    return "\n\n".join(inputs), seen.complete


def toolbox_for(job: Job) -> Toolbox:
    said, task = job.instruction, job.task
    if task.tools in (None, "corrections"):
        return Toolbox((find_replace.name,) if task.tools else ())
    chosen = choose_tools(job.document, job.scope_ids, said.topics)
    if said.is_about_code(job.document, job.scope) and (said.says("code") or not task.spares_code):
        return Toolbox(chosen, code=True)
    if task.tools == "any":
        return Toolbox(tuple(tool for tool in chosen if not TOOLS[tool].edits_code))
    return Toolbox((rewrite.name,))


def context_for(job: Job, toolbox: Toolbox) -> PromptContext:
    room = room_for_text(job)
    room = max(room - len(_guidance(job, toolbox, job.scope_ids)), room // 2)
    tags = job.task.tags and not toolbox.code
    seen = context.for_changes(job, room, tags=tags, code=toolbox.code)
    return with_whole_view(job, seen) if job.task.finds_contradictions else seen


def input_of(job: Job, toolbox: Toolbox, part: PromptPart) -> str:
    ids = [span.paragraph_id for span in part.scope] or None
    return input_for(job, part.excerpt.text, guidance=_guidance(job, toolbox, ids))


def _guidance(job: Job, toolbox: Toolbox, ids: list[int] | None) -> str:
    if job.task.tools in (None, "corrections"):
        return ""  # Their prompts describe the reply themselves.
    structure = describe(job.document, ids) if len(toolbox.tools) > 1 else ""
    if len(structure) > _LONGEST_STRUCTURE:
        structure = structure[:_LONGEST_STRUCTURE].rpartition("\n")[0] + "\n…"
    return block("STRUCTURE", escape_lines(structure)) + block("TOOLS", tool_guide(toolbox.tools))


def _plain_mentions(job: Job) -> Proposal | None:
    """Only "marca les dates", which describes what to find and finds nothing, needs the model."""
    if job.task.offline != "search" or not job.instruction.keywords:
        return None
    found = mentions(job)
    return found if found.drafts[0].highlights or not job.instruction.describes_terms else None


def _own_findings(job: Job) -> Proposal:
    """The faults that rules find for certain."""
    has_terms = job.style.preferred or job.style.banned
    checks = [check for check in job.task.checks_beside_model if check != "style" or has_terms]
    return rule_findings(job, checks) if checks else Proposal()


def _coverage(job: Job, own: Proposal, only: Sequence[Draft] | None) -> Coverage | None:
    """``only`` are the parts that were read, when some were not."""
    if not job.task.highlights or job.task.offline == "search":
        return None
    ids = job.scope_ids if only is None else [s.paragraph_id for d in only for s in d.scope]
    return Coverage((*(own.coverage.checks if own.coverage else ()), "model"), ids)


def _explained(complaint: Complaint) -> str:
    change, reason = complaint
    quoted = json.dumps(change, ensure_ascii=False)[:_LONGEST_QUOTED_CHANGE]
    return escape(f"{quoted} -> {reason.code}: {reason.text()}")
