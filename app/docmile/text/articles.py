"""Fits the article, elision and contraction before a term to the term that replaces it."""

import re
from collections.abc import Sequence, Set
from functools import cache
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from docmile.messages import Language
from docmile.text.letters import match_case, normalise
from docmile.text.lexicon import FORMS, GenderNumber, Lexicon, Paradigm, Word, forms_of, lexicon
from docmile.text.resources import Data, Pairs, load
from docmile.text.tokens import Token, tokenize

_REACH = 80
"""How many characters on each side of the term are read."""
_QUOTES = '«“"‘'


class _Variant(Data):
    """The forms that some words take before a sound, such as ``de>d'``."""

    forms: Pairs
    before: re.Pattern[str]
    """How the next word begins."""
    only: str = "@word"
    unless: str = "@unelided"

    def applies(self, following: Word) -> bool:
        fits = following.has(self.only) and not following.has(self.unless)
        return fits and self.before.match(following.key) is not None


class _Articles(Data):
    variant: tuple[_Variant, ...] = ()
    contractions: dict[str, tuple[str, str]] = {}  # noqa: RUF012
    agreeing: tuple[tuple[str, str, str, str], ...] = ()
    """Further words that agree with a term, listed as the ``determiners`` of ``words.toml``."""


@cache
def _articles(language: Language) -> _Articles:
    return load(_Articles, f"{language}/articles.toml")


class Fitted(NamedTuple):
    """A new term with the words before it, to be written from ``start`` to the old term's end."""

    start: int
    text: str
    doubtful: bool
    """The gender was guessed, or words that were not mended may now disagree with the term."""


def fit_article(text: str, start: int, end: int, new: str, language: Language) -> Fitted:
    """What to write so that ``new`` replaces ``text[start:end]`` and the phrase stays correct.

    "Del Contractista" with "Empresa" gives "De l'Empresa". If no word before the term changes,
    the result starts where the term does.
    """
    known = lexicon(language, None)
    offset = max(start - _REACH, 0)
    tokens = tokenize(text[offset : end + _REACH])
    before = [token for token in tokens if token.end <= start - offset]
    after = [_read(token.text, known) for token in tokens if token.start >= end - offset]
    old_tokens, new_tokens = tokenize(text[start:end]), tokenize(new)
    if not (old_tokens and new_tokens):
        return Fitted(start, new, doubtful=False)
    old, head = _read(old_tokens[0].text, known), _read(new_tokens[0].text, known)
    if old.key == head.key:
        return Fitted(start, new, doubtful=False)
    quote = before.pop().text if before and before[-1].text in _QUOTES else ""
    lead = _lead(before, known)
    written = [normalise(token.text).lower() for token in lead]
    had = _forms_shown(written, old, known)
    agreed, doubtful = _agreed(_spelt_out(written, old, language), had, head, known)
    doubtful |= _disagrees(after, had, forms_of(head))
    doubtful &= not (old.key.isdigit() and head.key.isdigit())  # "El 24 d'abril" has no gender.
    fitted = _joined(agreed, head, language)
    if written == fitted:
        return Fitted(start, new, doubtful)
    # Initials may be read as a word or letter by letter.
    doubtful |= new_tokens[0].text.isupper() and not head.has("@known")
    pairs = zip(written[:-1], fitted[:-1], strict=False)
    kept = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    first = offset + lead[kept].start
    apostrophe = "’" if "’" in text else "'"
    words = "".join(word if word.endswith("'") else f"{word} " for word in fitted[kept:])
    # A lone "L'" or "A" does not tell a first capital from a line in capitals.
    model = text[first:end] if new.isupper() else text[first]
    return Fitted(first, match_case(words, model).replace("'", apostrophe) + quote + new, doubtful)


def _read(written: str, known: Lexicon) -> Word:
    return known.word(written.lower())


def _paradigm(key: str, known: Lexicon) -> Paradigm | None:
    rows = (row for row in _articles(known.language).agreeing if key in row)
    row = next(rows, None)
    return dict(zip(FORMS, row, strict=True)) if row else known.paradigms.get(key)


def _lead(before: Sequence[Token], known: Lexicon) -> Sequence[Token]:
    """The determiners and adjectives before the term, and the word that they may merge with."""
    words = [*takewhile(lambda token: token.kind == "word", reversed(before))]
    count = 0
    for position, token in enumerate(words, 1):
        word = _read(token.text, known)
        if _paradigm(word.key, known) or word.has("@prenominal"):
            count = position
        elif count or position > 1 or not word.has("@part"):
            break
        if word.has("@contraction"):
            return words[:count][::-1]
    if count and count < len(words) and not _read(words[count].text, known).has("@prep"):
        count -= 1
    return words[: count + 1][::-1]


def _spelt_out(written: Sequence[str], old: Word, language: Language) -> list[str]:
    """The words without contractions, and as they are when no sound changes them."""
    data, known = _articles(language), lexicon(language, None)
    words = [part for word in written for part in data.contractions.get(word, (word,))]
    following = [*map(known.word, words[1:]), old]
    for index, word in enumerate(words):
        sources = (
            plain
            for variant in data.variant
            for plain, form in variant.forms
            if form == word and (word.endswith("'") or variant.applies(following[index]))
        )
        words[index] = next(sources, word)
    return words


def _forms_shown(written: Sequence[str], old: Word, known: Lexicon) -> Set[GenderNumber]:
    """The genders and numbers that the old term may have had. Its determiners decide."""
    shown = set(FORMS)
    for word in written:
        if paradigm := _paradigm(word, known):
            shown &= {form for form in FORMS if paradigm.get(form) == word}
    own = forms_of(old)
    return own if old.has("@stressed_a") else shown & own or shown or set(FORMS)


def _agreed(
    words: Sequence[str], had: Set[GenderNumber], new: Word, known: Lexicon
) -> tuple[Sequence[str], bool]:
    """The words in the gender and number of the new term, and whether those are in doubt."""
    paradigms = [_paradigm(word, known) for word in words]
    if not any(paradigms):
        return words, False
    possible = forms_of(new)
    form = min(possible or had, key=lambda one: (one not in had, FORMS.index(one)))
    agreed = [
        paradigm.get(form) if paradigm else _inflected(word, form, known)
        for word, paradigm in zip(words, paradigms, strict=True)
    ]
    if None in agreed:
        return words, True
    guessed = len(possible) != 1 and len(possible & had) != 1
    renumbered = all(one.number != form.number for one in had)
    return list(filter(None, agreed)), guessed or renumbered


def _inflected(key: str, form: GenderNumber, known: Lexicon) -> str | None:
    word = known.word(key)
    return known.inflect(word, form) if word.has("@nominal") else key


def _disagrees(after: Sequence[Word], had: Set[GenderNumber], has: Set[GenderNumber]) -> bool:
    """Whether an adjective, next to the term or after a copula, fits only the old one."""
    rest = list(takewhile(lambda word: word.key not in ".;", after))
    starts = [0, *(index + 1 for index, word in enumerate(rest) if word.has("@copula"))]
    for start in starts if has else ():
        words = dropwhile(lambda word: word.has(",", "@adverb", "@degree", "@copula"), rest[start:])
        adjective = next(words, None)
        if adjective and adjective.has("@adj", "@part"):
            forms = forms_of(adjective)
            if forms & had and not forms & has:
                return True
    return False


def _joined(words: Sequence[str], head: Word, language: Language) -> list[str]:
    """The words as they are written before this one: elided first, and then contracted."""
    data, known = _articles(language), lexicon(language, None)
    sounded = list(words)
    for index, following in enumerate([*map(known.word, words[1:]), head][: len(words)]):
        forms = (
            dict(one.forms).get(sounded[index]) for one in data.variant if one.applies(following)
        )
        if not following.has("@article"):
            sounded[index] = next(filter(None, forms), sounded[index])
    merged = {parts: whole for whole, parts in data.contractions.items()}
    for index, pair in enumerate(pairwise(sounded)):
        if pair in merged:
            return [*sounded[:index], merged[pair], *sounded[index + 2 :]]
    return sounded
