"""Keeps an answer's citations true, also while it is still arriving."""

import re
from collections.abc import Container
from typing import NamedTuple

from docmile.assistant.prompting.markers import escape
from docmile.text.tokens import sentences

_CITATION = re.compile(r"\[\[§(\d{1,9})\]\]")
_CITATIONS = re.compile(r"((?:\[\[§\d{1,9}\]\][ ,]{0,2})+)")
_WORDS = re.compile(r"(?:\d{1,2}[.)] )?+\W*?([\w¿¡«“\"(€$£].*[^\s,;:])", re.DOTALL)
_LIST_NUMBER = re.compile(r"\d{1,2}[.)]")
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


class Claim(NamedTuple):
    """A sentence of an answer, or the part of one that a citation ends."""

    start: int
    end: int
    text: str
    ids: tuple[int, ...]
    """The paragraphs that it cites, or that the next sentence on its line does."""
    supported: bool | None = None


def cite(paragraph_id: int) -> str:
    return f"[[§{paragraph_id}]]"


def cited_ids(answer: str) -> list[int]:
    """In order of first appearance."""
    return list(dict.fromkeys(map(int, _CITATION.findall(answer))))


def split_at_citations(answer: str) -> list[str]:
    """Pieces that add up to the answer, each either text or a run of citations."""
    return [piece for piece in _CITATIONS.split(answer) if piece]


def claims_in(answer: str) -> list[Claim]:
    claims: list[Claim] = []
    pieces = _CITATIONS.split(answer)
    offset = 0
    for text, marks in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        last_line = text.rstrip().rfind("\n")
        for start, end in sentences(text):
            if said := _WORDS.match(text, start, end):
                ids = tuple(cited_ids(marks)) if start > last_line else ()
                claims.append(Claim(offset + said.start(1), offset + said.end(1), said[1], ids))
        offset += len(text) + len(marks)
    return [claim for claim in claims if not _LIST_NUMBER.fullmatch(claim.text)]


def without_citations(answer: str) -> str:
    return CitationFilter(()).whole(answer)


def quoted(text: str, paragraph_id: int | None) -> str:
    """A document's own words with their citation, if they have a paragraph."""
    return f"{inert(text)} {cite(paragraph_id)}" if paragraph_id else inert(text)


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
