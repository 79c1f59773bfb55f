"""The protocol of a verifier, which judges whether one text follows from another."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Entailment(NamedTuple):
    """Two probabilities. What they leave of 1 is that the premise does not say."""

    follows: float
    contradicts: float


class Verifier(Protocol):
    def judge(self, pairs: Sequence[tuple[str, str]]) -> list[Entailment | None]:
        """For each premise and statement, whether the statement follows from the premise.

        None for a pair that was not judged, because it is too long or there are too many.
        Raises ``DocmileError`` if the verifier cannot work.
        """
