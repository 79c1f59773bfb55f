"""Reads whether an instruction wants its result in a new document or tab, and not in this one."""

from typing import Literal, NamedTuple

from docmile.assistant.routing.grammar import Cue, grammar
from docmile.assistant.routing.reading import read, writes
from docmile.assistant.routing.words import QUOTE, Words
from docmile.messages import LANGUAGES

_WHERE: tuple[Cue, ...] = ("in_new_document", "in_new_tab", "original_untouched")


class Destination(NamedTuple):
    kind: Literal["document", "tab"]
    rest: str
    """The instruction without the words that say where, which are no part of the task."""
    title: str | None
    says_copy: bool
    as_it_is: bool
    """Whether nothing else is asked, as in "save it as a new document"."""


def destination_of(instruction: str) -> Destination | None:
    """None for a question. Words in quotation marks never count."""
    each = (Words.of(instruction, grammar(language)) for language in LANGUAGES)
    found = [words for words in each if words.has(*_WHERE, "new_document", "new_tab")]
    if not found:
        return None
    words = max(found, key=lambda words: len(words) - len(words.without(*_WHERE)))
    if _is_told_of(words):
        return None
    cut, title = set[int](), None
    for span in words.spans(*_WHERE):
        cut.update(span)
        named = span.stop + words[span.stop :].leading(words.grammar["called"])
        if named > span.stop and words.key(named) == QUOTE:
            title = words[named : named + 1].text
            cut.update(range(span.stop, named + 1))
    left = words.without(*_WHERE, "new_document", "new_tab", "called", "saving", "courtesy")
    as_it_is = not left.keeping(str.isalnum) and len(left.quotes) <= words.has("called")
    title = title or next(iter(left.quotes * as_it_is), None)
    rest = instruction if as_it_is else _without(words, cut)
    reading = read(rest, words.grammar.language)
    if not (as_it_is or writes(reading.meaning.task) or reading.utterance.form == "command"):
        return None
    kind: Literal["document", "tab"] = "tab" if words.has("in_new_tab", "new_tab") else "document"
    return Destination(kind, rest, title, words.has("copy"), as_it_is)


def _is_told_of(words: Words) -> bool:
    """Whether the place is part of what the text says: "say that the link opens in a new tab"."""
    if words.has("original_untouched"):
        return False
    before = words[: min(span.start for span in words.spans(*_WHERE, "new_document", "new_tab"))]
    is_stated = before.skipping("courtesy", "filler", "request").has("states") and "," not in before
    has_a_subject = len(before) > 2 and not before[-2:].opens("conjunction")
    return is_stated or (has_a_subject and before[-1:].has("opens"))


def _without(words: Words, cut: set[int]) -> str:
    """The instruction as it was typed, less some words and the commas that set them off."""
    kept, done = [], 0
    for place, word in enumerate(words.words):
        if place in cut or (word.key == "," and cut & {place - 1, place + 1}):
            quoted = word.key == QUOTE
            kept.append(words.source[done : word.start - quoted].rstrip())
            done = word.end + quoted
    return "".join([*kept, words.source[done:]]).strip()
