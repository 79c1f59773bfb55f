"""The meanings that join everyday words to those of documents, in and across the languages."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from docmile.messages import Language
from docmile.search.stems import family_roots, roots
from docmile.text.letters import bare
from docmile.text.resources import Data, WordSet, load


class _File(Data):
    """``data/<language>/synonyms.toml``."""

    meanings: dict[str, WordSet]


class _Thesaurus(NamedTuple):
    roots: Mapping[str, set[str]]
    """By meaning."""
    by_root: Mapping[str, set[str]]
    by_word: Mapping[str, set[str]]
    phrases: Mapping[str, list[tuple[list[str], str]]]
    """The words of each and its meaning, by its second word."""


def meanings_of(word: str, language: Language) -> frozenset[str]:
    """Those of a bare word, or failing that of its family."""
    known = _thesaurus(language)
    if word in known.by_word:
        return frozenset(known.by_word[word])
    for own in (roots(word, language), family_roots(word, language)):
        if found := frozenset().union(*(known.by_root.get(root, ()) for root in own)):
            return found
    return frozenset()


def phrases_in(words: Sequence[str], language: Language) -> Iterator[tuple[range, str]]:
    """The place of each phrase among bare words, and its meaning. Its first word may inflect."""
    for start, (word, second) in enumerate(pairwise(words)):
        for (first, *rest), meaning in _thesaurus(language).phrases.get(second, ()):
            end = start + 1 + len(rest)
            if list(words[start + 1 : end]) == rest and _are_forms(word, first, language):
                yield range(start, end), meaning


def roots_meaning(meanings: Collection[str], language: Language) -> set[str]:
    """The roots of the words that have any of the meanings."""
    return set().union(*(_thesaurus(language).roots[meaning] for meaning in meanings))


def _are_forms(one: str, other: str, language: Language) -> bool:
    return not roots(one, language).isdisjoint(roots(other, language))


@cache
def _thesaurus(language: Language) -> _Thesaurus:
    by_meaning: dict[str, set[str]] = {}
    by_root: dict[str, set[str]] = {}
    by_word: dict[str, set[str]] = {}
    phrases: dict[str, list[tuple[list[str], str]]] = {}
    for meaning, entries in load(_File, f"{language}/synonyms.toml").meanings.items():
        by_meaning[meaning] = set()
        for entry in sorted(map(bare, entries)):
            if len(words := entry.split("_")) > 1:
                phrases.setdefault(words[1], []).append((words, meaning))
                continue
            by_meaning[meaning] |= roots(entry, language)
            by_word.setdefault(entry, set()).add(meaning)
            for root in roots(entry, language):
                by_root.setdefault(root, set()).add(meaning)
    return _Thesaurus(by_meaning, by_root, by_word, phrases)
