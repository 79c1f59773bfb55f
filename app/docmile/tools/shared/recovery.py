"""The steps taken when a change does not fit as it was given. Each is reported by name."""

from collections.abc import Iterator
from contextlib import contextmanager

from docmile.errors import Refused

WHITESPACE = "whitespace"
"""The quotation was matched with its white space normalised."""

STRUCTURE = "structure"
"""It was matched as a node of the code, or across neighbouring paragraphs."""

CONTEXT = "context"
"""A code tool could not use the syntax tree, and text was replaced instead."""

RETRYABLE = frozenset(
    {
        "AMBIGUOUS",
        "BROKEN_CODE",
        "HALLUCINATION",
        "MISSING_FIELDS",
        "NAME_TAKEN",
        "NOT_CODE",
        "UNKNOWN_PARAGRAPH",
        "UNKNOWN_TARGET",
        "UNKNOWN_TOOL",
        "UNSUPPORTED_MARKDOWN",
    }
)
"""The refusals that a model may get round once it is told of them."""


class _Unrecovered(Refused):
    steps: tuple[str, ...] = ()


@contextmanager
def trying(*steps: str) -> Iterator[None]:
    """Record on any refusal raised inside that these steps had been taken."""
    try:
        yield
    except Refused as refusal:
        recorded = _Unrecovered.of(refusal.notice)
        recorded.steps = (*steps, *steps_tried(refusal))
        raise recorded from None


def steps_tried(refusal: Refused) -> tuple[str, ...]:
    return refusal.steps if isinstance(refusal, _Unrecovered) else ()
