"""Which language a text is in: a quick guess from function words, and a careful one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, filterfalse
from pathlib import Path

import regex

from docmile.document import Document
from docmile.messages import LANGUAGES, Language
from docmile.text.dictionary import dictionary
from docmile.text.letters import accentuations, word_keys
from docmile.text.lexicon import lexicon
from docmile.text.morphology import NEVER
from docmile.text.resources import Data, WordSet, load
from docmile.text.spelling import speller
from docmile.text.tokens import Token, abbreviations, words

UNDETERMINED = "und"
"""The code for a language that is none of those Docmile can name."""

_SAMPLE_CHARACTERS, _SAMPLE_TOKENS = 6_000, 500
_SAMPLED_PARAGRAPHS, _OF_EACH = 30, 200
_MARKER, _SPELLING = 5, 3
_OTHER_SCRIPT = regex.compile(r"[^\p{Latin}\p{Common}\p{Inherited}]")
_RECOGNISED = (*LANGUAGES, "fr", "it", "pt", "gl", "de", "nl", "ro", "eu", "la")
"""The languages with a ``markers.toml``. The earlier one wins a tie."""


class _Markers(Data):
    words: WordSet
    spelling: re.Pattern[str] = NEVER
    borrowed: WordSet = frozenset()


@cache
def _markers(code: str) -> _Markers:
    return load(_Markers, f"{code}/markers.toml")


@cache
def _languages_by_marker() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for language in _RECOGNISED:
        for marker in _markers(language).words:
            found.setdefault(marker, []).append(language)
    return found


def _votes(keys: Iterable[str]) -> Counter[str]:
    return Counter(chain.from_iterable(filter(None, map(_languages_by_marker().get, keys))))


@lru_cache(maxsize=50_000)
def _weights(key: str) -> tuple[int, ...]:
    """How much a word speaks for each of the three languages: as a marker, or by its spelling."""
    if marked := _languages_by_marker().get(key):
        return tuple(_MARKER * (language in marked) for language in LANGUAGES)
    return tuple(_SPELLING * bool(_markers(one).spelling.search(key)) for one in LANGUAGES)


@cache
def _neutral() -> frozenset[str]:
    """Words that any language may use."""
    return abbreviations() | _markers("la").borrowed


def is_foreign_marker(key: str) -> bool:
    """Whether this is an everyday word of a language that is not supported."""
    if key in _markers("la").borrowed:
        return True
    return len(key) > 3 and not set(_languages_by_marker().get(key, ())) <= set(LANGUAGES)


def guess_language(text: str, default: Language = "en") -> Language:
    """The likeliest of the three languages for an instruction or a document; ``default`` on a tie.

    It loads no dictionary, and reads only a sample of a long text.
    """
    return _likeliest(words(_sample(text)), default)


def language_of_tokens(paragraphs: Iterable[Sequence[Token]], default: Language = "en") -> Language:
    """The same guess for text that has been tokenized already."""
    return _likeliest(word_keys(_written(_spread(paragraphs))), default)


def language_of(document: Document, default: Language = "en") -> Language:
    """The same guess for a document, from the longest paragraph of each stretch of it.

    The longest, because a table's cells tell little.
    """
    written = [paragraph.text for paragraph in document.paragraphs if len(paragraph.text) > 3]
    step = len(written) // _SAMPLED_PARAGRAPHS + 1
    sample = (max(written[at : at + step], key=len) for at in range(0, len(written), step))
    return guess_language(" ".join(text[:_OF_EACH] for text in sample), default)


def _likeliest(keys: Sequence[str], default: Language) -> Language:
    scores = dict(zip(LANGUAGES, map(sum, zip(*map(_weights, keys), strict=True)), strict=False))
    return max(LANGUAGES, key=lambda one: (scores.get(one, 0), one == default))


def _spread(paragraphs: Iterable[Sequence[Token]]) -> list[Token]:
    tokens = list(chain.from_iterable(paragraphs))
    return tokens[:: len(tokens) // _SAMPLE_TOKENS + 1]


def _sample(text: str) -> str:
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    starts = range(0, len(text), len(text) // 20)
    return " ".join(text[start : start + _SAMPLE_CHARACTERS // 20] for start in starts)


class Detector:
    """Judges paragraphs and sentences, opening another dictionary only when one is in doubt."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    def prevailing(self, paragraphs: Iterable[Sequence[Token]], default: Language) -> str:
        """The code of the language that most of these paragraphs are written in."""
        sample = _spread(paragraphs)
        keys = word_keys(_written(sample))
        found = self.detect(sample, _likeliest(keys, default))
        return "ca" if found == "es" and self._is_catalan_with_loans(keys) else found

    def detect(self, tokens: Sequence[Token], expected: str) -> str:
        """The code of the tokens' language: ``expected``, unless they speak against it."""
        if _mostly_other_script(tokens):
            return UNDETERMINED
        written = _written(tokens)
        # Names belong to no language, so of the capitalised words only the first counts.
        common = word_keys(chain(written[:1], filter(str.islower, written[1:])))
        keys = list(filterfalse(_neutral().__contains__, common))
        if len(keys) < 2:
            return expected
        votes = _votes(keys)
        if expected in LANGUAGES and self._confirms(keys, votes, expected):
            return expected
        return self._compare(keys, votes, expected)

    def _is_catalan_with_loans(self, keys: Sequence[str]) -> bool:
        """Spanish endings stray into Catalan far more often than Catalan words into Spanish."""
        if (votes := _votes(keys))["ca"] < votes["es"]:
            return False
        catalan, spanish = dictionary("ca", self._folder), dictionary("es", self._folder)
        if not any(map(catalan.knows, filterfalse(spanish.knows, keys))):
            return False
        loans = filterfalse(catalan.knows, keys)
        return all(map(speller(lexicon("ca", self._folder)).naturalised, loans))

    def is_in_doubt(
        self, tokens: Sequence[Token], language: Language, around: Sequence[str]
    ) -> bool:
        """Whether a short line fits another language nearly as well, given those around it."""
        keys = word_keys(_written(tokens))
        if language not in around:
            keys = [key for key in keys if len(key) > 1]  # The others may be variables.
        votes, misfit = _votes(keys), self._misfit(keys, language)
        for rival in LANGUAGES:
            if rival == language:
                continue
            rival_misfit = self._misfit(keys, rival)
            lead = rival_misfit - misfit + votes[language] - votes[rival]
            if rival not in around:
                if lead <= -1 and not rival_misfit and len(keys) > 2:
                    return True
            elif lead < (1 if language in around else 2):
                return True
        return False

    def _confirms(self, keys: Sequence[str], votes: Counter[str], language: Language) -> bool:
        """The clearer its lead in function words, the more unknown words a language is allowed."""
        rival = max((count for code, count in votes.items() if code != language), default=0)
        lead = votes[language] - rival
        if lead < 0:
            return False
        allowed = len(keys) / (3 if lead >= 2 else 8)
        misfit = self._misfit(keys, language)
        if misfit <= allowed:
            return True
        return votes[language] > 0 and self._has_typos(keys, language, misfit - len(keys) / 4)

    def _has_typos(self, keys: Sequence[str], language: Language, needed: float) -> bool:
        """Whether this many words are in no dictionary and are mere slips for common ones."""
        known = [dictionary(one, self._folder) for one in LANGUAGES]
        strange = (key for key in keys if not any(each.knows(key) for each in known))
        candidates = map(speller(lexicon(language, self._folder)).candidates, strange)
        slips = (found for found in candidates if found and found[0].is_plausible)
        return any(count >= needed for count, _ in enumerate(slips, 1))

    def _compare(self, keys: Sequence[str], votes: Counter[str], expected: str) -> str:
        misfits = {language: self._misfit(keys, language) for language in LANGUAGES}
        best = max(
            LANGUAGES,
            key=lambda language: votes[language] / 2 - misfits[language] + (language == expected),
        )
        rivals = [language for language in votes if language not in LANGUAGES]
        rival = max(rivals, key=lambda code: (votes[code], code == expected), default=UNDETERMINED)
        strange = misfits[best] / len(keys)
        lead = votes[rival] - votes[best]
        if (lead >= 2 and strange > 0.1) or (lead >= 1 and misfits[best] >= 2 and strange >= 0.3):
            return rival
        if expected not in LANGUAGES and (strange > 0.2 or votes[best] <= votes[expected]):
            return expected
        if misfits[best] >= 3 and strange > 0.55:
            return rival if lead >= 0 and votes[rival] > 1 else UNDETERMINED
        return best

    def _misfit(self, keys: Sequence[str], language: Language) -> float:
        """How many words the language lacks. One that only wants an accent counts for little."""
        knows = dictionary(language, self._folder).knows
        markers = _languages_by_marker()
        misfit = 0.0
        for key in filterfalse(knows, keys):
            if not (language in markers.get(key, ()) or knows(key.title())):
                accentable = any(map(knows, accentuations(key)))
                misfit += 0.25 if accentable else 1
        return misfit


def _written(tokens: Sequence[Token]) -> list[str]:
    """The words, less the label of a list's item: "i)" and "y)" are no conjunctions."""
    labelled = len(tokens) > 1 and tokens[1].text in (")", ".") and len(tokens[0].text) <= 3
    return [token.text for token in tokens[labelled:] if token.kind == "word"]


def _mostly_other_script(tokens: Sequence[Token]) -> bool:
    accented = "".join([token.text for token in tokens if not token.text.isascii()])
    if not _OTHER_SCRIPT.search(accented, concurrent=False):
        return False
    text = "".join(one.text for one in tokens if one.kind != "mark" and one.text[0] != "⟨")
    return 2 * len(_OTHER_SCRIPT.findall(text, concurrent=False)) > sum(map(str.isalpha, text))
