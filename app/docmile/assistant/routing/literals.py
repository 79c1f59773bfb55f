"""Reads exact texts out of an instruction: what to find, and what to change into what."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.words import ARROW, QUOTE, Words
from docmile.text.colors import is_color_name

_PLACES: tuple[Cue, ...] = (
    "paragraph", "section", "item", "sentence", "table", "title", "whole", "here", "tab",
)  # fmt: skip
_REMARKS: tuple[Cue, ...] = ("subordinate", "condition", "remark")
"""What starts "if possible" or "com vam quedar", which may be said to us."""


class Swap(NamedTuple):
    old: str
    new: str


def terms(words: Words) -> tuple[str, ...]:
    """What is left of "totes les mencions de Girona al document"."""
    if words.quotes:
        return tuple(words.quotes)
    rest = without_place(words.skipping("article", "mention", "word", "for_me", "locative"), 1)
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
    if words.has("only_some"):
        return ()
    if quoted := _quoted_pairs(words):
        return quoted
    exception = words[len(words.until("except")) :]
    if exception.has(*_PLACES, "locative"):
        words = words[: len(words) - len(exception)]
    found = [_swap(piece) for piece in _pieces(words.without("throughout"))]
    return tuple(swap for each in found for swap in each) if all(found) else ()


def _pieces(words: Words) -> list[Words]:
    """ "A per B, C per D i E per F" as three, if one comma or "i" stands between each two."""
    links = [*words.spans("separator")]
    commas = {
        n for n, key in enumerate(words) if key in ",;" and not words[n + 1 :].opens("legal_form")
    }
    joints = commas | {span.start for span in words.spans("conjunction")}
    pieces, start = [], 0
    for first, second in pairwise(links):
        cut = sorted(joints.intersection(range(first.stop, second.start)))
        if (
            not cut
            or cut[-1] - cut[0] >= len(cut)
            or not is_term(words[cut[-1] + 1 : second.start].skipping("filler"))
        ):
            return [words]
        pieces.append(words[start : cut[0]])
        start = len(words) - len(words[cut[-1] + 1 :].skipping("filler"))
    return [*pieces, words[start:]]


def _swap(words: Words) -> tuple[Swap, ...]:
    if (sides := split_at_separator(without_place(words, 3))) is None:
        return ()
    old, new = sides
    new = new if old.has("locative") else until_place(new)
    if not (new := without_aside(new, old)):
        return ()
    # "…i recalcula els totals" is another order, even if its verb is unknown.
    if new[1:].has("except") or any(
        new[link.stop + 1 :].opens("article") for link in new.spans("conjunction")
    ):
        return ()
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


def without_aside(new: Words, old: Words) -> Words:
    """Without a closing "ràpidament" or "solo". Empty if its end may not be text to write.

    In "change pay promptly to pay immediately" the adverb has its like in the old text, and stays.
    """
    if len(new) == 1 or (len(new) <= len(old) and old[-1:].has("adverb", "aside")):
        return new
    typed, new = new, new[:1] + new[1:].without("throughout").without("aside")
    is_cut_short = len(new) < len(old) or new[-1:].has("plain")
    if len(new) < len(typed) and is_cut_short and not is_given(new):
        return new[:0]
    if len(new) <= len(old.skipping("article", "word")):
        return new
    if new[1:].has(*_REMARKS) and not old.has(*_REMARKS):
        return new[:0]
    if not new[-1:].text.islower():
        return new
    is_adverb = new[-1:].has("adverb") and not new[-2:-1].has("article", "genitive", "vague")
    outruns_a_figure = old.text[-1:].isdigit() and any(map(str.isdigit, new.text))
    return new[:0] if is_adverb or (outruns_a_figure and len(old) > 1) else new


def until_place(new: Words) -> Words:
    """Without "al pressupost", which may say where and so is never typed. "A les 10" stays."""
    for link in new.spans("locative"):
        rest = new[link.stop :]
        is_definite = rest.opens("article") or new[link.start :].opens("contracted")
        if link.start and is_definite and not any(map(str.isdigit, rest.text)):
            return new[: link.start]
    return new


def color_in(words: Words) -> range | None:
    """Where it says "en vermell", or ends in "red"."""
    for place, key in enumerate(words):
        if is_color_name(key):
            links = [link.start for link in words.spans("in_color") if link.stop == place]
            if links or (place == len(words) - 1 and not words[place - 1 : place].has("article")):
                return range(min(links, default=place), place + 1)
    return None


def is_term(words: Words) -> bool:
    """Whether it is given, a single word or a word with a number, and so no clause."""
    noun = words.skipping("article")
    if len(noun) == 2 and any(key.isdigit() or key in noun.grammar.cardinals for key in noun):
        return True
    return bool(noun) and (is_given(noun) or (len(noun) == 1 and not noun.has("plain")))


def swap_in_place(words: Words) -> tuple[Swap, ...]:
    """What "posa Y en lloc de X" says to change, if each side is a quotation or a single word."""
    words = without_place(words.without("aside"), 4)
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
    return tuple(_without_articles(old, new) for old, new in whole)


def _without_articles(old: Words, new: Words) -> Swap:
    """«el Contractista» and «l'Empresa» mean the terms, whatever article each has in the text."""
    sides = [Words.of(side.text, side.grammar) for side in (old, new)]
    nouns = [side[1:] for side in sides if side[:1].has("definite")]
    if len(nouns) == 2 and all(noun.text[:1].isupper() for noun in nouns):
        terms = [noun.source[noun.words[0].start :] for noun in nouns]
        return Swap(*terms) if terms[0] != terms[1] else Swap(old.text, new.text)
    return Swap(old.text, new.text)


def without_place(words: Words, shortest: int, links: Sequence[Cue] = ("locative",)) -> Words:
    """Without a closing "a tot el document" or "in the second paragraph of clause 2"."""
    for span in sorted(words.spans(*links), key=lambda span: -span.start):
        if span.start >= shortest and words[span.stop : span.stop + 5].has(*_PLACES):
            return without_place(words[: span.start], shortest, links)
    ends = (span.start for span in words.spans("everywhere") if span.stop == len(words))
    return words[: next((end for end in ends if end >= shortest), len(words))]
