"""Reads the label that opens a paragraph: "7.3.", "a)", "Clàusula setena", or a list's glyph."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from docmile.document import Document, Paragraph
from docmile.document.folding import Folded
from docmile.text.clauses.numerals import DIGITS, Numeral, NumeralForm, readings, spell
from docmile.text.clauses.vocabulary import (
    PROVISIONS,
    Noun,
    noun_of,
    nouns,
    phrase_pattern,
    phrases,
)

WORD = r"[^\W\d_]+(?:-[^\W\d_]+){0,2}"

_GLYPH_FORMS: dict[str, NumeralForm] = {"ALPHA": "letter", "ROMAN": "roman"}
_GLYPH_LEVEL = re.compile(r"%(\d)")
_LEVEL = re.compile(rf"{DIGITS}|[^.]+")
_DIGIT_OR_POINT = re.compile(r"[\d.]")
_TITLE = re.compile(r"(.{2,160}?)(?:[.:](?:[-–—]|\s|$)|\s[-–—]\s|\v|$)")
_LONGEST_RUN_IN_TITLE = 8
_LONGEST_SENTENCE_TITLE = 5
_LONGEST_TITLE = 14
_LONGEST_LIST = 26


class Label(NamedTuple):
    text: str
    noun: Noun | None
    numerals: tuple[Numeral, ...]
    marks: str
    """The punctuation that tells one series from another, as in "a)" and "(a)"."""
    end: int = 0
    """Where the paragraph's own words start. 0 if a list draws the label."""
    weak: bool = False
    """Whether it may be no label at all, as in "D. Joan Mas" and "3 Main Street"."""


def insertion_pattern() -> str:
    """The "bis" of "5 bis", or the "A" of "III-A"."""
    return rf"{phrase_pattern(phrases('insertions'))}|(?<=-)[A-Z](?![\w'])"


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    inserted = rf"(?:(?P<early>\))?[ .-]?(?P<insertion>{insertion_pattern()}))?"
    dotted = rf"(?:\d{{1,3}}|[A-Z]|[IVX]+)(?:\.\d{{1,2}}){{1,5}}|{DIGITS}"
    noun = (
        rf"(?=[A-Z])(?P<noun>{phrase_pattern(nouns())}) *(?:{phrase_pattern(phrases('number'))} *)?"
    )
    close = r"(?: ?[.:)]*[-–—](?!\d)|[.:)]++(?![\dºª])|(?=\s|$))"
    return tuple(
        re.compile(rf'\s*(?P<label>{opening}(?P<number>{number}){inserted}"?(?P<close>{close}))\s*')
        for number in (rf"{dotted}|[IVX]+(?=-[A-Z]\b)|{WORD}", rf"{WORD} {WORD}")
        for opening in (rf'{noun}"?', r"(?P<noun>)(?P<open>\()?")
    )


@cache
def _prose() -> re.Pattern[str]:
    letters = "a-zA-Zà-öø-ÿÀ-ÖØ-Þ'’·,⟨⟩"
    later = rf" [{letters}\d]++"
    return re.compile(
        rf"(?!{phrase_pattern(nouns())})[{letters}]++(?:(?:{later}){{3}}|(?:{later})*+ ?$)"
    )


def opens_as_prose(text: str) -> bool:
    """Whether it starts with four plain words, or has only those. No label does."""
    return _prose().match(text) is not None


def typed_labels(text: str, is_heading: bool) -> list[Label]:
    """Every way to read the label typed at the start of a text, the likeliest first."""
    folded = Folded(text[:120])
    for pattern in reversed(_patterns()):
        found = pattern.match(folded.text)
        if found and _is_marked(found) and (labels := list(_labels(found, folded, is_heading))):
            return labels
    return []


def _is_marked(found: re.Match[str]) -> bool:
    """Whether it is more than the plain words with which most paragraphs begin."""
    return bool(found["noun"] or _close(found) or _DIGIT_OR_POINT.search(found["number"]))


def _labels(found: re.Match[str], folded: Folded, is_heading: bool) -> Iterator[Label]:
    *outer, own = (
        numerals_at(folded, *level.span(), (found["insertion"] or "") * (level.end() == end))
        for end in [found.end("number")]
        for level in _LEVEL.finditer(found.string, found.start("number"), end)
    )
    noun, close = noun_of(found["noun"]), _close(found)
    after = found.string[found.end() : found.end() + 1]
    opens_sentence = not after or after.isupper() or after in '"¿¡[⟨'
    for numeral in own if all(outer) else ():
        if noun:
            fits, weak = is_heading or opens_sentence or bool(close), False
        elif outer:
            # "4.1 with" may be an item, and "1.5 million" is none.
            fits, weak = bool(after), not (opens_sentence or close or len(outer) > 1)
        else:
            fits, weak = _fits_alone(numeral, found, opens_sentence, is_heading)
        if fits:
            marks = "" if noun or outer else (found["open"] or "") + ")" * (")" in close)
            numerals = (*(level[0] for level in outer), numeral)
            yield Label(found["label"], noun, numerals, marks, folded.origin(found.end()), weak)


def _close(found: re.Match[str]) -> str:
    return (found["early"] or "") + found["close"].strip()


def _fits_alone(
    numeral: Numeral, found: re.Match[str], opens_sentence: bool, is_heading: bool
) -> tuple[bool, bool]:
    """Whether a numeral with no noun and no levels can be a label, and whether it is a weak one."""
    close = _close(found)
    if found["open"] and ")" not in close:
        return False, False
    if numeral.form in ("ordinal", "cardinal"):
        is_word_label = numeral.text[0].isupper() and bool(close) and opens_sentence
        return is_word_label, numeral.form == "cardinal"
    if ")" in close:
        return True, numeral.value > _LONGEST_LIST
    # "U.S. law" and "i.e." have no space after the full stop.
    spaced = found.end() > found.end("label") or found.end() == len(found.string)
    if numeral.form != "digits":
        return bool(close) and spaced, len(numeral.text) == 1 or numeral.form == "letter"
    if close.startswith(".") or not numeral.text.isdecimal():
        return bool(close) or opens_sentence, False
    return opens_sentence and found.end() < len(found.string), not is_heading


def numerals_at(folded: Folded, start: int, end: int, insertion: str = "") -> list[Numeral]:
    """The readings of a stretch of folded text, each with its place in the original."""
    place = folded.origin(start), folded.origin(end)
    return [
        Numeral(text, form, value, insertion.lower(), *place)
        for text, form, value, *_ in readings(folded.text[start:end])
    ]


def is_unnumbered_provision(text: str) -> Noun | None:
    """The noun of a line such as "Disposició final.", which is the only one of its kind."""
    noun = noun_of(text[:60].partition(".")[0])
    return noun if noun in PROVISIONS else None


class ListCounter:
    """Gives the labels that Docs draws, when it is shown a document's paragraphs in order."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._open: dict[tuple[str | None, str], dict[int, Numeral]] = {}

    def label(self, paragraph: Paragraph) -> Label | None:
        value = self._document.item_numbers.get(paragraph.id)
        if value is None or paragraph.bullet is None:
            return None
        level, depth = self._document.list_level(paragraph), paragraph.bullet.get("nestingLevel", 0)
        glyph = level["glyphType"]
        form = _GLYPH_FORMS.get(glyph.removeprefix("UPPER_"), "digits")
        text = f"{value:02}" if glyph == "ZERO_DECIMAL" else spell(value, form)
        own = Numeral(text.upper() if glyph.startswith("UPPER") else text, form, value)
        key = paragraph.segment.tab_id, paragraph.bullet.get("listId", "")
        shown = {d: n for d, n in self._open.get(key, {}).items() if d < depth} | {depth: own}
        self._open[key] = shown
        template = level.get("glyphFormat") or f"%{depth}."
        first = Numeral("1", "digits", 1)
        numerals = [shown.get(int(d), first) for d in _GLYPH_LEVEL.findall(template)] or [own]
        drawn = _GLYPH_LEVEL.sub(lambda d: shown.get(int(d[1]), first).text, template).strip()
        noun = noun_of(template.partition("%")[0])
        return Label(drawn, noun, tuple(numerals), f"list {depth}")


def title_of(words: str, is_heading: bool) -> str:
    """The title among the words after a label: a heading, a short line, or a run-in title."""
    words = words.strip()
    if is_heading:
        return words.rstrip(".:")
    if not (found := _TITLE.match(words)) or not words[0].isupper():
        return ""
    is_line = found.end() == len(words)
    if is_line and words[-1] in ",;":
        return ""
    longest = _LONGEST_RUN_IN_TITLE
    if is_line:
        longest = _LONGEST_SENTENCE_TITLE if words[-1] in ".:" else _LONGEST_TITLE
    return found[1].strip() if len(found[1].split()) <= longest else ""
