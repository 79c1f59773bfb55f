"""Slips that are the same in every language: doubled words, and spaces around punctuation."""

from collections.abc import Iterator

from docmile.language.findings import DOUBTFUL, LIKELY, Finding
from docmile.language.sentence import Report, Sentence
from docmile.messages import Notice

DOUBLED_WORD = "doubled-word"
SPACING = "spacing"


def doubled_words(sentence: Sentence) -> Iterator[Report]:
    """A word written twice, unless the language lists it in the class ``repeatable``.

    Other words than function words are often doubled for emphasis, so those are only suggestions.
    """
    words = sentence.words
    for index in range(1, len(words) - 2):
        first, second = words[index], words[index + 1]
        if first.key != second.key or not {"@known"} <= first.tags & second.tags:
            continue
        if "@repeatable" in first.tags or first.key in (words[index - 1].key, words[index + 2].key):
            continue
        sure = sentence.lexicon.is_function_word(first.key) or (
            len(first.key) > 3 and "@emphatic" not in first.tags and "@adj" not in first.tags
        )
        yield sentence.report(
            range(index, index + 2),
            sentence.forms[index],
            kind="typo",
            rule=DOUBLED_WORD,
            message="RULE.doubled",
            confidence=LIKELY if sure else DOUBTFUL,
        )


def spacing(sentence: Sentence) -> Iterator[Finding]:
    """Stray and missing spaces. A finding covers only the gap and its mark, never a word."""
    tokens = sentence.tokens
    for index in range(1, len(tokens) - 2):
        left, right = tokens[index], tokens[index + 1]
        if left.kind == right.kind == "word" and right.start - left.end < 2:
            continue
        if repair := _repair(sentence, index):
            start, end, fix, message = repair
            yield Finding(start, end, "typo", SPACING, Notice(message), fix, LIKELY)


def _repair(sentence: Sentence, index: int) -> tuple[int, int, str, str] | None:
    """What to put where, between this token and the next."""
    before, left, right, after = sentence.tokens[index - 1 : index + 3]
    gap = sentence.text[left.end : right.start]
    if gap.strip(" "):
        return None  # A no-break or thin space was put there on purpose.
    ends_clause = not sentence.text[right.end : right.end + 1].strip()
    mentioned = right.text in ".!?" and after.text != ""  # as in "type ? for help"
    if gap and left.kind == "word" and right.text in ",.;:!?)" and ends_clause and not mentioned:
        if after.text != right.text and (right.text != ")" or "(" in sentence.forms[-400:]):
            return left.end, right.end, right.text, "RULE.space_before"
    if gap and left.kind == after.kind == "word" and right.text == "," and not ends_clause:
        return left.end, right.end, ", ", "RULE.space_before"
    if gap and left.text in "(¿¡" and right.kind == "word" and before.text not in (":", ";"):
        return left.start, right.start, left.text, "RULE.space_after"
    if not gap and left.text in ",;" and before.kind == right.kind == "word":
        if before.end == left.start and len(before.text) > 1 and _is_prose(sentence, index):
            return left.start, left.end, f"{left.text} ", "RULE.space_missing"
    if not gap and left.text == right.text and left.text in ",;" and ends_clause:
        if before.kind == "word":
            return left.start, right.end, left.text, "RULE.doubled_mark"
    if gap == "  " and right.kind == "word" and (left.kind == "word" or left.text == ","):
        return left.end, right.start, " ", "RULE.space_double"
    return None


def _is_prose(sentence: Sentence, comma: int) -> bool:
    """False for values joined by commas, as in a line of CSV."""
    joined = (
        0 < other < len(sentence.forms) - 2
        and sentence.forms[other] == sentence.forms[comma]
        and sentence.touches_next(other)
        for other in (comma - 2, comma + 2)
    )
    return len(sentence.forms) > 5 and not any(joined)
