"""Finds terms that are unused, defined twice or used in a variant, and undefined parties."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from docmile.checks.consistency.definitions import TERM_WORDS, DefinedTerm, defined_terms
from docmile.checks.consistency.shared import COMMON, finding, without_ending
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.clauses import ATTACHMENTS
from docmile.text.folding import fold

_WORD = re.compile(r"[^\W_][\w\u0300-\u036f·]*")
_SYNONYMS = {word: group for group in sorted(TERM_WORDS.synonyms) for word in group.split("/")}
_JOINS = re.compile(rf"{COMMON.of.pattern}|{COMMON.articles.pattern}|[dl]")
_CAPITALISED = r"[A-ZÀ-Ý][a-zà-ÿ\u0300-\u036f·]+"
_NAME = re.compile(
    rf"(?<![\w-]){_CAPITALISED}(?: (?:{COMMON.of.pattern} ?)?{_CAPITALISED}){{0,5}}(?![\w-])"
)
_AFTER_ARTICLE = re.compile(rf"(?:{COMMON.articles.pattern}|{COMMON.contractions.pattern}) ?$")
_SAME_ROOT = 6
_MOST_SLIPS = 2
"""A name that is used more often than this is meant, and no slip."""

_Key = tuple[str, ...]


class _Name(NamedTuple):
    """Capitalised words in a row, with any "of" between them."""

    span: Span
    text: str
    words: _Key
    follows_article: bool


def check(given: CheckInput) -> Iterator[Finding]:
    terms: dict[_Key, list[DefinedTerm]] = {}
    for term in defined_terms(given):
        terms.setdefault(_key(term.text), []).append(term)
    if not terms:
        return
    uses = _count_uses(given, terms)
    for key, (first, *again) in terms.items():
        if uses[key] <= 1 + len(again):
            notice = Notice("UNUSED_TERM", term=first.text)
            yield finding("unused-term", first.span, notice, certain=False)
        yield from _defined_twice(given, [first, *again])
    names: dict[_Key, list[_Name]] = {}
    for name in _names(given):
        names.setdefault(_key(name.text), []).append(name)
    rare = [
        name
        for key, group in names.items()
        if key not in terms
        for name in group
        if len(group) <= _MOST_SLIPS
    ]
    yield from _variants(rare, terms, uses)
    yield from _undefined_parties(given, names, terms)


def _key(text: str) -> _Key:
    """The same for the singular and the plural."""
    return tuple(map(without_ending, _WORD.findall(fold(text))))


def _count_uses(given: CheckInput, terms: Mapping[_Key, object]) -> dict[_Key, int]:
    """In any case, and the definitions too."""
    uses = dict.fromkeys(terms, 0)
    sizes: dict[str, set[int]] = {}
    for key in terms:
        sizes.setdefault(key[0], set()).add(len(key))
    stems: dict[str, str] = {}
    for text in given.facts.folded.values():
        words = [stems.get(w) or stems.setdefault(w, _key(w)[0]) for w in _WORD.findall(text)]
        for place, word in enumerate(words):
            for size in sizes.get(word, ()):
                if (key := tuple(words[place : place + size])) in uses:
                    uses[key] += 1
    return uses


def _defined_twice(given: CheckInput, same: Sequence[DefinedTerm]) -> Iterator[Finding]:
    """A name may be introduced again for the same thing, and an annex has terms of its own."""
    first: dict[object, DefinedTerm] = {}
    for term in same:
        holder = given.clauses.around(term.span.paragraph_id)
        annexes = [c for c in holder.lineage() if c.noun in ATTACHMENTS] if holder else []
        earlier = first.setdefault((term.text, *annexes), term)
        are_names = not (term.is_entry or earlier.is_entry)
        is_same_thing = are_names and _named(given, earlier) == _named(given, term)
        if earlier.span.paragraph_id != term.span.paragraph_id and not is_same_thing:
            notice = Notice("TERM_DEFINED_TWICE", term=term.text)
            yield finding("term-defined-twice", term.span, notice, [earlier.span], certain=False)


def _named(given: CheckInput, term: DefinedTerm) -> _Key:
    """The last word before the brackets that give a name. An acronym always names one thing."""
    text = given.texts[term.span.paragraph_id][max(term.span.start - 120, 0) : term.span.start]
    return () if term.text.isupper() else _key(text.rpartition("(")[0])[-1:]


def _names(given: CheckInput) -> Iterator[_Name]:
    for id_ in given.facts.folded:
        text, clause = given.texts[id_], given.clauses.at(id_)
        if given.document[id_].heading_level:
            continue
        for match in _NAME.finditer(text, clause.text_start + len(clause.title) if clause else 0):
            start, name = match.start(), match[0]
            first, _, rest = name.partition(" ")
            if rest and COMMON.articles.fullmatch(fold(first)):
                start, name = start + len(first) + 1, rest
            follows_article = bool(_AFTER_ARTICLE.search(fold(text[max(start - 6, 0) : start])))
            words = tuple(_WORD.findall(fold(name)))
            yield _Name(Span(id_, start, match.end()), name, words, follows_article)


def _outline(words: _Key) -> _Key:
    """What a term shares with its variants: roots for words, groups for synonyms, and no "of"."""
    return tuple(_root(word) for word in words if not _JOINS.fullmatch(word))


def _root(word: str) -> str:
    """A licensor is no variant of a licensee, so such words are kept whole."""
    stem = _key(word)[0]
    return _SYNONYMS.get(word) or (stem if TERM_WORDS.sides.fullmatch(word) else stem[:_SAME_ROOT])


def _variants(
    rare: Sequence[_Name], terms: Mapping[_Key, list[DefinedTerm]], uses: Mapping[_Key, int]
) -> Iterator[Finding]:
    outlines = {_outline(tuple(_WORD.findall(fold(t[0].text)))): t[0] for t in terms.values()}
    for name in rare:
        if len(outline := _outline(name.words)) > 1 and (term := outlines.get(outline)):
            notice = Notice("TERM_VARIANT", found=name.text, term=term.text)
            yield finding("term-variant", name.span, notice, [term.span], term.text, certain=False)


def _undefined_parties(
    given: CheckInput, names: Mapping[_Key, list[_Name]], terms: Mapping[_Key, list[DefinedTerm]]
) -> Iterator[Finding]:
    """ "L'Adjudicatari", in a contract that calls its party "el Contractista"."""
    parties = [t[0] for t in terms.values() if TERM_WORDS.roles.fullmatch(fold(t[0].text))]
    defined_words = {word for key in terms for word in key}
    for key, group in names.items() if parties else ():
        is_role = len(key) == 1 and TERM_WORDS.roles.fullmatch(group[0].words[0])
        if is_role and key[0] not in defined_words and len(group) <= _MOST_SLIPS:
            for name in (name for name in group if name.follows_article):
                known = ", ".join(party.text for party in parties[:3])
                notice = Notice("UNDEFINED_TERM", found=name.text, terms=known)
                related = [party.span for party in parties[:3]]
                yield finding("undefined-term", name.span, notice, related, certain=False)
