"""The changes that name their target by its text: find and replace, rewrite, and emphasis."""

from collections.abc import Sequence
from dataclasses import replace

from docmile.document import Document, Paragraph, Selection, Span, find_quote, occurrences
from docmile.edits import Change, rewrite_span, set_emphasis, untagged
from docmile.edits.build.emphasis import MARKS
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.code.indentation import fit
from docmile.tools.code.listing import Listing, listing_at
from docmile.tools.passage import Edit, Passage, around, as_find_replace
from docmile.tools.recovery import STRUCTURE, WHITESPACE, trying
from docmile.tools.shapes import FindReplace, FormatText, Rewrite
from docmile.tools.spacing import Range, carry, loose_matches, with_margins
from docmile.tools.targets import (
    check_unchanged,
    narrowed,
    paragraph_in,
    reads_alike,
    selected,
)

_MOST_COUNTED = 20


def find_replace(
    document: Document, shape: FindReplace, scope: Selection | None, *, every: bool = False
) -> Change:
    """Match the quotation exactly, then with its white space normalised, then by structure."""
    paragraph = paragraph_in(document, shape.paragraph_id, scope)
    part = selected(paragraph, scope) or paragraph.span
    alone = Passage(document, [paragraph.span])
    # A selection, or the syntax of code, may single out any of the repeats.
    all_matter = every or part != paragraph.span or paragraph.id in document.code_ids
    exact = _exact_matches(document, part, shape.find, None if all_matter else _MOST_COUNTED)
    found = _in_selection(exact, part)
    if len(found) == 1 or (found and every):
        return _replace(alone, _apart(found), shape)
    if not found:
        loose = loose_matches(paragraph.folded, shape.find)
        found = _in_selection([with_margins(paragraph.text, r, shape.find) for r in loose], part)
        if len(found) == 1 or (found and every):
            with trying(WHITESPACE):
                return _replace(alone, _apart(found), _fitted(alone, found[0], shape), WHITESPACE)
    with trying(WHITESPACE, STRUCTURE):
        return _by_structure(document, paragraph, shape, found)


def _exact_matches(document: Document, part: Span, find: str, most: int | None) -> list[Range]:
    paragraph = document[part.paragraph_id]
    spans = find_quote(paragraph, find, most=most)
    if len(spans) == 1 and _rests_on_a_space(document, spans[0], find):
        spans = []
    # Someone who selects part of a word means that part.
    if part != paragraph.span and part in occurrences(paragraph, find):
        spans = [part]
    return [(span.start, span.end) for span in spans]


def _rests_on_a_space(document: Document, match: Span, find: str) -> bool:
    """Whether a space at one end of the quotation is all that points to an unlikely match.

    That is the tail of a longer word when the word also stands alone, or any repeat in code.
    """
    if find == find.strip():
        return False
    paragraph = document[match.paragraph_id]
    bare = find_quote(paragraph, find.strip())
    elsewhere = [span for span in bare if span.end <= match.start or match.end <= span.start]
    return bool(elsewhere) and (elsewhere == bare or paragraph.id in document.code_ids)


def _in_selection(found: Sequence[Range], part: Span) -> Sequence[Range]:
    """A quotation may reach past the selection for context, as long as the edit does not."""
    inside = [(start, end) for start, end in found if part.start <= start and end <= part.end]
    reaching = [(start, end) for start, end in found if start <= part.end and part.start <= end]
    if found and not reaching:
        raise Refused("OUT_OF_SCOPE", id=part.paragraph_id)
    return inside or reaching


def _apart(found: Sequence[Range]) -> list[Range]:
    kept: list[Range] = []
    for start, end in found:
        if not kept or kept[-1][1] <= start:
            kept.append((start, end))
    return kept


def _by_structure(
    document: Document, paragraph: Paragraph, shape: FindReplace, repeated: Sequence[Range]
) -> Change:
    listing = listing_at(document, paragraph.id)
    if repeated and not listing:
        raise _ambiguous(shape.find, paragraph.id, len(repeated))
    passage = listing or around(document, paragraph, 2 * shape.find.count("\n"))
    loose = loose_matches(passage.folded, shape.find)
    found: Sequence[Range] = [r for r in loose if passage.touches(r, paragraph.id)]
    if listing:
        found = narrowed(found, listing.is_code, listing.is_node)
    # Only the syntax of code can tell one repeat from another.
    if len(found) == 1 and (not repeated or (listing and len(repeated) > 1)):
        match = with_margins(passage.text, found[0], shape.find)
        if passage.text[slice(*match)] == shape.find and not repeated:
            return _replace(passage, [match], shape)
        return _replace(passage, [match], _fitted(passage, match, shape), WHITESPACE, STRUCTURE)
    if count := len(repeated or found):
        raise _ambiguous(shape.find, paragraph.id, count)
    raise Refused("HALLUCINATION", find=excerpt(shape.find), id=paragraph.id)


def _ambiguous(find: str, paragraph_id: int, count: int) -> Refused:
    times = f"{count}+" if count == _MOST_COUNTED else count
    return Refused("AMBIGUOUS", find=excerpt(find), id=paragraph_id, count=times)


def _fitted(passage: Passage, found: Range, shape: FindReplace) -> FindReplace:
    """One misquoted line of code that becomes several, with those indented like the real one."""
    listing = listing_at(passage.document, shape.paragraph_id)
    if not listing or "\n" in shape.find.strip() or "\n" not in shape.replace.strip():
        return shape
    start = found[0] if isinstance(passage, Listing) else listing.range_of(shape.paragraph_id)[0]
    margin = shape.find[: len(shape.find) - len(shape.find.lstrip())]
    return shape.model_copy(update={"replace": margin + fit(shape.replace, listing, start)})


def _replace(passage: Passage, found: Sequence[Range], shape: FindReplace, *steps: str) -> Change:
    change = passage.change(
        Edit(start, end, carry(shape.find, shape.replace, passage.text[start:end]))
        for start, end in found
    )
    return replace(
        as_find_replace(change, shape.find, shape.replace), reason=shape.reason, recovery=steps
    )


def rewrite(
    document: Document, shape: Rewrite, scope: Selection | None, *, tags: bool = False
) -> Change:
    """``new_text`` is the whole paragraph, unless ``original_text`` is just the selected part."""
    paragraph = paragraph_in(document, shape.paragraph_id, scope)
    part = selected(paragraph, scope) or paragraph.span
    before, after = paragraph.text[: part.start], paragraph.text[part.end :]
    text, original = shape.new_text, shape.original_text
    if original is not None and tags and original != paragraph.text:
        original = untagged(original)
    whole = original is None or reads_alike(original, paragraph.text)
    if whole or not reads_alike(original or "", document.text_of(part)):
        check_unchanged(paragraph, original)
        if not tags and text.startswith(before) and text[len(before) :].endswith(after):
            text = text[len(before) : len(text) - len(after)]
        else:
            part, before, after = paragraph.span, "", ""
    change = rewrite_span(document, part, text, tags=tags)
    new_text = before + (untagged(text) if tags else text) + after
    return replace(change, reason=shape.reason, original_text=paragraph.text, new_text=new_text)


def format_text(document: Document, shape: FormatText, scope: Selection | None) -> Change:
    marks = {mark: on for mark in MARKS if (on := getattr(shape, mark)) is not None}
    if not marks:
        raise Refused("MISSING_FIELDS", fields=" / ".join(MARKS))
    paragraph = paragraph_in(document, shape.paragraph_id, scope)
    span = selected(paragraph, scope) or paragraph.span
    if shape.find is not None:
        found = _in_selection(_exact_matches(document, span, shape.find, None), span)
        if not found:
            raise Refused("HALLUCINATION", find=excerpt(shape.find), id=paragraph.id)
        if len(found) > 1:
            raise _ambiguous(shape.find, paragraph.id, len(found))
        span = Span(paragraph.id, *found[0])
    return set_emphasis(document, span, marks)
