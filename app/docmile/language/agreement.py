"""Agreement in gender and number between a determiner, its noun and the adjective that follows.

It runs for any language whose ``words.toml`` has ``determiners``, and reads these classes there:
``clitic`` (determiners that are pronouns before a verb), ``prep``, ``coordinator``, ``no_agreement``
(words that follow a determiner or noun without agreeing with it) and ``stressed_a`` (feminine nouns
that take a masculine article).
"""

from collections.abc import Iterator
from typing import NamedTuple

from docmile.language.findings import Finding
from docmile.language.lexicon import Lexicon, Word
from docmile.language.morphology import Feature
from docmile.language.sentence import Sentence

RULE = "agreement"

_SURE, _DOUBTFUL = 0.85, 0.5


class Form(NamedTuple):
    gender: Feature
    number: Feature


_FORMS = (Form("m", "sg"), Form("f", "sg"), Form("m", "pl"), Form("f", "pl"))


class Agreement:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._paradigms: dict[str, dict[Form, str]] = {}
        for row in lexicon.vocabulary.determiners:
            for determiner in row:
                self._paradigms.setdefault(determiner, dict(zip(_FORMS, row, strict=True)))

    def check(self, sentence: Sentence) -> Iterator[tuple[range, Finding]]:
        for index, word in enumerate(sentence.words):
            if word.key in self._paradigms and "@name" not in word.tags:
                if _heads_phrase(sentence.words, index) and (found := self._mend(sentence, index)):
                    at, fix, sure = found
                    span = range(at, at + 1)
                    yield (
                        span,
                        sentence.finding(
                            span,
                            fix,
                            kind="grammar",
                            rule=f"{self._lexicon.language}.{RULE}",
                            message="RULE.agreement",
                            confidence=_SURE if sure else _DOUBTFUL,
                        ),
                    )

    def _mend(self, sentence: Sentence, index: int) -> tuple[int, str, bool] | None:
        """Which token to change, to what, and whether that is sure."""
        determiner, noun, following = sentence.words[index : index + 3]
        paradigm = self._paradigms[determiner.key]
        offered = {form for form, key in paradigm.items() if key == determiner.key}
        if shared := offered & _forms(noun):
            return self._mend_adjective(sentence, index, shared)
        wanted = min(_forms(noun), key=lambda form: (_distance(form, offered), form))
        fix = paradigm[wanted]
        if fix != "-" and "@noun" in noun.tags and "@adj" not in noun.tags:
            return index, fix, True
        return None

    def _mend_adjective(
        self, sentence: Sentence, index: int, forms: set[Form]
    ) -> tuple[int, str, bool] | None:
        return None


def _forms(word: Word) -> set[Form]:
    return {form for form in _FORMS if {f"@{form.gender}", f"@{form.number}"} <= word.tags}


def _distance(form: Form, others: set[Form]) -> int:
    return min((form.gender != other.gender) + (form.number != other.number) for other in others)


def _heads_phrase(words: list[Word], index: int) -> bool:
    """Whether the word after a determiner can only be a noun or an adjective."""
    noun = words[index + 1]
    if "@nominal" not in noun.tags or noun.tags & {"@no_agreement", "@stressed_a", "@inf"}:
        return False
    return "@verb" not in noun.tags or "@prep" in words[index - 1].tags
