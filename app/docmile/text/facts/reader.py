"""Walks a text once, and tries each kind of fact wherever one could begin."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import TypeVar

from docmile.messages import Language
from docmile.text.facts.dates import read_date, read_time
from docmile.text.facts.fact import Fact, Identifier, Quantity
from docmile.text.facts.identifiers import read_identifiers
from docmile.text.facts.numbers import DecimalMark
from docmile.text.facts.quantities import QuantityReader
from docmile.text.facts.words import FactWords, fact_words
from docmile.text.folding import FoldedText

F = TypeVar("F", bound=Fact)

_PIECE = re.compile(r"us\$|[^\W\d]{1,5}+-\d|[^\W\d]++\d?|\d|[€$£]")
_CODE = re.compile(r"\w++(?:[./:,-](?=\d)\w++|/\w++)*+")
_YEAR_AND_DASH = re.compile(r"(1\d|20)(\d\d)[–-]")
_DECADE = re.compile(r"(?:[a-z]+-)?([12]\d\d0)s", re.A)
_LONGEST_LEAD = 30
_GOES_ON = re.compile(r"(?<=\w)\w|(?<=\d)[/:]\d")


def read_facts(
    text: str, language: Language, decimal_mark: DecimalMark | None = None
) -> list[Fact]:
    """The facts of a text, in order and without overlaps. Time is linear in its length.

    ``decimal_mark`` is the document's, and by default the language's.
    """
    words = fact_words(language)
    if not any(map(words.is_hint, text.split())):
        return []
    mark = decimal_mark or words.file.decimal_mark
    facts: list[Fact] = []
    at = 0
    for identifier in read_identifiers(text):
        facts += [*_read(text[at : identifier.start], at, words, mark), identifier]
        at = identifier.end
    return [*facts, *_read(text[at:], at, words, mark)]


def _read(stretch: str, offset: int, words: FactWords, mark: DecimalMark) -> Iterator[Fact]:
    source = FoldedText(stretch)
    text, openers = source.text, words.openers
    quantities = QuantityReader(source, words, mark)
    done = 0
    for piece in _PIECE.finditer(text, *_around_hints(text, words)):
        word = piece[0]
        has_digit = word[-1].isdecimal()
        if not (has_digit or word in openers) or (at := piece.start()) < done:
            continue
        if word in words.file.articles and not words.counted.match(text, piece.end()):
            continue
        fact: Fact | None = (
            read_date(text, at, words) or read_time(text, at, words) or quantities.read(at)
        )
        if has_digit and (not fact or _GOES_ON.match(text, fact.end)):
            fact = _code(text, at)
        if fact and fact.start >= done:
            fact, done = _with_century(fact, text), fact.end
            yield _placed(fact, source, offset)


def _around_hints(text: str, words: FactWords) -> tuple[int, int]:
    """The range in which a fact may begin: from an article before the first hint to the last."""
    if not (hints := list(filter(words.is_hint, text.split()))):
        return 0, 0
    start = text.rfind(" ", 0, max(text.find(hints[0]) - _LONGEST_LEAD, 0)) + 1
    return start, text.rfind(hints[-1]) + len(hints[-1])


def _code(text: str, at: int) -> Fact | None:
    """Letters and digits that are no quantity, unless they name a decade: "mid-1960s"."""
    if not (code := _CODE.match(text, at)):
        return None
    if decade := _DECADE.fullmatch(code[0]):
        return Quantity(at, code.end(), "", "number", Decimal(decade[1]))
    return Identifier(at, code.end(), "", "code", code[0])


def _with_century(fact: Fact, text: str) -> Fact:
    """The "40" of "1938-40" is 1940."""
    first = _YEAR_AND_DASH.fullmatch(text, max(fact.start - 5, 0), fact.start)
    if not (first and isinstance(fact, Quantity) and fact.end - fact.start == 2):
        return fact
    if fact.kind == "number" and fact.value > int(first[2]):
        return replace(fact, value=int(first[1]) * 100 + fact.value)
    return fact


def _placed(fact: F, source: FoldedText, offset: int) -> F:
    """The fact with its text and its offsets in the original, in place of the folded ones."""
    start, end, text = source.place(fact.start, fact.end)
    if isinstance(fact, Quantity) and fact.restated:
        fact = replace(fact, restated=_placed(fact.restated, source, offset))
    return replace(fact, start=offset + start, end=offset + end, text=text)
