"""What the paragraphs of a document tell about each other: language, variety, names and terms."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from docmile.checks.proofreading.sentence import Sentence
from docmile.messages import LANGUAGES, Language
from docmile.text.detection import Detector
from docmile.text.lexicon import Lexicon, lexicon
from docmile.text.names import NameEvidence
from docmile.text.tokens import Token, split_sentences

_QUOTES = {"«": "»", "“": "”", '"': '"', "‘": "’", "'": "'", "(": ")"}
_LONG_PARAGRAPH = 12
"""With this many words in lower case, a paragraph tells its own language."""
_CITED_WORDS = 2
"""A quotation this short mentions its words rather than using them."""


class DocumentContext:
    """The paragraphs of one document, with what they tell about each other."""

    def __init__(
        self,
        texts: Sequence[str],
        tokens: Sequence[Sequence[Token]],
        folder: Path | None,
        default: Language,
        imposed: Language | None,
    ) -> None:
        self._texts = texts
        self._folder = folder
        self._imposed = imposed
        self._detector = Detector(folder)
        self._tokens = tokens
        self._sentences = [list(split_sentences(tokens)) for tokens in self._tokens]
        self._names = NameEvidence(tokens for text in self._sentences for tokens in text)
        self._apostrophe = max("'’", key=lambda mark: sum(text.count(mark) for text in texts))
        self._prevailing = imposed or self._detector.prevailing(self._tokens, default)
        self.uses = Counter([token.text for tokens in self._tokens for token in tokens])
        self._is_long = cache(self._has_enough_words)
        self._long = list(filter(self._is_long, range(len(texts))))
        self._language_of_long = cache(self._detect_long)
        self._regional_forms = cache(self._find_regional_forms)

    def language_of(self, index: int) -> str:
        """A short line is taken to be in the language before it, unless it shows otherwise."""
        if self._imposed:
            return self._imposed
        if self._is_long(index):
            return self._language_of_long(index)
        return self._detector.detect(self._tokens[index], self._languages_around(index)[0])

    def is_in_doubt(self, index: int, language: Language) -> bool:
        """Whether a short line could as well be in another language."""
        if self._imposed or self._is_long(index):
            return False
        around = self._languages_around(index)
        return self._detector.is_in_doubt(self._tokens[index], language, around)

    def read(self, index: int, language: Language) -> Iterator[Sentence]:
        """The sentences in a paragraph's language, with foreign quotes and asides hidden."""
        known = lexicon(language, self._folder)
        text, sentences = self._texts[index], self._sentences[index]
        for tokens in sentences:
            sentence = Sentence(text, tokens, known, self._names, self._apostrophe, index + 1)
            doubt = len(sentences) > 1 and sentence.having("@unknown")
            if doubt and self._is_foreign(tokens, language):
                continue
            for start, end in _quotations(sentence):
                quoted = sentence.tokens[start:end]
                cited = len(quoted) <= _CITED_WORDS and sentence.forms[end] != ")"
                if cited or self._is_foreign(quoted, language):
                    sentence.hide(start, end)
            yield sentence

    def regional_positions(self, sentence: Sentence) -> set[int]:
        """Where a sentence has forms that are right in the document's variety of its language."""
        return {
            index
            for forms in self._regional_forms(sentence.lexicon)
            for index, word in enumerate(sentence.words)
            if forms.fullmatch(word.key)
        }

    def _has_enough_words(self, index: int) -> bool:
        common = (token for token in self._tokens[index] if _is_common(token.text))
        return next(islice(common, _LONG_PARAGRAPH - 1, None), None) is not None

    def _detect_long(self, index: int) -> str:
        return self._detector.detect(self._tokens[index], self._prevailing)

    def _languages_around(self, index: int) -> list[str]:
        """Those of the nearest long paragraph on each side, or else the document's."""
        after = bisect(self._long, index)
        found = map(self._language_of_long, self._long[max(after - 1, 0) : after + 1])
        return [one for one in found if one in LANGUAGES] or [self._prevailing]

    def _find_regional_forms(self, known: Lexicon) -> list[re.Pattern[str]]:
        return [
            variety.forms
            for variety in known.vocabulary.varieties.values()
            if any(word in self.uses or word.capitalize() in self.uses for word in variety.markers)
        ]

    def _is_foreign(self, tokens: Sequence[Token], language: Language) -> bool:
        return not self._imposed and self._detector.detect(tokens, language) != language


def _is_common(word: str) -> bool:
    """A lone letter may be a variable or a label, in any language."""
    return len(word) > 1 and word.islower()


def _quotations(sentence: Sentence) -> Iterator[tuple[int, int]]:
    if _QUOTES.keys().isdisjoint(sentence.forms):
        return
    start, closer = 0, None
    for index, form in enumerate(sentence.forms):
        if form == closer:
            yield start, index
            closer = None
        elif closer is None and form in _QUOTES and sentence.touches_next(index):
            start, closer = index + 1, _QUOTES[form]
