"""A sentence or a few, as the rules see them. A *place* is the index of one of their terms."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

from docmile.messages import Language
from docmile.text.meaning.difference import Snippet
from docmile.text.meaning.sentence import SentenceTerms
from docmile.text.meaning.words import Term

_OPENERS = frozenset(':.«“")')
_LONGEST_NAME = 5
_LONGEST_SUBJECT = 12
_ROLE_REACH = _VERB_REACH = 4


class Statement:
    def __init__(self, text: str, language: Language, sentences: Sequence[SentenceTerms]) -> None:
        self.text = text
        self.language: Language = language
        self._sentences = sentences
        self.terms = terms = [*chain.from_iterable([one.terms for one in sentences])]
        self.stems = Counter([term.stem for term in terms])
        self.tags = Counter(chain.from_iterable([term.tags for term in terms]))
        self.said = [at for at, term in enumerate(terms) if term.says_something]
        """The places of the terms that are more than function words and marks."""
        self.facts = [at for at in self.said if terms[at].fact]

    @property
    def whole(self) -> Snippet | None:
        return self.quote(0, len(self.terms) - 1) if self.terms else None

    @cached_property
    def size(self) -> int:
        """How many of its terms are facts or words of content."""
        return len(self.facts) + sum([term.content for term in self.terms])

    @cached_property
    def words(self) -> set[str]:
        return {term.word for term in self.terms}

    @cached_property
    def kin(self) -> set[int | str]:
        return set().union(*[term.kin for term in self.terms])

    @cached_property
    def names(self) -> list[int]:
        """The places of the words with a capital that their position does not explain."""
        terms = self.terms
        capitals = [at for at, term in enumerate(terms) if term.capital]
        if capitals in ([], [0]) or (len(terms) > _LONGEST_NAME and self._is_upper()):
            return []
        firsts = {0, *accumulate([len(one.terms) for one in self._sentences])}
        return [
            at
            for at in capitals
            if at not in firsts
            and (terms[at].says_something or len(terms[at].word) == 1)
            and terms[at - 1].word not in _OPENERS
            and not (terms[at - 1].fact and at - 1 in firsts)
            and not terms[at - 1].word.startswith("⟨")
        ]

    def having(self, tag: str) -> list[int]:
        """The places of the terms with a tag."""
        if tag not in self.tags:
            return []
        return [at for at, term in enumerate(self.terms) if tag in term.tags]

    def has_like(self, term: Term) -> bool:
        """Whether it has the term of another text, or a word that can stand for it."""
        return term.stem in self.stems or not term.kin.isdisjoint(self.kin)

    def places_like(self, term: Term) -> list[int]:
        """The places of another text's term or, failing that, of words that can stand for it."""
        same = [at for at in self.said if self.terms[at].stem == term.stem]
        return same or [at for at in self.said if not self.terms[at].kin.isdisjoint(term.kin)]

    def governed_by(self, at: int) -> Term | None:
        """The verb or other word that a negation or a modal verb bears on."""
        said = (term for term in self.terms_after(at, _VERB_REACH) if term.says_something)
        return next((term for term in said if term.content or "filler" in term.tags), None)

    def may_have(self, *senses: str) -> bool:
        return any(sense in self.tags or f"{sense}?" in self.tags for sense in senses)

    def gained(self, other: "Statement", *tags: str) -> int:
        """How many more terms with these tags it has than the other."""
        mine, theirs = self.tags, other.tags
        return sum([max(mine[tag] - theirs.get(tag, 0), 0) for tag in tags if tag in mine])

    def brings(self, other: "Statement", tag: str) -> int:
        """How many of its terms with a tag are words that the other does not have."""
        return sum(self.terms[at].word not in other.words for at in self.having(tag))

    def denial_of(self, at: int, reach: int = 8) -> int | None:
        """The place of the negation that governs a term, if there is one earlier in its clause."""
        if "not" in self.tags:
            for place in self.before(at, reach):
                if "not" in self.terms[place].tags:
                    return place
                if "if" in self.terms[place].tags:
                    break
        if "none" in self.tags:
            return next(filter(self.denies_subject, self.before(at, _LONGEST_SUBJECT)), None)
        return None

    def denies_subject(self, at: int) -> bool:
        """Whether a word such as "ningún" opens a clause, and so denies it by itself."""
        if "none" not in self.terms[at].tags:
            return False
        return not any(term.says_something or term.role for term in self.terms_before(at, 8))

    def aside(self, at: int) -> tuple[int, int]:
        """The places of the commas around a term that stands alone, as in "5%, at least, of it".

        Such commas part nothing. For any other term, both are its own place.
        """
        first, last = self.before(at, 2).stop, at + 1
        around = [
            term.word for term in (*self.terms[first : first + 1], *self.terms[last : last + 1])
        ]
        alone = not any(term.says_something for term in self.terms[first + 1 : at])
        return (first, last) if alone and around == [",", ","] else (at, at)

    def role_of(self, at: int) -> str:
        """What the preposition before a term's phrase makes of it. A subject or object has none."""
        determined = False
        for place in self.before(at, _ROLE_REACH):
            term = self.terms[place]
            if term.role:
                return term.role
            # A word after an article is still the phrase's: "to the acting director".
            in_phrase = "filler" in term.tags or (
                place == at - 1 > 0 and "determiner" in self.terms[place - 1].tags
            )
            if term.says_something and (determined or not in_phrase):
                break
            determined = determined or "determiner" in term.tags
        return ""

    def after(self, at: int, most: int) -> range:
        """The places that follow one, up to the next pause."""
        terms, end = self.terms, at + 1
        limit = min(end + most, len(terms))
        while end < limit and not terms[end].pause:
            end += 1
        return range(at + 1, end)

    def before(self, at: int, most: int) -> range:
        """The places that precede one since the last pause, nearest first."""
        terms, end = self.terms, at - 1
        limit = max(end - most, -1)
        while end > limit and not terms[end].pause:
            end -= 1
        return range(at - 1, end, -1)

    def terms_after(self, at: int, most: int) -> list[Term]:
        return self.terms[at + 1 : self.after(at, most).stop]

    def terms_before(self, at: int, most: int) -> list[Term]:
        return self.terms[self.before(at, most).stop + 1 : at][::-1]

    def place_of(self, stem: str) -> int:
        return next(at for at, term in enumerate(self.terms) if term.stem == stem)

    def quote(self, *places: int) -> Snippet:
        """The text from the first of these places to the last."""
        start, end = self._spans[min(places)][0], self._spans[max(places)][1]
        return Snippet(start, end, self.text[start:end])

    def _is_upper(self) -> bool:
        return all(self.text[one.start : one.end].isupper() for one in self._sentences)

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        """Few statements are ever quoted, so their terms are found again when one is."""
        spans = []
        for end, _, terms in self._sentences:
            for term in terms:
                pieces = term.written.split()
                start = self.text.index(pieces[0], end)
                for piece in pieces:
                    end = self.text.index(piece, end) + len(piece)
                spans.append((start, end))
        return spans
