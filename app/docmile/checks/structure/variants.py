"""Finds one term spelt two ways in a document, and points at the rarer spelling."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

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


class _Uses:
    """How often each word is written, and where. Few documents need the second."""

    def __init__(self, tokens: Mapping[int, Sequence[Token]]) -> None:
        self._tokens = tokens
        self.counts: dict[str, int] = {}
        typed = Counter([t.text for own in tokens.values() for t in own if t.kind == "word"])
        self._forms = {w: normalise(w) for w in typed if len(w) > 3 and not w.isupper()}
        for word, written in self._forms.items():
            self.counts[written] = self.counts.get(written, 0) + typed[word]

    @cached_property
    def places(self) -> Mapping[str, Sequence[tuple[int, Token]]]:
        places: dict[str, list[tuple[int, Token]]] = {}
        for id_, tokens in self._tokens.items():
            for token in tokens:
                if token.text in self._forms and token.kind == "word":
                    places.setdefault(self._forms[token.text], []).append((id_, token))
        return places


def check(given: CheckInput) -> Iterator[Finding]:
    """Spellings differ in a hyphen, a name's capitals or accents, or as British and American do."""
    uses = _Uses(given.tokens)
    by_letters = _by_letters(uses.counts, given.language)
    reported: set[str] = set()
    for group in (*by_letters, *_by_capitals(uses.counts), *_by_accents(uses, given.texts)):
        for written, usual in _rarer(group, uses.counts):
            if written not in reported:
                reported.add(written)
                for id_, token in uses.places[written]:
                    notice = Notice("TWO_SPELLINGS", found=token.text, fix=usual)
                    span = Span(id_, token.start, token.end)
                    yield Finding("two-spellings", "structure", span, notice, usual)


_Group = dict[str, str]
"""The written forms of one term, each with the spelling that it counts as."""


def _by_letters(uses: Mapping[str, int], language: Language) -> Iterator[_Group]:
    groups: dict[str, _Group] = {}
    for written in uses:
        key = spelling = written.lower()
        if "-" in key and not _HYPHEN_MATTERS.search(key):
            key = key.replace("-", "")
        if language == "en" and _BRITISH.search(key):
            key = _BRITISH.sub(lambda letters: _AMERICAN[letters[0]], key)
        groups.setdefault(key, {})[written] = spelling
    return (group for group in groups.values() if len(group) > 1)


def _by_capitals(uses: Mapping[str, int]) -> Iterator[_Group]:
    groups: dict[str, _Group] = {
        written.lower(): {} for written in uses if written.isalpha() and not written[1:].islower()
    }
    for written in uses:
        if written.lower() in groups and not written.islower():
            groups[written.lower()][written] = written
    return iter(groups.values())


def _by_accents(uses: _Uses, texts: Mapping[int, str]) -> Iterator[_Group]:
    """Names only: in other words an accent is the proofreader's business."""
    groups: dict[str, _Group] = {}
    for written in uses.counts:
        if written.istitle() and written.lower() not in uses.counts:
            groups.setdefault(bare(written), {})[written] = written
    for group in groups.values():
        places = (place for written in group for place in uses.places[written])
        if len(group) > 1 and any(
            texts[id_][token.start - 2 : token.start - 1].isalpha()
            for id_, token in places
            if token.start > 1
        ):
            yield group


def _rarer(group: _Group, uses: Mapping[str, int]) -> Iterator[tuple[str, str]]:
    """Each form not in the commonest spelling, or the first on a tie, with its replacement."""
    if len(group) < 2:
        return
    counts: Counter[str] = Counter()
    for written, spelling in group.items():
        counts[spelling] += uses[written]
    [(usual, _)] = counts.most_common(1)
    for written, spelling in group.items():
        if spelling != usual:
            yield written, match_case(usual, written) if usual.islower() else usual
