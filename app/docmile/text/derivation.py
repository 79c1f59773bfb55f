"""Tells a well-made word that the dictionary lacks from a misspelt one."""

from docmile.text.lexicon import Lexicon

_COMMON_ROOT = 3.0
_SHORTEST_ROOT, _SHORTEST_PART = 4, 5
_LONG_ROOT = 8
"""A word this long is not what follows a prefix by chance, however rare it is."""


def is_derived(key: str, lexicon: Lexicon) -> bool:
    """Whether it is a known word with an affix: writers coin those faster than they are listed."""
    if lexicon.vocabulary.coinages.fullmatch(key):
        return True
    prefixes = lexicon.vocabulary.prefixes
    roots = [key.removeprefix(prefix) for prefix in prefixes if key.startswith(prefix)]
    if any(_is_common(r, lexicon) or (len(r) >= _LONG_ROOT and lexicon.knows(r)) for r in roots):
        return True
    bases = (
        word.removesuffix(suffix) + ending
        for word in (key, *roots)
        for suffix, ending in lexicon.vocabulary.derivations
        if word.endswith(suffix)
    )
    return any(len(base) >= _SHORTEST_ROOT and lexicon.knows(base) for base in bases)


def is_learned(key: str, lexicon: Lexicon) -> bool:
    """Whether it has the shape of a technical word, or is a compound that ends in a known one."""
    if lexicon.vocabulary.learned.fullmatch(key):
        return True
    cuts = range(_SHORTEST_ROOT - 1, len(key) - _SHORTEST_PART + 1)
    return any(_is_common(key[cut:], lexicon) for cut in cuts)


def _is_common(root: str, lexicon: Lexicon) -> bool:
    common = lexicon.frequencies.zipf(root) >= _COMMON_ROOT
    return common and len(root) >= _SHORTEST_ROOT and lexicon.knows(root)
