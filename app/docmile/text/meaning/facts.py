"""Facts that are lost, invented or altered."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from docmile.text.facts import FactSet, Quantity, read_facts
from docmile.text.meaning.difference import Difference, Snippet
from docmile.text.meaning.statement import ReadTerm, Statement

PERIODS = {"day": "period:0", "week": "period:1", "month": "period:2", "year": "period:5"}
"""The tag of the words for each unit of time, such as "yearly"."""
_FEW = 3
_REFERENCE = re.compile(r"\d{1,3}(?:\.\d\d?){1,3}")
_DIGITS = re.compile(r"\d+")


def changed(old: Statement, new: Statement) -> Iterator[Difference]:
    lost, gained = _missing(old, new), _missing(new, old)
    if _is_same_reference(lost, gained) or _is_same_reference(gained, lost):
        return
    translated = old.language != new.language
    for before, after in zip_longest(lost, gained):
        sides = [(term, other) for term, other in ((before, new), (after, old)) if term]
        if before and after and _is_same_share(before, after):
            continue
        altered = before and after and _kind(before) == _kind(after)
        if altered or not all(_can_go(term, other, translated) for term, other in sides):
            yield Difference("fact", _quote(old, before), _quote(new, after))


def _kind(term: ReadTerm) -> str | None:
    return term.fact.kind if term.fact else None


def _can_go(term: ReadTerm, other: Statement, translated: bool) -> bool:
    return _is_loose(term, other) or (translated and _is_translated_freely(term, other))


def _is_same_share(one: ReadTerm, other: ReadTerm) -> bool:
    """As "a quarter" and "la cuarta parte" are."""
    values = {t.fact.kind: t.fact.value for t in (one, other) if isinstance(t.fact, Quantity)}
    return round(values.get("fraction", 0) * values.get("ordinal", 0)) == 100


def _is_same_reference(whole: Sequence[ReadTerm], parts: Sequence[ReadTerm]) -> bool:
    """As "article 7.2" and "paragraph 2 of article 7" are."""
    numbers = sorted(f"#{float(n)}" for term in whole for n in _DIGITS.findall(term.word))
    is_reference = all(_REFERENCE.fullmatch(term.word) for term in whole)
    return bool(whole) and is_reference and numbers == sorted(term.stem for term in parts)


def _quote(statement: Statement, term: ReadTerm | None) -> Snippet | None:
    return statement.quote(term) if term else None


def _missing(one: Statement, other: Statement) -> list[ReadTerm]:
    written = {term.word for term in other.facts} if one.language == other.language else ()
    if all(term.word in written for term in one.facts):
        return []
    stated = FactSet(term.fact for term in other.facts if term.fact)
    missing = [term for term in one.facts if term.fact and not stated.states(term.fact)]
    # "Setanta Sports" is a name, which a translation leaves as it is.
    missing = [term for term in missing if not _is_copied_name(one, term, other)]
    return sorted(missing, key=lambda term: _is_loose(term, other))


def _is_copied_name(one: Statement, term: ReadTerm, other: Statement) -> bool:
    written = one.quote(term).text
    is_number = isinstance(term.fact, Quantity) and term.fact.in_words and written.istitle()
    return is_number and one.language != other.language and written in other.text


def _is_translated_freely(term: ReadTerm, other: Statement) -> bool:
    """Whether it is in another sentence, or is a count that one word can hold: "triennial"."""
    fact = term.fact
    if isinstance(fact, Quantity) and fact.in_words and not fact.unit and fact.value <= _FEW:
        return True
    return bool(fact and FactSet(read_facts(other.text, other.language)).states(fact))


def _is_loose(term: ReadTerm, other: Statement) -> bool:
    """Whether other words can say it: "both" for "the two", "yearly" for "once a year"."""
    fact = term.fact
    if not isinstance(fact, Quantity) or not fact.in_words or fact.restated:
        return False
    if fact.kind == "duration":
        return fact.value == 1 and PERIODS.get(fact.unit, "") in other.tags
    if fact.kind == "ordinal":
        return fact.value <= 2
    if fact.kind == "fraction":  # "Half" is also a part of a match or of a century.
        return fact.value == 50 and " " not in fact.text
    if fact.kind == "number" and fact.value in (100, 1000):  # "A few hundred", "centenars".
        return True
    return fact.value == 2 and not other.tags.keys().isdisjoint(("share:0", "multiple:0", "or"))
