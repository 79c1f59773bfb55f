"""Slips that are the same in every language: doubled words, and spaces around punctuation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import regex

from docmile.checks.finding import DOUBTFUL, LIKELY, Finding
from docmile.checks.proofreading.sentence import Sentence
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.tokens import Token

DOUBLED_WORD = "doubled-word"
SPACING = "spacing"

_ODD_GAP = re.compile(r" [ .,;:!?)]|[(¿¡] |[,;.][^\s\d]")
"""What every sentence with a fault of spacing has, and few others."""
_RUN_ON = regex.compile(r"(\p{Ll}{3,})\.(\p{Lu}\p{Ll}+)")


class _Repair(NamedTuple):
    start: int
    end: int
    fix: str
    message: str


def doubled_words(sentence: Sentence) -> Iterator[Finding]:
    """A word written twice, unless the language lists it in the class ``repeatable``.

    Adjectives, short words and the class ``emphatic`` may be doubled on purpose: a suggestion.
    """
    words = sentence.words
    for index in [at for at in range(1, len(words) - 2) if words[at].key == words[at + 1].key]:
        first, second = words[index], words[index + 1]
        if not (first.has("@known") and second.has("@known")):
            continue
        if first.has("@repeatable", "@numeral") or first.key in (
            words[index - 1].key,
            words[index + 2].key,
        ):
            continue
        if len(first.key) == len(words[index + 2].key) == 1:
            continue  # Letters that name items, as in "les lletres a a e" or "h) i i)".
        species = first.has("@cap") and not second.has("@cap")  # As in "Bubo bubo".
        content = len(first.key) > 3 and not (species or first.has("@adj"))
        before = words[index - 1]
        label = len(first.key) == 1 and (before.has("@noun") or len(before.key) == 1)
        sure = not (label or first.has("@emphatic")) and (
            content or sentence.lexicon.is_function_word(first.key)
        )
        yield sentence.finding(
            range(index, index + 2),
            sentence.forms[index],
            kind="typo",
            rule=DOUBLED_WORD,
            message="RULE.doubled",
            confidence=LIKELY if sure else DOUBTFUL,
        )


def spacing(sentence: Sentence) -> Iterator[Finding]:
    """Stray and missing spaces. A finding covers only the gap and its mark, never a word."""
    tokens = sentence.tokens
    if not _ODD_GAP.search(sentence.text, tokens[0].start, tokens[-1].end):
        return
    for index in range(1, len(tokens) - 1):
        token = tokens[index]
        if token.kind == "word":
            repair = _double_space(sentence, index)
        elif token.kind == "opaque":
            repair = _run_on(sentence, token)
        else:
            repair = _stray_space(sentence, index) or _cramped_comma(sentence, index)
        if repair:
            notice = Notice(f"RULE.{repair.message}")
            span = Span(sentence.paragraph_id, repair.start, repair.end)
            yield Finding(SPACING, "typo", span, notice, repair.fix, "error", confidence=LIKELY)


def _gap(sentence: Sentence, index: int) -> str:
    """What lies between this token and the next."""
    return sentence.text[sentence.tokens[index].end : sentence.tokens[index + 1].start]


def _is_spaces(gap: str) -> bool:
    """A no-break or thin space was put there on purpose, so it does not count."""
    return set(gap) == {" "}


def _double_space(sentence: Sentence, index: int) -> _Repair | None:
    """Exactly two: more than that is somebody's layout."""
    left, word = sentence.tokens[index - 1 : index + 1]
    if word.start - left.end != 2 or _gap(sentence, index - 1) != "  ":
        return None
    inside = left.kind == "word" or left.text == ","
    return _Repair(left.end, word.start, " ", "space_double") if inside else None


def _stray_space(sentence: Sentence, index: int) -> _Repair | None:
    left, mark, right = sentence.tokens[index - 1 : index + 2]
    if mark.text in "(¿¡":
        stray = _is_spaces(_gap(sentence, index)) and right.kind == "word"
        smiley = left.text in (":", ";")
        return (
            _Repair(mark.start, right.start, mark.text, "space_after")
            if stray and not smiley
            else None
        )
    if left.kind != "word" or not _is_spaces(_gap(sentence, index - 1)):
        return None
    # A blank to fill in, or a word with its letters spread out.
    if len(left.text) == 1 or sentence.words[index - 1].has("@prep", "@article"):
        return None
    last, spaced = not right.text, not sentence.touches_next(index)
    if mark.text == "," and right.kind == "word" and not spaced:
        return _Repair(left.end, mark.end, ", ", "space_before")
    # Inside a sentence a closing mark is being mentioned, as in "type ? for help".
    in_place = (
        last if mark.text in ".!?" else mark.text in ",;:)" and (last or spaced or mark.text == ")")
    )
    return _Repair(left.end, mark.end, mark.text, "space_before") if in_place else None


def _cramped_comma(sentence: Sentence, index: int) -> _Repair | None:
    left, mark, right = sentence.tokens[index - 1 : index + 2]
    if mark.text not in ",;" or left.kind != "word" or left.end != mark.start:
        return None
    if mark.end != right.start or _joins_values(sentence, index):
        return None
    if right.text == mark.text and not sentence.touches_next(index + 1):
        return _Repair(mark.start, right.end, mark.text, "doubled_mark")
    plural = left.text.isupper() and len(right.text) == 1  # As in "ONG,s".
    subscript = len(right.text) <= 2 and not sentence.lexicon.is_function_word(right.text.lower())
    missing = right.kind == "word" and len(left.text) > 1 and not (plural or subscript)
    return _Repair(mark.start, mark.end, f"{mark.text} ", "space_missing") if missing else None


def _joins_values(sentence: Sentence, comma: int) -> bool:
    """Whether the comma is one of a row without spaces, as in a line of CSV."""
    forms = sentence.forms
    others = (other for other in (comma - 2, comma + 2) if 0 < other < len(forms) - 2)
    in_row = any(forms[other] == forms[comma] and sentence.touches_next(other) for other in others)
    return in_row or len(forms) <= 5


def _run_on(sentence: Sentence, token: Token) -> _Repair | None:
    """A full stop with no space after it, which makes two sentences look like a file name."""
    joined = _RUN_ON.fullmatch(token.text)
    lexicon = sentence.lexicon
    if not (joined and lexicon.knows(joined[1]) and lexicon.is_function_word(joined[2].lower())):
        return None
    stop = token.start + joined.end(1)
    return _Repair(stop, stop + 1, ". ", "space_missing")
