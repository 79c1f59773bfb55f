"""The proofreader: paragraphs in, their languages and findings out."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from docmile.language.agreement import Agreement
from docmile.language.detection import UNDETERMINED, Detector
from docmile.language.dictionary import dictionary
from docmile.language.findings import Finding, without_overlaps
from docmile.language.letters import normalise
from docmile.language.lexicon import Lexicon, lexicon
from docmile.language.mechanics import doubled_words, spacing
from docmile.language.names import NameEvidence
from docmile.language.rules import rule_book
from docmile.language.sentence import Sentence
from docmile.language.tokens import Token, split_sentences, tokenize, words
from docmile.language.typos import TypoCheck
from docmile.messages import LANGUAGES, Language, Notice

_QUOTES = {"«": "»", "“": "”", '"': '"', "‘": "’", "'": "'"}
_CITED_WORDS = 3
"""A quotation this short mentions its words rather than using them."""


@dataclass(frozen=True, slots=True)
class Checked:
    """The result for one text. ``detected`` is a code such as ``ca``, ``fr`` or ``und``."""

    index: int
    detected: str
    findings: tuple[Finding, ...] = ()

    @property
    def language(self) -> Language | None:
        """None if the text is in a language that is not supported, and so was skipped."""
        return cast(Language, self.detected) if self.detected in LANGUAGES else None


def skipped_notice(results: Iterable[Checked]) -> Notice | None:
    """The warning that some texts were not checked, if any were not."""
    skipped = [result.detected for result in results if result.language is None]
    if not skipped:
        return None
    if codes := sorted(set(skipped) - {UNDETERMINED}):
        return Notice("UNSUPPORTED_LANGUAGE.named", count=len(skipped), codes=", ".join(codes))
    return Notice("UNSUPPORTED_LANGUAGE", count=len(skipped))


class Proofreader:
    """Cheap to make and safe to share: dictionaries load on first use, once for the process.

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
        self._accepted: dict[str, list[list[str]]] = {}
        for phrase in accepted:
            if keys := [normalise(token.text).lower() for token in tokenize(phrase)]:
                self._accepted.setdefault(keys[0], []).append(keys)

    def check(
        self,
        texts: Sequence[str],
        *,
        only: Iterable[int] | None = None,
        default: Language = "en",
        language: Language | None = None,
    ) -> list[Checked]:
        """Check the paragraphs of one document, or ``only`` those at some indexes.

        All of them tell its language, names and terms. ``default`` is the language to assume when
        nothing tells it; ``language`` is imposed without detection.
        """
        document = _Document(texts, self._folder, default, language)
        indexes = range(len(texts)) if only is None else only
        return [self._check_paragraph(document, index) for index in indexes]

    def is_word(self, word: str, language: Language | None = None) -> bool:
        """Whether the word is accepted or correctly spelt, in this language or any of the three."""
        word = normalise(word)
        if [word.lower()] in self._accepted.get(word.lower(), ()):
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
        names = []
        for tokens in split_sentences(tokenize(text)):
            sentence = Sentence(text, tokens, known, evidence, "'")
            typos = TypoCheck(Counter(), self._folder).check(sentence)
            misspelt = {span.start for span, finding in typos if finding.replacement}
            for index in range(1, len(tokens) + 1):
                word = sentence.words[index]
                only_capitalised = "@cap" in word.tags and not known.knows(word.key)
                if "@capitalised" not in word.tags and index not in misspelt:
                    if "@name" in word.tags or only_capitalised:
                        names.append(sentence.tokens[index])
        return names

    def _check_paragraph(self, document: "_Document", index: int) -> Checked:
        detected = document.language_of(document.tokens[index], document.language)
        if detected not in LANGUAGES:
            return Checked(index, detected)
        findings = [
            finding
            for sentence in document.read(index, cast(Language, detected))
            for finding in self._check_sentence(sentence, document)
        ]
        return Checked(index, detected, tuple(without_overlaps(findings)))

    def _check_sentence(self, sentence: Sentence, document: "_Document") -> list[Finding]:
        """Each stage reads the sentence as corrected so far, so "la area" can become "l'àrea"."""
        protected = self._accepted_positions(sentence)
        rules = rule_book(sentence.lexicon).check
        findings: dict[tuple[range, bool], Finding] = {}

        def run(found: Iterable[tuple[range, Finding]]) -> bool:
            wanted = [
                (span, finding)
                for span, finding in found
                if finding.rule not in self._disabled and protected.isdisjoint(span)
            ]
            best = {(s, f.sure): f for s, f in sorted(wanted, key=lambda pair: pair[1].confidence)}
            findings.update(best)
            return _assume(sentence, best)

        run([*document.typos.check(sentence), *_listed(sentence, rules)])
        if run(rules(sentence)):
            run(rules(sentence))
        if run([*document.agreement(sentence.lexicon).check(sentence), *doubled_words(sentence)]):
            run(rules(sentence))
        gaps = [finding for finding in spacing(sentence) if finding.rule not in self._disabled]
        return [*findings.values(), *gaps]

    def _accepted_positions(self, sentence: Sentence) -> set[int]:
        positions: set[int] = set()
        if self._accepted:
            keys = [normalise(form).lower() for form in sentence.forms]
            for start, key in enumerate(keys):
                for phrase in self._accepted.get(key, ()):
                    if keys[start : start + len(phrase)] == phrase:
                        positions.update(range(start, start + len(phrase)))
        return positions


def _listed(sentence, rules):
    """What rules say of unknown words, which outranks the speller's guesses."""
    if any("@unknown" in word.tags for word in sentence.words):
        for span, finding in rules(sentence):
            if len(span) == 1 and "@unknown" in sentence.words[span.start].tags:
                yield span, finding


def _assume(sentence: Sentence, findings: dict[tuple[range, bool], Finding]) -> bool:
    """Take the sure one-word fixes as made, and say whether there were any."""
    changed = False
    for (span, sure), finding in findings.items():
        if sure and len(span) == 1 and len(words(finding.replacement or "")) == 1:
            sentence.assume(span.start, finding.replacement or "")
            changed = True
    return changed


class _Document:
    """What the paragraphs tell about each other: language, names, terms and apostrophes."""

    def __init__(
        self, texts: Sequence[str], folder: Path | None, default: Language, imposed: Language | None
    ) -> None:
        self._texts = texts
        self._folder = folder
        self._imposed = imposed
        self._detector = Detector(folder)
        self._agreements: dict[Lexicon, Agreement] = {}
        self.tokens = [tokenize(text) for text in texts]
        self._sentences = [list(split_sentences(tokens)) for tokens in self.tokens]
        self._names = NameEvidence(tokens for text in self._sentences for tokens in text)
        self._apostrophe = max("'’", key=lambda mark: sum(text.count(mark) for text in texts))
        self.language = imposed or self._detector.prevailing(self.tokens, default)
        self.typos = TypoCheck(Counter(t.text for tokens in self.tokens for t in tokens), folder)

    def language_of(self, tokens: Sequence[Token], expected: str) -> str:
        return self._imposed or self._detector.detect(tokens, expected)

    def agreement(self, known: Lexicon) -> Agreement:
        if known not in self._agreements:
            self._agreements[known] = Agreement(known)
        return self._agreements[known]

    def read(self, index: int, language: Language) -> Iterator[Sentence]:
        """The paragraph's sentences that are in its language, with foreign quotations hidden."""
        known = lexicon(language, self._folder)
        sentences = self._sentences[index]
        for tokens in sentences:
            if len(sentences) == 1 or self.language_of(tokens, language) == language:
                sentence = Sentence(
                    self._texts[index], tokens, known, self._names, self._apostrophe
                )
                for start, end in _quotations(sentence):
                    quoted = sentence.tokens[start:end]
                    if (
                        len(quoted) <= _CITED_WORDS
                        or self.language_of(quoted, language) != language
                    ):
                        sentence.hide(start, end)
                yield sentence


def _quotations(sentence: Sentence) -> Iterator[tuple[int, int]]:
    start, closer = 0, None
    for index, form in enumerate(sentence.forms):
        if form == closer:
            yield start, index
            closer = None
        elif closer is None and form in _QUOTES and sentence.touches_next(index):
            start, closer = index + 1, _QUOTES[form]
