"""What the rules report."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

DifferenceKind = Literal[
    "fact", "exchange", "negation", "opposite", "duty", "bound", "condition", "name", "content"
]


class Snippet(NamedTuple):
    """Some words of a text. Offsets count code points."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Difference:
    """What the old text said and what the new one says. One side is missing if it says nothing."""

    kind: DifferenceKind
    old: Snippet | None
    new: Snippet | None
