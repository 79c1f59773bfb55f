"""Checks that a change alters no figure, date, address or negation by accident."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from functools import cache

from docmile.assistant.word_lists import word_lists
from docmile.errors import Refused
from docmile.messages import Language, Notice
from docmile.search.questions import wording
from docmile.text.letters import bare

_ADDRESS = re.compile(
    r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]»”\"']|(?<![\w.+-])[\w.+-]++@\w[\w.-]*\w"
    r"|(?<![\w.-])[\w-]++(?:\.[\w-]++)*?\.(?:com|org|net|cat|es|eu|io|edu|gov|uk)\b(?:/[\w/.-]*\w)?"
)
_FIGURE = re.compile(r"\d+(?:[.,:/]\d+|[ \u00a0\u202f]\d{3}(?!\d))*")
_SIGNED = re.compile(r"(?<!\w)[-−+](?=\d)|[%€$£]")
_WORD = re.compile(r"[^\W\d_]+(?:['’]t\b)?")
_MOST_NAMED = 3


def check_fix(before: str, after: str, language: Language) -> None:
    """Raises ``Refused`` if a fix alters any fact in its paragraph."""
    if differing := _differing(_ADDRESS.findall(before), _ADDRESS.findall(after)):
        raise Refused("FACT_CHANGED.link", what=_named(differing))
    for pattern in (_FIGURE, _SIGNED):
        old, new = pattern.findall(before), pattern.findall(after)
        if old != new:
            raise Refused("FACT_CHANGED.figure", what=_named(_differing(old, new) or old))
    old_words, new_words = _words(before), _words(after)
    lost, gained = old_words - new_words, new_words - old_words
    negations = word_lists().negations
    if sum(lost[word] - gained[word] for word in negations):
        raise Refused("FACT_CHANGED.negation", what=_named(negations & {*lost, *gained}))
    spelt, respelt = (_spelt_facts(language) & words.keys() for words in (lost, gained))
    swapped = respelt and not (spelt | respelt) <= word_lists().same_number
    if spelt and (swapped or not gained):
        written = {w for w in _WORD.findall(f"{before} {after}") if bare(w) in spelt | respelt}
        raise Refused("FACT_CHANGED.figure", what=_named(written))


def fact_warnings(
    before: str, after: str, instruction: str, *, known: Container[str] = (), removes: bool = False
) -> list[Notice]:
    """For figures and addresses that are lost or invented, unless the instruction names them.

    Each figure that the instruction gives may take the place of another. One in ``known`` may be
    added, but may not take another's place.
    """
    old, new, named = figures_in(before), figures_in(after), figures_in(instruction)
    lost = [text for key, text in old.items() if key not in new and key not in named]
    gained = [key for key in new if key not in old]
    only_adds = old.keys() <= new.keys()
    invented = [new[key] for key in gained if not (key in named or (only_adds and key in known))]
    warnings = [Notice("FACT_INVENTED", what=_named(invented))] if invented else []
    spare = sum(key in named for key in gained) - sum(key in named for key in old if key not in new)
    if len(lost) > max(spare, 0) and not removes:
        warnings.append(Notice("FACT_LOST", what=_named(lost)))
    return warnings


def figures_in(text: str) -> dict[str, str]:
    """Addresses, and figures by their digits alone, since 1.500 is 1,500 in English."""
    figures = _FIGURE.findall(_ADDRESS.sub(" ", text))
    by_digits = {re.sub(r"\D", "", figure): figure for figure in figures}
    return {address: address for address in _ADDRESS.findall(text)} | by_digits


def _words(text: str) -> Counter[str]:
    return Counter(re.sub("['’]", "", word) for word in _WORD.findall(bare(text)))


@cache
def _spelt_facts(language: Language) -> frozenset[str]:
    known = wording(language)
    dates = f"{known.dates.months} {known.dates.weekdays}".split()
    return frozenset(map(bare, (*dates, *known.quantities.numbers)))


def _differing(old: list[str], new: list[str]) -> list[str]:
    return [*(Counter(old) - Counter(new)), *(Counter(new) - Counter(old))]


def _named(things: Iterable[str]) -> str:
    return ", ".join(sorted(thing[:80] for thing in things)[:_MOST_NAMED])
