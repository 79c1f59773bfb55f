"""Finds a house style's preferred and banned terms in a text, as whole words and phrases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.checks.style.house_style import (
    BannedTerm,
    HouseStyle,
    PreferredTerm,
    Ruling,
    is_acronym,
)
from docmile.document import Span
from docmile.messages import Language, Notice
from docmile.text.articles import fit_article
from docmile.text.detection import guess_language
from docmile.text.letters import match_case, normalise
from docmile.text.tokens import Token, tokenize

PREFERRED, BANNED = "preferred-term", "banned-term"

_SENTENCE_OPENING = re.compile(r"(?:^|[.!?:…\v\n\t])[\W\d]*$")


_Keys = tuple[str, ...]


def check(given: CheckInput) -> Iterator[Finding]:
    finder = term_finder(given.style)
    for id_ in given.paragraph_ids:
        text, free = given.texts[id_], 0
        found = list(finder.find(text, id_))
        language = guess_language(text, given.language) if found else given.default_language
        for finding in found:
            yield _with_article(finding, text, language, free)
            free = finding.span.end


def _with_article(finding: Finding, text: str, language: Language, free: int) -> Finding:
    """The finding with the words before it mended too, unless they lie before ``free``."""
    if finding.replacement is None:
        return finding
    span = finding.span
    fitted = fit_article(text, span.start, span.end, finding.replacement, language)
    if fitted.start < free:
        return replace(finding, severity="suggestion")
    return replace(
        finding,
        span=Span(span.paragraph_id, fitted.start, span.end),
        replacement=fitted.text,
        severity="suggestion" if fitted.doubtful else finding.severity,
        identity=(finding.text_in(text).lower(), ""),
    )


def _keys(tokens: Sequence[Token]) -> _Keys:
    return tuple(normalise(token.text).lower() for token in tokens)


class TermFinder:
    """A style's terms, indexed: a word costs one look-up for each length of phrase it starts."""

    def __init__(self, style: HouseStyle) -> None:
        # A preferred form is matched too, so that a term to avoid is not found inside it.
        self._entries: dict[_Keys, list[Ruling]] = {
            _keys(tokenize(entry.use)): [] for entry in style.preferred
        }
        for entry in style.rulings:
            self._entries.setdefault(_keys(tokenize(entry.subject)), []).append(entry)
        lengths: dict[str, set[int]] = {}
        for keys in filter(None, self._entries):
            lengths.setdefault(keys[0], set()).add(len(keys))
        self._lengths = {key: sorted(found, reverse=True) for key, found in lengths.items()}

    def find(self, text: str, paragraph_id: int = 1) -> Iterator[Finding]:
        """In order and without overlaps: at each place the longest term decides."""
        tokens = tokenize(text) if self._entries else []
        keys, start = _keys(tokens), 0
        while start < len(keys):
            phrases = (keys[start : start + n] for n in self._lengths.get(keys[start], ()))
            phrase = next((phrase for phrase in phrases if phrase in self._entries), ())
            for entry in self._entries.get(phrase, ()):
                span = Span(paragraph_id, tokens[start].start, tokens[start + len(phrase) - 1].end)
                if finding := _finding(entry, text, span):
                    yield _softened(finding, entry, text)
                    break
            start += len(phrase) or 1


def term_finder(style: HouseStyle) -> TermFinder:
    """The style's terms, indexed once for each version of them."""
    return _indexed(style.undismissed)


_indexed = lru_cache(maxsize=8)(TermFinder)


def _finding(entry: Ruling, text: str, span: Span) -> Finding | None:
    found, variant = text[span.start : span.end], ".note" if entry.note else ""
    if is_acronym(entry.subject) and not found.isupper():
        return None
    if isinstance(entry, BannedTerm):
        notice = Notice(f"BANNED_TERM{variant}", found=found, note=entry.note)
        return Finding(BANNED, "style", span, notice, None, "error")
    use = _cased(entry, found)
    if normalise(found) in (normalise(use), normalise(entry.use)):
        return None
    notice = Notice(f"PREFERRED_TERM{variant}", found=found, use=use, note=entry.note)
    return Finding(PREFERRED, "style", span, notice, use, "error")


def _cased(entry: PreferredTerm, found: str) -> str:
    """The preferred form in the case of what it replaces, unless its own case is the point."""
    use, avoid = entry.use, entry.avoid
    if is_acronym(avoid):
        return use
    if found.isupper() and len(found) > 1:
        return use.upper()
    plain = use[1:] == use[1:].lower()
    if not plain or use.lower() == avoid.lower():
        return match_case(use, found) if use.islower() and found == found.capitalize() else use
    # Spreadsheets give every cell a capital, which then says nothing about the term.
    return use.lower() if avoid[0].isupper() and found.islower() else match_case(use, found)


def _softened(finding: Finding, entry: Ruling, text: str) -> Finding:
    """Only a suggestion if the term may be part of a name."""
    found, start = finding.text_in(text), finding.span.start
    before = text[max(start - 20, 0) : start]
    named = entry.subject.islower() and found.istitle() and not _SENTENCE_OPENING.search(before)
    return replace(finding, severity="suggestion") if named else finding
