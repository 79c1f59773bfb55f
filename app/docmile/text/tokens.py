"""Splits text into tokens and sentences. Offsets count code points of the text as given."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from docmile.text.letters import INVISIBLE, normalise, word_keys
from docmile.text.resources import Data, WordSet, pooled

TokenKind = Literal["word", "number", "mark", "opaque"]

# Words are bounded, so that an endless one is opaque and costs no more than its length.
_LETTERS = rf"\p{{L}}[\p{{L}}\p{{M}}{INVISIBLE}]{{0,47}}+"
_PLAIN_WORD = "[a-zA-Zà-öø-ÿ]{1,48}+"
_APOSTROPHE = "['’ʼ´]"
_JOINER = r"['’ʼ´·‐‑-]"
_ALPHANUMERIC = r"[\p{L}\p{M}\p{N}_]"
_GLUE = r"(?:[./\\@=+&#~*^|<>$%·•∙-]++|::?)"
_ENDS = rf"(?!{_GLUE}?{_ALPHANUMERIC})"
# The stand-ins people type for the middle dot of l·l stay inside the word, to be corrected there.
_FALSE_DOT = r"(?<=[\p{L}\p{M}]l)[.•∙](?=l[aeiouàèéíòóú])"

_TOKEN = regex.compile(
    rf"""
      (?P<run>(?:{_PLAIN_WORD}[ ])++)  # Most words, at the cost of one match for several.
    | (?P<word>
          {_PLAIN_WORD}(?=,)
        | (?i:[ldsmnt]){_APOSTROPHE}(?=[\p{{L}}\p{{N}}⟨"“«])
        | (?!www\.){_LETTERS}(?:(?:{_JOINER}|{_FALSE_DOT}){_LETTERS}){{0,7}}+{_ENDS}(?!://|\(\))
      )
    | (?P<number>\p{{N}}++(?:[.,:/'’-]\p{{N}}++)*+{_ENDS})
    | (?P<opaque>
          ⟨[^⟨⟩]*+⟩ | \ufffc++ | `[^`\n]{{1,200}}+`
        | \{{\{{[^{{}}]*+\}}\}} | \{{[^{{}}\s]*+\}} | </?[a-zA-Z][^<>]*+>
        | (?:[a-zA-Z]{{2,12}}://|www\.|mailto:)[^\s⟨]*[^\s⟨.,;:!?)\]»”"']
        | (?:[@\#$%/\\~&]|(?<!\S)(?:\.|--?(?=[a-z])))?
          {_ALPHANUMERIC}++(?:{_GLUE}{_ALPHANUMERIC}++)*+(?:\(\))?
      )
    | (?P<mark>\.{{2,}}+|[\n\v\t\r\f]|(?=\S)\X)
    """,
    regex.VERBOSE,
)

_MAY_BE_SEVERAL = re.compile(r"[\n\v\t\r\f.!?…](?!(?<=[.!?…])$)(?!(?<=[0-9]\.)[0-9])")
_PLAIN_STOP = re.compile(r"\.(?= [A-ZÀ-Ö])")
_OPENS_OPAQUE = re.compile("[⟨`{<]")
_BREAKS = frozenset("\n\v\t\r\f")
_STOPS = frozenset({".", "!", "?", "…", "..."})
_CLOSERS = frozenset("\"'”’»)]!?")


class Token(NamedTuple):
    """A word, a number, a mark, or something opaque: a placeholder, URL, address or identifier.

    An elided article or pronoun (``l'``) is a word of its own; ``porta-ho`` and ``don't`` are one.
    """

    start: int
    end: int
    kind: TokenKind
    text: str


class _Abbreviations(Data):
    words: WordSet


@cache
def abbreviations() -> frozenset[str]:
    """Lower-case words after which a full stop does not end the sentence."""
    return pooled(_Abbreviations, "abbreviations.toml").words


def tokenize(text: str) -> list[Token]:
    """Every token in order. Only spaces lie between them; line breaks and tabs are marks."""
    tokens: list[Token] = []
    new = tuple.__new__  # The class's own constructor is in Python, and would double the time.
    # By default regex lets go of the GIL at every match, which with several threads at work
    # costs more than the matching.
    for match in _TOKEN.finditer(text, concurrent=False):
        start, end = match.span()
        if (kind := match.lastgroup) != "run":
            tokens.append(new(Token, (start, end, kind, text[start:end])))
            continue
        for word in text[start:end].split():
            end = start + len(word)
            tokens.append(new(Token, (start, end, "word", word)))
            start = end + 1
    return tokens


def words(text: str) -> list[str]:
    """The words of a text, normalised and in lower case."""
    return word_keys([run or word for run, word, _, _, _ in _TOKEN.findall(text, concurrent=False)])


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, with its closing punctuation."""
    # Most end in a way that needs no tokens to tell, unless it is inside something opaque.
    stops = () if _OPENS_OPAQUE.search(text) else _PLAIN_STOP.finditer(text)
    cuts = [0, *(stop.end() for stop in stops if _ends_sentence(text, stop.start())), len(text)]
    return [
        (cut + start, cut + end)
        for cut, next_cut in pairwise(cuts)
        for start, end in _sentences(text[cut:next_cut])
    ]


def _ends_sentence(text: str, stop: int) -> bool:
    word = text[text.rfind(" ", 0, stop) + 1 : stop]
    return len(word) > 1 and word.isalpha() and word.lower() not in abbreviations()


def _sentences(text: str) -> list[tuple[int, int]]:
    if not _MAY_BE_SEVERAL.search(text):
        return [(len(text) - len(text.lstrip()), len(text.rstrip()))] if text.strip() else []
    return [(tokens[0].start, tokens[-1].end) for tokens in split_sentences(tokenize(text))]


def split_sentences(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Group tokens by sentence. A line break or tab ends one and belongs to none."""
    sentence: list[Token] = []
    stopped = False
    for token in tokens:
        if not stopped and token.kind != "mark":
            sentence.append(token)
            continue
        if stopped and not (token.text in _CLOSERS and token.start == sentence[-1].end):
            stopped = False
            if not (token.text[0].islower() or token.text in ",;:"):
                yield sentence
                sentence = []
        if token.text in _BREAKS:
            if sentence:
                yield sentence
            sentence = []
            continue
        if token.text in _STOPS and not _abbreviates(sentence, token):
            stopped = True
        sentence.append(token)
    if sentence:
        yield sentence


def _abbreviates(before: Sequence[Token], stop: Token) -> bool:
    if stop.text != "." or not before:
        return False
    word = normalise(before[-1].text)
    return (len(word) == 1 and word.isupper()) or word.lower() in abbreviations()
