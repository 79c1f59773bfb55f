"""From a change as it was written to a ``Change`` that may be applied, or a refusal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from time import perf_counter
from typing import NamedTuple, assert_never

from docmile import limits
from docmile.document import Document, Selection
from docmile.edits import Change
from docmile.errors import Refused, TooLarge
from docmile.messages import Notice
from docmile.tools import paragraphs, shapes
from docmile.tools.checks import check, check_scope, conflicts
from docmile.tools.code.listing import required_listing
from docmile.tools.code.nodes import replace_node
from docmile.tools.code.rename import rename
from docmile.tools.code.upsert import upsert_code_block
from docmile.tools.recovery import steps_tried, trying
from docmile.tools.sections import upsert_section
from docmile.tools.shapes import Shape, paragraph_of, parse_change, tool_of
from docmile.tools.tables import set_table_cell
from docmile.tools.terms import replace_term
from docmile.tools.text import find_replace, format_text, rewrite


class Outcome(NamedTuple):
    """How one of several changes fared. It has either a ``change`` or a ``refusal``."""

    number: int
    """Its place in the list, from 1."""
    tool: str
    paragraph_id: int | None
    change: Change | None
    refusal: Notice | None
    recovery: tuple[str, ...]
    seconds: float


def resolve(
    document: Document,
    raw: object,
    scope: Selection | None = None,
    *,
    tags: bool = False,
    prose: bool = False,
    every: bool = False,
) -> Change:
    """Find a change's target, recovering where that is safe, or raise ``Refused``.

    With ``tags``, a rewrite's text has light inline tags. With ``prose``, code may not be touched.
    With ``every``, a repeated ``find`` changes each occurrence instead of being ambiguous.
    """
    change = _build(document, parse_change(raw), scope, tags, every)
    with trying(*change.recovery):
        check(document, change, scope, prose=prose)
    return change


def resolve_all(
    document: Document, raws: Sequence[object], scope: Selection | None = None
) -> list[Outcome]:
    """The outcome of each change. They all refer to the document as it is now.

    Code is judged on all the changes together, so one may open a bracket that another closes.
    """
    if len(raws) > limits.CHANGES:
        raise TooLarge("TOO_MANY_CHANGES", limit=limits.CHANGES)
    outcomes = list(_attempts(document, raws, scope))
    placed = {place: outcome.change for place, outcome in enumerate(outcomes) if outcome.change}
    places = list(placed)
    for position, refusal in conflicts(document, list(placed.values())).items():
        place = places[position]
        outcomes[place] = outcomes[place]._replace(change=None, refusal=refusal)
    return outcomes


def _attempts(
    document: Document, raws: Sequence[object], scope: Selection | None
) -> Iterator[Outcome]:
    # Counted before overlaps are dropped: a short request could rewrite one long paragraph forever.
    characters = 0
    for number, raw in enumerate(raws, 1):
        yield (outcome := _attempt(document, number, raw, scope))
        if outcome.change:
            characters += len(outcome.change.removed) + len(outcome.change.added)
        if characters > limits.CHANGED_CHARACTERS:
            raise TooLarge("TOO_LARGE.changes", limit=limits.CHANGED_CHARACTERS)


def _attempt(document: Document, number: int, raw: object, scope: Selection | None) -> Outcome:
    started = perf_counter()
    try:
        change = _build(document, parse_change(raw), scope)
        with trying(*change.recovery):
            check_scope(document, change, scope)
    except Refused as error:
        steps, seconds = steps_tried(error), perf_counter() - started
        return Outcome(number, tool_of(raw), paragraph_of(raw), None, error.notice, steps, seconds)
    seconds = perf_counter() - started
    return Outcome(number, change.tool, change.paragraph_id, change, None, change.recovery, seconds)


def _build(
    document: Document,
    shape: Shape,
    scope: Selection | None,
    tags: bool = False,
    every: bool = False,
) -> Change:
    if isinstance(shape, shapes.FindReplace):
        return find_replace(document, shape, scope, every=every)
    if isinstance(shape, shapes.Rewrite):
        return rewrite(document, shape, scope, tags=tags)
    change = _structural(document, shape, scope)
    if change.recovery:
        return change
    arguments = shape.model_dump(exclude={"tool"}, exclude_defaults=True)
    # One part's quotation would misrepresent a change made of several.
    find, text = arguments.get("find"), arguments.get("replace")
    change = replace(change, find=find, replace=text, original_text=None, new_text=None)
    return replace(change, tool=shape.tool, arguments=arguments)


def _structural(document: Document, shape: shapes.Structural, scope: Selection | None) -> Change:
    match shape:
        case shapes.UpsertSection():
            return upsert_section(document, shape, scope)
        case shapes.ReplaceTerm():
            return replace_term(document, shape, scope)
        case shapes.InsertParagraph():
            return paragraphs.insert_paragraph(document, shape, scope)
        case shapes.DeleteParagraph():
            return paragraphs.delete_paragraph(document, shape, scope)
        case shapes.SetHeadingLevel():
            return paragraphs.set_heading_level(document, shape, scope)
        case shapes.FormatText():
            return format_text(document, shape, scope)
        case shapes.SetTableCell():
            return set_table_cell(document, shape, scope)
        case shapes.UpsertCodeBlock():
            return upsert_code_block(document, shape, scope)
        case shapes.AstEdit():
            return _ast_edit(document, shape, scope)
        case _:
            assert_never(shape)


def _ast_edit(document: Document, shape: shapes.AstEdit, scope: Selection | None) -> Change:
    listing = required_listing(document, shape.paragraph_id)
    if shape.rename and shape.to:
        return rename(listing, shape.rename, shape.to, scope)
    return replace_node(listing, shape.paragraph_id, shape.node or "", shape.code or "", scope)
