"""A word of a question, and the words of a document that can stand for it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import Stemmer

from docmile.messages import Language
from docmile.search.wording import wording
from docmile.text.dictionary import LONGEST_WORD, frequencies
from docmile.text.letters import bare
from docmile.text.resources import Data, WordSet, load

KIN, SYNONYM = 0.8, 0.7
"""What a word of the same family, and one of like meaning, count for beside the word itself."""
_ROOT_LETTERS, _LONGEST_ENDING = 4, 5
_COMMONEST_ZIPF, _RAREST_ZIPF = 7.0, 2.5


class _Synonyms(Data):
    """``data/<language>/synonyms.toml``."""

    meanings: dict[str, WordSet]


@dataclass(frozen=True)
class Term:
    word: str
    """Bare, as are the words that it is compared with."""
    language: Language
    incidental: bool = False
    """Whether it need not be found: it may be the document's name for itself, or a vague word."""
    proper: bool = False
    """Whether it is a name or a number."""
    noun: bool = False
    """Whether it is a common noun, as far as an article before it tells."""

    @cached_property
    def rarity(self) -> float:
        """From 0.5 for the commonest words of the language up to 4.5."""
        known = frequencies(self.language)
        zipf = max(map(known.zipf, known.spellings(self.word)), default=0.0)
        return max(_COMMONEST_ZIPF - max(zipf, _RAREST_ZIPF), 0.5)

    def forms(self, words: Collection[str], language: Language) -> dict[str, float]:
        """Those words, of a text mostly in ``language``, that can stand for it, and how well."""
        if not self.word.isalpha():
            return {self.word: 1.0} if self.word in words else {}
        found: dict[str, float] = {}
        for written_in in {self.language, language}:
            synonyms = self._synonyms(written_in)
            for word in _beginning_like(words, synonyms):
                if _roots(word, written_in) & synonyms:
                    found[word] = SYNONYM
        own = _roots(self.word, self.language)
        for word in _beginning_like(words, own):
            if own & _roots(word, self.language):
                found[word] = 1.0
            elif word.isalpha() and (
                _are_kin(word, self.word)
                or _are_kin(stem(word, self.language), stem(self.word, self.language))
            ):
                found[word] = KIN
        return found

    def _synonyms(self, language: Language) -> set[str]:
        own = _roots(self.word, self.language)
        meanings = _roots_by_meaning(self.language).items()
        held = (meaning for meaning, roots in meanings if own & roots)
        return {root for meaning in held for root in _roots_by_meaning(language)[meaning]}


@lru_cache(maxsize=50_000)
def stem(word: str, language: Language) -> str:
    """The stem of a bare word. A stemmer is cheap to make, and unsafe to share between threads."""
    if len(word) > LONGEST_WORD:
        return word[:LONGEST_WORD]
    found: str = Stemmer.Stemmer(wording(language).stemmer, 0).stemWord(word)
    return found if len(found) >= 3 else word


@lru_cache(maxsize=50_000)
def _roots(word: str, language: Language) -> frozenset[str]:
    """Its stem, and what is left without an inflection. Forms of one word share one of them."""
    known = wording(language)
    cuts = range(max(_ROOT_LETTERS, len(word) - _LONGEST_ENDING), len(word))
    root = next((word[:cut] for cut in cuts if word[cut:] in known.endings), word)
    for letters, usual in known.alternations:
        if root.endswith(letters):
            root = root.removesuffix(letters) + usual
    return frozenset({stem(word, language), root})


@cache
def _roots_by_meaning(language: Language) -> Mapping[str, frozenset[str]]:
    meanings = load(_Synonyms, f"{language}/synonyms.toml").meanings
    return {
        meaning: frozenset(root for word in words for root in _roots(bare(word), language))
        for meaning, words in meanings.items()
    }


def _beginning_like(words: Iterable[str], stems: Iterable[str]) -> list[str]:
    """The few words that are worth stemming. A stemmer may change a stem's last letter."""
    roots = tuple({one[: min(max(len(one) - 1, 2), _ROOT_LETTERS)] for one in stems})
    return [word for word in words if word.startswith(roots)] if roots else []


def _shared(one: str, other: str) -> int:
    """How many letters two words begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def _are_kin(one: str, other: str) -> bool:
    """Stemmers miss derivations, cognates, and endings whose accent has been dropped."""
    shorter, longer = sorted((len(one), len(other)))
    shared = _shared(one, other)
    is_prefix = shared == shorter >= _ROOT_LETTERS and longer - shared <= shared - 2
    return is_prefix or shared >= max(6, shorter - 1)
