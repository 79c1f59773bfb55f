"""Reads which ones are meant: "el segon paràgraf", "punts 2 a 4", "the last two sections"."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.words import Words

T = TypeVar("T")

_NUMBER = re.compile(r"(\d{1,4}(?:\.\d{1,2})*)(?:-(\d{1,4}))?")


class Positions(NamedTuple):
    name: str
    """As it was typed."""
    numbers: list[str]
    """Such as "2" or "3.1"; negative when counted from the end."""
    onwards: bool = False
    """Whether all that follows them is meant too."""

    def pick(self, things: Sequence[T]) -> list[T]:
        """Empty if any number is beyond them."""
        wanted = [int(number) if "." not in number else 0 for number in self.numbers]
        if not all(0 < abs(number) <= len(things) for number in wanted):
            return []
        places = [(number - 1 if number > 0 else number) % len(things) for number in wanted]
        rest = things[max(places) + 1 :] if self.onwards else ()
        return [*(things[place] for place in places), *rest]


def find_positions(words: Words, unit: Cue) -> Positions | None:
    """Every use of the unit that has a number before or after it."""
    names, numbers, onwards = [], [], False
    for span in words.spans(unit):
        start, before = _before(words, span.start)
        stop, after = (span.stop, []) if before else _after(words, span.stop)
        is_new = words[max(start - 1, 0) : start].has("vague")
        if (before or after) and not is_new:
            names.append(words[start:stop].text)
            numbers += before or after
            onwards = words[stop:].opens("onwards")
    return Positions(", ".join(names), list(dict.fromkeys(numbers)), onwards) if numbers else None


def _before(words: Words, place: int) -> tuple[int, list[str]]:
    """Reads "segon", "primer i tercer", "dos primers" and "last two"."""
    ordinals: list[int] = []
    count, start = 0, place
    for position in reversed(range(place)):
        key = words.key(position)
        if ordinal := _ordinal(key, words):
            ordinals.insert(0, ordinal)
        elif not count and (count := _cardinal(key, words)):
            pass
        elif ordinals and words[position:].opens("conjunction", "article"):
            continue
        else:
            break
        start = position
    if count and ordinals in ([1], [-1]):
        ordinals = [ordinals[0] * number for number in range(1, count + 1)]
    return (start if ordinals else place), list(map(str, ordinals))


def _after(words: Words, place: int) -> tuple[int, list[str]]:
    """Reads "3", "tercera", "2, 3 i 5", "2-4" and "2 a 4"."""
    plural = words.key(place - 1).endswith("s")
    place += words[place:].opens("number")
    first = _numbers_in(words.key(place), words)
    numbers, stop = first, place + 1
    while first and plural and (more := _numbers_in(words.key(stop + 1), words)):
        if words[stop:].opens("through"):
            numbers += _range(numbers[-1], more[-1])[1:]
        elif words.key(stop) == "," or words[stop:].opens("conjunction"):
            numbers += more
        else:
            break
        stop += 2
    return stop, numbers


def _numbers_in(key: str, words: Words) -> list[str]:
    if found := _NUMBER.fullmatch(key):
        return _range(found[1], found[2] or found[1])
    named = words.grammar.ordinals.get(key) or _cardinal(key, words)
    return [str(named)] if named else []


def _range(first: str, last: str) -> list[str]:
    if first.isdecimal() and last.isdecimal() and int(first) <= int(last):
        return [str(number) for number in range(int(first), int(last) + 1)]
    return list(dict.fromkeys((first, last)))


def _ordinal(key: str, words: Words) -> int | None:
    singulars = (key, key.removesuffix("s"), re.sub("es$", "a", key))
    return next(filter(None, map(words.grammar.ordinals.get, singulars)), None)


def _cardinal(key: str, words: Words) -> int:
    return int(key) if key.isdecimal() and len(key) < 3 else words.grammar.cardinals.get(key, 0)
