"""What its place and its neighbours tell about a word that the dictionary lacks."""

import re

from docmile.checks.proofreading.sentence import Sentence
from docmile.text.tokens import abbreviations

SPELLABLE = re.compile(r"(?![ivxlc]+$)(?=.*[aeiouyà-ü])[a-zàáâèéêìíïòóôùúüçñ'·.•∙-]{3,}")


def is_exempt(sentence: Sentence, index: int) -> bool:
    """Abbreviations, Roman numerals, other alphabets, camelCase and fragments such as "(e)s"."""
    key, forms = sentence.words[index].key, sentence.forms
    cut_off = sentence.touches_next(index) and forms[index + 1] in ("-", "(", "[", "*", "'", "’")
    attached = sentence.touches_next(index - 1) and forms[index - 1] in ("-", ")", "]", "/", ".")
    optional = forms[index - 1] == "(" and index > 2 and sentence.touches_next(index - 2)
    broken = forms[index - 1] == "-" and sentence.touches_next(index - 2)
    shortened = forms[index + 1] == "." and index + 3 < len(forms)
    return (
        cut_off
        or attached
        or optional
        or broken
        or shortened
        or key in abbreviations()
        or key.count("-") > 1
        or not SPELLABLE.fullmatch(key)
        or forms[index][1:] != forms[index][1:].lower()
    )


def may_name_a_species(sentence: Sentence, index: int) -> bool:
    """As in "(Falco peregrinus)", whose Latin is often one letter from a common word."""
    opening, genus = sentence.forms[max(index - 2, 0)], sentence.forms[index - 1]
    is_noun = genus.istitle() and not sentence.lexicon.is_function_word(genus.lower())
    return opening == "(" and is_noun


def is_bare_label(sentence: Sentence) -> bool:
    """Whether no everyday word shows its language, as in a list of species or brands."""
    return not any(
        sentence.lexicon.is_function_word(word.key) or not word.has("@cap", "@rare")
        for word in sentence.words
        if word.has("@known") and len(word.key) > 1
    )


def is_beside_foreign_name(sentence: Sentence, index: int) -> bool:
    """As in "Parti écologiste", where it is probably part of that name."""
    beside = (sentence.words[index - 1], sentence.words[index + 1])
    return any(
        word.has("@name") and not sentence.lexicon.knows(word.key.title()) for word in beside
    )


def follows_foreign_name(sentence: Sentence, index: int) -> bool:
    """As the species does in "Panthera leo persica"."""
    before = sentence.words[max(index - 2, 0) : index]
    return any(one.has("@cap") and not sentence.lexicon.knows(one.key.title()) for one in before)


def stands_alone(sentence: Sentence, index: int) -> bool:
    """Whether no name or unknown word is next to it, of whose phrase it could be part."""
    beside = (sentence.words[index - 1], sentence.words[index + 1])
    return not any(word.has("@unknown", "@name") for word in beside)


def is_in_heading(sentence: Sentence, index: int) -> bool:
    """Whether the other words are all common ones with capitals, which explains this one's."""
    lexicon = sentence.lexicon
    others = [word for i, word in enumerate(sentence.words) if i != index and word.has("@word")]
    return all(
        lexicon.is_function_word(word.key) or (word.has("@cap") and lexicon.knows(word.key))
        for word in others
    )
