"""Finds a party's name or legal form written in two ways, and points at the rarer."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docmile.checks.consistency.shared import COMMON, finding
from docmile.checks.finding import Finding
from docmile.checks.registry import CheckInput
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.folding import FoldedText, fold
from docmile.text.resources import Cue, Data, WordSet, pooled


class _NameWords(Data):
    forms: WordSet
    honorifics: Cue


_WORDS = pooled(_NameWords, "consistency.toml", "names")
_FORMS = {form: group.split("/")[0] for group in _WORDS.forms for form in group.split("/")}
_FORM = re.compile(
    r"(?<=[\w,] )(?=[A-Z])(?i:{})(?![\w-]|\.\w)".format(
        "|".join(
            f"(?P<{form}>{'[. ]{0,2}'.join(form) if len(form) <= 4 else form.replace('_', ' ')})"
            for form in sorted(_FORMS, key=lambda form: (-len(form), form))
        )
    )
)
_WORD = r"[A-ZÀ-Ý][\w\u0300-\u036f·&-]{0,30}+"
_CAPITALISED = re.compile(rf"(?<![\w-]){_WORD}")
_NAME_BEFORE = re.compile(rf"(?<![\w-])((?:{_WORD} (?:{COMMON.of.pattern} ?)?)?{_WORD}),? $")
_PERSON = re.compile(rf"\.?\s({_WORD}(?: {_WORD}){{0,2}})")
_OWN_STOP = re.compile(r"(?<=\.\w)\.|\.(?=[,;)]| [a-z(])")
"""The full stop of "S.A." or "Inc.", which is not the sentence's."""
_SHORTEST_MISSPELT = 6


class _Company(NamedTuple):
    span: Span
    text: str
    words: tuple[str, ...]
    """The last two capitalised words of the name, and anything between them, folded."""
    form: str


def check(given: CheckInput) -> Iterator[Finding]:
    companies = list(_companies(given))
    yield from _two_forms(companies)
    yield from _misspelt(given, [*_people(given), *(company.span for company in companies)])


def _people(given: CheckInput) -> Iterator[Span]:
    for id_, words in given.facts.folded.items():
        if _WORDS.honorifics.search(words):
            source = FoldedText(given.texts[id_])
            for title in _WORDS.honorifics.finditer(words):
                if name := _PERSON.match(source.original, source.place(*title.span())[1]):
                    yield Span(id_, *name.span(1))


def _companies(given: CheckInput) -> Iterator[_Company]:
    for id_ in given.facts.folded:
        text = given.texts[id_].replace("\u00a0", " ")
        for form in _FORM.finditer(text):
            name = _NAME_BEFORE.search(text, max(form.start() - 80, 0), form.start())
            # In "Use Limited To…" and "Acme Corporation Ltd", the word is no legal form.
            if name and form.lastgroup and not _CAPITALISED.match(text, form.end() + 1):
                end = form.end() + bool(_OWN_STOP.match(text, form.end()))
                span, words = Span(id_, name.start(), end), tuple(fold(name[1]).split())
                yield _Company(span, text[name.start() : end], words, _FORMS[form.lastgroup])


def _two_forms(companies: Sequence[_Company]) -> Iterator[Finding]:
    """A suggestion, since "Acme SL" and "Acme SA" may be two companies of one group."""
    groups: dict[tuple[str, str], list[_Company]] = {}
    for company in companies:
        groups.setdefault((company.words[0], company.words[-1]), []).append(company)
    for group in groups.values():
        [(commonest, _)] = Counter((one.words, one.form) for one in group).most_common(1)
        usual = next(one for one in group if (one.words, one.form) == commonest)
        for one in group:
            if (one.words, one.form) != commonest:
                yield _finding(one.span, one.text, usual.span, usual.text)


def _misspelt(given: CheckInput, names: Sequence[Span]) -> Iterator[Finding]:
    """A word of a name that is used once, and is one letter from a word of a name used more."""
    named = {
        fold(word[0]): (Span(span.paragraph_id, *word.span()), word[0])
        for span in reversed(names)
        for word in _CAPITALISED.finditer(given.texts[span.paragraph_id], span.start, span.end)
        if len(word[0]) >= _SHORTEST_MISSPELT
    }
    if len(named) < 2:
        return
    uses = Counter(
        fold(word) for text in given.texts.values() for word in _CAPITALISED.findall(text)
    )
    usual = {near: word for word in named if uses[word] > 1 for near in _one_letter_less(word)}
    for word in (word for word in named if uses[word] == 1):
        meant = next(filter(None, map(usual.get, _one_letter_less(word))), None)
        # "Antonio" and "Antonia", or "Daniel" and "Daniela", are two people.
        if meant and meant[:-1] != word[:-1] and not meant.startswith(word) and word[:-1] != meant:
            yield _finding(*named[word], *named[meant])


def _one_letter_less(word: str) -> list[str]:
    return [word, *(word[:place] + word[place + 1 :] for place in range(1, len(word)))]


def _finding(span: Span, text: str, usual_span: Span, usual: str) -> Finding:
    notice = Notice("TWO_NAMES", found=text, usual=usual)
    return finding("party-name", span, notice, [usual_span], usual, certain=False)
