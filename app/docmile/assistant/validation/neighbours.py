"""Catches a rewording that a model filed under the id of a paragraph near its own."""

from rapidfuzz import fuzz

from docmile.document import Document
from docmile.errors import Refused

_REACH = 2
_SHORTEST = 20
_COMPARED = 500
_UNLIKE, _ALIKE = 50, 70


def check_own_text(document: Document, paragraph_id: int, before: str, after: str) -> None:
    """Raises ``Refused`` if the new text is unlike the old, and much like a neighbour's."""
    if not before or _likeness(before, after) >= _UNLIKE:
        return
    for other_id in range(paragraph_id - _REACH, paragraph_id + _REACH + 1):
        other = document.paragraph(other_id)
        is_apart = other and len(other.text) >= _SHORTEST and other.text not in before
        if other and is_apart and _likeness(other.text, after) >= _ALIKE:
            raise Refused("HALLUCINATION.neighbour", id=paragraph_id, other=other_id)


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(one[:_COMPARED], other[:_COMPARED])
