"""A sentence or a few, read as the terms that the rules compare."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import chain

from docmile.messages import Language
from docmile.text.facts import DecimalMark, Fact, Quantity, read_facts
from docmile.text.folding import fold
from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.words import meaning_words

_PIECE = re.compile(r"⟨[^⟨⟩]*+⟩|\w[\w·\u00ad\u0300-\u036f]*+(?:['’]t\b)?|[,;:().«“\"]")
_OPENERS = frozenset(':.«“")')
_LONGEST_NAME = 5
_NO_TAGS: frozenset[str] = frozenset()
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# As in "annex II" and "segle xix". "I" alone is a word.
_ROMAN = {"X" * (value // 10) + _ROMAN_UNITS[value % 10]: value for value in range(2, 40)}
_ROMAN |= {numeral.lower(): value for numeral, value in _ROMAN.items() if value > 10}


@dataclass(slots=True, eq=False)
class ReadTerm:
    """A word, a known phrase, a fact or a pause: its place in the whole text, and its ``Entry``."""

    start: int
    end: int
    word: str
    stem: str
    tags: frozenset[str] = _NO_TAGS
    sides: tuple[str, ...] = ()
    content: bool = False
    says_something: bool = True
    pause: bool = False
    party: bool = False
    capital: bool = False
    name: bool = False
    """Whether it has a capital that its place does not explain."""
    fact: Fact | None = None


class Statement:
    """The terms of part of a text."""

    def __init__(self, text: str, language: Language, terms: Sequence[ReadTerm]) -> None:
        self.text = text
        self.language: Language = language
        self.terms = terms
        self.stems = Counter([term.stem for term in terms])
        self.tags = Counter(chain.from_iterable([term.tags for term in terms]))
        self.facts = [term for term in terms if term.fact]

    @property
    def whole(self) -> Snippet | None:
        return self.quote(self.terms[0], self.terms[-1]) if self.terms else None

    @cached_property
    def words(self) -> set[str]:
        return {term.word for term in self.terms}

    def having(self, tag: str) -> list[int]:
        """The indices of the terms with a tag."""
        if tag not in self.tags:
            return []
        return [index for index, term in enumerate(self.terms) if tag in term.tags]

    def may_have(self, *senses: str) -> bool:
        return any(sense in self.tags or f"{sense}?" in self.tags for sense in senses)

    def gained(self, other: "Statement", *tags: str) -> int:
        """How many more terms with these tags it has than the other."""
        mine, theirs = self.tags, other.tags
        return sum([max(mine[tag] - theirs.get(tag, 0), 0) for tag in tags if tag in mine])

    def brings(self, other: "Statement", tag: str) -> int:
        """How many of its terms with a tag are words that the other does not have."""
        return sum(self.terms[at].word not in other.words for at in self.having(tag))

    def denial_of(self, index: int, reach: int = 8) -> ReadTerm | None:
        """The negation that governs a term, if there is one earlier in its clause."""
        if "not" not in self.tags:
            return None
        return next((t for t in self.clause_before(index, reach) if "not" in t.tags), None)

    def role_of(self, index: int) -> str:
        """What the preposition before a term makes of it. A subject or an object has none."""
        for term in self.clause_before(index, 3):
            if role := next((tag for tag in term.tags if tag.startswith("role ")), ""):
                return role
            if "function" not in term.tags:
                break
        return ""

    def clause_after(self, index: int, most: int) -> list[ReadTerm]:
        """The terms that follow one, up to the next pause."""
        return _until_pause(self.terms[index + 1 : index + 1 + most])

    def clause_before(self, index: int, most: int) -> list[ReadTerm]:
        """The terms that precede one since the last pause, nearest first."""
        return _until_pause(reversed(self.terms[max(index - most, 0) : index]))

    def quote(self, first: ReadTerm, last: ReadTerm | None = None) -> Snippet:
        end = (last or first).end
        return Snippet(first.start, end, self.text[first.start : end])


def _until_pause(terms: Iterable[ReadTerm]) -> list[ReadTerm]:
    found = []
    for term in terms:
        if term.pause:
            break
        found.append(term)
    return found


def read_terms(
    text: str, start: int, end: int, language: Language, mark: DecimalMark | None
) -> list[ReadTerm]:
    """The terms of the sentence in this range of a text."""
    terms: list[ReadTerm] = []
    at = start
    for fact in read_facts(text[start:end], language, mark):
        _add_words(terms, text, at, start + fact.start, language)
        at = start + fact.end
        terms.append(_of_fact(fact, start + fact.start, at, language))
    _add_words(terms, text, at, end, language)
    if len(terms) > _LONGEST_NAME and text[start:end].isupper():
        for term in terms:
            term.name = False
    return terms


def _of_fact(fact: Fact, start: int, end: int, language: Language) -> ReadTerm:
    """Its stem leaves out the unit, which a list gives only once: "888 and 937 euros"."""
    stem = f"#{float(str(fact.key[1]))}" if isinstance(fact, Quantity) else f"#{fact.key}"
    term = ReadTerm(start, end, fold(fact.text), stem, fact=fact)
    if fact.kind == "ordinal":  # "First" is also the opposite of "last".
        term.sides = meaning_words(language).entry(term.word).sides
        term.tags = frozenset(term.sides)
    return term


def _add_words(terms: list[ReadTerm], text: str, start: int, end: int, language: Language) -> None:
    known = meaning_words(language)
    pieces = list(_PIECE.finditer(text, start, end))
    entries = [known.entry(piece[0]) for piece in pieces]
    words = [*(entry.word for entry in entries), ""]
    opens = not terms or (len(terms) == 1 and terms[0].fact is not None)
    done = 0
    for at, entry in enumerate(entries):
        if at < done:
            continue
        first, last = pieces[at].span()
        if (entry.word, words[at + 1]) in known.phrase_openings:
            done = at + known.phrase_length(entries, at)
            last = pieces[done - 1].end()
            entry = known.entry(" ".join(piece[0] for piece in pieces[at:done]))
        if roman := _ROMAN.get(text[first:last]):
            numeral = Quantity(0, 0, entry.word, "ordinal", Decimal(roman))
            terms.append(_of_fact(numeral, first, last, language))
        elif entry.tags or entry.says_something or entry.pause:
            name = entry.capital and not opens and (entry.says_something or last - first == 1)
            terms.append(ReadTerm(first, last, *entry, name))
        opens = entry.word in _OPENERS or (opens and not entry.word[:1].isalnum())
