"""Tells names and acronyms from words that merely start a sentence."""

from collections.abc import Iterable, Sequence

from docmile.text.letters import normalise
from docmile.text.tokens import Token, split_sentences, tokenize

_OPENERS = frozenset(":«“¿¡")


def opening_positions(sentence: Sequence[Token]) -> set[int]:
    """The words that may have a capital for their place alone: first, or after a colon or quote."""
    positions = set()
    opening = True
    for index, token in enumerate(sentence):
        if token.kind == "word":
            if opening:
                positions.add(index)
            # The letter of a list item, as in "a) Text", does not use up the opening.
            opening = opening and index + 1 < len(sentence) and sentence[index + 1].text == ")"
        elif token.text in _OPENERS:
            opening = True
    return positions


class NameEvidence:
    """Which words a document capitalises inside its sentences, and which it does not."""

    def __init__(self, sentences: Iterable[Sequence[Token]]) -> None:
        capitalised, lower = set(), set()
        for sentence in sentences:
            openings = opening_positions(sentence)
            for index, token in enumerate(sentence):
                if token.text.islower():
                    lower.add(token.text)
                elif token.kind == "word" and index not in openings:
                    capitalised.add(token.text)
        self._capitalised = set(map(normalise, capitalised))
        self._lower = set(map(normalise, lower))

    @classmethod
    def of(cls, texts: Iterable[str]) -> "NameEvidence":
        return cls(sentence for text in texts for sentence in split_sentences(tokenize(text)))

    def is_name(self, sentence: Sequence[Token], index: int, *, opens: bool, known: bool) -> bool:
        """Whether a word with capitals is probably a name or acronym.

        ``opens`` says that its place explains a first capital, ``known`` that a dictionary has it.
        """
        word = normalise(sentence[index].text)
        if not opens or not (len(word) == 1 or word[1:] == word[1:].lower()):
            return True
        if word.lower() in self._lower or (known and len(word.rstrip("'")) <= 3):
            return False
        following = sentence[index + 1].text if index + 1 < len(sentence) else ""
        return word in self._capitalised or (not known and following.istitle())
