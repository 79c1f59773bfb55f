"""Styled text cut into words, for diffs that a person would recognise."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import regex

from docmile.document import Style, fold
from docmile.document.folding import INVISIBLE
from docmile.document.matching import UNSPACED
from docmile.edits.content import Content, Piece, text_of

SENTENCE_ENDS = (".", "!", "?", "…")

# Scripts written without spaces have no words to keep whole, so each character is one.
_LETTER = rf"[\w--[{UNSPACED}]]"
_WORD = rf"(?:(?={_LETTER})\X)+"
_TOKEN = regex.compile(rf"{_WORD}(?:(?:·|[{INVISIBLE}]+){_WORD})*|\X", regex.V1)
_IS_LETTER = regex.compile(_LETTER, regex.V1)
_GRAPHEME = regex.compile(r"\X")

# Most text has no character that joins another, and for that the standard library is far quicker.
_JOINING = re.compile("[^\x00-\xac\xae-\u02ff\u2010-\u2027\u20ac]")
_SIMPLE_TOKEN = re.compile(r"\w+(?:·\w+)*|.", re.DOTALL)


class StyledToken(NamedTuple):
    """A word, one other grapheme, an object or a newline."""

    text: str
    pieces: Content
    """More than one where the style changes inside a word."""

    @property
    def style(self) -> Style:
        """That of most of its letters."""
        return max(self.pieces, key=lambda piece: len(piece.text)).style

    @property
    def is_object(self) -> bool:
        return self.pieces[0].object_size is not None

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()

    @property
    def key(self) -> str:
        """Equal for tokens that a reader cannot tell apart."""
        return fold(self.text)


def split_words(text: str) -> list[str]:
    return (_TOKEN if _JOINING.search(text) else _SIMPLE_TOKEN).findall(text)


def graphemes(text: str) -> Sequence[str]:
    return _GRAPHEME.findall(text) if _JOINING.search(text) else text


def is_plain_word(text: str) -> bool:
    """Whether it is one word, in which every character is a grapheme and has no look-alike."""
    return text.isalnum() and max(text) < "\u0250"


def is_letter(character: str) -> bool:
    """Whether a character makes one word with a letter beside it. False for the empty string."""
    if character < "\u0300":
        return character.isalnum() or character == "_"
    return _IS_LETTER.match(character) is not None


def word_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The offsets, moved outwards over any letters that touch them."""
    while start and is_letter(text[start - 1]):
        start -= 1
    while is_letter(text[end : end + 1]):
        end += 1
    return start, end


def tokenize(pieces: Iterable[Piece]) -> list[StyledToken]:
    tokens: list[StyledToken] = []
    stretch: list[Piece] = []
    for piece in pieces:
        if piece.object_size is None and piece.layout is None:
            stretch.append(piece)
        else:
            tokens += _words(stretch)
            tokens.append(StyledToken(piece.text, (piece,)))
            stretch = []
    return tokens + _words(stretch)


def _words(pieces: Sequence[Piece]) -> list[StyledToken]:
    words = split_words(text_of(pieces))
    if len(pieces) == 1:
        return [StyledToken(word, (Piece(word, pieces[0].style),)) for word in words]
    return list(map(StyledToken, words, cut(pieces, map(len, words))))


def cut(pieces: Iterable[Piece], lengths: Iterable[int]) -> Iterator[Content]:
    """The content in parts of the given lengths, which count code points."""
    source, piece, used = iter(pieces), Piece(""), 0
    for length in lengths:
        part = []
        while length:
            if used == len(piece.text):
                piece, used = next(source), 0
            text = piece.text[used : used + length]
            part.append(Piece(text, *piece[1:]))
            used, length = used + len(text), length - len(text)
        yield tuple(part)


def side_by_side(*contents: Content) -> Iterator[tuple[Piece, ...]]:
    """The same text in several styles, cut wherever any of them changes."""
    edges = sorted({0, *(e for side in contents for e in accumulate(len(p.text) for p in side))})
    lengths = [end - start for start, end in pairwise(edges)]
    for parts in zip(*(cut(side, lengths) for side in contents), strict=True):
        yield tuple(piece for (piece,) in parts)
