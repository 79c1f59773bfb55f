"""Finds where a quotation stands in a paragraph."""

from collections.abc import Sequence

from docmile.document import Document, Paragraph, Selection, Span, find_quote, occurrences
from docmile.errors import Refused
from docmile.messages import excerpt
from docmile.tools.shared.spacing import Offsets
from docmile.tools.shared.targets import selected

MOST_COUNTED = 20


def quoted_span(
    document: Document, paragraph: Paragraph, find: str, scope: Selection | None
) -> Span:
    """The one place of a quotation in a paragraph, or in its selected part. Raises ``Refused``."""
    part = selected(paragraph, scope) or paragraph.span
    found = in_selection(exact_matches(document, part, find, None), part)
    if not found:
        raise Refused("HALLUCINATION", find=excerpt(find), id=paragraph.id)
    if len(found) > 1:
        raise ambiguous(find, paragraph.id, len(found))
    return Span(paragraph.id, *found[0])


def exact_matches(document: Document, part: Span, find: str, most: int | None) -> list[Offsets]:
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


def in_selection(found: Sequence[Offsets], part: Span) -> Sequence[Offsets]:
    """A quotation may reach past the selection for context, as long as the edit does not."""
    inside = [(start, end) for start, end in found if part.start <= start and end <= part.end]
    reaching = [(start, end) for start, end in found if start <= part.end and part.start <= end]
    if found and not reaching:
        raise Refused("OUT_OF_SCOPE", id=part.paragraph_id)
    return inside or reaching


def ambiguous(find: str, paragraph_id: int, count: int) -> Refused:
    times = f"{count}+" if count == MOST_COUNTED else count
    return Refused("AMBIGUOUS", find=excerpt(find), id=paragraph_id, count=times)
