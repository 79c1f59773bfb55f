"""The proofreader: paragraphs in, their languages and findings out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path

from docmile.checks.finding import Finding, without_overlaps
from docmile.checks.proofreading.agreement import agreement
from docmile.checks.proofreading.context import DocumentContext
from docmile.checks.proofreading.mechanics import SPACING, doubled_words, spacing
from docmile.checks.proofreading.rules import rule_book
from docmile.checks.proofreading.sentence import Sentence, doubted
from docmile.checks.proofreading.typos import TypoCheck
from docmile.checks.registry import CheckInput, Skipped
from docmile.checks.style.house_style import HouseStyle
from docmile.messages import LANGUAGES, Language, Notice
from docmile.text.detection import UNDETERMINED
from docmile.text.dictionary import dictionary
from docmile.text.letters import normalise
from docmile.text.lexicon import Lexicon, Word, lexicon
from docmile.text.names import NameEvidence
from docmile.text.spelling import speller
from docmile.text.tokens import Token, split_sentences, tokenize


@dataclass(frozen=True, slots=True)
class ProofreadText:
    """The result for one text. ``detected`` is a code such as ``ca``, ``fr`` or ``und``."""

    index: int
    detected: str
    findings: tuple[Finding, ...] = ()

    @property
    def language(self) -> Language | None:
        """None if the text is in a language that is not supported, and so was skipped."""
        return self.detected if self.detected in LANGUAGES else None


def skipped_notice(results: Iterable[ProofreadText]) -> Notice | None:
    """The warning that some texts were not checked, if any were not."""
    skipped = [result.detected for result in results if result.language is None]
    if not skipped:
        return None
    if codes := sorted(set(skipped) - {UNDETERMINED}):
        return Notice("UNSUPPORTED_LANGUAGE.named", count=len(skipped), codes=", ".join(codes))
    return Notice("UNSUPPORTED_LANGUAGE", count=len(skipped))


class Proofreader:
    """Finds mistakes of spelling and grammar. Cheap to make and safe to share.

    ``accepted`` words and phrases are never reported, in any case. ``disabled_rules`` holds ids as
    findings give them, such as ``ca.old-diacritics``.
    """

    def __init__(
        self,
        dictionaries: Path | None = None,
        accepted: Iterable[str] = (),
        disabled_rules: Iterable[str] = (),
    ) -> None:
        self._folder = dictionaries
        self._disabled = frozenset(disabled_rules)
        self._accepted = {
            keys
            for phrase in accepted
            if (keys := tuple(normalise(token.text).lower() for token in tokenize(phrase)))
        }
        self._accepted_lengths: dict[str, set[int]] = {}
        for keys in self._accepted:
            self._accepted_lengths.setdefault(keys[0], set()).add(len(keys))

    def check(
        self,
        texts: Sequence[str],
        *,
        only: Iterable[int] | None = None,
        default: Language = "en",
        language: Language | None = None,
        tokens: Sequence[Sequence[Token]] = (),
    ) -> list[ProofreadText]:
        """Check the paragraphs of one document, or ``only`` those at some indexes.

        Spans number them from 1. All of them tell its language, names and terms. ``default`` is the
        language to assume when nothing tells it; ``language`` is imposed without detection.
        ``tokens`` are the paragraphs', if the caller has them already.
        """
        tokens = tokens or [tokenize(text) for text in texts]
        context = DocumentContext(texts, tokens, self._folder, default, language)
        indexes = range(len(texts)) if only is None else only
        return [self._check_paragraph(context, index) for index in indexes]

    def is_word(self, word: str, language: Language | None = None) -> bool:
        """Whether the word is accepted or correctly spelt, in this language or any of the three."""
        word = normalise(word)
        if (word.lower(),) in self._accepted:
            return True
        languages = [language] if language else LANGUAGES
        return any(dictionary(one, self._folder).knows(word) for one in languages)

    def proper_nouns(
        self, text: str, language: Language, evidence: NameEvidence | None = None
    ) -> list[Token]:
        """The words of a text that are probably names or acronyms.

        Those are the ones with a capital that their place does not explain. A sentence's first word
        is judged by the dictionary and by ``evidence``, made once from the whole document.
        """
        evidence = evidence or NameEvidence.of([text])
        known = lexicon(language, self._folder)
        names: list[Token] = []
        for tokens in split_sentences(tokenize(text)):
            sentence = Sentence(text, tokens, known, evidence)
            names += (
                token
                for token, word in zip(sentence.tokens, sentence.words, strict=True)
                if word.has("@name") or _is_name_by_itself(word, known)
            )
        return names

    def _check_paragraph(self, context: DocumentContext, index: int) -> ProofreadText:
        detected = context.language_of(index)
        if detected not in LANGUAGES:
            return ProofreadText(index, detected)
        typos = TypoCheck(context.uses, self._folder)
        findings = [
            finding
            for sentence in context.read(index, detected)
            for finding in self._check_sentence(sentence, typos, context)
        ]
        if any(f.sure for f in findings) and context.is_in_doubt(index, detected):
            findings = [f if f.rule == SPACING else doubted(f) for f in findings]
        return ProofreadText(index, detected, tuple(without_overlaps(findings)))

    def _check_sentence(
        self, sentence: Sentence, typos: TypoCheck, context: DocumentContext
    ) -> list[Finding]:
        """Each stage reads the sentence as corrected so far, so "la area" can become "l'àrea"."""
        protected = self._accepted_positions(sentence) | context.regional_positions(sentence)
        book = rule_book(sentence.lexicon)
        findings: dict[tuple[range, bool], Finding] = {}

        def record(*stages: Iterable[Finding]) -> bool:
            """Keep the surest finding on each span, and say whether the sentence now reads anew."""
            ranked = sorted(chain(*stages), key=lambda finding: finding.confidence)
            best = {
                (span, finding.sure): finding
                for finding in ranked
                if finding.rule not in self._disabled
                and protected.isdisjoint(span := sentence.positions(finding))
            }
            findings.update(best)
            return sum(sentence.apply_fix(span, finding) for (span, _), finding in best.items()) > 0

        record(typos.check(sentence), book.check_unknown_words(sentence))
        if record(book.check(sentence)):
            record(book.check(sentence))
        if record(agreement(sentence.lexicon).check(sentence), doubled_words(sentence)):
            record(book.check(sentence))
        gaps = [finding for finding in spacing(sentence) if finding.rule not in self._disabled]
        return [*findings.values(), *gaps]

    def _accepted_positions(self, sentence: Sentence) -> set[int]:
        positions: set[int] = set()
        if self._accepted:
            keys = tuple(normalise(form).lower() for form in sentence.forms)
            for start, key in enumerate(keys):
                for length in self._accepted_lengths.get(key, ()):
                    if keys[start : start + length] in self._accepted:
                        positions.update(range(start, start + length))
        return positions


def check(given: CheckInput) -> Iterator[Finding | Skipped]:
    results = _proofreader(given.style.undismissed, given.dictionaries).check(
        list(given.texts.values()),
        only=[id_ - 1 for id_ in given.paragraph_ids if id_ not in given.known_clean],
        default=given.default_language,
        tokens=list(given.tokens.values()),
    )
    for result in results:
        yield from result.findings
    if notice := skipped_notice(results):
        yield Skipped(tuple(r.index + 1 for r in results if r.language is None), notice)


@lru_cache(maxsize=8)
def _proofreader(style: HouseStyle, dictionaries: Path | None) -> Proofreader:
    accepted = (*style.accepted, *(entry.use for entry in style.preferred))
    return Proofreader(dictionaries, accepted, style.disabled_rules)


def _is_name_by_itself(word: Word, known: Lexicon) -> bool:
    """Whether a sentence's first word is neither a common word nor an everyday slip for one."""
    if not word.has("@cap") or word.has("@capitalised") or known.knows(word.key):
        return False
    slips = () if word.has("@known") else speller(known).candidates(word.key)
    return not (slips and slips[0].is_everyday_slip)
