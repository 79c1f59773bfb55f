"""Tells a correction from a rewording, and from a change of fact."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, Levenshtein

from docmile.assistant.tasks import Task
from docmile.assistant.validation.length import check_length
from docmile.assistant.word_lists import word_lists
from docmile.errors import Refused
from docmile.messages import Language
from docmile.text.facts import Identifier, read_facts
from docmile.text.letters import bare
from docmile.text.meaning import Difference
from docmile.text.meaning.words import meaning_words

_FIGURE = re.compile(r"\d+(?:[.,:/]\d+|[ \u00a0\u202f]\d{3}(?!\d))*")
_SIGNED = re.compile(r"(?<!\w)[-−+](?=\d)|[%€$£]")
_WORD = re.compile(r"[^\W\d_]+(?:['’]t\b)?")
_WRITTEN_WORD = re.compile(r"((?:[^\W\d_]|[\u0300-\u036f·])+(?:['’]t\b)?)")
_MOST_NAMED = 3
_SHORTEST_REWORDING, _LEAST_LIKENESS = 25, 70
_FEW_WORDS = 4
_LONG_WORD = 8


def check_figures(before: str, after: str, language: Language) -> None:
    """Raises ``Refused`` if a fix alters a figure, an address or a negation in any way."""
    if differing := _differing(_addresses(before, language), _addresses(after, language)):
        raise Refused("FACT_CHANGED.link", what=_named(differing))
    for pattern in (_FIGURE, _SIGNED):
        old, new = pattern.findall(before), pattern.findall(after)
        if old != new:
            raise Refused("FACT_CHANGED.figure", what=_named(_differing(old, new) or old))
    old_words, new_words = _words(before), _words(after)
    lost, gained = old_words - new_words, new_words - old_words
    negations = word_lists().negations
    if sum(lost[word] - gained[word] for word in negations):
        raise Refused("FACT_CHANGED.negation", what=_named(negations & {*lost, *gained}))


def check_facts(found: Iterable[Difference]) -> None:
    """Raises ``Refused`` if a fix loses or alters a number or a date that is written in words."""
    for one in found:
        if one.kind == "fact" and one.old:
            quotes = (quote.text for quote in (one.old, one.new) if quote)
            raise Refused("FACT_CHANGED.figure", what=_named(quotes))


def check_minimal(task: Task, old: str, new: str) -> None:
    """Raises ``Refused`` unless a fix keeps the length and most of the letters."""
    check_length(task, len(old), len(new) - len(old))
    if len(old) >= _SHORTEST_REWORDING and fuzz.ratio(bare(old), bare(new)) < _LEAST_LIKENESS:
        raise Refused("NOT_A_FIX")


def is_grammar(old: str, new: str, language: Language) -> bool:
    """Whether a few words change, and none that carries meaning is simply added or taken out."""
    term = meaning_words(language).term
    stretches = list(_changed_stretches(_WORD.findall(bare(old)), _WORD.findall(bare(new))))
    removed = [word for lost, _ in stretches for word in lost]
    added = [word for _, gained in stretches for word in gained]
    weights = [sum(term(word).content for word in words) for words in (removed, added)]
    replaced = all(lost and gained for lost, gained in stretches)
    balanced = weights[0] == weights[1] or (replaced and abs(weights[0] - weights[1]) == 1)
    return max(len(removed), len(added)) <= _FEW_WORDS and max(weights) <= 2 and balanced


def respelt(before: str, after: str, is_misspelt: Callable[[str], bool]) -> str:
    """The old text with its slips mended as in the new one, so that the rules can read it."""
    old, new = _WRITTEN_WORD.split(before), _WRITTEN_WORD.findall(after)
    gained = [*(Counter(new) - Counter(old))]
    for word in Counter(old[1::2]) - Counter(new):
        slips = 1 if len(word) < _LONG_WORD else 2
        near = [one for one in gained if OSA.distance(bare(word), bare(one)) <= slips]
        # A name is in no dictionary either, and "exclos" is as near to "inclos" as some slips are.
        near = [one for one in near if word[:2] == one[:2] or OSA.distance(word, one) == 1]
        if near and is_misspelt(word) and not is_misspelt(near[0].lower()):
            old = [near[0] if piece == word else piece for piece in old]
    return "".join(old)


def _changed_stretches(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    old_at = new_at = 0
    for block in Levenshtein.opcodes(old, new).as_matching_blocks():
        if (block.a, block.b) != (old_at, new_at):
            yield old[old_at : block.a], new[new_at : block.b]
        old_at, new_at = block.a + block.size, block.b + block.size


def _addresses(text: str, language: Language) -> list[str]:
    identifiers = (fact for fact in read_facts(text, language) if isinstance(fact, Identifier))
    return [fact.text for fact in identifiers if fact.scheme in ("url", "email")]


def _words(text: str) -> Counter[str]:
    return Counter(re.sub("['’]", "", word) for word in _WORD.findall(bare(text)))


def _differing(old: list[str], new: list[str]) -> list[str]:
    return [*(Counter(old) - Counter(new)), *(Counter(new) - Counter(old))]


def _named(things: Iterable[str]) -> str:
    return ", ".join(sorted(thing[:80] for thing in things)[:_MOST_NAMED])
