"""A new row whose values are given, and where it goes."""

import re
from collections.abc import Sequence

from docmile.assistant.engines.literal.places import Raw, after_verb
from docmile.assistant.engines.literal.tables import is_plural, lines_labelled, tables_named
from docmile.assistant.job import Job
from docmile.assistant.routing.grammar import Cue
from docmile.assistant.routing.literals import without_place
from docmile.assistant.routing.new_text import new_text, until_place, without_closing
from docmile.assistant.routing.words import Words
from docmile.document import Paragraph, Table
from docmile.tools.shared.cells import text_of

_SEPARATORS = (r"\s*[|\t]\s*", r"\s*;\s*", r",\s+|(?<!\d),|,(?!\d)")
"""Between values, the first that is there. The comma of "91,5" is none."""


_POSITIONS: tuple[Cue, ...] = ("after", "before", "at_end", "at_start")


def new_row(job: Job) -> list[Raw]:
    """As in "afegeix una fila a la taula de l'annex I: Llar d'infants, 350, 8"."""
    words = after_verb(job)
    noun = next(words.spans("row"), None)
    if job.instruction.action not in ("add", "put", "compose") or is_plural(words, noun):
        return []
    place, values = _place_and_values(words, job)
    link = next(place.spans("after", "before"), None)
    label = until_place(without_place(place[link.stop :], 1)) if link else place[:0]
    where = place[: link.start] + place[link.stop + len(label) :] if link else place
    tables = tables_named(where.without("row", "vague", "brand_new", "at_end", "at_start"), job)
    rows = lines_labelled(label, tables, "row") if link else []
    tables = [job.document.tables[row.cell.table] for row in rows if row.cell] if link else tables
    if len(tables) > 1 or not noun:
        tables = [table for table in tables if len(_cells(values, table)) == len(table[0])]
    if len(tables) != 1 or not (cells := _cells(values, tables[0])):
        return []
    change = {"tool": "insert_table_row", "cells": cells}
    if link:
        before = place[link.start :].opens("before")
        return [change | {"paragraph_id": rows[0].id, "before": before}]
    if place.has("at_start"):
        return [change | {"paragraph_id": tables[0][0][0][0].id, "before": False}]
    return [change | {"paragraph_id": tables[0][-1][0][0].id}]


def _place_and_values(words: Words, job: Job) -> tuple[Words, Words]:
    """No values unless they are said to be a row, or to go in a table."""
    if link := next(words.spans("as_row"), None):
        return words[link.stop :], without_closing(words[: link.start], ())
    head = next(words.split(":"))
    names_a_row = words[:3].has("row") or (words.opens("locative") and words[:10].has("row"))
    if len(head) < len(words) and (names_a_row or (head.opens("locative") and head.has("table"))):
        rest = words[len(head) + 1 :]
        values = rest[: _place_after_values(rest, job)]
        return head.without("with_values") + rest[len(values) :], without_closing(values, ())
    link = next(words.spans("with_values"), None) or next(words.spans("row"), None)
    if not (names_a_row and link):
        return words, words[:0]
    values = without_place(words[link.stop :], 1)
    values = values[: min((at.start for at in values.spans(*_POSITIONS)), default=len(values))]
    return words[: link.start] + words[link.stop + len(values) :], without_closing(values, ())


def _place_after_values(words: Words, job: Job) -> int:
    """Where "sota Impremta" or "al final" starts; "send before Friday" is a value."""
    tables = list(job.document.tables.values())
    for link in words.spans(*_POSITIONS):
        last, rest = words[max(link.start - 1, 0) : link.start], words[link.stop :]
        if last and "," not in rest and (last.is_figure or lines_labelled(rest, tables, "row")):
            return link.start
    return len(words)


def _cells(values: Words, table: Table) -> list[str]:
    """Empty if they may be a description of the values, as "les dades de març" is."""
    if len(values.quotes) > 1 and not values.without("conjunction").keeping(str.isalnum):
        return values.quotes
    text = values.text if values.is_quote else values.typed
    separator = next((each for each in _SEPARATORS if re.search(each, text)), None)
    if separator is None:
        return [text] if values.is_quote or (values and len(table[0]) == 1) else []
    *cells, last = re.split(separator, text.strip("| "))
    words = Words.of(last, values.grammar)
    join = max(words.spans("conjunction"), key=lambda at: at.start, default=range(0))
    first, second = words[: join.start], words[join.stop :]
    is_another = len(cells) + 1 < len(table[0]) and (second.is_given or len(second) == 1)
    if join and (is_another or not first):
        cells += filter(None, (first.typed, second.typed))
    else:
        cells.append(last)
    quoted = [Words.of(cell, values.grammar) for cell in cells]
    if _outruns_its_figure(quoted[-1], table[-1][min(len(cells), len(table[-1])) - 1]):
        return []
    return [each.text if each.is_quote else each.source.strip() for each in quoted]


def _outruns_its_figure(value: Words, neighbour: Sequence[Paragraph]) -> bool:
    """Whether it is "300 i suma-ho", in a column of figures."""
    like = Words.of(text_of(neighbour), value.grammar)
    return like.is_figure and value.is_figure and not new_text(value, like)
