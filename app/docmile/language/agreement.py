"""Agreement in gender and number within a noun phrase that starts with a determiner.

It runs for any language whose ``words.toml`` has ``determiners``, and reads these classes there:
``clitic`` (determiners that are pronouns before a verb), ``prenominal`` (words that may stand between
determiner and noun), ``prep``, ``coordinator``, ``no_agreement`` (words often found beside a noun that
they do not agree with) and ``stressed_a`` (feminine nouns that take a masculine article).
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docmile.language.dictionary import shared
from docmile.language.findings import DOUBTFUL, LIKELY
from docmile.language.lexicon import Lexicon, Word
from docmile.language.morphology import Feature
from docmile.language.sentence import Report, Sentence

RULE = "agreement"

_NO_FORM = "-"
_REACH = 12
"""How many tokens back an adjective may find another noun to belong to."""
_VERBAL = frozenset({"@verb", "@inf", "@ger"})


class Form(NamedTuple):
    gender: Feature
    number: Feature


_FORMS = (Form("m", "sg"), Form("f", "sg"), Form("m", "pl"), Form("f", "pl"))


class Agreement:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._paradigms: dict[str, dict[Form, str]] = {}
        for row in lexicon.vocabulary.determiners:
            for determiner in set(row) - {_NO_FORM}:
                self._paradigms.setdefault(determiner, dict(zip(_FORMS, row, strict=True)))

    def check(self, sentence: Sentence) -> Iterator[Report]:
        words, taken = sentence.words, 0
        for start, word in enumerate(words):
            if start < taken or word.key not in self._paradigms:
                continue
            if (head := _head(words, start)) is not None:
                taken = head + 1
                for index, fix, sure in self._mend(words, start, head):
                    yield sentence.report(
                        range(index, index + 1),
                        fix,
                        kind="grammar",
                        rule=f"{self._lexicon.language}.{RULE}",
                        message="RULE.agreement",
                        confidence=LIKELY if sure else DOUBTFUL,
                    )

    def _mend(self, words: Sequence[Word], start: int, head: int) -> list[tuple[int, str, bool]]:
        """Which tokens to change, to what, and whether that is sure."""
        members = {index: self._forms(words[index]) for index in range(start, head + 1)}
        if not all(members.values()):
            return []
        if _is_adjective(words[head + 1]):
            members[head + 1] = self._forms(words[head + 1])
        if set.intersection(*members.values()):
            return []
        form = _intended_form(words, members, head)
        odd = [index for index, forms in members.items() if form not in forms]
        if head + 1 in odd and _belongs_elsewhere(words, start, head + 1):
            odd.remove(head + 1)
        fixes = [self._inflect(words[index], form) for index in odd]
        if not all(fixes) or _is_coordinated(words, start, head):
            return []
        sure = _is_plain_phrase(words, start, head, odd)
        return [(index, fix, sure) for index, fix in zip(odd, fixes, strict=True) if fix]

    def _forms(self, word: Word) -> set[Form]:
        if paradigm := self._paradigms.get(word.key):
            return {form for form, key in paradigm.items() if key == word.key}
        return _tagged_forms(word)

    def _inflect(self, word: Word, form: Form) -> str | None:
        if paradigm := self._paradigms.get(word.key):
            # An elided article changes together with its noun, which is the elision rules' work.
            return None if paradigm[form] == _NO_FORM or "'" in word.key else paradigm[form]
        key: str | None = word.key
        for feature in form:
            if key and f"@{feature}" not in word.tags:
                key = self._lexicon.morphology.inflect(key, feature)
        return key


@shared
def agreement(lexicon: Lexicon, /) -> Agreement:
    return Agreement(lexicon)


def _tagged_forms(word: Word) -> set[Form]:
    return {form for form in _FORMS if {f"@{form.gender}", f"@{form.number}"} <= word.tags}


def _head(words: Sequence[Word], start: int) -> int | None:
    """Where the noun of the phrase that starts here is, unless it may be something else."""
    determiner = words[start]
    if determiner.tags & {"@name", "@no_agreement"} or "@number" in words[start - 1].tags:
        return None
    head = start + 1
    while head < start + 3 and "@prenominal" in words[head].tags:
        following = words[head + 1].tags
        if "@nominal" not in following and "@prenominal" not in following:
            break
        head += 1
    noun = words[head].tags
    if "@nominal" not in noun or noun & {"@no_agreement", "@stressed_a", "@inf"}:
        return None
    # In "la compra" or "aquesta falta" the determiner may be a pronoun and the noun a verb.
    may_be_verb = "@verb" in noun and "@prep" not in words[start - 1].tags
    return None if may_be_verb and not _takes_no_verb(words, start, head) else head


def _takes_no_verb(words: Sequence[Word], start: int, head: int) -> bool:
    """Whether a finite verb cannot follow here: after a contraction, or straight after a verb."""
    before = words[start - 1].tags
    after_verb = (
        before & _VERBAL and "@nominal" not in before and "@clitic" not in words[start].tags
    )
    return "@contraction" in words[start].tags or bool(after_verb)


def _is_adjective(word: Word) -> bool:
    return "@nominal" in word.tags and not word.tags & {"@noun", "@no_agreement", *_VERBAL}


def _intended_form(words: Sequence[Word], members: dict[int, set[Form]], head: int) -> Form:
    """The form that changes fewest words. A noun keeps its gender.

    On a tie the verb that follows tells the number; failing that, a plural ending is more often
    forgotten than added.
    """
    noun, following = words[head], words[max(members) + 1]
    genders = {form.gender for form in members[head]} if "@noun" in noun.tags else {"m", "f"}
    only_verb = "@verb" in following.tags and "@nominal" not in following.tags
    number = "sg" if only_verb and not following.key.endswith("n") else "pl"

    def cost(form: Form) -> tuple[int, bool, bool]:
        odd = sum(form not in forms for forms in members.values())
        numbers = {other.number for forms in members.values() for other in forms}
        return odd, form.number != number and len(numbers) > 1, form not in members[head]

    return min((form for form in _FORMS if form.gender in genders), key=cost)


def _belongs_elsewhere(words: Sequence[Word], start: int, adjective: int) -> bool:
    """Whether an adjective may describe an earlier noun, or be one of several that share this one."""
    forms = _tagged_forms(words[adjective])
    earlier = words[max(start - _REACH, 0) : start]
    if "@pl" in words[adjective].tags and any("@coordinator" in word.tags for word in earlier):
        return True
    following = words[adjective + 1]
    if "@pl" in words[adjective - 1].tags and (
        following.key == "," or "@coordinator" in following.tags
    ):
        return True
    return any(word.tags & {"@name", "@opaque"} or forms & _tagged_forms(word) for word in earlier)


def _is_coordinated(words: Sequence[Word], start: int, head: int) -> bool:
    """A plural determiner may cover several singulars, as in "els articles primer i segon"."""
    noun, following = words[head], words[head + 1]
    joined = following.key == "," or "@coordinator" in following.tags
    shareable = "@noun" not in noun.tags or head > start + 1
    return joined and shareable and "@sg" in noun.tags and words[start].key.endswith("s")


def _is_plain_phrase(words: Sequence[Word], start: int, head: int, odd: Sequence[int]) -> bool:
    """Whether nothing but a slip explains the mismatch."""
    if "@noun" not in words[head].tags and "@clitic" not in words[start].tags:
        return "@contraction" in words[start].tags and head + 1 not in odd
    if head + 1 in odd and len(odd) == 1:
        # After a verb, the adjective may describe its unspoken subject: "surt de la feina cansat".
        earlier = words[max(start - _REACH, 0) : start]
        after_verb = any(word.tags & _VERBAL for word in earlier)
        doubts = {"@rare", "@part", "@state"} if after_verb else {"@rare"}
        return not words[head + 1].tags & doubts
    return "@rare" not in words[head].tags
