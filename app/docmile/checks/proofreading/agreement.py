"""Agreement in gender and number, for any language whose ``words.toml`` has ``determiners``."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from docmile.checks.finding import DOUBTFUL, LIKELY, Finding
from docmile.checks.proofreading.phrases import Phrase
from docmile.checks.proofreading.sentence import Sentence
from docmile.text.dictionary import shared
from docmile.text.lexicon import FORMS, GenderNumber, Lexicon, Word, forms_of

RULE = "agreement"

_RAREST_FIX = 2.2


class _Correction(NamedTuple):
    position: int
    fix: str
    sure: bool


class Agreement:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._paradigms = lexicon.paradigms
        self._determiner_forms = {
            determiner: frozenset(form for form, key in paradigm.items() if key == determiner)
            for determiner, paradigm in lexicon.paradigms.items()
        }

    def check(self, sentence: Sentence) -> Iterator[Finding]:
        for phrase in self._phrases(sentence):
            for position, fix, sure in self._corrections(phrase):
                yield sentence.finding(
                    range(position, position + 1),
                    fix,
                    kind="grammar",
                    rule=f"{self._lexicon.language}.{RULE}",
                    message="RULE.agreement",
                    confidence=LIKELY if sure else DOUBTFUL,
                )

    def _phrases(self, sentence: Sentence) -> Iterator[Phrase]:
        last_head, words = 0, sentence.words
        for start, word in enumerate(words):
            if word.key in self._paradigms:
                phrase = Phrase.at(words, start) if start > last_head else None
            elif "@pl" in word.tags and "@noun" in word.tags and start > last_head:
                phrase = Phrase.bare(words, start)
            else:
                continue
            if phrase:
                last_head = phrase.head
                yield phrase

    def _corrections(self, phrase: Phrase) -> list[_Correction]:
        words = phrase.words
        members = {position: self._forms(words[position]) for position in phrase.members}
        if agreed := frozenset.intersection(*members.values()):
            return self._predicate_corrections(phrase, *agreed) if len(agreed) == 1 else []
        if not all(members.values()) or phrase.has_other_reading():
            return []
        form = _intended_form(phrase, members)
        if (adjective := phrase.adjective) and phrase.adjective_belongs_elsewhere():
            del members[adjective]
            if frozenset.intersection(*members.values()):
                return []
        odd = [position for position, forms in members.items() if form not in forms]
        genders = {one.gender for position in odd for one in members[position]}
        if words[phrase.head].has("@rare") and form.gender not in genders:
            return []  # The genders of rare nouns are only guessed from their endings.
        fixes = {position: self._inflect(words[position], form) for position in odd}
        sure = _is_slip(phrase, odd)
        corrections = [_Correction(position, fix, sure) for position, fix in fixes.items() if fix]
        return corrections if len(corrections) == len(odd) else []

    def _predicate_corrections(self, phrase: Phrase, form: GenderNumber) -> list[_Correction]:
        if not (position := phrase.predicate) or phrase.verb_number != form.number:
            return []
        if phrase.has_other_reading():
            return []
        adjective = phrase.words[position]
        if form in forms_of(adjective) or not (fix := self._inflect(adjective, form)):
            return []
        # "La víctima és professor" is right, and a trade looks just like an adjective.
        trade = adjective.has(f"@{form.number}") and not adjective.has("@part")
        person = not phrase.words[phrase.head].has("@noun") or phrase.words[phrase.head].has(
            "@person"
        )
        titled = adjective.has("@agent") or phrase.words[position + 1].has("@prep", "@contraction")
        return [_Correction(position, fix, not (trade and (person or titled)))]

    def _forms(self, word: Word) -> frozenset[GenderNumber]:
        return self._determiner_forms.get(word.key) or forms_of(word)

    def _inflect(self, word: Word, form: GenderNumber) -> str | None:
        if paradigm := self._paradigms.get(word.key):
            # An elided article changes together with its noun, which is the elision rules' work.
            return None if "'" in word.key else paradigm.get(form)
        key = self._lexicon.inflect(word, form)
        # A rare form is a sign that the word was misread.
        return key if key and self._lexicon.frequencies.zipf(key) >= _RAREST_FIX else None


@shared
def agreement(lexicon: Lexicon, /) -> Agreement:
    return Agreement(lexicon)


def _intended_form(phrase: Phrase, members: Mapping[int, frozenset[GenderNumber]]) -> GenderNumber:
    """The form that changes fewest words. A noun keeps its gender.

    On a tie the verb that follows tells the number; failing that, a plural ending is more often
    forgotten than added.
    """
    own = members[phrase.head]
    fixed = phrase.words[phrase.head].has("@noun")
    genders = {form.gender for form in (own if fixed else FORMS)}
    numbers = {form.number for forms in members.values() for form in forms}
    number = (phrase.verb_number or "pl") if len(numbers) > 1 else numbers.pop()

    def cost(form: GenderNumber) -> tuple[int, bool, bool]:
        changes = sum(form not in forms for forms in members.values())
        return changes, form.number != number, form not in own

    return min((form for form in FORMS if form.gender in genders), key=cost)


def _is_slip(phrase: Phrase, odd: list[int]) -> bool:
    """Whether nothing but a slip explains that these words disagree with the rest."""
    determiner, noun, following = (
        phrase.words[i] for i in (phrase.start, phrase.head, phrase.head + 1)
    )
    neuter = not noun.has("@noun") or following.has("@prep")
    if noun.has("@part") and neuter and not noun.has("@f", "@pl"):
        return False  # The article may be meant as the neuter of "lo dispuesto".
    if not noun.has("@noun") and not determiner.has("@clitic"):
        return determiner.has("@contraction") and phrase.adjective not in odd
    if phrase.start in odd and phrase.adjective in odd:
        # Two words that agree with each other may mean a person, as in "el bateria nou".
        return False
    if odd == [phrase.adjective]:
        return not (following.has("@rare") or phrase.adjective_may_stand_apart())
    return not noun.has("@rare")
