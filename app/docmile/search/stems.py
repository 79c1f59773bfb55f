"""What the forms of a word, and the words of a family, have in common. All words here are bare."""

from functools import lru_cache

import Stemmer
from rapidfuzz.distance import Prefix

from docmile.messages import Language
from docmile.search.wording import wording
from docmile.text.dictionary import LONGEST_WORD

SHORTEST_ROOT = 4
_LONGEST_ENDING = 5


@lru_cache(maxsize=50_000)
def stem(word: str, language: Language) -> str:
    """Snowball's stem. A stemmer is cheap to make, and unsafe to share between threads."""
    if len(word) > LONGEST_WORD:
        return word[:LONGEST_WORD]
    known = wording(language)
    found: str = Stemmer.Stemmer(known.stemmer, 0).stemWord(word)
    # It cuts "consell" to "con", so three letters are a stem only before a known ending.
    is_plausible = len(found) >= SHORTEST_ROOT or word[len(found) :] in known.endings
    return found if is_plausible and len(found) >= 3 else word


@lru_cache(maxsize=50_000)
def roots(word: str, language: Language) -> frozenset[str]:
    """Its stem, and what is left without an inflection. Forms of one word share one of them."""
    known = wording(language)
    cuts = range(max(SHORTEST_ROOT, len(word) - _LONGEST_ENDING), len(word))
    root = next((word[:cut] for cut in cuts if word[cut:] in known.endings), word)
    for letters, usual in known.alternations:
        if root.endswith(letters):
            root = root.removesuffix(letters) + usual
    return frozenset({stem(word, language), root})


@lru_cache(maxsize=50_000)
def family_roots(word: str, language: Language) -> frozenset[str]:
    """Its roots, and those it may derive from: "prohibicion" from "prohib", "pierd" from "perd"."""
    own = roots(word, language)
    derived = (
        root.removesuffix(suffix) + base
        for suffix, base in wording(language).derivations
        for root in own
        if root.endswith(suffix)
    )
    return own.union(root for root in derived if len(root) >= SHORTEST_ROOT)


def are_kin(one: str, other: str) -> bool:
    """Stemmers miss derivations, and endings whose accent has been dropped."""
    shorter, longer = sorted((len(one), len(other)))
    shared = Prefix.similarity(one, other)
    is_prefix = shared == shorter >= SHORTEST_ROOT and longer - shared <= shared - 2
    return is_prefix or shared >= max(6, shorter - 1)
