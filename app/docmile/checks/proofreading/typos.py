"""Decides what to say about each unknown word in a sentence, and how surely."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from docmile.checks.finding import DOUBTFUL, LIKELY, Finding
from docmile.checks.proofreading import clues
from docmile.checks.proofreading.sentence import Sentence
from docmile.messages import LANGUAGES, Language
from docmile.text.derivation import is_derived, is_learned
from docmile.text.detection import is_foreign_marker
from docmile.text.dictionary import dictionary, frequencies
from docmile.text.letters import normalise, unaccented
from docmile.text.lexicon import Lexicon
from docmile.text.spelling import Candidate, speller

RULE = "spelling"

_NO_IDEA = 0.3
_LEAD = 0.6
"""How far, in Zipf units, a sure fix is ahead of the next candidate."""
_DELIBERATE_USES = 3
"""A word that a document uses this often may be one of its terms."""
_EVERYDAY_ZIPF, _COMMON_ZIPF, _RARE_ZIPF = 4.3, 3.7, 2.0
_RIVALS_A_COINAGE = 2.7
"""The score from which a candidate is likelier than a well-made word."""
_LONGEST_HEADING = 16
_SHORT_WORD, _LONG_WORD = 5, 7


class TypoCheck:
    """Finds misspelt words. ``uses`` counts each word as the document writes it."""

    def __init__(self, uses: Counter[str], folder: Path | None) -> None:
        self._uses = uses
        self._folder = folder

    def check(self, sentence: Sentence) -> Iterator[Finding]:
        unknown = (at for at in sentence.having("@unknown") if not clues.is_exempt(sentence, at))
        yield from filter(None, (self._unknown_word(sentence, at) for at in unknown))
        names = sentence.having("@name")
        yield from filter(None, (self._capitalised_word(sentence, at) for at in names))

    def _unknown_word(self, sentence: Sentence, index: int) -> Finding | None:
        lexicon, key = sentence.lexicon, sentence.words[index].key
        host = lexicon.morphology.host(key)
        if host != key and lexicon.knows(host):
            return None
        if self._in_foreign_phrase(sentence, index) and not self._only_lacks_accent(key, lexicon):
            return None
        if (loan := speller(lexicon).naturalised(key)) and self._is_loan(sentence, index):
            return _finding(sentence, index, loan, "", LIKELY)
        candidates = speller(lexicon).candidates(host)
        if _is_verb_with_pronouns(key, lexicon):
            # Only its accent can be wrong: "revisalo" is not meant as "revisarlo".
            candidates = [one for one in candidates if one.is_everyday_slip]
            if not candidates and not key.isascii():
                return None
        common = candidates and candidates[0].score >= _COMMON_ZIPF
        if not common and clues.follows_foreign_name(sentence, index):
            return None
        if not candidates:
            confidence = None if self._is_excused(sentence, index) else _NO_IDEA
        elif sentence.words[index].has("@cap"):
            confidence = self._first_word_confidence(sentence, index, candidates)
        else:
            confidence = self._confidence(sentence, index, candidates)
        if confidence is None:
            return None
        plain = common and candidates[0].is_everyday_slip
        name = clues.may_name_a_species(sentence, index) or (
            not plain and clues.is_bare_label(sentence)
        )
        confidence = min(confidence, DOUBTFUL if name else LIKELY)
        best = candidates[0] if confidence > _NO_IDEA else None
        return _finding(sentence, index, best, key[len(host) :], confidence)

    def _confidence(
        self, sentence: Sentence, index: int, candidates: Sequence[Candidate]
    ) -> float | None:
        """None when the word is best left in peace."""
        lexicon, key, best = sentence.lexicon, sentence.words[index].key, candidates[0]
        if best.only_accents:
            return self._accent_confidence(lexicon, key, candidates)
        if (
            best.is_obvious
            and _is_clear(candidates)
            and not self._others_know(key, lexicon.language)
        ):
            return LIKELY
        zipf, coined = lexicon.frequencies.zipf(key), is_derived(key, lexicon)
        if best.score < max(zipf - 0.5, 0.5):
            return None if self._is_excused(sentence, index) else _NO_IDEA
        # Others write it this way too, which they would not if it were a mere accident.
        if zipf and best.is_far_fetched and not _is_common_misspelling(key, best, lexicon):
            return None
        if coined and not (best.is_everyday_slip and best.score >= _RIVALS_A_COINAGE):
            return None
        foreign = self._is_foreign(key, lexicon.language) and not _is_interference(
            key, best, lexicon
        )
        deliberate = not best.is_everyday_slip and (
            self._is_term(sentence, index) or clues.is_beside_foreign_name(sentence, index)
        )
        needed = (
            max(zipf - best.is_far_fetched, 1.0)
            + _chance_margin(key, best)
            + 2.5 * (foreign or deliberate)
        )
        if _is_clear(candidates) and best.score >= needed and not best.drops_accent_of(key):
            unlisted = _may_be_another_word(key, best) or self._may_be_term(sentence, index, best)
            return DOUBTFUL if unlisted else LIKELY
        by_chance = len(key) < _LONG_WORD and not best.is_plausible
        return (
            None
            if foreign or deliberate or by_chance or self._is_repeated(sentence, index)
            else DOUBTFUL
        )

    def _may_be_term(self, sentence: Sentence, index: int, best: Candidate) -> bool:
        """Whether the document speaks for the word: it repeats it, or never uses the correction.

        A rare word is often a letter from a common one of another subject, as "butenos" is from
        "buenos". Only a dictionary that lacks few words can tell that from a stray letter.
        """
        if " " in best.word or not sentence.lexicon.vocabulary.incomplete:
            return False
        unused = not (self._uses[best.word] or self._uses[best.word.capitalize()])
        if self._is_repeated(sentence, index):
            return len(sentence.forms[index]) <= _SHORT_WORD or (
                unused and not best.is_everyday_slip
            )
        return unused and best.is_far_fetched

    def _is_loan(self, sentence: Sentence, index: int) -> bool:
        """Whether it is a word of another language, alone among this one's."""
        foreign = self._others_know(sentence.words[index].key, sentence.lexicon.language)
        return foreign and clues.stands_alone(sentence, index)

    def _accent_confidence(
        self, lexicon: Lexicon, key: str, candidates: Sequence[Candidate]
    ) -> float | None:
        """An accent is nearly always the answer, but "name" is not "ñame"."""
        best = candidates[0]
        unusual = best.score < lexicon.frequencies.zipf(key) - 0.3
        strange = unusual or (best.word.isascii() and not _is_interference(key, best, lexicon))
        if strange and self._is_foreign(key, lexicon.language):
            return None
        if best.word.isascii() and _is_english(best.word, lexicon.language):
            return None  # Both are foreign, as "collège" and "college" are in Catalan.
        if (best.score < _RARE_ZIPF or best.word.isascii()) and is_derived(key, lexicon):
            return None
        if best.word.isascii() and best.score < max(
            lexicon.frequencies.zipf(key) + 0.7, _RARE_ZIPF
        ):
            return None  # An accent is seldom typed by accident, and the dictionary has gaps.
        return LIKELY if _is_clear(candidates) and not unusual else DOUBTFUL

    def _first_word_confidence(
        self, sentence: Sentence, index: int, candidates: Sequence[Candidate]
    ) -> float | None:
        """An unknown word that opens a sentence may be a name, so it takes more to change it."""
        lexicon, key, best = sentence.lexicon, sentence.words[index].key, candidates[0]
        spellings = lexicon.frequencies.spellings(unaccented(key))
        if any(lexicon.knows(word.title()) and not lexicon.knows(word) for word in spellings):
            return None
        as_name, as_word = (self._is_foreign(form, lexicon.language) for form in (key.title(), key))
        if as_name and not as_word:
            return None
        lead = best.score - max(lexicon.frequencies.zipf(key), 1.0)
        if best.only_accents and key.isascii():
            likely = lead >= (0.5 if as_name else 0)
        elif best.is_everyday_slip:
            likely = lead >= (1 if len(key) > 6 else 3)
        else:
            likely = lead >= 1.3 and len(key) > 6
        return self._confidence(sentence, index, candidates) if likely else None

    def _only_lacks_accent(self, key: str, lexicon: Lexicon) -> bool:
        best = speller(lexicon).reaccented(key)
        common = best is not None and best.score >= _COMMON_ZIPF
        return common and key.isascii() and not self._is_foreign(key, lexicon.language)

    def _is_term(self, sentence: Sentence, index: int) -> bool:
        return self._uses[sentence.forms[index]] >= _DELIBERATE_USES

    def _is_repeated(self, sentence: Sentence, index: int) -> bool:
        return self._uses[sentence.forms[index]] > 1

    def _is_excused(self, sentence: Sentence, index: int) -> bool:
        """Whether something explains a word that resembles none in the dictionary."""
        lexicon, word = sentence.lexicon, sentence.words[index]
        return (
            word.has("@cap")
            or "-" in word.key
            or lexicon.frequencies.zipf(word.key) > 0
            or self._is_repeated(sentence, index)
            or is_derived(word.key, lexicon)
            or is_learned(word.key, lexicon)
            or self._is_foreign(word.key, lexicon.language)
        )

    def _capitalised_word(self, sentence: Sentence, index: int) -> Finding | None:
        """A misspelt everyday word in a title or in the name of a body, as in "Area d'Educacio"."""
        lexicon, key = sentence.lexicon, sentence.words[index].key
        form = normalise(sentence.forms[index])
        if not (form.istitle() or form.isupper() or "." in form):
            return None
        if (place := lexicon.places.get(key)) and clues.stands_alone(sentence, index):
            return _finding(sentence, index, Candidate.accented(place), "", LIKELY)
        if len(key) < 6 or lexicon.knows(form) or not clues.SPELLABLE.fullmatch(key):
            return None
        best = speller(lexicon).reaccented(key)
        if best is None:
            return self._heading_word(sentence, index)
        if best.score < _COMMON_ZIPF or self._is_foreign(form, lexicon.language):
            return None
        # A mark is often left out, but seldom typed by accident: "Comuña" is a place, and
        # "Crédit Agricole" is French.
        meant = best.word.isascii() or (
            not key.isascii() and clues.is_beside_foreign_name(sentence, index)
        )
        return _finding(sentence, index, best, "", DOUBTFUL if meant else LIKELY)

    def _heading_word(self, sentence: Sentence, index: int) -> Finding | None:
        """A long word one slip from a far commoner one, as in "Project Managment Plan"."""
        lexicon, key = sentence.lexicon, sentence.words[index].key
        if len(key) < 8 or len(sentence.words) > _LONGEST_HEADING:
            return None
        if not clues.is_in_heading(sentence, index) or self._others_know(
            key.title(), lexicon.language
        ):
            return None
        candidates = speller(lexicon).candidates(key)
        if not candidates or candidates[0].is_far_fetched or not _is_clear(candidates):
            return None
        lead = candidates[0].score - max(lexicon.frequencies.zipf(key), 1.0)
        if lead < 1 or self._is_term(sentence, index):
            return None
        return _finding(sentence, index, candidates[0], "", LIKELY if lead >= 1.3 else DOUBTFUL)

    def _others_know(self, word: str, language: Language) -> bool:
        others = (other for other in LANGUAGES if other != language)
        return any(dictionary(other, self._folder).knows(word) for other in others)

    def _is_foreign(self, word: str, language: Language) -> bool:
        listed = is_foreign_marker(word) or self._others_know(word, language)
        return listed or _is_english(word, language)

    def _in_foreign_phrase(self, sentence: Sentence, index: int) -> bool:
        """Whether a word close by is unknown too, and is not a plain misspelling."""
        lexicon = sentence.lexicon
        if sentence.words[index - 1].key.endswith("'"):
            return False
        for other in range(max(index - 3, 0), min(index + 4, len(sentence.words))):
            word = sentence.words[other]
            if other == index or not word.has("@unknown"):
                continue
            candidates = speller(lexicon).candidates(word.key)
            if candidates and (candidates[0].only_accents or candidates[0].is_obvious):
                continue
            if self._is_foreign(word.key, lexicon.language):
                return self._is_foreign(sentence.words[index].key, lexicon.language)
            if abs(other - index) == 1 and not (candidates and candidates[0].is_plausible):
                return True
        return False


def _is_english(word: str, language: Language) -> bool:
    """Jargon such as "regex" is in no dictionary, but is far commoner in English."""
    english, own = (frequencies(one).zipf(word) for one in ("en", language))
    return english > max(own + 0.3, _RARE_ZIPF)


def _is_clear(candidates: Sequence[Candidate]) -> bool:
    return len(candidates) < 2 or candidates[0].score - candidates[1].score >= _LEAD


def _is_verb_with_pronouns(key: str, lexicon: Lexicon) -> bool:
    parts = lexicon.vocabulary.with_pronouns.fullmatch(key)
    verb = unaccented(parts[1]) if parts else ""
    return bool(verb) and (lexicon.word(verb).has("@verb", "@ger") or lexicon.knows(f"{verb}r"))


def _is_common_misspelling(key: str, best: Candidate, lexicon: Lexicon) -> bool:
    """Whether it is a word a hundred times as common with a letter too many inside: "similiar"."""
    zipf = lexicon.frequencies.zipf
    inside = len(key) > max(len(best.word), 4) and (key[0], key[-1]) == (
        best.word[0],
        best.word[-1],
    )
    return inside and " " not in best.word and zipf(best.word) - zipf(key) >= 2


def _may_be_another_word(key: str, best: Candidate) -> bool:
    """Whether it has a stray or wrong letter at one end, as "factual" has beside "actual".

    Writers seldom miss a slip there, and it is there that related words differ.
    """
    at_start = key[1:] in (best.word, best.word[1:])
    at_end = key[:-1] in (best.word, best.word[:-1])
    return best.is_far_fetched and (at_start or at_end)


def _is_interference(key: str, best: Candidate, lexicon: Lexicon) -> bool:
    """Whether a common word has just been spelt the neighbouring language's way, as "posible"."""
    common = lexicon.frequencies.zipf(best.word) >= _EVERYDAY_ZIPF
    if lexicon.language == "en" or len(key) < 6 or not common or not best.is_everyday_slip:
        return False
    return frequencies("en").zipf(key) < 3


def _chance_margin(key: str, best: Candidate) -> float:
    """The shorter an unknown word, the likelier that it is one slip from another by chance."""
    if len(key) <= 3:
        return 3.0 if best.is_everyday_slip else 5.0
    if len(key) <= 6 and not best.is_everyday_slip and best.word[0] != key[0]:
        return 2.0
    if len(key) <= 5:
        return 0.3 if best.is_everyday_slip else 1.2
    return 0.0 if len(key) < 8 else -0.4


def _finding(
    sentence: Sentence, index: int, best: Candidate | None, pronouns: str, confidence: float
) -> Finding:
    accent = best is not None and best.only_accents
    return sentence.finding(
        range(index, index + 1),
        best.word + pronouns if best else None,
        kind="accent" if accent else "typo",
        rule=RULE,
        message=_message(sentence.words[index].key, best),
        confidence=confidence,
    )


def _message(key: str, best: Candidate | None) -> str:
    if best is None:
        return "RULE.unknown"
    if best.word.count("·") > key.count("·"):
        return "RULE.geminate"
    return "RULE.accent" if best.only_accents else "RULE.typo"
