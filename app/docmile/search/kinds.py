"""Whether a sentence holds the kind of thing that a question asks for: a date, a price, a name."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from docmile.messages import Language
from docmile.search.questions import Question
from docmile.search.wording import Asks, wording
from docmile.search.words import words_of
from docmile.text.clauses import read_references
from docmile.text.facts import Fact, Identifier, Quantity, read_facts
from docmile.text.letters import bare

_PHONE = re.compile(r"\d(?:[ .()-]{0,2}\d){8}")
_NAME = r"[A-ZÀ-Ý]\w+"
_PERSON = re.compile(rf"(?<=[\w,:;)][ '’]){_NAME}|^{_NAME}(?: {_NAME}|$)")
_YEARS = range(1000, 2200)


def _is_year(fact: Fact) -> bool:
    return fact.kind == "number" and fact.text.isdecimal() and int(fact.text[:9]) in _YEARS


def _is_bare(fact: Fact) -> bool:
    return isinstance(fact, Quantity) and fact.kind == "number" and not _is_year(fact)


_FACTS: Mapping[Asks, Callable[[Fact], bool]] = {
    "email": lambda fact: isinstance(fact, Identifier) and fact.scheme == "email",
    "time": lambda fact: fact.kind == "time",
    "date": lambda fact: fact.kind in ("date", "time", "duration") or _is_year(fact),
    "duration": lambda fact: fact.kind == "duration",
    "percentage": lambda fact: fact.kind in ("percentage", "fraction"),
    "money": lambda fact: fact.kind == "amount",
    "count": lambda fact: fact.kind in ("duration", "fraction", "percentage") or _is_bare(fact),
    "quantity": lambda fact: fact.kind in ("amount", "percentage", "fraction") or _is_bare(fact),
}


def holds_kind(text: str, question: Question, language: Language, *, in_cell: bool = False) -> bool:
    """Whether a text in ``language`` has something of the kind that the question did not give.

    A cell may hold a bare number, because its unit is in a heading or understood.
    """
    asks, given = question.asks, words_of(question.text)
    if asks is None:
        return False
    if (field := wording(language).fields.get(asks)) and bare(text).startswith(f"{field}: "):
        return True
    text = _without_references(text)
    facts = read_facts(text, language)
    if fits := _FACTS.get(asks):
        is_figure = in_cell and asks in ("money", "percentage", "duration")
        found = [f.text for f in facts if fits(f) or (is_figure and f.kind == "number")]
    elif asks == "phone":
        found = _PHONE.findall(text)
    else:
        dates = [range(fact.start, fact.end) for fact in facts if fact.kind == "date"]
        names = (_place(language) if asks == "place" and not in_cell else _PERSON).finditer(text)
        found = [n[0].split()[-1] for n in names if not any(n.end() - 1 in d for d in dates)]
    return any(not words_of(one) <= given for one in found)


def defines(text: str, question: Question, language: Language) -> bool:
    """Whether a text defines what the question ends with, as in "Service: the cleaning"."""
    named = [re.escape(term.word) for term in question.terms if not term.incidental]
    if not named:
        return False
    term, known = r"\W+(?:\w{1,3}\W+){0,2}".join(named), wording(language)
    article, quote = r"(?:\w{1,3}\W+)?", r"[\"'”»*]*"
    opening = rf"^[\W\d]*{article}{term}{quote} ?:"
    before = rf"\b(?:{known.defined_before})\W+{article}{term}\b"
    after = rf"\b{term}{quote} (?:{known.defined_after})\b"
    return bool(re.search(f"{opening}|{before}|{after}", bare(text)))


@cache
def _place(language: Language) -> re.Pattern[str]:
    return re.compile(rf"(?:\b(?:{wording(language).place}) ?|: ){_NAME}")


def _without_references(text: str) -> str:
    """The 36 of "article 36" is no quantity."""
    for reference in read_references(0, text):
        _, start, end = reference.span
        text = text[:start] + " " * (end - start) + text[end:]
    return text
