"""Splits an instruction into the orders that it gives and the questions that it asks."""

from itertools import pairwise

from docmile.assistant.routing.literals import swap_pieces
from docmile.assistant.routing.meaning import Meaning
from docmile.assistant.routing.reading import ANSWERS, Reading, requests_in, writes
from docmile.assistant.routing.router import Route
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.tasks import Task


def orders_in(reading: Reading) -> list[Meaning]:
    """The parts that are plainly orders to write."""
    return [
        part
        for part in requests_in(reading)
        if writes(part.task) and part.utterance.form == "command"
    ]


def questions_in(reading: Reading) -> list[Meaning]:
    return [
        part
        for part in requests_in(reading)
        if part.task == "mentions" or (part.task in ANSWERS and _asks_something(part))
    ]


def order_texts(reading: Reading) -> list[str]:
    """Each order as it was typed, if the instruction has more than one."""
    source = reading.words.source
    parts = [part for part in requests_in(reading) if _start(part) >= 0]
    if len(parts) < 2:
        return _swap_texts(reading)
    cuts = [0, *map(_start, parts[1:]), len(source)]
    texts = (source[start:end].strip(" ,;\n") for start, end in pairwise(cuts))
    return [text for text, part in zip(texts, parts, strict=True) if writes(part.task)]


def order_by_order(route: Route) -> Route:
    """With no model each order finds its own place, so one made of all their words is none."""
    said = route.instruction
    if route.task.name != "edit" or said.swaps or not order_texts(said.reading):
        return route
    ids = [span.paragraph_id for span in said.selection]
    update = {"target_paragraphs": ids, "scope": "selection" if ids else "document"}
    intent = route.intent.model_copy(update=update)
    return route._replace(intent=intent, scope=said.selection, obstacle=None)


def parts_left(reading: Reading, task: Task) -> list[str]:
    """What one task leaves undone: orders beside a question, or questions beside a change."""
    left = questions_in(reading) if task.writes else orders_in(reading)
    openings = ((part.utterance.opening, part.utterance.words) for part in left)
    return [
        (opening + words if opening else words).skipping("filler").typed
        for opening, words in openings
    ]


def _swap_texts(reading: Reading) -> list[str]:
    """Each of "canvia A per B al punt 1 i C per D al punt 2", with the verb that they share."""
    source, words = reading.words.source, reading.utterance.words
    pieces = swap_pieces(words) if len(reading.meaning.swaps) > 1 else []
    if len(pieces) < 2 or words.has("except") or reading.has_more:
        return []
    verb = source[: source.index(pieces[0].typed)]
    return [verb + piece.typed for piece in pieces]


def _start(part: Meaning) -> int:
    """Where it starts in the instruction; negative for one with no verb."""
    opening = part.utterance.opening
    return opening.words[0].start if opening and part.utterance.verb else -1


def _asks_something(part: Meaning) -> bool:
    """False of "és massa llarg", and of "i digues-me què has canviat"."""
    utterance = part.utterance
    if utterance.verb:
        return part.task == "bullet_points" or bool(subject_matter(utterance.words))
    return utterance.marked or utterance.asks_outright
