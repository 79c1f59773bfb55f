"""Reads the exact texts out of a directed edit, such as "canvia 1.500 per 1.600"."""

from typing import NamedTuple

from docmile.assistant.routing.grammar import Cue, Grammar
from docmile.assistant.routing.words import ARROW, QUOTE, Words

_PLACES: tuple[Cue, ...] = (
    "paragraph", "section", "item", "sentence", "table", "title", "whole", "here",
)  # fmt: skip


class Swap(NamedTuple):
    old: str
    new: str


def swaps(words: Words, grammar: Grammar) -> list[Swap]:
    """What "X per Y" says to change. Empty unless both sides are surely the text itself.

    "Change the deadline to Friday" describes its target, and must not turn those two words into
    "Friday".
    """
    if words.is_quote:
        words = Words.of(words.text)
    if quoted := _quoted_pairs(words, grammar):
        return quoted
    sides = split_at_separator(_without_place(words, grammar), grammar)
    if sides is None:
        return []
    old, new = sides
    named = old.skipping(grammar["article"], grammar["vague"], grammar["mention"])
    if named.is_quote or (named and old[: len(old) - len(named)].has(grammar["mention"])):
        old = named
    elif old.leading(grammar["article"]):
        old, new = (side.skipping(grammar["article"]) for side in sides)
        if not (_is_figure_or_name(old) and _is_figure_or_name(new)):
            return []
    described = not new.is_quote and (new.leading(grammar["vague"]) or new.quotes)
    if described or old.leading(grammar["here"]) or (old.quotes and not old.is_quote):
        return []
    return [Swap(old.text, new.text)]


def split_at_separator(words: Words, grammar: Grammar) -> tuple[Words, Words] | None:
    """The two sides of the only "per", "with" or arrow."""
    arrows = [range(place, place + 1) for place, key in enumerate(words) if key == ARROW]
    found = (
        arrows or [*words.spans(grammar["separator"])] or [*words.spans(grammar["weak_separator"])]
    )
    if len(found) != 1 or found[0].start == 0 or found[0].stop == len(words):
        return None
    return words[: found[0].start], words[found[0].stop :]


def _quoted_pairs(words: Words, grammar: Grammar) -> list[Swap]:
    places = [place for place, key in enumerate(words) if key == QUOTE]
    pairs = list(zip(places[::2], places[1::2], strict=False))
    sides = [split_at_separator(words[first : last + 1], grammar) for first, last in pairs]
    whole = [pair for pair in sides if pair and pair[0].is_quote and pair[1].is_quote]
    # A third quotation may name the section; it may not be left over from another change.
    spare = len(places) - 2 * len(whole)
    if spare > words.has(grammar["section"]) or len(whole) < len(pairs):
        return []
    return [Swap(old.text, new.text) for old, new in whole]


def _without_place(words: Words, grammar: Grammar) -> Words:
    """Without a closing "a tot el document" or "in the second paragraph"."""
    starts = [span.start for span in words.spans(grammar["locative"])]
    for start in reversed(starts):
        place = words[start + 1 : start + 6]
        if start >= 3 and place.has(*(grammar[cue] for cue in _PLACES)):
            return words[:start]
    return words[:-1] if words[-1:].has(grammar["whole"]) and len(words) > 3 else words


def _is_figure_or_name(words: Words) -> bool:
    first = words.text[:1]
    return words.is_quote or first.isdigit() or (first.isupper() and not words.source.isupper())
