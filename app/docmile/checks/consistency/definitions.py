"""Reads the terms that a document defines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docmile.checks.consistency.shared import ANY_ARTICLE
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.text.folding import FoldedText, fold
from docmile.text.resources import Cue, Data, WordSet, pooled


class _TermWords(Data):
    henceforth: Cue
    means: Cue
    definitions: Cue
    roles: Cue
    sides: Cue
    synonyms: WordSet


TERM_WORDS = pooled(_TermWords, "consistency.toml", "terms")

_TERM = r"(?P<term>[^\W\d_][\w·&' -]{1,48}?)"
_QUOTED = rf'["“«]{ANY_ARTICLE}{_TERM}[,.]?["”»]'
_MEANS = re.compile(rf"{_QUOTED}:? {TERM_WORDS.means.pattern}")
_IN_BRACKETS = re.compile(rf"{_QUOTED}\)")
_HENCEFORTH = re.compile(
    rf'{TERM_WORDS.henceforth.pattern}[,:]? {ANY_ARTICLE}["“«]?{ANY_ARTICLE}{_TERM}["”»]?[),]'
)
_ENTRY = re.compile(rf'["“«]?{_TERM}["”»]?:\s+\S')
_NAMING = re.compile(r"\((?:[a-z' ,\"“”«»]{0,60}(?<!, )|[a-z' ]{0,30}, )$")
_MOST_WORDS = 5
_LONGEST_HEADING = 40


class DefinedTerm(NamedTuple):
    text: str
    span: Span
    is_entry: bool
    """Whether it is given a meaning, as in a glossary, rather than put as a name in brackets."""


def defined_terms(given: CheckInput) -> list[DefinedTerm]:
    """In reading order. Only terms with a capital count, as only they can be told in use."""
    glossary = _glossary_ids(given)
    found: dict[Span, DefinedTerm] = {}
    for id_, words in given.facts.folded.items():
        if id_ in given.clauses.quoted_ids:
            continue
        clause = given.clauses.at(id_)
        entry_at = (clause.text_start if clause else 0) if id_ in glossary else None
        for match, is_entry in _matches(words, entry_at):
            start, end, text = FoldedText(given.texts[id_]).place(*match.span("term"))
            if text[0].isupper() and len(text.split()) <= _MOST_WORDS:
                span = Span(id_, start, end)
                found.setdefault(span, DefinedTerm(text, span, is_entry))
    return [found[span] for span in sorted(found)]


def _matches(words: str, entry_at: int | None) -> Iterator[tuple[re.Match[str], bool]]:
    if '"' in words or "“" in words or "«" in words:
        yield from ((match, True) for match in _MEANS.finditer(words))
        for match in _IN_BRACKETS.finditer(words):
            if _NAMING.search(words, max(match.start() - 62, 0), match.start()):
                yield match, False
    if "(" in words or "," in words:
        yield from ((match, False) for match in _HENCEFORTH.finditer(words))
    if entry_at is not None and (entry := _ENTRY.match(words, entry_at)):
        yield entry, True


def _glossary_ids(given: CheckInput) -> set[int]:
    parts = [(clause.title, clause.ids[1:]) for clause in given.clauses]
    parts += [(section.heading.text, section.body) for section in given.document.outline]
    return {
        id_
        for title, ids in parts
        if len(title) <= _LONGEST_HEADING and TERM_WORDS.definitions.search(fold(title))
        for id_ in ids
    }
