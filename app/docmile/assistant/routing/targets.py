"""Resolves "el segon paràgraf", "point 3" or a section's name to paragraphs."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from docmile.assistant.routing.grammar import Grammar
from docmile.assistant.routing.words import QUOTE, Words
from docmile.document import Document, Paragraph, Section, Span
from docmile.language import sentences
from docmile.language.folding import bare

Unit = Literal["paragraph", "section", "item", "table", "title", "sentence"]

_NUMBER = re.compile(r"§?(\d{1,6}(?:\.\d{1,3})*)(?:-(\d{1,6}))?")
_TYPED_NUMBER = re.compile(r"\s*(?:[^\W\d]+\.? )?(\d+(?:\.\d+)*)(?:[.):-]|\s|$)")
_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 150


class Target(NamedTuple):
    unit: Unit
    name: str
    """As the instruction put it."""
    spans: tuple[Span, ...]
    """Empty if the document has no such thing."""
    ambiguous: bool = False
    """Whether the spans are several things that the name fits, such as item 3 of two lists."""
    implied: bool = False
    """Whether only a heading's words named it, as in "millora la introducció"."""


def find_target(words: Words, grammar: Grammar, document: Document) -> Target | None:
    """The narrowest thing that the instruction names, if any."""
    words = words[:_MOST_WORDS]
    section = _section(words, grammar, document)
    within = [document[s.paragraph_id] for s in section.spans] if section else document.paragraphs
    if ids := [
        int(key[1:])
        for key in words
        if key.startswith("§") and key[1:7].isdecimal() and len(key) < 8
    ]:
        return Target("paragraph", f"§{ids[0]}", _spans(filter(None, map(document.paragraph, ids))))
    inner = (
        _paragraphs(words, grammar, within)
        or _items(words, grammar, document, within)
        or _table(words, grammar, document)
    )
    if section and not section.spans:
        return section
    outer = inner or section
    return (
        _sentence(words, grammar, document, outer)
        or _title(words, grammar, document, outer)
        or outer
    )


def _spans(paragraphs: Iterator[Paragraph] | Sequence[Paragraph]) -> tuple[Span, ...]:
    return tuple(sorted({paragraph.span for paragraph in paragraphs}))


class _Reference(NamedTuple):
    name: str
    numbers: list[str]
    """Such as "2" or "3.1"; negative from the end."""


def _reference(words: Words, grammar: Grammar, unit: Unit) -> _Reference | None:
    """The first use of the unit that has a number before or after it."""
    for span in words.spans(grammar[unit]):
        start, before = _ordinals_before(words, span.start, grammar)
        stop, after = _numbers_after(words, span.stop, grammar)
        if before or after:
            return _Reference(words[start:stop].text, before or after)
    return None


def _ordinals_before(words: Words, place: int, grammar: Grammar) -> tuple[int, list[str]]:
    """Reads "segon", "primer i tercer", "dos primers" and "last two"."""
    ordinals: list[int] = []
    count, start = 0, place
    for position in range(place - 1, -1, -1):
        key = words.key(position)
        if ordinal := _ordinal(key, grammar):
            ordinals.insert(0, ordinal)
        elif not count and (cardinal := grammar.cardinals.get(key) or _small(key)):
            count = cardinal
        elif ordinals and words[position : position + 1].has(
            grammar["conjunction"], grammar["article"]
        ):
            continue
        else:
            break
        start = position
    if count and ordinals in ([1], [-1]):
        ordinals = [ordinals[0] * number for number in range(1, count + 1)]
    return (start if ordinals else place), list(map(str, ordinals))


def _ordinal(key: str, grammar: Grammar) -> int | None:
    plurals = (key, key.removesuffix("s"), key.removesuffix("es") + "a")
    return next(filter(None, map(grammar.ordinals.get, plurals)), None)


def _small(key: str) -> int:
    return int(key) if key.isdecimal() and len(key) < 3 else 0


def _numbers_after(words: Words, place: int, grammar: Grammar) -> tuple[int, list[str]]:
    """Reads "3", "tercera", "2, 3 i 5", "2-4" and "2 a 4"."""
    numbers: list[str] = []
    stop, through = place, False
    for position in range(place, len(words)):
        key, word = words.key(position), words[position : position + 1]
        named = grammar.cardinals.get(key) or (grammar.ordinals.get(key) if key != "1a" else 1)
        if found := _NUMBER.fullmatch(str(named) if named and named > 0 else key):
            first, last = (numbers.pop(), found[1]) if through else (found[1], found[2] or found[1])
            numbers += _range(first, last)
            stop, through = position + 1, False
        elif named and not numbers:
            return position + 1, [str(named)]
        elif numbers and stop == position and words.key(place - 1).endswith("s"):
            through = word.has(grammar["through"])
            if not (through or key == "," or word.has(grammar["conjunction"])):
                break
        elif numbers or key not in ("numero", "number", "num"):
            break
    return stop, numbers


def _range(first: str, last: str) -> list[str]:
    if first == last or not (first.isdecimal() and last.isdecimal()):
        return list(dict.fromkeys((first, last)))
    return [str(number) for number in range(int(first), min(int(last), int(first) + 9999) + 1)]


def _pick(numbers: list[str], count: int) -> list[int]:
    """Positions among ``count`` things. Empty if any number is beyond them."""
    wanted = [int(number) if "." not in number else 0 for number in numbers]
    if not all(0 < abs(number) <= count for number in wanted):
        return []
    return [number - 1 if number > 0 else count + number for number in wanted]


def _paragraphs(words: Words, grammar: Grammar, within: Sequence[Paragraph]) -> Target | None:
    """People count running text only: no headings, list items, cells or blank lines."""
    if not (reference := _reference(words, grammar, "paragraph")):
        return None
    written = [paragraph for paragraph in within if paragraph.text.strip()]
    prose = [paragraph for paragraph in written if paragraph.kind == "paragraph"] or written
    picked = [prose[place] for place in _pick(reference.numbers, len(prose))]
    return Target("paragraph", reference.name, _spans(picked))


def _items(
    words: Words, grammar: Grammar, document: Document, within: Sequence[Paragraph]
) -> Target | None:
    """By the number that it shows or starts with, or else by its place in a list."""
    if not (reference := _reference(words, grammar, "item")):
        return None
    body = [p for p in within if p.editable and p.container.region == "body"]
    found = [p for p in body if _number_shown(p, document) in reference.numbers]
    items = [p for p in found if p.heading_level is None]
    if not found:
        items = [run[place] for run in _lists(body) for place in _pick(reference.numbers, len(run))]
    elif not items:
        return _whole_sections(
            reference.name, [s for s in document.outline if s.heading in found], document
        )
    return Target("item", reference.name, _spans(items), len(items) > len(reference.numbers))


def _number_shown(paragraph: Paragraph, document: Document) -> str | None:
    if paragraph.bullet is not None:
        top = not paragraph.bullet.get("nestingLevel")
        return str(document.item_numbers.get(paragraph.id)) if top else None
    typed = _TYPED_NUMBER.match(paragraph.text)
    marked = typed and (
        paragraph.heading_level
        or (typed[0].strip()[0].isdigit() and not typed[0].strip().isdigit())
    )
    return typed[1] if typed and marked and not paragraph.cell else None


def _lists(paragraphs: Sequence[Paragraph]) -> list[list[Paragraph]]:
    lists: dict[str, list[Paragraph]] = {}
    for paragraph in paragraphs:
        if (bullet := paragraph.bullet) is not None and not bullet.get("nestingLevel"):
            lists.setdefault(bullet.get("listId", ""), []).append(paragraph)
    return list(lists.values())


def _table(words: Words, grammar: Grammar, document: Document) -> Target | None:
    if not words.has(grammar["table"]) or words.has(grammar["layout"]):
        return None
    tables = list(document.tables.values())
    if reference := _reference(words, grammar, "table"):
        tables = [tables[place] for place in _pick(reference.numbers, len(tables))]
    elif not tables or not _follows(words, "table", grammar):
        return None
    cells = [p for table in tables for row in table for cell in row for p in cell]
    name = reference.name if reference else ""
    return Target("table", name, _spans(cells), not reference and len(tables) > 1, not reference)


def _follows(words: Words, unit: Unit, grammar: Grammar) -> bool:
    """Whether the unit comes with a definite article, so that it exists already."""
    before = (words[max(span.start - 1, 0) : span.start] for span in words.spans(grammar[unit]))
    return any(
        word.has(grammar["article"], grammar["locative"], grammar["genitive"]) for word in before
    )


def _title(
    words: Words, grammar: Grammar, document: Document, outer: Target | None
) -> Target | None:
    if not _follows(words, "title", grammar):
        return None
    if outer and not outer.implied:
        return (
            outer._replace(unit="title", spans=outer.spans[:1]) if outer.unit == "section" else None
        )
    opening = [paragraph for paragraph in document.paragraphs[:50] if paragraph.text.strip()]
    titles = [p for p in opening if p.kind == "title"] or [
        p for p in opening[:1] if p.heading_level
    ]
    name = words[next(words.spans(grammar["title"])).start :][:1].text
    return Target("title", name, _spans(titles[:1]))


def _sentence(
    words: Words, grammar: Grammar, document: Document, outer: Target | None
) -> Target | None:
    if not (reference := _reference(words, grammar, "sentence")):
        return None
    within = [document[s.paragraph_id] for s in outer.spans] if outer else document.paragraphs
    prose = [p for p in within if p.kind == "paragraph"] or within
    spans = [Span(p.id, start, end) for p in prose for start, end in sentences(p.text)]
    picked = sorted(spans[place] for place in _pick(reference.numbers, len(spans)))
    # A scope holds one span for each paragraph.
    for first, second in pairwise(list(picked)):
        if first.paragraph_id == second.paragraph_id:
            whole = next(s for s in picked if s.paragraph_id == first.paragraph_id)
            picked = sorted({*picked, whole._replace(end=second.end)} - {whole, second})
    return Target("sentence", reference.name, tuple(picked))


def _section(words: Words, grammar: Grammar, document: Document) -> Target | None:
    if reference := _reference(words, grammar, "section"):
        return _whole_sections(reference.name, _numbered_sections(reference, document), document)
    unit = next(words.spans(grammar["section"]), None)
    said = _said(words)
    matches = [(found, s) for s in document.outline if (found := _likeness(s, said, grammar))]
    best = max((found for found, _ in matches), default=0)
    sections = [section for found, section in matches if found == best]
    if sections:
        target = _whole_sections(sections[0].heading.text.strip(), sections, document)
        return target._replace(ambiguous=len(sections) > 1, implied=unit is None)
    if unit and _follows(words, "section", grammar) and not words.has(grammar["here"]):
        if len(words) > unit.stop and not words.key(unit.start).endswith("s"):
            return Target("section", words[unit.start : unit.stop + 3].text, ())
    return None


def _said(words: Words) -> list[str]:
    """The instruction's plain words, those inside quotations too."""
    parts = (words[n : n + 1].text if key == QUOTE else key for n, key in enumerate(words))
    return [_singular(word) for part in parts for word in _WORD.findall(bare(part))]


def _singular(word: str) -> str:
    return word.removesuffix("s").removesuffix("e").removesuffix("n").removesuffix("a")


def _likeness(section: Section, said: list[str], grammar: Grammar) -> float:
    """Positive if the instruction has the heading's words, or its first one after "apartat"."""
    heading = _WORD.findall(bare(section.heading.text))
    own = [_singular(word) for word in heading if len(word) > 3 and not word.isdigit()]
    shared = [word for word in own if word in said]
    if not shared:
        return 0
    if len(shared) == len(own):
        return len(own) + 1
    return len(shared) / len(own) if own[0] in said or len(shared) > 1 else 0


def _numbered_sections(reference: _Reference, document: Document) -> list[Section]:
    outline = document.outline
    shown = [s for s in outline if _number_shown(s.heading, document) in reference.numbers]
    if shown:
        return shown
    levels = sorted(section.level for section in outline)
    # A lone top heading is the document's title.
    main = [section for section in outline if section.level == levels[min(1, len(levels) - 1)]]
    return [main[place] for place in _pick(reference.numbers, len(main))]


def _whole_sections(name: str, sections: Sequence[Section], document: Document) -> Target:
    ids = (id_ for section in sections for id_ in (section.heading.id, *section.body))
    return Target("section", name, _spans(document[id_] for id_ in ids))
