"""Reads exact texts out of an instruction: what to find, and what to change into what."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.new_text import new_text, until_place, without_closing
from docmile.assistant.routing.words import ARROW, QUOTE, Words
from docmile.text.colors import is_color_name

_PLACES: tuple[Cue, ...] = (
    "paragraph", "section", "item", "sentence", "table", "title", "whole", "here", "tab",
)  # fmt: skip


class Swap(NamedTuple):
    old: str
    new: str


def terms(words: Words) -> tuple[str, ...]:
    """What is left of "totes les mencions de Girona al document"."""
    if words.quotes:
        return tuple(words.quotes)
    words = without_closing(words) or words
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
    found = [_swap(piece) for piece in swap_pieces(words.without("throughout"))]
    return tuple(swap for each in found for swap in each) if all(found) else ()


def swap_pieces(words: Words) -> list[Words]:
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
    old, new = without_closing(sides[0], ()), sides[1]
    new = new if old.has("locative") else until_place(new)
    if not (old and (new := new_text(new, old))):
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
        if all(noun.is_given for noun in nouns):
            old, new = nouns
        elif not new.opens("article") or any(map(_is_no_plain_noun, nouns)):
            return ()
    described = old.opens("here") or new.opens("vague", "comparative")
    if described or any(side.quotes and not side.is_quote for side in (old, new)):
        return ()
    # "Rename section 4 to Risks" is about that section, and not about the references to it.
    names_a_part = old.opens("section", "item") and old[1:].is_figure
    if names_a_part and not (new.has("section", "item") or any(map(str.isdigit, new.text))):
        return ()
    return (Swap(_with_its_bracket(old), _with_its_bracket(new)),)


def _with_its_bracket(words: Words) -> str:
    """A closing bracket is no word, but "trenta (30)" ends with one."""
    is_open = not words.is_quote and words.text.count("(") > words.text.count(")")
    return words.text + ")" * (is_open and words.typed.endswith(")"))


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
    return bool(noun) and (noun.is_given or (len(noun) == 1 and not noun.has("plain")))


def swap_in_place(words: Words) -> tuple[Swap, ...]:
    """What "posa Y en lloc de X" says to change, if each side is a quotation or a single word."""
    words = without_place(without_closing(words), 4)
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


def _is_no_plain_noun(words: Words) -> bool:
    return len(words) != 1 or words.is_given or words.has(*_PLACES)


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
