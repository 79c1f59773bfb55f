"""Finds one term spelt two ways in a document, and points at the rarer spelling."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Language, Notice
from docmile.text.letters import bare, match_case, normalise
from docmile.text.resources import AnyOf, Data, Pairs, pooled
from docmile.text.tokens import Token


class _VariantWords(Data):
    hyphenated: AnyOf
    british: AnyOf
    american: Pairs


_WORDS = pooled(_VariantWords, "checks.toml", "variants")
_HYPHEN_MATTERS, _BRITISH = re.compile(_WORDS.hyphenated), re.compile(_WORDS.british)
_AMERICAN = dict(_WORDS.american)

_Use = tuple[int, Token]


def check(given: CheckInput) -> Iterator[Finding]:
    """Spellings differ in a hyphen, a name's capitals or accents, or as British and American do."""
    texts, language = given.texts, given.language
    uses: dict[str, list[_Use]] = {}
    for id_, tokens in given.tokens.items():
        for token in tokens:
            if token.kind == "word" and len(token.text) > 3 and not token.text.isupper():
                uses.setdefault(normalise(token.text), []).append((id_, token))
    reported: set[str] = set()
    for group in (*_by_letters(uses, language), *_by_capitals(uses), *_by_accents(uses, texts)):
        for written, usual in _rarer(group, uses):
            if written not in reported:
                reported.add(written)
                for id_, token in uses[written]:
                    notice = Notice("TWO_SPELLINGS", found=token.text, fix=usual)
                    span = Span(id_, token.start, token.end)
                    yield Finding("two-spellings", "structure", span, notice, usual)


_Group = dict[str, str]
"""The written forms of one term, each with the spelling that it counts as."""


def _by_letters(uses: dict[str, list[_Use]], language: Language) -> Iterator[_Group]:
    groups: dict[str, _Group] = {}
    for written in uses:
        key = spelling = written.lower()
        if not _HYPHEN_MATTERS.search(key):
            key = key.replace("-", "")
        if language == "en":
            key = _BRITISH.sub(lambda letters: _AMERICAN[letters[0]], key)
        groups.setdefault(key, {})[written] = spelling
    return iter(groups.values())


def _by_capitals(uses: dict[str, list[_Use]]) -> Iterator[_Group]:
    groups: dict[str, _Group] = {
        written.lower(): {} for written in uses if written.isalpha() and not written[1:].islower()
    }
    for written in uses:
        if written.lower() in groups and not written.islower():
            groups[written.lower()][written] = written
    return iter(groups.values())


def _by_accents(uses: dict[str, list[_Use]], texts: Mapping[int, str]) -> Iterator[_Group]:
    """Names only: in other words an accent is the proofreader's business."""
    groups: dict[str, _Group] = {}
    for written in uses:
        if written.istitle() and written.lower() not in uses:
            groups.setdefault(bare(written), {})[written] = written
    for group in groups.values():
        places = [place for written in group for place in uses[written]] if len(group) > 1 else []
        if any(
            texts[id_][token.start - 2 : token.start - 1].isalpha()
            for id_, token in places
            if token.start > 1
        ):
            yield group


def _rarer(group: _Group, uses: dict[str, list[_Use]]) -> Iterator[tuple[str, str]]:
    """Each form not in the commonest spelling, or the first on a tie, with its replacement."""
    if len(group) < 2:
        return
    counts: Counter[str] = Counter()
    for written, spelling in group.items():
        counts[spelling] += len(uses[written])
    [(usual, _)] = counts.most_common(1)
    for written, spelling in group.items():
        if spelling != usual:
            yield written, match_case(usual, written) if usual.islower() else usual
