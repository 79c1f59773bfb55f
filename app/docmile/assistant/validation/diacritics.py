"""Tells when a model's change of a diacritic is doubtful: "mes" and "més" are both words."""

from collections import Counter
from collections.abc import Iterator

from rapidfuzz.distance import Postfix, Prefix

from docmile.assistant.word_lists import word_lists
from docmile.checks.finding import Finding
from docmile.checks.proofreading.proofreader import Proofreader
from docmile.text.letters import bare
from docmile.text.tokens import words

_MARGIN = 200


def is_doubtful(before: str, after: str, proofreader: Proofreader) -> bool:
    """Whether a Catalan fix changes a diacritic that our rules are not sure of, or would undo."""
    before, after = _around_the_difference(before, after)
    old, new = Counter(words(before)), Counter(words(after))
    lost = {bare(word): word for word in old - new}
    twins = {lost[bare(word)]: word for word in new - old if bare(word) in lost}
    changed = {pair for pair in twins.items() if proofreader.is_word(pair[0], "ca")}
    if not changed:
        return False
    settled = {pair for pair, finding in _corrections(before, proofreader) if finding.sure}
    undone = {
        (put, found)
        for (found, put), finding in _corrections(after, proofreader)
        if finding.kind == "diacritic"
    }
    return any(pair in undone or word_lists().diacritics & {*pair} for pair in changed - settled)


def _around_the_difference(before: str, after: str) -> tuple[str, str]:
    """Each of many fixes in one enormous paragraph must not have all of it proofread."""
    start = max(Prefix.similarity(before, after) - _MARGIN, 0)
    same_end = max(Postfix.similarity(before[start:], after[start:]) - _MARGIN, 0)
    return before[start : len(before) - same_end], after[start : len(after) - same_end]


def _corrections(text: str, proofreader: Proofreader) -> Iterator[tuple[tuple[str, str], Finding]]:
    """Each word that our rules would respell, with its new spelling."""
    for finding in proofreader.check([text], language="ca")[0].findings:
        new = {bare(word): word for word in words(finding.replacement or "")}
        for word in words(finding.text_in(text)):
            if (twin := new.get(bare(word), word)) != word:
                yield (word, twin), finding
