"""Finds noun phrases, and the reasons why their words may rightly disagree.

It reads these classes of ``words.toml``, any of which a language may omit:

- ``prep``, ``contraction``, ``coordinator``, ``subordinator``, ``adverb``, ``negation``,
  ``have``, ``copula``, ``weak``;
- ``clitic``: determiners that are pronouns before a verb;
- ``prenominal``: words that may stand between a determiner and its noun;
- ``pronominal``: those of them that may stand for the noun;
- ``other``: the singular words for another one;
- ``agent``: adjectives that also name a trade;
- ``numeral``, ``whole``: words that may follow or precede a determiner, as in "tots els tres";
- ``decimal``: the word between the parts of a number;
- ``count``: numerals that are also adjectives;
- ``bare``: nouns that the adjective after them does not describe, as in "una mica alt";
- ``person``: nouns of one gender for people of any;
- ``degree``: adverbs that may stand before an adjective;
- ``state``: adjectives that may describe a distant subject;
- ``no_agreement``: words often found beside a noun that they do not agree with;
- ``plural_determiner``, ``plural_verb``: the shapes that such words have in the plural;
- ``stressed_a``: feminine nouns that take a masculine article.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from docmile.text.lexicon import FORMS, Word, forms_of
from docmile.text.morphology import Feature

_REACH = 30
"""How many tokens back an adjective may find another noun to belong to."""
_VERBAL = ("@verb", "@inf", "@ger")


@dataclass(frozen=True, slots=True)
class Phrase:
    """A determiner at ``start``, its noun at ``head``, and perhaps an adjective after that.

    A noun without a determiner is its own ``start``.
    """

    words: Sequence[Word]
    start: int
    head: int

    @classmethod
    def at(cls, words: Sequence[Word], start: int) -> "Phrase | None":
        """The phrase of the determiner here, unless its words may be something else."""
        if words[start].has("@name", "@no_agreement") or words[start - 1].has("@number"):
            return None
        if words[start - 1].has("@numeral") and words[start].has("@indefinite"):
            return None  # As in "cent un euros".
        joined = words[start - 1].has("@coordinator") and words[start - 2].has("@numeral")
        if joined or words[start - 1].has("@decimal"):
            return None  # As in "treinta y un años".
        head = start + 1 + _is_counted(words, start)
        while head < start + 3 and words[head].has("@prenominal"):
            if not words[head + 1].has("@nominal", "@prenominal"):
                break
            head += 1
        phrase, noun = cls(words, start, head), words[head]
        if not noun.has("@nominal") or noun.has("@no_agreement", "@stressed_a", "@inf"):
            return None
        if words[head + 1].has(".") and not words[head + 2].has("@end", "@close", "@quote"):
            return None  # It is an abbreviation.
        # In "la compra" or "aquesta falta" the determiner may be a pronoun and the noun a verb.
        return None if phrase._may_be_verb() else phrase

    @classmethod
    def bare(cls, words: Sequence[Word], head: int) -> "Phrase | None":
        """The phrase of a plural noun that has no determiner, if a plural adjective follows it."""
        phrase, noun = cls(words, head, head), words[head]
        if noun.has("@adj", "@sg", "@no_agreement", "@inf") or not phrase.adjective:
            return None
        verbal = noun.has("@verb") and not phrase.is_complement
        return None if verbal or words[head + 1].has("@sg") else phrase

    @property
    def adjective(self) -> int | None:
        noun, word = self.words[self.head : self.head + 2]
        if not _is_adjective(word) or len(word.key) == 1 or noun.has("@bare", "@pronominal"):
            return None
        # In "previa autorización" it belongs to the noun that follows it.
        following = self.words[self.head + 2]
        if following.has("@noun") and _agree(following, word):
            return None
        # In "dirección científico técnica" it is half of a compound.
        if forms_of(word) == {FORMS[0]} and following.has("@adj") and _agree(following, noun):
            return None
        return self.head + 1

    @property
    def span(self) -> range:
        return range(self.start, (self.adjective or self.head) + 1)

    @property
    def members(self) -> list[int]:
        """The words that must agree."""
        counted = self.start < self.head and _is_counted(self.words, self.start)
        return [at for at in self.span if not (counted and at == self.start + 1)]

    @property
    def is_complement(self) -> bool:
        before = self.start - 1 - self.words[self.start - 1].has("@whole")
        return self.words[self.start].has("@contraction") or self.words[before].has("@prep")

    @property
    def verb_number(self) -> Feature | None:
        """The number of the verb that follows the phrase, if one clearly does."""
        verb = self.words[self._verb_position]
        if not verb.has("@copula", "@have") and (not verb.has("@verb") or verb.has("@nominal")):
            return None
        return "pl" if verb.has("@plural_verb") else "sg"

    @property
    def predicate(self) -> int | None:
        """The lone adjective after a copula, if the phrase opens a clause as its subject."""
        words = self.words
        if not words[self.start - 1].has("^", "@subordinator") or self.is_complement:
            return None
        if words[self.head].has("@bare"):
            return None
        index = self._verb_position
        index += words[index].has("@have")
        if not words[index].has("@copula"):
            return None
        graded = words[index + 1].has("@degree")
        index += 1 + graded
        if not (_is_adjective(words[index]) or (graded and words[index].has("@nominal"))):
            return None
        ends = words[index + 1].has("@pause", "@prep", "@contraction", "@coordinator")
        return index if ends and not words[index].has("@noun", "@no_agreement") else None

    def adjective_may_stand_apart(self) -> bool:
        """Whether it may describe a verb's unspoken subject, or be a noun or a verb itself."""
        noun, adjective, following = self.words[self.head : self.head + 3]
        if not (adjective.has("@adj") or following.has("@pause")):
            return True
        if adjective.has("@rare_verb") and not self.is_complement:
            return True
        if self.start == self.head and self.words[self.start - 1].has("@verb"):
            return True  # It may be the subject, as in "desarrollan actividades trabajadores de…".
        # As in "surt de la feina cansat" and "tiene a su cargo niños".
        is_object = self.is_complement and adjective.has("@pl") != noun.has("@pl")
        apart = is_object or adjective.has("@part", "@state")
        return apart and any(word.has(*_VERBAL) for word in self._earlier)

    def adjective_belongs_elsewhere(self) -> bool:
        """Whether it may describe an earlier noun, or be one of several that share this one."""
        noun, adjective, following = self.words[self.head : self.head + 3]
        if adjective.has("@pl") and any(word.has("@coordinator") for word in self._earlier):
            return True
        if noun.has("@pl") and following.has(",", "@coordinator"):
            return True
        if not (self.is_complement or self.start == self.head or adjective.has("@part", "@state")):
            return False
        return any(one.has("@name", "@opaque") or _agree(one, adjective) for one in self._earlier)

    def has_other_reading(self) -> bool:
        """As in "els articles primer i segon", or "la seu social", where "seu" is the noun."""
        words, noun = self.words, self.words[self.head]
        between = words[self.start + 1 : self.head]
        adjective = not noun.has("@noun") or noun.has("@prenominal")
        if adjective and any(word.has("@no_agreement") for word in between):
            return True
        # In "aquesta triple condició" the noun is still to come.
        following = words[self.head + 1]
        if (
            following.has("@noun")
            and noun.has("@pl") == following.has("@pl")
            and not following.has("@verb")
        ):
            return True
        if between and between[0].has("@count") and noun.has("@pl"):
            return True
        # In "portar d'un lloc a un altre persones" the singular is a pronoun.
        is_one = words[self.head - 1].has("@other") and not words[self.start].has(
            "@plural_determiner"
        )
        if is_one and noun.has("@pl") and self.is_complement:
            return True
        # In "contra las mismas recurso" the phrase ends before the noun.
        pronoun = between and between[-1].has("@pronominal") and not _agree(between[-1], noun)
        if pronoun and (self.is_complement or noun.has("@verb", "@rare_verb")):
            return True
        listed = words[self.head + 1].has(",", "@coordinator") and noun.has("@sg")
        return (
            listed
            and words[self.start].has("@plural_determiner")
            and bool(between or not noun.has("@noun"))
        )

    @property
    def _earlier(self) -> Sequence[Word]:
        return self.words[max(self.start - _REACH, 0) : self.start]

    @property
    def _verb_position(self) -> int:
        position = self.span.stop
        while position < self.span.stop + 2 and self.words[position].has("@adverb"):
            position += 1
        return position

    def _may_be_verb(self) -> bool:
        before, determiner = self.words[self.start - 1 : self.start + 1]
        noun, following = self.words[self.head : self.head + 2]
        if determiner.has("@clitic") and self.head == self.start + 1:
            if before.has("@weak"):
                return True
            verbal = noun.has("@rare_verb") or not noun.has("@noun")
            if verbal and before.has("@negation", "@coordinator", "@subordinator"):
                return True
        # One verb does not follow another.
        if not noun.has("@verb") or (
            following.has("@copula") and not following.has("@inf", "@part", "@ger")
        ):
            return False
        after_verb = before.has(*_VERBAL) and not before.has("@nominal")
        return not (self.is_complement or (after_verb and not determiner.has("@clitic")))


def _is_counted(words: Sequence[Word], start: int) -> bool:
    """Whether a plural determiner is followed by a number, as in "los cuatro puntos"."""
    if not (words[start + 1].has("@numeral") and words[start].has("@plural_determiner")):
        return False
    return words[start + 2].has("@pl") and not words[start + 1].has("@prenominal")


def _agree(first: Word, second: Word) -> bool:
    return not forms_of(first).isdisjoint(forms_of(second))


def _is_adjective(word: Word) -> bool:
    return word.has("@nominal") and not word.has("@noun", "@no_agreement", *_VERBAL)
