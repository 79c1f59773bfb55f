"""The protocol of a verifier, which judges whether one text follows from another."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from docmile.messages import Language
from docmile.text.facts import read_facts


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


def with_figures_of(text: str, other: str, language: Language) -> str:
    """The text with each fact that it spells out put as the other text has it in figures.

    The local verifier takes "mil cent euros" and "1.100 euros" for a contradiction.
    """
    figures = {fact.key: fact.text for fact in read_facts(other, language) if _has_digit(fact.text)}
    for fact in reversed(read_facts(text, language) if figures else []):
        if fact.key in figures and not _has_digit(fact.text):
            text = text[: fact.start] + figures[fact.key] + text[fact.end :]
    return text


def _has_digit(text: str) -> bool:
    return any(map(str.isdecimal, text))
