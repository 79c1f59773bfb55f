"""Reads the references in a text: "la clàusula 7.3", "Sections 2 and 4(b)", "l'annex II"."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import Literal, NamedTuple

from docmile.document import Span
from docmile.document.folding import Folded
from docmile.text.clauses.labels import WORD, insertion_pattern, numerals_at
from docmile.text.clauses.numerals import Numeral
from docmile.text.clauses.vocabulary import LOOSE, Noun, noun_of, nouns, phrase_pattern, phrases
from docmile.text.letters import bare

Whose = Literal["own", "other", "unsure"]
_Ending = Whose | Literal["stated"]

_LEVEL = re.compile(r"\d+(?:\.?[ºª°]|[rntèé](?!\w))?|[^\W\d_]+")
_TITLE = re.compile(r' ?\("?([A-ZÀ-Ú][^()"]{2,80})"?\)|,? "([A-ZÀ-Ú][^"]{2,80})"')
_ACRONYM = re.compile(r",? (?:[A-Z]\.?){2,}[a-zA-Z]*\b")
_REACH, _AHEAD = 600, 60
"""How far before and after a reference the name of a law makes it doubtful."""
_THOUSANDS = re.compile(r"\.\d{3}")
_NUMBERED = re.compile(r" (?:\S+ )?\d+/\d")


class Reference(NamedTuple):
    """One cited number. "Clauses 3 and 5" holds two, and so does "articles 2 to 6"."""

    span: Span
    """The number, with the noun if it is the first after it."""
    noun: Noun
    numerals: tuple[Numeral, ...]
    """Each level, with its offsets."""
    whose: Whose = "own"
    """``other`` points into a law or another contract; ``unsure`` stands near the name of one."""
    within: "Reference | None" = None
    """The "article 5" of "section 2 of article 5", which is also a reference of its own."""
    title: str = ""
    """The title that it quotes, as in "Section 4 (Payment)"."""
    stated: bool = False
    """Whether the text says that it is its own, as in "clause 3 of this contract"."""

    @property
    def number(self) -> tuple[str, ...]:
        return tuple(numeral.key for numeral in self.numerals)


class _Patterns(NamedTuple):
    noun: re.Pattern[str]
    number: re.Pattern[str]
    words: re.Pattern[str]
    joiner: re.Pattern[str]
    of: re.Pattern[str]
    of_the: re.Pattern[str]
    into: re.Pattern[str]
    aside: re.Pattern[str]
    here: re.Pattern[str]
    there: re.Pattern[str]
    law: re.Pattern[str]
    self_name: re.Pattern[str]
    name_goes_on: re.Pattern[str]
    amending: re.Pattern[str]


@cache
def _patterns() -> _Patterns:
    def words(*keys: str) -> str:
        return phrase_pattern(phrase for key in keys for phrase in phrases(key))

    item = r"(?:[a-z]{1,2}|[ivx]{1,5}|[A-Z]|\d{1,2})"
    head = r"\d{1,4}(?:\.?[ºª°]|[rntèé](?!\w))?|[IVXL]{1,7}(?!\w)|[A-Z](?![\w'])"
    levels = (
        rf"(?:\.\d{{1,4}}(?:\.?[ºª°])?|\.[a-z](?!\w)\)?|\.? ?\({item}\)|(?<![a-z]\))\.? ?[a-z]\))*"
    )
    return _Patterns(
        noun=re.compile(rf"(?<![\w-])({phrase_pattern(nouns())}) *(?:{words('number')} *)?"),
        number=re.compile(
            rf"(?>(?P<head>{head}|\({item}\)|[a-z]\))(?:[ -](?P<insertion>{insertion_pattern()}))?"
            rf"(?P<levels>{levels}))(?![\w/%]|[-:,]\d| ?[%€])"
        ),
        words=re.compile(rf"({WORD})( {WORD})?"),
        joiner=re.compile(rf",? {words('and_')} |, |(?P<through> {words('through')} | ?[-–] ?)"),
        of=re.compile(rf",? {words('of', 'of_the')} ?"),
        of_the=re.compile(rf" {words('of_the')}"),
        into=re.compile(rf" {words('into')} (?:[A-Z]\w+ ){{0,3}}{words('laws', 'selves')}"),
        aside=re.compile(rf"(?:,? {words('asides')},?)*"),
        here=re.compile(rf" ?{words('here')} ?"),
        there=re.compile(rf"(?<!\w)(?:{words('there')}|[A-Z][A-Z.]{{2,}}|\d+),? $"),
        law=re.compile(rf"(?<!\w)(?:({words('here')}) (?:\w+ )?)?({words('laws')})"),
        self_name=re.compile(rf"(?<!\w){words('here')} ({words('selves')})"),
        name_goes_on=re.compile(rf" (?:[A-ZÀ-Ú\d]|{'|'.join(phrases('name_goes_on'))})"),
        amending=re.compile(rf"(?<!\w){words('amending')}"),
    )


def names_other_text(text: str) -> bool:
    """Whether a text names a law or the like, other than as "this law"."""
    return any(
        not found[1] and (found[2][0].isupper() or _NUMBERED.match(text, found.end()))
        for found in _patterns().law.finditer(text)
    )


def amends_other_text(text: str) -> bool:
    return bool(_patterns().amending.search(text)) and names_other_text(text)


def self_names(text: str) -> set[str]:
    """What a document calls itself: "agreement", if it says "this Agreement"."""
    return {bare(found[1]) for found in _patterns().self_name.finditer(text)}


def read_references(
    paragraph_id: int, text: str, start: int = 0, selves: Collection[str] = ()
) -> list[Reference]:
    """The references from an offset on, in order. ``selves`` are the document's ``self_names``."""
    folded = Folded(text)
    position = len(Folded(text[:start]).text) if start else 0
    references: list[Reference] = []
    while found := _patterns().noun.search(folded.text, position):
        chain, position = _Reader(paragraph_id, folded, selves).chain(found)
        references += chain
    return references


class _Reader:
    def __init__(self, paragraph_id: int, folded: Folded, selves: Collection[str]) -> None:
        self._id, self._folded, self._text, self._selves = paragraph_id, folded, folded.text, selves

    def chain(self, noun: re.Match[str]) -> tuple[list[Reference], int]:
        """The references that share one ending, as in "article 3 and annex I of the Act"."""
        patterns, text = _patterns(), self._text
        groups: list[list[Reference]] = []
        links: list[str] = []
        found, end = noun, noun.end()
        while group := list(self._group(found)):
            groups.append([reference for reference, _ in group])
            end = _skip(patterns.aside, text, group[-1][1])
            link = patterns.of.match(text, end) or patterns.joiner.match(text, end)
            if not link or not (following := self._noun_near(link.end())):
                break
            is_inside = link.re is patterns.of and not link[0].startswith(",")
            links.append("of" if is_inside else text[end : following.start()])
            found = following
        if not groups:
            return [], end
        ending = self._whose(noun.start(), end)
        whose: Whose = "own" if ending == "stated" else ending
        stated = ending == "stated"
        groups = [[one._replace(whose=whose, stated=stated) for one in group] for group in groups]
        for place in reversed(range(len(groups) - 1)):
            first, second = groups[place], groups[place + 1]
            if links[place] == "of":
                groups[place] = [reference._replace(within=second[0]) for reference in first]
            elif links[place] == ", " and _is_inner(second[0].noun, first[-1].noun):
                groups[place + 1] = [reference._replace(within=first[-1]) for reference in second]
        return [reference for group in groups for reference in group], end

    def _noun_near(self, position: int) -> re.Match[str] | None:
        """A noun here, or after a short word or two such as "in the"."""
        found = _patterns().noun.search(self._text, position, position + 48)
        between = self._text[position : found.start()].replace("'", " ").split() if found else []
        is_near = len(between) <= 2 and all(len(word) <= 3 or _is_here(word) for word in between)
        return _patterns().noun.match(self._text, found.start()) if found and is_near else None

    def _group(self, found: re.Match[str]) -> Iterator[tuple[Reference, int]]:
        """Each number after one noun, with the position at which it ends."""
        noun, start, position = noun_of(found[1]), found.start(), found.end()
        several = found[1].rstrip(".").lower().endswith("s")
        first: Numeral | None = None
        while noun and (number := self._number(position)):
            numerals, end = number
            if first and not _alike(first, numerals[0], several):
                return
            first = first or numerals[0]
            span = Span(self._id, self._folded.origin(start), self._folded.origin(end))
            title = _TITLE.match(self._text, end)
            end = title.end() if title else end
            yield Reference(span, noun, numerals, title=title[1] or title[2] if title else ""), end
            if not (joiner := _patterns().joiner.match(self._text, end)):
                return
            start = position = joiner.end()
            # After a singular noun, only "1.5 and 1.6" is a list: "clause 3 and 10 days" is not.
            if not several and (joiner["through"] or not self._lists_on(position)):
                return

    def _lists_on(self, position: int) -> bool:
        found = _patterns().number.match(self._text, position)
        if not found or _THOUSANDS.search(found[0]):
            return False
        closes = self._text[found.end() : found.end() + 1] in ",.;)"
        is_item = found["levels"] or not found["head"].isdecimal()
        return bool(is_item or closes or _patterns().of.match(self._text, found.end()))

    def _number(self, position: int) -> tuple[tuple[Numeral, ...], int] | None:
        if found := _patterns().number.match(self._text, position):
            levels = [
                numerals_at(self._folded, *level.span(), insertion or "")
                for part, insertion in (("head", found["insertion"]), ("levels", ""))
                for level in _LEVEL.finditer(self._text, *found.span(part))
            ]
            end = found.end()
            return (tuple(level[0] for level in levels), end) if all(levels) else None
        if found := _patterns().words.match(self._text, position):
            for end in (found.end(), found.end(1)):
                numerals = numerals_at(self._folded, position, end)
                if numerals and numerals[0].form == "ordinal":
                    return (numerals[0],), end
                if numerals and numerals[0].form == "cardinal" and found[0][0].isupper():
                    return (numerals[0],), end
        return None

    def _whose(self, start: int, end: int) -> _Ending:
        patterns, text = _patterns(), self._text
        of = patterns.of.match(text, end)
        after = of.end() if of else end
        if here := patterns.here.match(text, after):
            return "unsure" if patterns.there.match(text, here.end(), here.end() + 6) else "stated"
        if of:
            name = patterns.words.match(text, after)
            word = bare(name[1]) if name else ""
            goes_on = name and patterns.name_goes_on.match(text, name.end(1))
            if word in self._selves and not goes_on:
                return "stated"
            is_name = text[after : after + 1].isupper() or patterns.law.search(
                text, after, after + 24
            )
            # "Del estudio" names a text, "de acuerdo con" none, and "del contrato" maybe this one.
            is_definite = patterns.of_the.match(text, end) and (
                goes_on or word not in phrases("selves")
            )
            return "other" if is_name or is_definite else "unsure"
        if patterns.into.match(text, end):
            return "unsure"
        if _ACRONYM.match(text, end) or patterns.there.search(text, max(start - 16, 0), start):
            return "other"
        return "unsure" if names_other_text(text[max(start - _REACH, 0) : end + _AHEAD]) else "own"


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def _is_here(word: str) -> bool:
    return bool(_patterns().here.fullmatch(word))


def _is_inner(noun: Noun, outer: Noun) -> bool:
    is_small = noun in ("point", "paragraph")
    return noun != outer and noun in LOOSE and (is_small or outer not in LOOSE)


def _alike(first: Numeral, other: Numeral, several: bool) -> bool:
    letters = ("letter", "roman")
    return first.form == other.form or (several and first.form in letters and other.form in letters)
