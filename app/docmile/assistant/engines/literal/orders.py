"""Reads an instruction order by order, and makes all of them or none."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from docmile.assistant.engines.literal import comments, formatting, moves, new_rows, tables, text
from docmile.assistant.engines.literal.places import after_verb, places_of, unknown_place
from docmile.assistant.job import Draft, Job
from docmile.assistant.routing import route
from docmile.assistant.routing.parts import order_texts
from docmile.assistant.routing.reading import read
from docmile.document import Selection
from docmile.errors import Refused
from docmile.messages import Notice, excerpt

_PLACED_BY_THEMSELVES = (
    comments.settlements,
    tables.removed_lines,
    tables.cell_value,
    moves.move,
    text.addition,
    formatting.whole_paragraphs,
    formatting.heading_level,
)
"""They find their own place, of which the router's scope may be only a part."""


class LiteralEdits(NamedTuple):
    """A draft for each order, or else what stands in the way."""

    drafts: list[Draft]
    obstacles: list[Notice]


def literal_edits(job: Job) -> LiteralEdits:
    is_comment = bool(comments.comment(job))
    if is_comment and (order := _order_in_comment(job)):
        return LiteralEdits([], [Notice("NEEDS_MODEL.comment", part=excerpt(order))])
    # What a comment is given to say may itself read like an order.
    orders = [] if is_comment else order_texts(job.instruction.reading)
    if not orders or text.shares_one_place(job):
        found = _one_order(job)
        return LiteralEdits([found], []) if isinstance(found, Draft) else LiteralEdits([], [found])
    drafts: list[Draft] = []
    for order in orders:
        found = _routed(
            order, job, job.instruction.selection or _formatted_last(order, drafts, job)
        )
        if isinstance(found, Notice):
            return LiteralEdits([], [found, Notice("CANNOT_DO.all_for", part=excerpt(order))])
        drafts.append(found)
    return LiteralEdits(drafts, [])


def _order_in_comment(job: Job) -> str | None:
    """The end of "…saying too long and delete section 6", if that could be made as well."""
    words = after_verb(job)
    links = [] if ":" in words else [*words.spans("conjunction")]
    order = words[links[-1].stop :].typed if links else ""
    return order if order and isinstance(_routed(order, job, ()), Draft) else None


def _routed(order: str, job: Job, selection: Selection) -> Draft | Notice:
    """One of several orders, as if it had been given alone."""
    routed = route(order, job.document, selection, language=job.language)
    part = replace(job, task=routed.task, scope=routed.scope, instruction=routed.instruction)
    is_edit = routed.task.offline == "literal_edits"
    return routed.obstacle or (_one_order(part) if is_edit else Notice("NEEDS_MODEL"))


def _formatted_last(order: str, drafts: Sequence[Draft], job: Job) -> Selection:
    """What the pronoun of "centra el títol i posa'l en negreta" stands for."""
    utterance = read(order, job.language).utterance
    by_pronoun = (utterance.verb and utterance.verb.attached) or utterance.words.opens("object")
    changes = drafts[-1].changes if drafts and by_pronoun else ()
    return formatting.spans_formatted([c for c in changes if isinstance(c, dict)], job)


def _one_order(job: Job) -> Draft | Notice:
    said = job.instruction
    if changes := comments.comment(job) or new_rows.new_row(job):
        return Draft(changes)
    if said.swaps and not said.says("bold", "italic"):
        if not text.shares_one_place(job):
            return Notice("NEEDS_MODEL.edit")
        # "Set Visits for Mowing to 26" names a cell by words that stand nowhere together.
        is_described = len(said.swaps) == 1 and not places_of(said.swaps[0].old, job)
        if is_described and (changes := tables.cell_value(job)):
            return Draft(changes)
        return unknown_place(job) or text.swaps(job)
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
    return Draft(text.retyping(job), scope=job.scope)
