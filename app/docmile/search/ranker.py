"""The protocol of a ranker, which judges by meaning how well passages fit a question."""

from collections.abc import Sequence
from typing import Protocol


class Ranker(Protocol):
    def score(self, question: str, passages: Sequence[str]) -> list[float]:
        """The log-odds that each passage answers the question. The caller bounds their number.

        Raises ``DocmileError`` if the ranker cannot work.
        """
