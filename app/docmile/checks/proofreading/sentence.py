"""A sentence as checks see it: its tokens beside what is known of each."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from docmile.checks.finding import DOUBTFUL, SURE, Finding, FindingKind, Severity
from docmile.document import Span
from docmile.messages import Notice
from docmile.text.articles import fit_article
from docmile.text.letters import match_case, normalise
from docmile.text.lexicon import Lexicon, Word
from docmile.text.names import NameEvidence
from docmile.text.tokens import Token, tokenize

_START = Word.tagged("^", "pause")
_END = Word.tagged("$", "pause", "end")
_OPAQUE = Word.tagged("", "opaque")
_MARK_TAGS = {
    "pause": ".,;:!?…()[]—–-¿¡",
    "end": ".;!?",
    "question": "?",
    "exclamation": "!",
    "quote": "\"'«»“”‘’",
    "open": "([«“‘¿¡",
    "close": ")]»”’",
}


class Sentence:
    """A sentence as parallel ``tokens``, ``words`` and ``forms``, with a boundary at each end.

    ``forms`` starts as what was written. ``apply_fix`` corrects it, so that later checks
    read the sentence as it was meant.
    """

    def __init__(
        self,
        text: str,
        tokens: Sequence[Token],
        lexicon: Lexicon,
        names: NameEvidence,
        apostrophe: str = "'",
        paragraph_id: int = 1,
    ) -> None:
        self.paragraph_id = paragraph_id
        self.text = text
        self.lexicon = lexicon
        self._apostrophe = apostrophe
        start, end = tokens[0].start, tokens[-1].end
        self.tokens = [Token(start, start, "mark", ""), *tokens, Token(end, end, "mark", "")]
        self.forms = [token.text for token in self.tokens]
        self.words = [_START, *_read(tokens, lexicon, names), _END]
        self.asks = "?" in self.forms

    def positions(self, finding: Finding) -> range:
        """The tokens that a finding on whole words covers."""
        first = bisect_left(self.tokens, finding.span.start, 1, key=lambda token: token.start)
        last = bisect_left(self.tokens, finding.span.end, first, key=lambda token: token.end)
        return range(first, last + 1)

    def apply_fix(self, span: range, finding: Finding) -> bool:
        """Take a sure one-word fix as made. Any other finding changes nothing and gives False."""
        fix = finding.safe_fix
        if not (fix and len(span) == len(tokenize(fix)) == 1):
            return False
        self.forms[span.start] = fix
        if not self.words[span.start].has("@name"):
            self.words[span.start] = self.lexicon.word(fix)
        return True

    def hide(self, start: int, end: int) -> None:
        """Make these tokens opaque, so that no check reads or reports them."""
        self.words[start:end] = [_OPAQUE] * (end - start)

    def having(self, tag: str) -> list[int]:
        """The positions of the words with this tag."""
        return [index for index, word in enumerate(self.words) if tag in word.tags]

    def touches_next(self, index: int) -> bool:
        return self.tokens[index].end == self.tokens[index + 1].start

    def finding(
        self,
        span: range,
        fix: str | None,
        *,
        kind: FindingKind,
        rule: str,
        message: str,
        confidence: float,
    ) -> Finding:
        """A finding over these tokens, whose fix takes their case and the document's apostrophe."""
        start, end = self.tokens[span.start].start, self.tokens[span.stop - 1].end
        written = self.text[start:end]
        if fix is not None:
            fix = match_case(fix, written).replace("'", self._apostrophe_for(written))
        notice = Notice(message, found=written, fix=fix or "")
        severity: Severity = "error" if confidence >= SURE else "suggestion"
        where = Span(self.paragraph_id, start, end)
        return Finding(rule, kind, where, notice, fix, severity, confidence=confidence)

    def with_article(self, finding: Finding) -> Finding:
        """The finding with the words before it fitted to its fix, or doubted if it may jar."""
        span, language = finding.span, self.lexicon.language
        fitted = fit_article(self.text, span.start, span.end, finding.replacement or "", language)
        span = Span(span.paragraph_id, fitted.start, span.end)
        finding = replace(finding, span=span, replacement=fitted.text)
        return doubted(finding) if fitted.doubtful else finding

    def _apostrophe_for(self, written: str) -> str:
        return next((mark for mark in "'’" if mark in written), self._apostrophe)


def doubted(finding: Finding) -> Finding:
    """The finding as a mere suggestion."""
    return replace(finding, severity="suggestion", confidence=min(finding.confidence, DOUBTFUL))


def _read(tokens: Sequence[Token], lexicon: Lexicon, names: NameEvidence) -> list[Word]:
    read = lexicon.word
    words = [read(text) if kind == "word" else _symbol(kind, text) for _, _, kind, text in tokens]
    for index in [at for at, word in enumerate(words) if "@cap" in word.tags]:
        tags = words[index].tags
        if "@capitalised" not in tags and names.is_name(tokens, index, known="@known" in tags):
            words[index] = _name(tokens[index].text)
    return words


@lru_cache(maxsize=4096)
def _symbol(kind: str, text: str) -> Word:
    if kind == "opaque":
        return _OPAQUE
    if kind == "number":
        return Word.tagged(text, "number")
    mark = "…" if text.startswith("..") else text[0]
    tags = [tag for tag, marks in _MARK_TAGS.items() if mark in marks]
    # A typed ^, $ or @ must not pass for a boundary or a class.
    return Word.tagged("" if text in "^$@" else text, "mark", *tags)


@lru_cache(maxsize=4096)
def _name(text: str) -> Word:
    """A name is not the common word it resembles: only a regular expression sees its letters."""
    upper = ["@upper"] if text.isupper() else []
    return Word(normalise(text).lower(), frozenset({"@word", "@name", "@cap", *upper}))
