"""The words of a text as a search compares them: in lower case and without accents."""

import re

from docmile.text.letters import bare

WORD = re.compile(r"[^\W_]+")

_WESTERN = "cp1252"
_BARE_FORMS = [bare(one) for one in bytes(range(256)).decode(_WESTERN, "replace")]
_BARE_LETTERS = "".join(one if one.isalnum() else " " for one in _BARE_FORMS).encode(_WESTERN)
_UNSEEN = bytes(code for code, one in enumerate(_BARE_FORMS) if not one)


def bare_words(text: str) -> list[str]:
    """The words of a text, bare. As bytes, most texts take a fifth of the time."""
    try:
        return text.encode(_WESTERN).translate(_BARE_LETTERS, _UNSEEN).decode(_WESTERN).split()
    except UnicodeEncodeError:
        return WORD.findall(bare(text))


def words_of(text: str) -> frozenset[str]:
    """The different words of a text, bare."""
    return frozenset(bare_words(text))
