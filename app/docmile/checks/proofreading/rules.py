"""The rules in ``data/<language>/rules/*.toml``, which ``docs/proofreading.md`` explains."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self, cast, get_args

from pydantic import Field, model_validator

from docmile.checks.finding import Finding, FindingKind
from docmile.checks.proofreading.pattern_index import PatternIndex
from docmile.checks.proofreading.patterns import Compiler, Pattern, WordTest, swap_ending
from docmile.checks.proofreading.sentence import Sentence
from docmile.messages import Language, catalogue
from docmile.text.dictionary import shared
from docmile.text.letters import normalise, unaccented
from docmile.text.lexicon import Lexicon
from docmile.text.morphology import Feature
from docmile.text.resources import DATA, Data, load
from docmile.text.tokens import words

_SLOT = re.compile(r"\{(\d)(?::(twin|plain|joined|m|f|sg|pl|\w*>[\w']*))?\}")
_SWAPPED = "%"


class Rule(Data):
    """One ``[[rule]]``. Several may share an id, and are then turned off together."""

    id: str = Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$")
    kind: FindingKind
    message: str | None = None
    """A message key, which may use ``{found}`` and ``{fix}``. Each kind has a default."""
    confidence: float = Field(default=0.95, gt=0, le=1)
    match: tuple[str, ...] = (f"[{_SWAPPED}]",)
    unless: tuple[str, ...] = ()
    """Patterns that silence the rule, tried from the same first bracketed token."""
    fix: str | None = None
    """The replacement: ``{1}`` is the first bracketed token, and ``{1:pl}`` a form of it."""
    swaps: dict[str, str] = {}  # noqa: RUF012
    """Phrases with their replacements. ``%`` stands for each phrase in ``match``."""
    becomes: str | None = None
    """An element that the form made by a slot such as ``{1:twin}``, or else the fix, must match."""
    question: bool | None = None
    """Apply only in questions, or only outside them."""
    names: bool = False
    """Whether the bracketed tokens may include a name."""
    article: bool = False
    """The fix is another word, so the article before it is mended too."""
    fires: tuple[str, ...] = Field(min_length=1)
    """Examples, marked as in ``Ell [te→té] raó.``"""
    quiet: tuple[str, ...] = Field(min_length=1)

    @property
    def message_key(self) -> str:
        return self.message or f"RULE.{self.kind}"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.message_key not in catalogue():
            raise ValueError(f"there is no message {self.message_key}")
        if any((_SWAPPED in pattern) != bool(self.swaps) for pattern in self.match):
            raise ValueError(f"use swaps with {_SWAPPED} in every pattern, or neither")
        if "{" in _SLOT.sub("", self.fix or ""):
            raise ValueError(f"{self.fix!r} has a slot that is not understood")
        return self


class _RuleFile(Data):
    rule: tuple[Rule, ...]


@cache
def rules(language: Language) -> tuple[Rule, ...]:
    paths = sorted((DATA / language / "rules").glob("*.toml"))
    return tuple(rule for path in paths for rule in load(_RuleFile, path).rule)


@dataclass(frozen=True, slots=True)
class _Case:
    """One pattern of a rule, compiled, with the fix that goes with it."""

    rule: Rule
    pattern: Pattern
    fix: str | None
    unless: tuple[Pattern, ...]
    becomes: WordTest | None


def _cases(rule: Rule, compiler: Compiler) -> Iterator[_Case]:
    unless = tuple(map(compiler.pattern, rule.unless))
    becomes = compiler.test(rule.becomes) if rule.becomes else None
    for source in rule.match:
        for phrase, fix in rule.swaps.items() or [("", rule.fix)]:
            pattern = compiler.pattern(source.replace(_SWAPPED, " ".join(words(phrase))))
            yield _Case(rule, pattern, fix, unless, becomes)


class RuleBook:
    """A language's rules, compiled."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._cases: list[_Case] = []
        compiler = Compiler(lexicon)
        for rule in rules(lexicon.language):
            try:
                self._cases += _cases(rule, compiler)
            except (ValueError, re.error) as error:
                raise ValueError(f"Rule {lexicon.language}.{rule.id}: {error}") from error
        self._index = PatternIndex([case.pattern for case in self._cases])

    def check(self, sentence: Sentence) -> Iterator[Finding]:
        """Everything that any rule finds, overlapping or not."""
        return self._check(sentence, range(1, len(sentence.words) - 1))

    def check_unknown_words(self, sentence: Sentence) -> Iterator[Finding]:
        """What the lists say of misspelt words, which is better than the speller's guess."""
        return self._check(sentence, sentence.having("@unknown"))

    def _check(self, sentence: Sentence, starts: Sequence[int]) -> Iterator[Finding]:
        for number, span in self._index.matches(sentence.words, starts):
            if finding := self._finding(self._cases[number], sentence, span):
                yield finding

    def _finding(self, case: _Case, sentence: Sentence, span: range) -> Finding | None:
        rule, words = case.rule, sentence.words
        untouchable = {"@opaque", "$"} if rule.names else {"@opaque", "$", "@name"}
        if (
            rule.question not in (None, sentence.asks)
            or any(untouchable & words[index].tags for index in span)
            or any(pattern.match(words, span.start) for pattern in case.unless)
        ):
            return None
        fix = None
        if case.fix is not None:
            fix = self._fill(case, [normalise(sentence.forms[index]) for index in span])
            if fix is None:
                return None
        finding = sentence.finding(
            span,
            fix,
            kind=rule.kind,
            rule=f"{self._lexicon.language}.{rule.id}",
            message=rule.message_key,
            confidence=rule.confidence,
        )
        unchanged = finding.replacement == finding.text_in(sentence.text)
        if unchanged:
            return None
        return sentence.with_article(finding) if rule.article else finding

    def _fill(self, case: _Case, forms: Sequence[str]) -> str | None:
        """The fix with its slots filled, or None if a slot asks for a form that does not exist."""
        fix = case.fix or ""
        for slot in _SLOT.finditer(fix):
            form: str | None = "".join(forms[int(slot[1]) - 1 : int(slot[1])])
            if form and slot[2]:
                form = self._first_fitting(self._derive(form.lower(), slot[2]), case.becomes)
            if form is None:
                return None
            fix = fix.replace(slot[0], form)
        if case.becomes and ":" not in (case.fix or ""):
            return self._first_fitting([fix], case.becomes)
        return " ".join(fix.split())

    def _first_fitting(self, forms: Iterable[str | None], test: WordTest | None) -> str | None:
        fitting = (f for f in forms if f and (test is None or test(self._lexicon.word(f))))
        return next(fitting, None)

    def _derive(self, key: str, change: str) -> Sequence[str | None]:
        if change == "twin":
            return self._lexicon.twins(key)
        if change == "plain":
            return [unaccented(key)]
        if change == "joined":
            return [key.replace("-", "")]
        if change in get_args(Feature):
            return [self._lexicon.morphology.inflect(key, cast(Feature, change))]
        old, new = change.split(">")
        return [swap_ending(key, old, new, self._lexicon)]


@shared
def rule_book(lexicon: Lexicon, /) -> RuleBook:
    return RuleBook(lexicon)
