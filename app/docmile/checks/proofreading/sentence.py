"""A sentence as checks see it: its tokens beside what is known of each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from docmile.checks.finding import Finding, Kind
from docmile.messages import Notice
from docmile.text.letters import match_case, normalise
from docmile.text.lexicon import Lexicon, Word
from docmile.text.names import NameEvidence, opening_positions
from docmile.text.tokens import Token, tokenize

_START = Word.tagged("^", "pause")
_END = Word.tagged("$", "pause", "end")
_OPAQUE = Word.tagged("", "opaque")
_MARK_TAGS = {
    "pause": ".,;:!?…()[]—–-¿¡",
    "end": ".;!?…",
    "question": "?",
    "exclamation": "!",
    "quote": "\"'«»“”‘’",
    "open": "([«“‘¿¡",
    "close": ")]»”’",
}


class Report(NamedTuple):
    """A finding, and the tokens that it covers."""

    span: range
    finding: Finding


class Sentence:
    """``tokens``, ``words`` and ``forms`` run in parallel, with a boundary at each end.

    ``forms`` starts as what was written. ``assume`` puts a correction there, so that later checks
    read the sentence as it was meant.
    """

    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        lexicon: Lexicon,
        names: NameEvidence,
        apostrophe: str,
    ) -> None:
        self.text = text
        self.lexicon = lexicon
        self._apostrophe = apostrophe
        start, end = tokens[0].start, tokens[-1].end
        self.tokens = [Token(start, start, "mark", ""), *tokens, Token(end, end, "mark", "")]
        self.forms = [token.text for token in self.tokens]
        self.words = [_START, *_read(tokens, lexicon, names), _END]
        self.asks = "?" in self.forms

    def assume(self, span: range, finding: Finding) -> bool:
        """Take a sure one-word fix as made. Any other finding changes nothing and gives False."""
        fix = finding.replacement
        if not (finding.sure and fix and len(span) == len(tokenize(fix)) == 1):
            return False
        self.forms[span.start] = fix
        if not self.words[span.start].has("@name"):
            self.words[span.start] = self.lexicon.word(fix)
        return True

    def hide(self, start: int, end: int) -> None:
        """Make these tokens opaque, so that no check reads or reports them."""
        self.words[start:end] = [_OPAQUE] * (end - start)

    def touches_next(self, index: int) -> bool:
        return self.tokens[index].end == self.tokens[index + 1].start

    def report(
        self,
        span: range,
        fix: str | None,
        *,
        kind: Kind,
        rule: str,
        message: str,
        confidence: float,
    ) -> Report:
        """A finding over these tokens, whose fix takes their case and the document's apostrophe."""
        start, end = self.tokens[span.start].start, self.tokens[span.stop - 1].end
        written = self.text[start:end]
        if fix is not None:
            fix = match_case(fix, written).replace("'", self._apostrophe_for(written))
        notice = Notice(message, found=written, fix=fix or "")
        return Report(span, Finding(start, end, kind, rule, notice, fix, confidence))

    def _apostrophe_for(self, written: str) -> str:
        return next((mark for mark in "'’" if mark in written), self._apostrophe)


def _read(tokens: Sequence[Token], lexicon: Lexicon, names: NameEvidence) -> list[Word]:
    words = [
        lexicon.word(token.text) if token.kind == "word" else _symbol(token.kind, token.text)
        for token in tokens
    ]
    openings = opening_positions(tokens)
    for index, word in enumerate(words):
        if not word.has("@cap") or word.has("@capitalised"):
            continue
        if names.is_name(tokens, index, opens=index in openings, known=word.has("@known")):
            words[index] = _name(tokens[index].text)
    return words


@lru_cache(maxsize=4096)
def _symbol(kind: str, text: str) -> Word:
    if kind == "opaque":
        return _OPAQUE
    if kind == "number":
        return Word.tagged(text, "number")
    tags = [tag for tag, marks in _MARK_TAGS.items() if text[0] in marks]
    # A typed ^, $ or @ must not pass for a boundary or a class.
    return Word.tagged("" if text in "^$@" else text, "mark", *tags)


@lru_cache(maxsize=4096)
def _name(text: str) -> Word:
    """A name is not the common word it resembles: only a regular expression sees its letters."""
    upper = ["@upper"] if text.isupper() else []
    return Word(normalise(text).lower(), frozenset({"@word", "@name", "@cap", *upper}))
