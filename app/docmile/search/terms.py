"""A word of a question, and the words of a document that can stand for it."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import extract

from docmile.messages import Language
from docmile.search.stems import SHORTEST_ROOT, are_kin, family_roots, roots, stem
from docmile.search.synonyms import roots_meaning
from docmile.search.wording import wording
from docmile.text.dictionary import frequencies

KIN, _SYNONYM = 0.8, 0.7
"""What a word of the same family, and one of like meaning or sound, count for beside the word."""
_ALIKE, _AS_ALIKE = 0.9, 0.03
"""The similarity that a lookalike needs, and how far it may be behind the likest."""
_MOST_ALIKE = 6
_COMMONEST_ZIPF, _RAREST_ZIPF = 7.0, 2.5


@dataclass(frozen=True)
class SearchTerm:
    word: str
    """Bare, as are the words that it is compared with."""
    language: Language
    meanings: frozenset[str]
    """Keys of ``synonyms.toml``."""
    incidental: bool = False
    """Whether it need not be found: it may be the document's name for itself, or a vague word."""
    proper: bool = False
    """Whether it is a name or a number."""
    noun: bool = False
    """Whether it is a common noun, as far as an article before it tells."""

    @cached_property
    def rarity(self) -> float:
        """From 0.5 for the commonest words of the language up to 4.5."""
        return max(_COMMONEST_ZIPF - max(self.zipf, _RAREST_ZIPF), 0.5)

    @cached_property
    def zipf(self) -> float:
        """How common it is in its language. 0 for a word that is not listed."""
        known = frequencies(self.language)
        return max(map(known.zipf, known.spellings(self.word)), default=0.0)


class TextVocabulary:
    """The different bare words of a text that is mostly in one language."""

    def __init__(self, words: Collection[str], language: Language) -> None:
        self._words, self._language = sorted(words), language

    def forms_of(self, term: SearchTerm) -> dict[str, float]:
        """The words that can stand for a term, and how well."""
        if not term.word.isalpha():
            found = dict.fromkeys(self._synonyms(term), _SYNONYM)
            return found | {word: 1.0 for word in self._beginning(term.word) if word == term.word}
        own = dict(self._relatives(term))
        is_strange = term.language != self._language or not (own or term.zipf)
        found = dict.fromkeys(self._synonyms(term), _SYNONYM)
        found |= dict.fromkeys(self._lookalikes(term) if is_strange else (), _SYNONYM)
        empty = wording(self._language).empty
        return {w: likeness for w, likeness in (found | own).items() if w not in empty}

    def _relatives(self, term: SearchTerm) -> Iterator[tuple[str, float]]:
        language = term.language
        own, family = roots(term.word, language), family_roots(term.word, language)
        for word in self._beginning_like(family):
            if own & roots(word, language):
                yield word, 1.0
            elif word.isalpha() and (
                family & family_roots(word, self._language)
                or are_kin(word, term.word)
                or are_kin(stem(word, self._language), stem(term.word, language))
            ):
                yield word, KIN

    def _synonyms(self, term: SearchTerm) -> Iterator[str]:
        for language in {term.language, self._language}:
            wanted = roots_meaning(term.meanings, language)
            yield from (w for w in self._beginning_like(wanted) if wanted & roots(w, language))

    def _lookalikes(self, term: SearchTerm) -> list[str]:
        """Its cognates in another language, or what a misspelt word was meant to be."""
        # A name that is one letter away is someone else's.
        if term.proper or len(term.word) < SHORTEST_ROOT:
            return []
        sound = _respelt(term.word, term.language)
        found = extract(
            sound,
            self._sounds,
            scorer=JaroWinkler.similarity,
            score_cutoff=_ALIKE,
            limit=_MOST_ALIKE,
        )
        return [self._words[at] for _, score, at in found if found[0][1] - score <= _AS_ALIKE]

    @cached_property
    def _sounds(self) -> Sequence[str]:
        return _respelt(" ".join(self._words), self._language).split(" ")

    def _beginning_like(self, stems: Iterable[str]) -> Iterator[str]:
        """The few words that are worth stemming. A stemmer may change a stem's last letter."""
        for start in {one[: min(max(len(one) - 1, 3), SHORTEST_ROOT)] for one in stems}:
            yield from self._beginning(start)

    def _beginning(self, start: str) -> Sequence[str]:
        first = bisect_left(self._words, start)
        return self._words[first : bisect_left(self._words, f"{start}\U0010ffff", first)]


def _respelt(text: str, language: Language) -> str:
    for letters, sound in wording(language).sounds:
        text = text.replace(letters, sound)
    return text
