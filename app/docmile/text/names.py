"""Tells names and acronyms from words that merely start a sentence."""

from collections.abc import Iterable, Sequence

from docmile.text.letters import normalise
from docmile.text.tokens import Token, split_sentences, tokenize

_OPENERS = frozenset(":«“¿¡")
_LONGEST_LABEL = 40
"""After this many tokens without a word, the next one is as good as first."""


def opens(sentence: Sequence[Token], index: int) -> bool:
    """Whether a word may have a capital for its place alone: first, or after a colon or quote."""
    for before in range(index - 1, -1, -1):
        token = sentence[before]
        # The letter of a list item, as in "a) Text", does not use up the opening.
        if token.kind == "word" and sentence[before + 1].text != ")":
            return False
        if token.text in _OPENERS or index - before > _LONGEST_LABEL:
            return True
    return True


class NameEvidence:
    """Which words a document capitalises inside its sentences, and which it does not."""

    def __init__(self, sentences: Iterable[Sequence[Token]]) -> None:
        capitalised, lower = set(), set()
        for sentence in sentences:
            for index, token in enumerate(sentence):
                if token.text.islower():
                    lower.add(token.text)
                elif token.kind == "word" and not opens(sentence, index):
                    capitalised.add(token.text)
        self._capitalised = set(map(normalise, capitalised))
        self._lower = set(map(normalise, lower))

    @classmethod
    def of(cls, texts: Iterable[str]) -> "NameEvidence":
        return cls(sentence for text in texts for sentence in split_sentences(tokenize(text)))

    def is_name(self, sentence: Sequence[Token], index: int, *, known: bool) -> bool:
        """Whether a word with capitals, ``known`` to a dictionary or not, is a name or acronym."""
        word = normalise(sentence[index].text)
        if not opens(sentence, index) or not (len(word) == 1 or word[1:] == word[1:].lower()):
            return True
        if word.lower() in self._lower or (known and len(word.rstrip("'")) <= 3):
            return False
        following = sentence[index + 1].text if index + 1 < len(sentence) else ""
        return word in self._capitalised or (not known and following[:1].isupper())
