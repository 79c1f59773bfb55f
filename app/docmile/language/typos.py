"""Decides what to say about each unknown word in a sentence, and how surely."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from docmile.language.dictionary import dictionary
from docmile.language.findings import Finding
from docmile.language.letters import fold
from docmile.language.sentence import Sentence
from docmile.language.spelling import Candidate, speller
from docmile.language.tokens import abbreviations
from docmile.messages import LANGUAGES

RULE = "spelling"

_SURE, _DOUBTFUL, _UNKNOWN = 0.9, 0.5, 0.3
_LEAD = 0.6
"""How far, in Zipf units, a sure fix is ahead of the next candidate."""
_DELIBERATE_USES = 3
"""A word that a document uses this often is probably one of its terms."""


class TypoCheck:
    def __init__(self, uses: Counter[str], folder: Path | None) -> None:
        self._uses = uses
        self._folder = folder

    def check(self, sentence: Sentence) -> Iterator[tuple[range, Finding]]:
        for index, word in enumerate(sentence.words):
            if "@unknown" in word.tags and not _exempt(sentence, index):
                if finding := self._judge(sentence, index):
                    yield range(index, index + 1), finding

    def _judge(self, sentence: Sentence, index: int) -> Finding | None:
        key = sentence.words[index].key
        host = sentence.lexicon.morphology.host(key)
        if "-" in host or host != key and sentence.lexicon.knows(host):
            return None
        candidates = speller(sentence.lexicon).candidates(host)
        accents = [candidate for candidate in candidates if candidate.only_accents]
        if accents and accents[0].score > candidates[0].score - 1:
            candidates = tuple(accents)
        confidence = self._confidence(sentence, index, candidates)
        if confidence is None:
            return None
        fix = candidates[0].word + key[len(host) :] if confidence > _UNKNOWN else None
        accent = fix is not None and fold(fix) == fold(key)
        return sentence.finding(
            range(index, index + 1),
            fix,
            kind="accent" if accent else "typo",
            rule=RULE,
            message="RULE.unknown" if fix is None else "RULE.accent" if accent else "RULE.typo",
            confidence=confidence,
        )

    def _confidence(
        self, sentence: Sentence, index: int, candidates: Sequence[Candidate]
    ) -> float | None:
        """None when the word is best left in peace."""
        word = sentence.words[index]
        zipf = sentence.lexicon.frequencies.zipf(word.key)
        capital = "@cap" in word.tags
        best = candidates[0] if candidates else None
        clear = len(candidates) < 2 or candidates[0].score - candidates[1].score >= _LEAD
        if best and best.only_accents:
            if self._in_foreign_phrase(sentence, index) or (capital and best.score < zipf):
                return None
            return _SURE if clear else _DOUBTFUL
        deliberate = self._uses[sentence.forms[index]] >= _DELIBERATE_USES
        foreign = self._is_foreign(sentence, word.key)
        if best is None or best.score < max(zipf - 0.5, 0.5):
            return None if capital or deliberate or foreign or zipf else _UNKNOWN
        needed = max(zipf, 1.0) + capital + 1.5 * (deliberate or foreign) + (len(word.key) <= 4)
        if clear and best.score >= needed and not self._in_foreign_phrase(sentence, index):
            return _SURE
        return None if capital or foreign or deliberate else _DOUBTFUL

    def _is_foreign(self, sentence: Sentence, key: str) -> bool:
        others = (language for language in LANGUAGES if language != sentence.lexicon.language)
        return any(dictionary(language, self._folder).knows(key) for language in others)

    def _in_foreign_phrase(self, sentence: Sentence, index: int) -> bool:
        """Whether a neighbour is unknown too, and is not a plain misspelling."""
        for neighbour in (sentence.words[index - 1], sentence.words[index + 1]):
            if "@unknown" in neighbour.tags:
                candidates = speller(sentence.lexicon).candidates(neighbour.key)
                if any(candidate.only_accents for candidate in candidates):
                    continue
                if not candidates or candidates[0].cost > 1:
                    return True
        return False


def _exempt(sentence: Sentence, index: int) -> bool:
    """Abbreviations, fragments of words, other scripts, and names written in lower case."""
    key = sentence.words[index].key
    form = sentence.forms[index]
    cut_off = sentence.touches_next(index) and sentence.forms[index + 1] in ("-", "(", "[", "*")
    attached = sentence.touches_next(index - 1) and sentence.forms[index - 1] in ("-", ")", "]")
    shortened = sentence.forms[index + 1] == "." and index + 3 < len(sentence.forms)
    return (
        len(key) < 3
        or cut_off
        or attached
        or shortened
        or key in abbreviations()
        or not fold(key).isascii()
        and "l" not in key
        or form[1:] != form[1:].lower()
    )
