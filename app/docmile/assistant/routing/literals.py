"""Reads exact texts out of an instruction: what to find, and what to change into what."""

from typing import NamedTuple

from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.words import ARROW, QUOTE, Words

_PLACES: tuple[Cue, ...] = (
    "paragraph", "section", "item", "sentence", "table", "title", "whole", "here",
)  # fmt: skip


class Swap(NamedTuple):
    old: str
    new: str


def terms(words: Words) -> tuple[str, ...]:
    """What is left of "totes les mencions de Girona al document"."""
    if words.quotes:
        return tuple(words.quotes)
    rest = _without_place(words.skipping("article", "mention", "word", "for_me", "locative"), 1)
    while rest[-1:].has("mention", "locative", "genitive"):
        rest = rest[:-1]
    return (rest.text,) if rest else ()


def terms_asked_for(words: Words) -> tuple[str, ...]:
    """The term in "on surt Girona?" or "where is it mentioned?", but not in "on diu que…?"."""
    rest = words.without("where") or words[1:].skipping("plain")
    return () if rest.has("subordinate", "errors") and not words.quotes else terms(rest)


def swaps(words: Words) -> tuple[Swap, ...]:
    """What "X per Y" says to change. Empty unless both sides are surely the text itself.

    "Change the deadline to Friday" describes its target, and must not turn those two words into
    "Friday".
    """
    if words.is_quote:
        words = Words.of(words.text, words.grammar)
    if quoted := _quoted_pairs(words):
        return quoted
    if (sides := split_at_separator(_without_place(words, 3))) is None:
        return ()
    old, new = sides
    named = old.skipping("article", "vague", "mention", "word")
    if named.is_quote or (named and old[: len(old) - len(named)].has("word", "where")):
        old = named
    elif old.opens("article"):
        nouns = old.skipping("article"), new.skipping("article")
        if all(map(is_given, nouns)):
            old, new = nouns
        elif not new.opens("article") or any(map(_is_no_plain_noun, nouns)):
            return ()
    described = old.opens("here") or new.opens("vague", "comparative")
    if described or any(side.quotes and not side.is_quote for side in (old, new)):
        return ()
    return (Swap(old.text, new.text),)


def swap_in_place(words: Words) -> tuple[Swap, ...]:
    """What "posa Y en lloc de X" says to change, if each side is a quotation or a single word."""
    words = _without_place(words, 4)
    if (link := next(words.spans("in_place_of"), None)) is None:
        return ()
    new, old = words[: link.start], words[link.stop :]
    given = all(len(side) == 1 and not side.has("layout", "here") for side in (old, new))
    return (Swap(old.text, new.text),) if given else ()


def split_at_separator(words: Words) -> tuple[Words, Words] | None:
    """The two sides of the only "per", "with" or arrow."""
    arrows = [range(place, place + 1) for place, key in enumerate(words) if key == ARROW]
    found = arrows or [*words.spans("separator")] or [*words.spans("weak_separator")]
    if len(found) != 1 or found[0].start == 0 or found[0].stop == len(words):
        return None
    return words[: found[0].start], words[found[0].stop :]


def is_given(words: Words) -> bool:
    """Whether it is a quotation, a figure or a name, and so no description of one."""
    first = words.text[:1]
    return words.is_quote or first.isdigit() or (first.isupper() and not words.source.isupper())


def _is_no_plain_noun(words: Words) -> bool:
    return len(words) != 1 or is_given(words) or words.has(*_PLACES)


def _quoted_pairs(words: Words) -> tuple[Swap, ...]:
    places = [place for place, key in enumerate(words) if key == QUOTE]
    pairs = list(zip(places[::2], places[1::2], strict=False))
    sides = [split_at_separator(words[first : last + 1]) for first, last in pairs]
    whole = [pair for pair in sides if pair and pair[0].is_quote and pair[1].is_quote]
    # A third quotation may name the section; it may not be left over from another change.
    spare = len(places) - 2 * len(whole)
    if spare > words.has("section") or len(whole) < len(pairs):
        return ()
    return tuple(Swap(old.text, new.text) for old, new in whole)


def _without_place(words: Words, shortest: int) -> Words:
    """Without a closing "a tot el document" or "in the second paragraph"."""
    for span in reversed([*words.spans("locative")]):
        if span.start >= shortest and words[span.stop : span.stop + 5].has(*_PLACES):
            return words[: span.start]
    return words[:-1] if len(words) > shortest and words[-1:].has("whole") else words
