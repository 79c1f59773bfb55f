"""Tells words about the world, such as a price, from words about the text and its qualities."""

from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.words import Words

_ABOUT_TEXT: tuple[Cue, ...] = (
    "errors", "advice", "style", "structure", "judgement", "review", "summary", "plain", "article",
    "whole", "here", "paragraph", "section", "item", "sentence", "table", "title", "register",
    "language", "tone", "shorter", "longer", "better",
)  # fmt: skip


def subject_matter(words: Words) -> Words:
    """The words that speak of the world, not of the text and its qualities."""
    numbers = words.grammar.ordinals.keys() | words.grammar.cardinals.keys()
    return words.without(*_ABOUT_TEXT).keeping(lambda key: not (key in numbers or key.isdigit()))


def is_about_text(words: Words) -> bool:
    """Whether it has no subject matter, but for the "al pressupost" of "errors al pressupost"."""
    after = min(
        (span.stop for span in words.spans("errors", "advice", "summary")), default=len(words)
    )
    places = (span.start for span in words.spans("locative") if span.start >= after)
    return not subject_matter(words[: next(places, len(words))])


def sets_a_value(words: Words) -> bool:
    """True of "el termini a 60 dies"; false of "la introducció a 60 paraules"."""
    return not words.has("length") and any(
        words[link.stop :].is_figure and subject_matter(words[: link.start])
        for link in words.spans("to_value")
    )
