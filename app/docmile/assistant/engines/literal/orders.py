"""Reads an instruction order by order, and makes all of them or none."""

from dataclasses import replace
from typing import NamedTuple

from docmile.assistant.engines.literal import comments, formatting, moves, tables, text
from docmile.assistant.engines.literal.places import places_of, unknown_place
from docmile.assistant.job import Draft, Job
from docmile.assistant.routing import route
from docmile.assistant.routing.steps import order_texts
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

_PLACED_BY_THEMSELVES = (
    comments.settlements,
    tables.removed_line,
    tables.cell_value,
    moves.move,
    formatting.line_emphasis,
    formatting.alignment,
    formatting.heading_level,
)
"""They find their own place, of which the router's scope may be only a part."""


class LiteralEdits(NamedTuple):
    """A draft for each order, or else what stands in the way."""

    drafts: list[Draft]
    obstacles: list[Notice]


def literal_edits(job: Job) -> LiteralEdits:
    said = job.instruction
    # What these are given to write may itself read like an order.
    if changes := comments.comment(job) or tables.new_row(job):
        return LiteralEdits([Draft(changes)], [])
    orders = order_texts(said.reading)
    if not orders or text.shares_one_place(job):
        found = _one_order(job)
        return LiteralEdits([found], []) if isinstance(found, Draft) else LiteralEdits([], [found])
    drafts = []
    for order in orders:
        routed = route(order, job.document, said.selection, language=job.language)
        part = replace(job, task=routed.task, scope=routed.scope, instruction=routed.instruction)
        is_edit = routed.task.offline == "literal_edits"
        found = routed.obstacle or (_one_order(part) if is_edit else Notice("NEEDS_MODEL"))
        if isinstance(found, Notice):
            return LiteralEdits([], [found, Notice("CANNOT_DO.all_for", part=excerpt(order))])
        drafts.append(found)
    return LiteralEdits(drafts, [])


def _one_order(job: Job) -> Draft | Notice:
    said = job.instruction
    if said.swaps and not said.says("bold", "italic"):
        if not text.shares_one_place(job):
            return Notice("NEEDS_MODEL.edit")
        # "Set Visits for Mowing to 26" names a cell by words that stand nowhere together.
        is_described = len(said.swaps) == 1 and not places_of(said.swaps[0].old, job)
        if is_described and (changes := tables.cell_value(job)):
            return Draft(changes)
        return unknown_place(job) or Draft(text.swaps(job), scope=job.scope)
    for reader in _PLACED_BY_THEMSELVES:
        try:
            if changes := reader(job):
                return Draft(changes, scope=said.selection)
        except Refused as refusal:
            return refusal.notice
    is_ambiguous = said.target and said.target.ambiguous
    if said.target and is_ambiguous and said.action == "remove":
        return Notice("TARGET_AMBIGUOUS", name=said.target.name)
    if not (said.reading.has_more or is_ambiguous) and (draft := _in_scope(job)).changes:
        return draft
    return Notice(f"NEEDS_MODEL.{'emphasis' if said.says('bold', 'italic') else 'edit'}")


def _in_scope(job: Job) -> Draft:
    """The edits whose place is the one that the router found."""
    said = job.instruction
    if changes := moves.renumbering(job):
        is_named = said.selection or (said.target and not said.target.implied)
        return Draft(changes, scope=job.scope if is_named else ())
    if formatting.marks_in(said.reading.words):
        job = formatting.unscoped_by_its_term(job)
        return Draft(formatting.emphasis(job), scope=job.scope)
    if changes := text.removal(job):
        # A named sentence goes with the space beside it, which is outside its span.
        return Draft(changes, scope=said.selection)
    return Draft(text.new_text(job) or text.addition(job), scope=job.scope)
