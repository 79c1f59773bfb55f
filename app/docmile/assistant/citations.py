"""Keeps an answer's citations true, also while it is still arriving."""

import re
from collections.abc import Container

from docmile.assistant.prompting.markers import escape

_CITATION = re.compile(r"\[\[§(\d{1,9})\]\]")
_IDS = r"\s*§?\s*\d{1,20}(?:\s*[,;–-]\s*§?\s*\d{1,20}){0,12}\s*"
_MARK = re.compile(
    rf"(?P<space> ?)(?:\[\[(?P<double>{_IDS})\]\]|\[(?=§)(?P<single>{_IDS})\]"
    r"|\{\{(?P<line>\d{1,20})\}\}|\[\[§[^\[\]\n]{0,40}\]\]|⟦[^⟦⟧]{0,40}⟧)"
)
_UNFINISHED = re.compile(
    r"\s*(?:\[\[[^\[\]\n]{0,150}\]?|\[(?:§[^\[\]\n]{0,150})?|\{\{?\d{0,20}\}?|⟦[^⟦⟧]{0,40}|&#?\d{0,5})?\Z"
)
_BROKEN = re.compile(r"\s*(?:\[\[?§|⟦).*", re.DOTALL)
_LONGEST_MARK = 160


def cite(paragraph_id: int) -> str:
    return f"[[§{paragraph_id}]]"


def cited_ids(answer: str) -> list[int]:
    """In order of first appearance."""
    return list(dict.fromkeys(map(int, _CITATION.findall(answer))))


def without_citations(answer: str) -> str:
    return CitationFilter(()).whole(answer)


def inert(text: str) -> str:
    """A document's own words, which must not pass for a citation when an answer quotes them."""
    return text.replace("[[§", "[[ §")


class CitationFilter:
    """Passes on a model's text with every citation in one form, and none outside ``allowed``.

    What may be the start of a citation is held back until it is known, so the pieces add up to the
    same text however the answer was cut.
    """

    def __init__(self, allowed: Container[int]) -> None:
        self._allowed = allowed
        self._held = ""
        self._started = False

    def feed(self, piece: str) -> str:
        text = self._held + piece
        unfinished = _UNFINISHED.search(text, max(len(text.rstrip()) - _LONGEST_MARK, 0))
        assert unfinished is not None
        ready, self._held = self._cleaned(text[: unfinished.start()]), unfinished[0]
        # Removing one mark can join the two halves of another, so the end is looked at again.
        joined = _UNFINISHED.search(ready, max(len(ready.rstrip()) - _LONGEST_MARK, 0))
        assert joined is not None
        ready, self._held = ready[: joined.start()], joined[0] + self._held
        return self._shown(ready)

    def close(self) -> str:
        """The rest, without a citation that was left unfinished."""
        rest, self._held = _BROKEN.sub("", self._cleaned(self._held)), ""
        return self._shown(rest.rstrip())

    def whole(self, text: str) -> str:
        return self.feed(text) + self.close()

    def _shown(self, text: str) -> str:
        text = text if self._started else text.lstrip()
        self._started = self._started or bool(text)
        return text.replace(escape("\v"), " ")

    def _cleaned(self, text: str) -> str:
        while (cleaned := _MARK.sub(self._checked, text)) != text:
            text = cleaned
        return text

    def _checked(self, mark: re.Match[str]) -> str:
        numbers = re.findall(r"\d+", mark["double"] or mark["single"] or mark["line"] or "")
        kept = "".join(cite(id_) for id_ in map(int, numbers) if id_ in self._allowed)
        return mark["space"] + kept if kept else ""
