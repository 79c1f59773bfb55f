"""Replaces a quotation in one paragraph."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from docmile.document import Document, Paragraph
from docmile.edits import Change
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.code.indentation import fit
from docmile.tools.code.listing import Listing, listing_at
from docmile.tools.shared.passage import Passage, TextEdit, around, as_find_replace
from docmile.tools.shared.quotations import MOST_COUNTED, ambiguous, exact_matches, in_selection
from docmile.tools.shared.recovery import STRUCTURE, WHITESPACE, trying
from docmile.tools.shared.spacing import Offsets, carry, loose_matches, with_margins
from docmile.tools.shared.targets import narrowed, paragraph_in, selected
from docmile.tools.tool import Arguments, Number, Options, Quotation, Text, anywhere, tool


class FindReplace(Arguments):
    """Replaces `find`, which must be quoted exactly and occur once in the paragraph."""

    tool: Literal["find_replace"] = "find_replace"
    paragraph_id: Number
    find: Quotation
    replace: Text
    reason: Text | None = None


@tool(FindReplace, rank=10, fit=anywhere, quotes=("find",), structural=False, corrects=True)
def find_replace(document: Document, given: FindReplace, options: Options) -> Change:
    """Match the quotation exactly, then with its white space normalised, then by structure."""
    paragraph = paragraph_in(document, given.paragraph_id, options.scope)
    part = selected(paragraph, options.scope) or paragraph.span
    alone = Passage(document, [paragraph.span])
    # A selection, or the syntax of code, may single out any of the repeats.
    all_matter = options.every or part != paragraph.span or paragraph.id in document.code_ids
    exact = exact_matches(document, part, given.find, None if all_matter else MOST_COUNTED)
    found = in_selection(exact, part)
    if len(found) == 1 or (found and options.every):
        return _replace(alone, _apart(found), given)
    if not found:
        loose = loose_matches(paragraph.folded, given.find)
        found = in_selection([with_margins(paragraph.text, r, given.find) for r in loose], part)
        if len(found) == 1 or (found and options.every):
            with trying(WHITESPACE):
                return _replace(alone, _apart(found), _fitted(alone, found[0], given), WHITESPACE)
    with trying(WHITESPACE, STRUCTURE):
        return _by_structure(document, paragraph, given, found)


def _apart(found: Sequence[Offsets]) -> list[Offsets]:
    kept: list[Offsets] = []
    for start, end in found:
        if not kept or kept[-1][1] <= start:
            kept.append((start, end))
    return kept


def _by_structure(
    document: Document, paragraph: Paragraph, given: FindReplace, repeated: Sequence[Offsets]
) -> Change:
    listing = listing_at(document, paragraph.id)
    if repeated and not listing:
        raise ambiguous(given.find, paragraph.id, len(repeated))
    passage = listing or around(document, paragraph, 2 * given.find.count("\n"))
    loose = loose_matches(passage.folded, given.find)
    found: Sequence[Offsets] = [r for r in loose if passage.touches(r, paragraph.id)]
    if listing:
        found = narrowed(found, listing.is_code, listing.is_node)
    # Only the syntax of code can tell one repeat from another.
    if len(found) == 1 and (not repeated or (listing and len(repeated) > 1)):
        match = with_margins(passage.text, found[0], given.find)
        if passage.text[slice(*match)] == given.find and not repeated:
            return _replace(passage, [match], given)
        return _replace(passage, [match], _fitted(passage, match, given), WHITESPACE, STRUCTURE)
    if count := len(repeated or found):
        raise ambiguous(given.find, paragraph.id, count)
    raise Refused("HALLUCINATION", find=excerpt(given.find), id=paragraph.id)


def _fitted(passage: Passage, found: Offsets, given: FindReplace) -> FindReplace:
    """One misquoted line of code that becomes several, with those indented like the real one."""
    listing = listing_at(passage.document, given.paragraph_id)
    if not listing or "\n" in given.find.strip() or "\n" not in given.replace.strip():
        return given
    start = found[0] if isinstance(passage, Listing) else listing.range_of(given.paragraph_id)[0]
    margin = given.find[: len(given.find) - len(given.find.lstrip())]
    return given.model_copy(update={"replace": margin + fit(given.replace, listing, start)})


def _replace(passage: Passage, found: Sequence[Offsets], given: FindReplace, *steps: str) -> Change:
    change = passage.change(
        TextEdit(start, end, carry(given.find, given.replace, passage.text[start:end]))
        for start, end in found
    )
    return replace(
        as_find_replace(change, given.find, given.replace), reason=given.reason, recovery=steps
    )
