"""Resolves "el segon paràgraf", "point 3" or a section's name to paragraphs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal, NamedTuple

from docmile.assistant.routing.cited import Cited, cited_items, cited_sections
from docmile.assistant.routing.positions import find_positions
from docmile.assistant.routing.subjects import subject_matter
from docmile.assistant.routing.words import Words
from docmile.document import Document, Paragraph, Section, Selection, Span
from docmile.text.clauses import Clause, noun_of, read_clauses
from docmile.text.letters import bare
from docmile.text.tokens import sentences

Unit = Literal["paragraph", "section", "item", "table", "title", "sentence"]

_ID = re.compile(r"§\s?(\d{1,7})")
_WORD = re.compile(r"[^\W\d_]{4,}")
_ENDING = re.compile(r"n?[ae]?s?$")
_MOST_WORDS = 150
_OPENING = 50


class Target(NamedTuple):
    unit: Unit
    name: str
    spans: Selection
    """Empty if the document has no such thing."""
    ambiguous: bool = False
    """Whether the spans are several things that the name fits, such as item 3 of two lists."""
    implied: bool = False
    """Whether it may be no name at all, as "la introducció" and "la taula" may not."""


def find_target(words: Words, document: Document) -> Target | None:
    """The narrowest thing that the instruction names, if any."""
    words = words[:_MOST_WORDS]
    if ids := _ID.findall(words.source if "§" in words.text else ""):
        known = filter(None, map(document.paragraph, map(int, ids)))
        return Target("paragraph", f"§{ids[0]}", _spans(known))
    section = _section(words, document)
    if section and not section.spans:
        return section
    within = _paragraphs_of(section, document)
    inner = (
        _paragraphs(words, document, within)
        or _items(words, document, within)
        or _table(words, document, within)
    )
    outer = _inside(inner, section)
    return _inside(_sentence(words, document, outer) or _title(words, document, outer), outer)


def _inside(inner: Target | None, outer: Target | None) -> Target | None:
    if inner and outer:
        return inner._replace(name=f"{inner.name}, {outer.name}")
    return inner or outer


def _spans(paragraphs: Iterable[Paragraph]) -> Selection:
    return tuple(sorted({paragraph.span for paragraph in paragraphs}))


def _paragraphs_of(target: Target | None, document: Document) -> Sequence[Paragraph]:
    return [document[span.paragraph_id] for span in target.spans] if target else document.paragraphs


def _is_definite(words: Words, unit: Unit) -> bool:
    """Whether the unit comes with a definite article, so that it exists already."""
    before = (words[span.start - 1 : span.start] for span in words.spans(unit) if span.start)
    return any(word.has("article", "locative", "genitive") for word in before)


def _running_text(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """What people count: no headings, items, cells or blank lines, unless that is all."""
    written = [paragraph for paragraph in paragraphs if paragraph.text.strip()]
    return [paragraph for paragraph in written if paragraph.kind == "paragraph"] or written


def _paragraphs(words: Words, document: Document, within: Sequence[Paragraph]) -> Target | None:
    if not (positions := find_positions(words, "paragraph")):
        return None
    if all("." in number for number in positions.numbers):
        found = [subclause(number, document) for number in positions.numbers]
        return Target("item", positions.name, tuple(sorted(chain(*found))) if all(found) else ())
    return Target("paragraph", positions.name, _spans(positions.pick(_running_text(within))))


def subclause(number: str, document: Document) -> Selection:
    """The only clause that a number such as "2.3" cites, which needs no noun before it."""
    keys = tuple(number.split("."))
    found = [clause for clause in read_clauses(document) if clause.number == keys]
    is_sure = len(keys) > 1 and len(found) == 1
    return _spans(document[id_] for id_ in found[0].ids) if is_sure else ()


def _sentence(words: Words, document: Document, outer: Target | None) -> Target | None:
    if not (positions := find_positions(words, "sentence")):
        return None
    prose = _running_text(_paragraphs_of(outer, document))
    spans = [Span(p.id, start, end) for p in prose for start, end in sentences(p.text)]
    # A scope holds one span for each paragraph.
    joined: dict[int, Span] = {}
    for span in sorted(positions.pick(spans)):
        joined[span.paragraph_id] = joined.get(span.paragraph_id, span)._replace(end=span.end)
    several = len(positions.numbers) > 1
    return Target("sentence", positions.name, tuple(joined.values()), ambiguous=several)


def _items(words: Words, document: Document, within: Sequence[Paragraph]) -> Target | None:
    """By the number that an item or a heading shows, or else by its place in a list."""
    if not (positions := find_positions(words, "item")):
        return None
    if (cited := cited_items(words, positions, document, within)).clauses:
        return _of_clauses(cited, document)
    body = [p for p in within if p.editable and p.container.region == "body"]
    items = [item for listed in _lists(body) for item in positions.pick(listed)]
    return Target("item", positions.name, _spans(items), len(items) > len(positions.numbers))


def _of_clauses(cited: Cited, document: Document) -> Target:
    unit: Unit = "section" if all(clause.heading_level for clause in cited.clauses) else "item"
    paragraphs = (document[id_] for clause in cited.clauses for id_ in clause.ids)
    return Target(unit, cited.name, _spans(paragraphs), cited.ambiguous)


def _lists(paragraphs: Sequence[Paragraph]) -> list[list[Paragraph]]:
    lists: dict[str, list[Paragraph]] = {}
    for paragraph in paragraphs:
        if (bullet := paragraph.bullet) is not None and not bullet.get("nestingLevel"):
            lists.setdefault(bullet.get("listId", ""), []).append(paragraph)
    return list(lists.values())


def _table(words: Words, document: Document, within: Sequence[Paragraph]) -> Target | None:
    if not words.has("table") or words.has("layout"):
        return None
    held = {paragraph.cell.table for paragraph in within if paragraph.cell}
    tables = [table for number, table in document.tables.items() if number in held or not held]
    positions = find_positions(words, "table")
    if not (positions or (tables and _is_definite(words, "table"))):
        return None
    chosen = positions.pick(tables) if positions else tables
    cells = _spans(p for table in chosen for row in table for cell in row for p in cell)
    return Target("table", positions.name if positions else "", cells, implied=not positions)


def _title(words: Words, document: Document, outer: Target | None) -> Target | None:
    words = words.without("layout")
    if not _is_definite(words, "title"):
        return None
    said = words[next(words.spans("title")).start :]
    if outer and outer.unit == "section":
        return outer._replace(
            unit="title", name=said[:1].text, spans=outer.spans[:1], implied=False
        )
    if outer or (said[1:].opens("genitive") and not said[:5].has("whole")):
        return None
    opening = [paragraph for paragraph in document.paragraphs[:_OPENING] if paragraph.text.strip()]
    titles = [paragraph for paragraph in opening if paragraph.kind == "title"] or opening
    looks_like_one = titles and (titles[0].kind != "paragraph" or not titles[0].text.endswith("."))
    return Target("title", said[:1].text, _spans(titles[:1] if looks_like_one else ()))


def _section(words: Words, document: Document) -> Target | None:
    if numbered := _numbered(words, document):
        return numbered
    unit = next(words.spans("section"), None)
    said = _stems_of(_without_orders(words))
    # With no "apartat", a heading such as "Errors" is not meant by "corregeix els errors".
    topics = said if unit else _topics(words) & said
    candidates = (s for s in _namable(document) if not topics.isdisjoint(_stems(s.heading.text)))
    if unit and not words.key(unit.start).endswith("s"):
        # "La cláusula de obras" is not the heading "Cláusulas".
        candidates = (s for s in candidates if not _is_plural_of(s, words.key(unit.start)))
    likeness = {section: _likeness(section, said, bool(unit)) for section in candidates}
    if best := max(likeness.values(), default=0):
        sections = [section for section, found in likeness.items() if found == best]
        target = _whole(sections[0].heading.text.strip(), sections, document)
        return target._replace(ambiguous=len(sections) > 1, implied=unit is None)
    return _missing_section(words.without("courtesy")) if unit else None


def _is_plural_of(section: Section, noun: str) -> bool:
    heading = bare(section.heading.text).strip(" .:")
    return heading.endswith("s") and _stems(heading) == _stems(noun)


def _without_orders(words: Words) -> Words:
    """Without the verbs, so that "millora el text" does not name the section "Millores"."""
    nouns = [
        word
        for place, word in enumerate(words.words)
        if not words.grammar.verb(word.key)
        or words[max(place - 3, 0) : place].has("article", "genitive", "section")
    ]
    return replace(words, words=tuple(nouns))


def _topics(words: Words) -> set[str]:
    """Its stems that do not describe the task. "El resum" and "the Review" are parts of a text."""
    nouns = (words[span.stop : span.stop + 1] for span in words.spans("article", "genitive"))
    names = (noun for noun in nouns if noun.is_given or noun.has("summary"))
    return _stems_of(subject_matter(words)).union(*map(_stems_of, names))


def _missing_section(words: Words) -> Target | None:
    """A section that is spoken of and is not there. With no name, it may be the selection."""
    unit = next(words.spans("section"))
    before, after = words[max(unit.start - 3, 0) : unit.start], words[unit.stop : unit.stop + 4]
    several = words.key(unit.start).endswith("s") or before[-1:].has("each")
    is_attribute = after.opens("structure", "title") or "numbering" in after[:1].topics()
    if several or words.has("here") or is_attribute:
        return None
    if before[:-1].has("article") and before[-1:].is_given:
        return Target("section", (before[-1:] + words[unit.start : unit.stop]).text, ())
    if not _is_definite(words, "section"):
        return None
    if subject_matter(after) and not after.opens("locative"):
        return Target("section", words[unit.start : unit.stop + 3].text, ())
    name = words[unit.start : unit.stop]
    return None if name.has("work") else Target("section", name.text, (), implied=True)


def _namable(document: Document) -> Sequence[Section]:
    """A lone top heading is the document's title, and no section of it."""
    outline = document.outline
    lone = len(outline) > 1 and all(other.level > outline[0].level for other in outline[1:])
    return outline[1:] if lone else outline


def without_label(heading: str) -> str:
    """ "Clàusula 4. Preu" and "Quarta. Preu" are named by "el preu"."""
    first, _, rest = heading.strip().partition(" ")
    is_label = noun_of(bare(first)) or first.endswith((".", ".-", ":"))
    return without_label(rest) if is_label and _stems(rest) else heading


def _stems(text: str) -> list[str]:
    return [_ENDING.sub("", word) for word in _WORD.findall(bare(text))]


def _stems_of(words: Words) -> set[str]:
    return {stem for place in range(len(words)) for stem in _stems(words[place : place + 1].text)}


def _likeness(section: Section, said: set[str], called_section: bool) -> float:
    """Positive if the instruction has the heading's words; after "apartat", any of them will do."""
    own = _stems(without_label(section.heading.text))
    shared = sum(stem in said for stem in own)
    if shared == len(own):
        return shared and shared + 1
    return shared / len(own) if called_section else 0


def _numbered(words: Words, document: Document) -> Target | None:
    """By the number that a clause shows. Where none shows one, by its place among the headings."""
    cited, positions = cited_sections(words, document), find_positions(words, "section")
    sections = _namable(document)
    level = min((section.level for section in sections), default=0)
    top = [section for section in sections if section.level == level]
    if cited and cited.clauses and not (top and all(map(_is_mere_item, cited.clauses))):
        return _of_clauses(cited, document)
    if not positions:
        return _of_clauses(cited, document) if cited else None
    clauses = read_clauses(document)
    is_numbered = any(clauses.at(section.heading.id) for section in top)
    by_place = not is_numbered or any(number.startswith("-") for number in positions.numbers)
    return _whole(positions.name, positions.pick(top) if by_place else [], document)


def _is_mere_item(clause: Clause) -> bool:
    """Where there are headings, the "2." of a plain list is not "section 2"."""
    return clause.drawn and not (clause.heading_level or clause.parent or clause.children)


def _whole(name: str, sections: Sequence[Section], document: Document) -> Target:
    ids = (id_ for section in sections for id_ in (section.heading.id, *section.body))
    return Target("section", name, _spans(document[id_] for id_ in ids))
